from dataclasses import replace

import numpy as np
import pytest
from helpers import mixed_frame, noise_frame, problem_of
from sklearn.utils.estimator_checks import parametrize_with_checks

from engine import study
from engine.base import clock
from engine.base.progress import CurvePoint, Leaderboard, Monitor, Stopped
from engine.base.settings import ColumnChoice, MethodName, TrainSettings
from engine.ensemble.classifier import EnsembleClassifier
from engine.parallel.threads import one_thread_per_task


@parametrize_with_checks([EnsembleClassifier(max_members=2, cores=1)])
def test_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)


@pytest.mark.parametrize("columns", [ColumnChoice.ALL, ColumnChoice.REDUCT])
def test_replay_gives_the_same_model_on_any_number_of_cores(columns):
    _, data = study.prepare(problem_of(mixed_frame(400)))
    if columns is ColumnChoice.REDUCT:
        data = replace(data, allowed=(np.array([0, 1, 3]),) * 6)
    with one_thread_per_task():
        first = EnsembleClassifier(seconds=1)
        outcome = first.learn(data, Monitor(), clock.now() + 1)
        again = EnsembleClassifier(cores=1, replay=first.record_).learn(data, Monitor(), 0)
    np.testing.assert_array_equal(again.oof_predictions, outcome.oof_predictions)
    matrix = data.features.matrix
    np.testing.assert_array_equal(again.model.predict(matrix), outcome.model.predict(matrix))


def test_reports_progress_and_keeps_the_best_so_far_when_stopped():
    events = []

    def listen(event):
        events.append(event)
        if isinstance(event, Leaderboard):
            monitor.stop()

    monitor = Monitor(listen)
    result = study.train(
        problem_of(mixed_frame()),
        TrainSettings(MethodName.ENSEMBLE, 600, columns=ColumnChoice.ALL),
        monitor,
    )
    assert result.stopped
    assert len(result.record) < 6
    assert result.scores.accuracy > 0.85
    assert any(isinstance(event, CurvePoint) for event in events)


def test_stop_before_any_model_has_nothing_to_keep():
    monitor = Monitor(lambda event: isinstance(event, CurvePoint) and monitor.stop())
    with pytest.raises(Stopped):
        EnsembleClassifier(cores=1).fit(noise_frame(100, 2), np.arange(100) % 2, monitor)


def test_a_small_table_ends_long_before_its_budget():
    result = study.train(problem_of(noise_frame(40, 2)), TrainSettings(seconds=3600))
    assert any("tuned" in entry.config.name for entry in result.record)
    assert len(result.record) < 150


def test_stop_during_the_search_for_a_reduct_finds_a_model():
    monitor = Monitor(lambda event: "reducts" in getattr(event, "text", "") and monitor.stop())
    result = study.train(problem_of(mixed_frame()), TrainSettings(seconds=600), monitor)
    assert result.stopped
    assert result.scores.accuracy > 0.85


def test_a_failing_member_is_logged_and_costs_no_other(monkeypatch, private_log):
    monkeypatch.setattr("engine.learners.network.NetworkLearner.advance", lambda _: 1 / 0)
    result = study.train(problem_of(mixed_frame()), TrainSettings(seconds=1))
    assert result.scores.accuracy > 0.85
    assert str(private_log) in result.failure
