"""Any of a run's models can be delivered, with its decision rule."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import mixed_frame, priced_frame, problem_of
from simulation import simulated_machine

from engine import study
from engine.base.errors import InputError
from engine.base.progress import Leaderboard, Monitor
from engine.base.settings import MethodName, Policy, Role, TrainSettings
from engine.ensemble.blending import weigh_classes
from engine.inference.scoring import matched, score_table
from engine.storage.model_file import load_model, save_model
from engine.summaries.advice import advice
from engine.tables.encoding.encoders import encode
from engine.tables.table import Source
from engine.training import delivery

BRIEF = TrainSettings(seconds=0.7)


def score(model, frame):
    return score_table(model, Source("new", frame=frame))


def test_an_automatic_run_compares_every_method_on_the_same_rows(run):
    _, result = run
    names = [row.name for row in result.comparison]
    assert {"Rules", "Corrected network", "Evolution", "Linear model"} < set(names)
    assert (names[0], names[-1], result.skipped) == ("Ensemble", "Always the largest class", ())
    assert {candidate.oof_predictions.shape for candidate in result.candidates} == {(800, 2)}


def test_each_kept_model_can_be_delivered_and_its_score_holds(run):
    problem, result = run
    new = mixed_frame(4000, seed=1)
    for candidate in result.candidates:
        chosen = delivery.choose(problem, result, candidate.name)
        assert chosen.scores.score == chosen.leaderboard_row.score
        found = score(chosen.model, new[[*chosen.model.columns_used, "y"]]).summary.accuracy
        assert found == pytest.approx(chosen.scores.accuracy, abs=0.04)
    with pytest.raises(InputError, match="no model called"):
        delivery.choose(problem, result, "Oracle")


def test_the_threshold_and_the_band_travel_with_the_model(run):
    result = delivery.decide_by(run[1], Policy(threshold=0.1, decided=0.7))
    scored = score(result.model, mixed_frame(3000, seed=1))
    np.testing.assert_array_equal(scored.predicted, scored.probabilities[:, 1] > 0.1)
    assert np.mean(["too unsure" in reason for reason in scored.review]) == pytest.approx(
        0.3, abs=0.06
    )
    assert scored.summary.accuracy == pytest.approx(result.model.accuracy, abs=0.035)
    with pytest.raises(InputError, match="two classes"):
        study.train(problem_of(mixed_frame(), "colour"), BRIEF, policy=Policy(cheapest=True))


@pytest.mark.parametrize("method", [MethodName.AUTO, MethodName.ENSEMBLE])
def test_only_an_automatic_run_delivers_a_model_that_beats_its_ensemble(monkeypatch, method):
    def weigh_badly(*arguments):
        weighing = weigh_classes(*arguments)
        return replace(weighing, oof_predictions=np.roll(weighing.oof_predictions, 1, axis=0))

    monkeypatch.setattr("engine.ensemble.builder.weigh_classes", weigh_badly)
    result = study.train(problem_of(mixed_frame()), replace(BRIEF, method=method))
    best = max(result.comparison, key=lambda row: row.score)
    if method is MethodName.ENSEMBLE:
        assert best.name in [candidate.name for candidate in result.candidates]
        assert result.model.method == "Ensemble"
        assert advice(result).startswith(f"{best.name} did better than Ensemble")
    else:
        assert result.model.method == result.comparison[0].name != "Ensemble"
        assert advice(result).startswith(f"Use {result.model.method}")
        found = score(result.model, mixed_frame(2000, seed=1)).summary.accuracy
        assert found == pytest.approx(result.scores.score, abs=0.05)


@pytest.fixture(scope="module")
def priced_run():
    problem = problem_of(priced_frame(400))
    with simulated_machine():
        return problem, study.train(problem, BRIEF, policy=Policy(coverage=0.8))


def fresh_bounds(model):
    """The ranges of new rows, read from the columns that the model uses, and their values."""
    problem = problem_of(priced_frame(2000, seed=1))
    matrix = encode(model.encoders, matched(model, problem.table), problem.rows).matrix
    return model.intervals.bounds(matrix, model.predictor.predict(matrix)), problem.labels


def coverage(bounds, truth):
    return np.mean((bounds[:, 0] <= truth) & (truth <= bounds[:, 1]))


def test_each_model_of_a_number_is_delivered_with_ranges_of_its_own(priced_run):
    problem, result = priced_run
    widths = set()
    for candidate in result.candidates:
        chosen = delivery.choose(problem, result, candidate.name)
        assert chosen.model.policy == Policy(coverage=0.8)
        assert coverage(*fresh_bounds(chosen.model)) == pytest.approx(0.81, abs=0.05)
        widths.add(np.diff(chosen.oof_intervals).mean())
    assert len(widths) > 1


def test_ranges_read_only_the_scored_rows_and_the_columns_that_their_model_uses():
    frame = priced_frame(900).assign(day=np.arange(900) % 300)
    problem = problem_of(frame, roles={"day": Role.TIME})
    result = study.train(problem, replace(BRIEF, seconds=0.2))
    rows = frame.loc[result.scored_rows]
    errors = np.random.default_rng(0).normal(0, np.exp(rows.a + rows.noise))
    predictions = (rows.y + errors).to_numpy()[:, None]
    narrow = replace(result.candidates[0], oof_predictions=predictions, columns_used=("noise",))
    result = replace(result, candidates=(narrow,))
    features = encode(result.model.encoders, problem.inputs, problem.rows)
    given = delivery.choose(problem, result, narrow.name, features=features)
    encoded = delivery.choose(problem, result, narrow.name)
    np.testing.assert_array_equal(given.oof_intervals, encoded.oof_intervals)
    assert np.corrcoef(np.log(given.oof_scales), rows.noise)[0, 1] > 0.3


def test_another_coverage_needs_only_the_saved_model(priced_run, tmp_path):
    result = priced_run[1]
    wider = delivery.decide_by(result, Policy(coverage=0.95))
    assert coverage(wider.oof_intervals, result.targets.truth) == pytest.approx(0.95, abs=0.02)
    save_model(result.model, tmp_path / "m.dmodel")
    opened = load_model(tmp_path / "m.dmodel")
    opened = replace(opened, intervals=opened.intervals.at(0.95))
    np.testing.assert_array_equal(fresh_bounds(opened)[0], fresh_bounds(wider.model)[0])


def test_a_replay_gives_the_same_ranges(priced_run):
    problem, result = priced_run
    again = study.replay(problem, result)
    np.testing.assert_array_equal(again.oof_intervals, result.oof_intervals)
    np.testing.assert_array_equal(fresh_bounds(again.model)[0], fresh_bounds(result.model)[0])


def test_a_stopped_run_still_has_ranges(priced_run):
    class Impatient(Monitor):
        def report(self, event):
            if isinstance(event, Leaderboard):
                self.stop()

    result = study.train(priced_run[0], TrainSettings(seconds=30), Impatient())
    assert result.stopped
    assert coverage(*fresh_bounds(result.model)) == pytest.approx(0.91, abs=0.05)


@pytest.mark.parametrize(
    "policy",
    [Policy(threshold=0.3), Policy(cheapest=True), Policy(miss_cost=2), Policy(decided=0.8)],
)
def test_a_decision_rule_is_refused_for_a_number(priced_run, policy):
    with pytest.raises(InputError, match="are for classes"):
        delivery.decide_by(priced_run[1], policy)


def test_a_coverage_is_refused_for_classes():
    with pytest.raises(InputError, match="this target has classes"):
        study.train(problem_of(mixed_frame()), BRIEF, policy=Policy(coverage=0.8))
