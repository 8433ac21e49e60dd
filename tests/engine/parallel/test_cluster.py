"""Against a real Dask cluster of one-thread worker processes on loopback.

No budget here runs out: a run ends when its work is done, or on a Stop or a loss.
"""

import json

import distributed
import numpy as np
import pytest
from helpers import mixed_frame, priced_frame, problem_of

from engine import study
from engine.base.progress import CurvePoint, Generation, Leaderboard, Monitor
from engine.base.settings import ColumnChoice, EvolutionSettings, MethodName, TrainSettings
from engine.cli.run import run
from engine.ensemble.classifier import EnsembleClassifier
from engine.parallel.cluster import cluster_at
from engine.parallel.executor import WorkersLost, current_executor
from engine.training import delivery

pytestmark = pytest.mark.real_time
AMPLE = 3600
OPTIONS = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 100}


@pytest.fixture(scope="module")
def local():
    with distributed.LocalCluster(n_workers=0, threads_per_worker=1, **OPTIONS) as cluster:
        yield cluster


@pytest.fixture
def connect(local, monkeypatch):
    """Gives a client, once the cluster has this many workers."""
    monkeypatch.setattr("engine.parallel.cluster._CONNECT_SECONDS", 120)
    monkeypatch.setattr("engine.parallel.cluster._GRACE_SECONDS", 120)

    def with_workers(count):
        local.scale(count)
        local.sync(local._correct_state)
        client.wait_for_workers(count)
        assert len(client.nthreads()) == count
        return client

    with distributed.Client(local, set_as_default=False) as client:
        yield with_workers


def tasks_run(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def train(client, method, monitor):
    problem = problem_of(mixed_frame(200))
    evolution = EvolutionSettings(generations=4)
    settings = TrainSettings(method, AMPLE, columns=ColumnChoice.ALL, evolution=evolution)
    with cluster_at(client.scheduler.address):
        return problem, study.train(problem, settings, monitor)


def after_first_model(action):
    """A monitor that calls `action` once, with itself."""
    waiting = [action]

    def listen(event):
        if isinstance(event, Leaderboard) and waiting:
            waiting.pop()(monitor)

    monitor = Monitor(listen)
    return monitor


def assert_six_members_as_on_threads(client, monitor):
    frame = mixed_frame(200)
    inputs = frame[["a", "b", "noise"]]
    with cluster_at(client.scheduler.address):
        remote = EnsembleClassifier(AMPLE, max_members=6).fit(inputs, frame.y, monitor)
    assert remote.result_.error is None
    assert [entry.config.seed for entry in remote.record_] == [1, 2, 3, 4, 5, 6]
    here = EnsembleClassifier(replay=remote.record_).fit(inputs, frame.y)
    np.testing.assert_array_equal(here.predict_proba(inputs), remote.predict_proba(inputs))


@pytest.mark.parametrize("method", [MethodName.CORRECTION, MethodName.EVOLUTION])
def test_the_cluster_does_the_work_and_makes_the_model_that_threads_make(connect, method):
    client = connect(2)
    before, events = tasks_run(client), []
    problem, result = train(client, method, Monitor(events.append))
    assert tasks_run(client) >= before + 10
    assert any(isinstance(event, CurvePoint | Generation) for event in events)
    assert delivery.are_identical(study.replay(problem, result), result)
    kept = client.run(
        lambda dask_worker: [name for name in dask_worker.plugins if "discern" in name]
    )
    assert not any(kept.values())


def test_a_number_is_learned_on_the_cluster_as_on_threads(connect):
    client, problem = connect(2), problem_of(priced_frame(200))
    before = tasks_run(client)
    with cluster_at(client.scheduler.address):
        result = study.train(problem, TrainSettings(seconds=AMPLE), after_first_model(Monitor.stop))
    assert (result.stopped, result.failure) == (True, None)
    assert tasks_run(client) >= before + result.folds
    assert result.scores.r2 > 0.6
    assert delivery.are_identical(study.replay(problem, result, cores=1), result)


def test_stop_keeps_the_first_models(connect):
    _, result = train(connect(2), MethodName.ENSEMBLE, after_first_model(Monitor.stop))
    assert (result.stopped, result.failure) == (True, None)
    assert len(result.record) < 6


def test_stop_reaches_a_task_that_is_running(connect):
    def until_stopped(monitor):
        monitor.report(CurvePoint("running", 0, 0, 0.0))
        while not monitor.stopped:
            pass
        return "stopped"

    monitor = Monitor(lambda _: monitor.stop())
    with cluster_at(connect(2).scheduler.address), current_executor(None).pool(monitor) as pool:
        pool.submit("key", until_stopped)
        assert list(pool.completed()) == [("key", "stopped")]


def test_the_command_takes_an_address_and_names_a_wrong_one(connect, tmp_path, capsys):
    client = connect(2)
    before = tasks_run(client)
    mixed_frame().to_csv(tmp_path / "t.csv", index=False)
    line = ["train", str(tmp_path / "t.csv"), "--target=y", f"--out={tmp_path / 'm.dmodel'}"]
    line += ["--method=correction", f"--seconds={AMPLE}", "--json"]
    assert run([*line, "--cluster", client.scheduler.address]) == 0
    assert json.loads(capsys.readouterr().out)["accuracy"] > 0.85
    assert tasks_run(client) > before
    assert run([*line, "--cluster", "nonsense://"]) == 2
    assert "No Dask scheduler answers" in capsys.readouterr().err


def test_losing_one_of_two_workers_for_good_costs_no_result(connect, local):
    def kill(_):
        nanny = next(iter(local.workers.values()))
        # A nanny that is closing does not restart its worker.
        nanny.close_gracefully()
        nanny.process.process.kill()

    client = connect(2)
    assert_six_members_as_on_threads(client, after_first_model(kill))
    assert len(client.nthreads()) == 1


def test_a_cluster_of_one_worker_does_all_the_work(connect):
    client = connect(1)
    before = tasks_run(client)
    assert_six_members_as_on_threads(client, Monitor())
    assert tasks_run(client) == before + 30


def test_losing_every_worker_keeps_the_models_that_are_finished(connect, local, monkeypatch):
    def lose(_):
        local.scale(0)
        local.sync(local._correct_state)
        monkeypatch.setattr("engine.parallel.cluster._CONNECT_SECONDS", 0)

    _, result = train(connect(1), MethodName.AUTO, after_first_model(lose))
    assert result.failure == "The cluster stopped answering."
    assert result.scores.accuracy > 0.8


def test_losing_the_scheduler_is_a_lost_cluster():
    options = {**OPTIONS, "processes": False, "protocol": "tcp://"}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster,
        cluster_at(cluster.scheduler_address),
        pytest.raises(WorkersLost),
        current_executor(None).pool(Monitor()) as pool,
    ):
        cluster.close()
        pool.submit("key", repr)
        list(pool.completed())
