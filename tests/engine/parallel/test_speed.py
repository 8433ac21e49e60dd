"""Estimates of time follow the machine's measured speed, and what must be repeatable does not."""

import itertools
import math
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import mixed_frame, problem_of
from simulation import simulated_machine
from sklearn.metrics import log_loss

from engine import study
from engine.base import clock
from engine.base.progress import Monitor
from engine.base.settings import TrainSettings
from engine.ensemble.published import seconds_for
from engine.learners import configs, costs, workload
from engine.learners.features.builder import FeatureSet
from engine.learners.scheduler import FoldScheduler
from engine.learners.stand_in import predict_unscored
from engine.parallel import speed
from engine.parallel.executor import ACTIVE_EXECUTOR
from engine.parallel.speed import REFERENCE, ByKind

SLOW = ByKind(4, 4, 4)
SHAPE = costs.FoldShape.of(1_000_000, 1000, 12, np.zeros(25))
TREES = configs.boosting("", FeatureSet.CODES, SHAPE)


def measured(monkeypatch, slowness, waits=(0,), tick=1e-9):
    """What the probe finds if its work takes so much CPU time, after each of `waits` in turn."""
    spent, waits = SimpleNamespace(cpu=0.0, wall=0.0), itertools.cycle(waits)

    def taking(seconds):
        def probe():
            spent.cpu += seconds
            spent.wall += seconds + next(waits)

        return probe

    probes = list(map(taking, np.multiply(slowness, speed._REFERENCE_SECONDS)))
    clocks = {"perf_counter": lambda: spent.wall, "thread_time": lambda: spent.cpu // tick * tick}
    monkeypatch.setattr(speed, "_probes", lambda: probes)
    monkeypatch.setattr(speed, "time", SimpleNamespace(**clocks))
    return speed.measure()


@pytest.mark.parametrize(
    ("real", "found"),
    [((4, 2, 3), (4, 2, 3)), ((1.4, 0.7, 2), (1, 1, 1)), ((100, 0.01, 0.6), (8, 0.5, 0.6))],
)
def test_each_kind_is_measured_within_limits_however_busy_the_machine(monkeypatch, real, found):
    assert measured(monkeypatch, real, waits=[0.05]) == pytest.approx(found, rel=1e-3)


def test_a_coarse_cpu_clock_gives_way_to_the_best_elapsed_time(monkeypatch):
    found = measured(monkeypatch, (4, 2, 3), waits=[0, 0.05], tick=1 / 64)
    assert found == pytest.approx((4, 2, 3))


@pytest.mark.real_time
def test_the_real_machine_is_measured_once():
    assert all(0.5 <= ratio <= 8 for ratio in speed.slowness())
    assert speed.slowness() is speed.slowness()


def test_a_cluster_is_not_taken_to_be_as_slow_as_this_machine():
    with speed.replaced_by(lambda: SLOW):
        token = ACTIVE_EXECUTOR.set(object())
        on_cluster = speed.slowness()
        ACTIVE_EXECUTOR.reset(token)
        assert (on_cluster, speed.slowness()) == (REFERENCE, SLOW)


def test_slow_products_delay_networks_but_not_trees():
    network, machine = configs.network("", FeatureSet.SCALED, SHAPE), ByKind(4, 1, 1)
    assert costs.estimate(TREES, SHAPE, machine) == costs.estimate(TREES, SHAPE, REFERENCE)
    assert costs.estimate(network, SHAPE, machine)[1] > 2 * costs.estimate(network, SHAPE)[1]


def test_work_with_no_time_limit_is_the_same_on_any_machine():
    usual = workload.full_size(TREES, SHAPE)
    assert usual.max_rows < SHAPE.rows
    with speed.replaced_by(lambda: SLOW):
        assert workload.full_size(TREES, SHAPE) == usual


def test_predictions_for_unscored_rows_never_ask_the_speed():
    _, data = study.prepare(problem_of(mixed_frame(60)), 0)
    arguments = data.features, data.every_feature, data.labels, data.task, None, None
    with speed.replaced_by(lambda: pytest.fail("the speed was asked for")):
        assert predict_unscored(*arguments, np.arange(5), Monitor()).shape == (5, 2)


def test_a_slow_machine_keeps_its_budget_scores_as_well_and_replays_anywhere():
    problem, settings = problem_of(mixed_frame(1500)), TrainSettings(seconds=2)
    with simulated_machine(SLOW, measured=REFERENCE):
        unmeasured = study.train(problem, settings)
    with simulated_machine(SLOW, measured=SLOW):
        result = study.train(problem, settings)
    with speed.replaced_by(lambda: ByKind(0.5, 0.5, 0.5)):
        again = study.replay(problem, result)
    loss, before = (log_loss(r.targets.truth, r.oof_predictions) for r in (result, unmeasured))
    assert result.seconds <= settings.budget
    assert loss <= 1.01 * before
    np.testing.assert_array_equal(again.oof_predictions, result.oof_predictions)


def test_a_slow_machine_forecasts_its_time_only_if_it_is_measured(monkeypatch):
    # Only the folds' work is slowed, so only that is timed.
    monkeypatch.setattr("simulation.TASK_SECONDS", 0)
    monkeypatch.setattr("simulation.EVENT_SECONDS", 0)
    _, data = study.prepare(problem_of(mixed_frame(200)), 0)
    config = replace(configs.forest("", FeatureSet.FILLED), max_rounds=16)
    with simulated_machine(SLOW, measured=REFERENCE):
        unmeasured = seconds_for([config], data, 1)
    with simulated_machine(SLOW, measured=SLOW):
        forecast, started = seconds_for([config], data, 1), clock.now()
        jobs = iter([workload.full_job(config, data.shape(data.every_feature), math.inf)])
        list(FoldScheduler(data, Monitor(), math.inf, 1).run(lambda: next(jobs, None)))
        took = clock.now() - started
    assert (forecast, 4 * unmeasured) == pytest.approx((took, took), rel=0.1)
