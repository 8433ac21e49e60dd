"""On real threads. No budget here runs out."""

import threading

import numpy as np
import pytest
from helpers import mixed_frame, problem_of
from simulation import simulated_machine

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import ColumnChoice, MethodName, TrainSettings
from engine.ensemble.classifier import EnsembleClassifier
from engine.learners.scheduler import FoldScheduler
from engine.parallel.executor import Executor
from engine.training import delivery

pytestmark = pytest.mark.real_time


def test_tasks_run_side_by_side_and_come_back_under_their_keys():
    barrier = threading.Barrier(3)

    def square(number, monitor):
        barrier.wait()
        return number**2

    results = {}
    with Executor(3).pool(Monitor()) as pool:
        for number in range(6):
            pool.submit(-number, square, number)
        while pool.pending:
            results.update(pool.completed())
    assert results == {-number: number**2 for number in range(6)}


def test_a_failing_task_stops_the_others_but_not_the_run():
    def until_stopped(monitor):
        while not monitor.stopped:
            pass

    monitor, before = Monitor(), set(threading.enumerate())
    with pytest.raises(ZeroDivisionError), Executor(2).pool(monitor) as pool:
        pool.submit("endless", until_stopped)
        pool.submit("failing", lambda _: 1 / 0)
        list(pool.completed())
    assert set(threading.enumerate()) <= before
    assert not monitor.stopped


def test_only_the_calling_thread_plans_and_collects(monkeypatch):
    threads = set()

    def recorded(method):
        def call(*arguments):
            threads.add(threading.current_thread())
            return method(*arguments)

        return call

    for name in ("allowance", "_fill", "_collect"):
        monkeypatch.setattr(FoldScheduler, name, recorded(getattr(FoldScheduler, name)))
    monkeypatch.setattr("engine.parallel.threads._cores", lambda: 3)
    frame = mixed_frame(60)
    fitted = EnsembleClassifier(3600, max_members=3).fit(frame[["a", "b"]], frame.y)
    assert len(fitted.record_) == 3
    assert threads == {threading.current_thread()}


@pytest.mark.parametrize("method", list(MethodName)[1:])
def test_any_number_of_threads_makes_the_same_model(method, monkeypatch):
    problem = problem_of(mixed_frame(200))
    # A reduct adds the refit on all rows to each member's folds.
    with simulated_machine():
        result = study.train(problem, TrainSettings(method, 0.6, columns=ColumnChoice.REDUCT))
    monkeypatch.setattr("engine.parallel.threads._cores", lambda: 5)
    for cores in (1, 5):
        again = study.replay(problem, result, cores=cores)
        assert delivery.are_identical(again, result)
        np.testing.assert_array_equal(again.oof_predictions, result.oof_predictions)
