"""The pipeline gives a score that new rows bear out."""

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, noise_frame, problem_of

from engine import study
from engine.base.settings import ColumnChoice, MethodName, Metric, Role, TrainSettings
from engine.inference.scoring import score_table
from engine.summaries import verdict
from engine.tables.table import Source

BRIEF = TrainSettings(seconds=0.7)


def score(model, frame):
    return score_table(model, Source("new", frame=frame))


@pytest.fixture(scope="module")
def trained():
    return study.train(problem_of(mixed_frame(600)), BRIEF)


def test_shown_accuracy_holds_on_new_rows(trained):
    low, high = trained.scores.accuracy_interval
    assert (
        0.88 < low < score(trained.model, mixed_frame(5000, seed=1)).summary.accuracy < high + 0.01
    )


@pytest.mark.parametrize(
    ("width", "copies", "columns"),
    [(2000, 1, ColumnChoice.ALL), (300, 1, ColumnChoice.REDUCT), (5, 6, ColumnChoice.ALL)],
    ids=["wide", "reduct", "repeated rows"],
)
def test_shuffled_labels_score_at_chance(width, copies, columns):
    frames = [pd.concat([noise_frame(100, width, seed)] * copies) for seed in range(3)]
    settings = TrainSettings(seconds=2, columns=columns)
    scores = [study.train(problem_of(frame), settings).scores for frame in frames]
    # One table's accuracy varies by 0.06, so the bound is three standard errors of the mean.
    assert np.mean([each.accuracy for each in scores]) < 0.605
    assert min(each.log_loss for each in scores) > 0.66


@pytest.mark.parametrize("method", [MethodName.ENSEMBLE, MethodName.CORRECTION])
def test_shuffled_labels_score_at_chance_even_if_luck_passes_for_signal(method, monkeypatch):
    monkeypatch.setattr("engine.evaluation.chance._SIGNAL_DEVIATIONS", -np.inf)
    settings = TrainSettings(method, 0.6, columns=ColumnChoice.ALL)
    scores = [
        study.train(problem_of(noise_frame(150, 10, seed)), settings).scores for seed in range(8)
    ]
    # Between tables they vary by 0.055 and 0.013, so both bounds are over three standard errors.
    assert np.mean([each.accuracy for each in scores]) < 0.57
    assert np.mean([each.log_loss for each in scores]) > np.log(2) - 0.015


def test_group_column_stops_a_customer_from_giving_its_label_away():
    customers = noise_frame(100, 3).assign(who=[f"c{n}" for n in range(100)])
    visits = pd.concat([customers] * 6, ignore_index=True)
    visits["x0"] += np.random.default_rng(0).normal(0, 0.01, 600)

    def accuracy(**target_spec):
        return study.train(problem_of(visits, **target_spec), BRIEF).scores.accuracy

    assert accuracy(finds_relatives=False) > 0.8
    assert accuracy(finds_relatives=False, roles={"who": Role.GROUP}) < 0.65
    assert accuracy() < 0.65


def test_time_order_skips_the_first_block_and_the_model_learns_from_the_last():
    frame = mixed_frame(600).assign(day=np.arange(600))
    frame.loc[520:, ["colour", "y"]] = "pink", "new"
    result = study.train(problem_of(frame, roles={"day": Role.TIME}, finds_time_order=False), BRIEF)
    assert result.scored_rows.tolist() == list(range(100, 600))
    assert result.scores.confusion[0, 0] == 0
    # No fold's model has seen the class, so only a model of all the rows can rank them first.
    chances = score(result.model, frame).probabilities[:, result.model.classes.index("new")]
    assert np.mean(chances.argsort()[-80:] >= 520) > 0.9


def test_thousands_of_categories_and_free_text_are_learned():
    random = np.random.default_rng(0)
    shop, is_late = random.integers(2000, size=20_000), random.random(20_000) < 0.3
    notes = [
        f"parcel {n} came {'late' if late else 'early'} again" for n, late in enumerate(is_late)
    ]
    labels = ((shop % 2 == 0) | is_late) ^ (random.random(20_000) < 0.03)
    frame = pd.DataFrame({"shop": [f"s{n}" for n in shop], "note": notes, "y": labels})
    assert study.train(problem_of(frame), TrainSettings(seconds=3)).scores.accuracy > 0.92


def test_balanced_accuracy_finds_the_rare_class_and_ranking_admits_that_it_does_not():
    frame = noise_frame(3000, 2)
    frame["y"] = np.random.default_rng(1).random(3000) < 0.05 * np.exp(0.6 * frame.x0)
    plain = study.train(problem_of(frame), BRIEF)
    balanced = study.train(
        problem_of(frame), TrainSettings(seconds=0.7, metric=Metric.BALANCED_ACCURACY)
    )
    assert "finds under a tenth" in verdict.cautions(plain)[0]
    assert balanced.scores.score > 0.57
    assert 0.2 < score(balanced.model, frame).predicted.mean() < 0.6
