"""Every method keeps to its budget and heeds Stop, on the simulated clock."""

import numpy as np
import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base import clock
from engine.base.progress import CurvePoint, Generation, Leaderboard, Monitor, Stopped
from engine.base.settings import ColumnChoice, MethodName, TrainSettings
from engine.training.registry import PLUGINS

every_method = pytest.mark.parametrize("method", list(MethodName))


@pytest.fixture(scope="module")
def problem():
    return problem_of(mixed_frame(400))


def train(problem, method, seconds, monitor=None):
    return study.train(problem, TrainSettings(method, seconds, columns=ColumnChoice.ALL), monitor)


@every_method
def test_a_run_ends_within_its_budget_and_does_more_with_a_larger_one(problem, method):
    # These two finish their work so soon that only a very short budget cuts it short.
    short = {MethodName.RULES: 0.04, MethodName.CORRECTION: 0.25}.get(method, 0.4)
    spent = []
    for seconds in (short, 2 * short):
        started = clock.now()
        result = train(problem, method, seconds)
        spent.append(clock.now() - started)
        assert result.seconds == pytest.approx(spent[-1], abs=0.02)
        assert (result.stopped, result.failure) == (False, None)
        assert spent[-1] <= 1.1 * seconds
    # A scorecard has all of so small a table in either time.
    assert spent[1] > spent[0] or method is MethodName.SCORECARD


@every_method
def test_a_budget_that_is_already_spent_still_gives_a_model(problem, method):
    result = train(problem, method, 1e-6)
    assert result.scores.accuracy > 0.6
    assert result.seconds < 0.5


@every_method
def test_stop_ends_a_run_at_once_and_keeps_its_model(problem, method):
    has_model = CurvePoint if method is MethodName.RULES else Leaderboard | Generation
    stops = []

    def listen(event):
        if isinstance(event, has_model):
            stops.append(clock.now())
            monitor.stop()

    monitor = Monitor(listen)
    result = train(problem, method, 600, monitor)
    # A simulated task that has started runs to its end.
    assert clock.now() - stops[0] < 0.5
    assert (result.stopped, result.failure) == (True, None)
    assert result.scores.accuracy > 0.6


@every_method
def test_stop_before_any_model_has_nothing_to_keep(problem, method):
    monitor = Monitor(lambda _: monitor.stop())
    with pytest.raises(Stopped):
        train(problem, method, 600, monitor)


def test_a_budget_buys_the_same_model_every_time(problem):
    first, second = (study.train(problem, TrainSettings(seconds=0.6)) for _ in range(2))
    assert first.record == second.record
    np.testing.assert_array_equal(first.oof_predictions, second.oof_predictions)


@pytest.mark.parametrize(
    ("seconds", "published", "budget"),
    [(None, False, 30), (None, True, np.inf), (30, True, 30), (5, False, 5)],
)
def test_only_a_published_run_with_no_limit_has_no_budget(seconds, published, budget):
    assert TrainSettings(seconds=seconds, published=published).budget == budget


def test_rules_are_tried_where_the_usual_share_is_too_little_for_them(monkeypatch):
    for method in (MethodName.RULES, MethodName.CORRECTION):
        monkeypatch.setattr(PLUGINS[method], "expected_seconds", lambda context: 0.13)
    result = study.train(problem_of(mixed_frame(100)), TrainSettings(seconds=2))
    assert result.rules
    assert "Corrected network" in result.skipped
