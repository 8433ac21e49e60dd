"""Any of a run's models can be delivered, with its decision rule."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.errors import InputError
from engine.base.settings import MethodName, Policy, TrainSettings
from engine.ensemble.blending import weigh_classes
from engine.inference.scoring import score_table
from engine.summaries.advice import advice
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
