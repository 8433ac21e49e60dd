"""The published search: run to its end, cut short, continued, and how long it says it needs."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base import clock
from engine.base.progress import Generation, Monitor, TimeLeft
from engine.base.settings import PRESET_SECONDS, EvolutionSettings, MethodName, TrainSettings
from engine.evaluation.folds import Fold
from engine.evolution import cost
from engine.evolution.classifier import EvolutionClassifier
from engine.evolution.fold_searches import published_searches
from engine.evolution.published import PublishedSearch
from engine.learners.data import TrainingData
from engine.learners.method import Shortfall
from engine.summaries import verdict
from engine.training.delivery import are_identical

SMALL = EvolutionSettings(clusters=6, runs=2, population=8, generations=10)
PUBLISHED = TrainSettings(MethodName.EVOLUTION, published=True, evolution=SMALL)


@pytest.fixture(scope="module")
def problem():
    return problem_of(mixed_frame(120))


def stopping_at(number):
    monitor = Monitor(lambda e: isinstance(e, Generation) and e.number >= number and monitor.stop())
    return monitor


def test_with_no_limit_it_outlasts_the_usual_budget_and_reports_the_time_left(problem, monkeypatch):
    monkeypatch.setattr("simulation.STEP_SECONDS", 1)
    ends = []
    monitor = Monitor(lambda e: isinstance(e, TimeLeft) and ends.append(clock.now() + e.seconds))
    started, result = clock.now(), study.train(problem, PUBLISHED, monitor)
    assert result.seconds > PRESET_SECONDS["standard"]
    assert (result.evolved.generations, result.cut_short) == (20, ())
    assert not any("cut short" in caution for caution in verdict.cautions(result))
    # The first estimate times real work, which the simulated clock does not see.
    assert len(ends) > 10
    assert np.array(ends[1:]) - started == pytest.approx(result.seconds, rel=0.2)


@pytest.mark.parametrize(
    ("seconds", "stop_at"), [(0.5, np.inf), (None, 3)], ids=["limited", "stopped"]
)
def test_a_run_cut_short_says_so_and_continuing_finishes_it_exactly(problem, seconds, stop_at):
    cut = study.train(problem, replace(PUBLISHED, seconds=seconds), stopping_at(stop_at))
    reached = cut.evolved.generations
    assert cut.cut_short == (Shortfall("generations", reached, 20),)
    assert any(f"cut short (generations: {reached} of 20)" in c for c in verdict.cautions(cut))
    assert study.replay(problem, cut).cut_short == cut.cut_short

    finished, whole = (study.train(problem, PUBLISHED, resume=each) for each in (cut.evolved, None))
    assert finished.cut_short == ()
    for ours, theirs in zip(finished.evolved.states[-1], whole.evolved.states[-1], strict=True):
        np.testing.assert_array_equal(ours.pool, theirs.pool)
    assert are_identical(finished, whole)


def test_a_second_round_of_runs_is_replayed(problem):
    second = study.train(problem, PUBLISHED, resume=study.train(problem, PUBLISHED).evolved)
    assert second.evolved.generations == 40
    assert are_identical(study.replay(problem, second), second)


def test_groups_that_there_is_no_room_for_are_marked(problem, monkeypatch):
    monkeypatch.setattr("engine.evolution.groups._MAX_CELLS", len(problem.inputs))
    (shortfall,) = study.train(problem, PUBLISHED).cut_short
    assert (shortfall.work, shortfall.done) == ("attribute groups", 1)
    assert shortfall.planned > 1


def test_a_column_within_the_unit_interval_is_not_scaled():
    values = np.array([[0.2, 10, -1], [0.3, 20, 0], [0.4, 30, 0.5], [0.6, 50, 1]] * 3)
    data = TrainingData.of(values, np.arange(12) % 2)
    fold = Fold(np.arange(12), np.arange(4))
    found = published_searches(data, fold, data.every_feature, (0,), (), SMALL)
    expected = [[0.2, 0, 0], [0.3, 0.25, 0.5], [0.4, 0.5, 0.75], [0.6, 1, 1]]
    np.testing.assert_allclose(found.test_inputs, expected, atol=1e-6)


@pytest.mark.parametrize(("cores", "reached", "share"), [(1, 0, 1), (2, 0, 1), (1, 15, 0.25)])
def test_the_estimate_counts_the_generations_that_a_run_makes(
    problem, monkeypatch, cores, reached, share
):
    steps, step, data = [], PublishedSearch.step, study.prepare(problem)[1]
    monkeypatch.setattr(PublishedSearch, "step", lambda search: (steps.append(1), step(search)))
    EvolutionClassifier(published=True, settings=SMALL).learn(data, Monitor(), np.inf)
    n_steps = len(steps)
    # On this clock a generation takes a second, and a second thread gains nothing.
    with clock.replaced_by(lambda: len(steps)):
        needed = cost.published_seconds(data, SMALL, cores, reached)
    assert needed == pytest.approx(share * n_steps, rel=0.01)
