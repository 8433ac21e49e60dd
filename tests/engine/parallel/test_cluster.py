"""Against a real Dask cluster of worker processes on loopback."""

import json
import time

import distributed
import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.progress import CurvePoint, Generation, Leaderboard, Monitor
from engine.base.settings import ColumnChoice, MethodName, TrainSettings
from engine.cli.run import run
from engine.parallel.cluster import cluster_at
from engine.training import delivery


def warm_up():
    import engine.study  # noqa: F401


@pytest.fixture(scope="module")
def local():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 100}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


@pytest.fixture
def client(local):
    with distributed.Client(local, set_as_default=False) as client:
        client.wait_for_workers(2)
        client.run(warm_up)
        yield client


def tasks_run(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def train(client, settings, listener=None, monitor=None):
    problem = problem_of(mixed_frame(400))
    with cluster_at(client.scheduler.address):
        return problem, study.train(problem, settings, monitor or Monitor(listener))


@pytest.mark.parametrize(
    "method", [MethodName.ENSEMBLE, MethodName.CORRECTION, MethodName.EVOLUTION]
)
def test_the_cluster_does_the_work_and_makes_the_model_that_threads_make(client, method):
    before, events = tasks_run(client), []
    problem, result = train(
        client, TrainSettings(method, 2, columns=ColumnChoice.ALL), events.append
    )
    assert tasks_run(client) >= before + 10
    assert any(isinstance(event, CurvePoint | Generation) for event in events)
    assert delivery.are_identical(study.replay(problem, result), result)
    kept = client.run(
        lambda dask_worker: [name for name in dask_worker.plugins if "discern" in name]
    )
    assert not any(kept.values())


def test_stop_reaches_the_workers(client):
    def listen(event):
        if isinstance(event, Leaderboard):
            monitor.stop()

    monitor = Monitor(listen)
    _, result = train(
        client, TrainSettings(MethodName.ENSEMBLE, 600, columns=ColumnChoice.ALL), monitor=monitor
    )
    assert (result.stopped, result.failure) == (True, None)
    assert len(result.record) < 6


def test_the_command_takes_an_address_and_names_a_wrong_one(client, tmp_path, capsys, monkeypatch):
    mixed_frame().to_csv(tmp_path / "t.csv", index=False)
    line = [
        "train",
        str(tmp_path / "t.csv"),
        "--target=y",
        f"--out={tmp_path / 'm.dmodel'}",
        "--json",
    ]
    assert run([*line, "--seconds=1", "--cluster", client.scheduler.address]) == 0
    assert json.loads(capsys.readouterr().out)["accuracy"] > 0.85
    assert run([*line, "--cluster", "nonsense://"]) == 2
    assert "No Dask scheduler answers" in capsys.readouterr().err


def kill_after_first_model(client, count):
    killed = []

    def listen(event):
        if isinstance(event, Leaderboard) and not killed:
            killed.extend(list(client.cluster.workers.values())[:count])
            time.sleep(0.05)
            for nanny in killed:
                nanny.process.process.kill()

    return killed, listen


def test_a_lost_worker_costs_no_result(client):
    killed, listen = kill_after_first_model(client, 1)
    problem, result = train(
        client, TrainSettings(MethodName.ENSEMBLE, 4, columns=ColumnChoice.ALL), listen
    )
    assert killed
    assert result.failure is None
    started = [entry.config.seed for entry in result.record]
    assert started[:3] == [1, 2, 3]
    assert delivery.are_identical(study.replay(problem, result), result)


def test_losing_every_worker_keeps_the_models_that_are_finished(client):
    def listen(event):
        if isinstance(event, Leaderboard) and client.cluster.workers:
            client.cluster.scale(0)

    _, result = train(
        client, TrainSettings(MethodName.ENSEMBLE, 600, columns=ColumnChoice.ALL), listen
    )
    assert result.failure == "The cluster stopped answering."
    assert result.scores.accuracy > 0.85
