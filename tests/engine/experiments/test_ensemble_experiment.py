"""The ensemble article's comparison."""

import numpy as np
import pytest
from helpers import mixed_frame, problem_of
from little_work import shorten_published_work

from engine.base import clock
from engine.base.arrays import softmax
from engine.base.progress import Monitor, Phase, Stopped
from engine.base.settings import TrainSettings
from engine.experiments.ensemble import best_try, compare_conditions, seconds_needed
from engine.learners.bagging import Member
from engine.learners.data import TrainingData
from engine.learners.training import Family, LearnerConfig


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    shorten_published_work(monkeypatch)


def test_with_no_limit_it_does_all_its_work_and_reduces_the_columns():
    frame = mixed_frame(150)
    found = compare_conditions(problem_of(frame.assign(twice=2 * frame.a)), TrainSettings())
    untuned, tuned, on_reduct = found.conditions
    assert [each.name for each in found.conditions] == ["Untuned", "Tuned", "Tuned on the reduct"]
    assert [each.tries for each in found.conditions] == [1, 2, 2]
    assert untuned.columns == tuned.columns == 5 > on_reduct.columns
    assert not found.cut_short
    assert not found.remarks
    for condition in found.conditions:
        assert set(condition.curves) == {"LightGBM", "Wide network", "Deep network"}
        assert all(len(curve) > 1 for curve in condition.curves.values())
        assert condition.standings[0].accuracy > 0.75
    headings, rows = found.listing()
    published = headings.index("Published (Dry Bean)")
    assert [(row[0], row[2], row[published]) for row in rows if row[published]] == [
        ("Tuned on the reduct", "LightGBM", "98.55%"),
        ("Tuned on the reduct", "Wide network", "98.91%"),
    ]


@pytest.mark.parametrize("share", [0.001, 0.9])
def test_short_of_time_every_condition_has_figures_and_is_marked(share):
    frame = mixed_frame(150)
    problem = problem_of(frame.assign(twice=2 * frame.a))
    limit, started = share * seconds_needed(problem, TrainSettings(), Monitor()), clock.now()
    found = compare_conditions(problem, TrainSettings(seconds=limit))
    assert clock.now() - started < limit + 1
    (shortfall,) = found.cut_short
    assert shortfall.done < shortfall.planned == 12
    assert found.conditions[-1].columns < 5
    assert found.listing()[1][-1][0] == "Tuned on the reduct (cut short)"
    assert "“Tuned on the reduct” got no further than the usual settings." in found.remarks
    assert all(len(each.standings) == 4 and all(each.curves.values()) for each in found.conditions)


def stopping_at(text):
    monitor = Monitor(
        lambda event: isinstance(event, Phase) and event.text == text and monitor.stop()
    )
    return monitor


def test_stop_keeps_the_conditions_that_are_finished():
    problem, monitor = problem_of(mixed_frame(150)), stopping_at("Tuned on the reduct")
    found = compare_conditions(problem, TrainSettings(), monitor)
    assert [each.cut_short for each in found.conditions] == [False, True, True]
    assert found.listing()[1][-1][:3] == ["Tuned on the reduct (cut short)", "", "Not reached"]


def test_stop_before_any_figure_leaves_no_result():
    with pytest.raises(Stopped):
        compare_conditions(problem_of(mixed_frame(150)), TrainSettings(), stopping_at("Untuned"))


def test_the_best_of_many_lucky_tries_scores_at_chance():
    random, config = np.random.default_rng(0), LearnerConfig("kind", Family.NETWORK, None, {}, 1)
    shown, flattered = [], []
    for _ in range(12):
        data = TrainingData.of(np.zeros((100, 1)), random.permutation(100) % 2)
        guesses = softmax(random.normal(0, 0.1, (30 * 100, 2))).reshape(30, 100, 2)
        best = best_try(data, [Member(config, None, each, (), 0, 0) for each in guesses])
        shown.append(data.assess(best.oof_predictions).accuracy)
        flattered.append(max(data.assess(each).accuracy for each in guesses))
    assert np.mean(shown) < 0.535 < 0.56 < np.mean(flattered)
