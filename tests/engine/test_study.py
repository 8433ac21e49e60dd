"""The pipeline as a whole: honest scores, odd tables, and scoring new rows."""

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, noise_frame, problem_of

from engine import study
from engine.base.errors import InputError
from engine.base.settings import ColumnChoice, MethodName, Metric, Question, Role, TrainSettings
from engine.experiments import compare_conditions
from engine.inference.scoring import score_table
from engine.summaries import verdict
from engine.tables.audit.problem import audit
from engine.tables.table import Source

BRIEF = TrainSettings(seconds=0.7)


def score(model, frame):
    return score_table(model, Source("new", frame=frame))


@pytest.fixture(scope="module")
def trained():
    return study.train(problem_of(mixed_frame(600)), BRIEF)


def test_shown_accuracy_holds_on_new_rows(trained):
    low, high = trained.scores.accuracy_interval
    assert 0.88 < low < score(trained.model, mixed_frame(5000, seed=1)).tally.accuracy < high + 0.01


@pytest.mark.parametrize(
    ("frame", "columns"),
    [
        (noise_frame(100, 2000), ColumnChoice.ALL),
        (noise_frame(100, 300), ColumnChoice.REDUCT),
        (pd.concat([noise_frame(100, 5)] * 6), ColumnChoice.ALL),
    ],
    ids=["wide", "reduct", "repeated rows"],
)
def test_shuffled_labels_score_at_chance(frame, columns):
    result = study.train(problem_of(frame), TrainSettings(seconds=2, columns=columns))
    assert result.scores.accuracy < 0.65
    assert result.scores.log_loss > 0.66


def test_group_column_stops_a_customer_from_giving_its_label_away():
    customers = noise_frame(100, 3).assign(who=[f"c{n}" for n in range(100)])
    visits = pd.concat([customers] * 6, ignore_index=True)
    visits["x0"] += np.random.default_rng(0).normal(0, 0.01, 600)
    assert study.train(problem_of(visits), BRIEF).scores.accuracy > 0.8
    assert study.train(problem_of(visits, roles={"who": Role.GROUP}), BRIEF).scores.accuracy < 0.65


def test_time_order_skips_the_first_block_and_the_model_learns_from_the_last():
    frame = mixed_frame(600).assign(day=np.arange(600))
    frame.loc[520:, ["colour", "y"]] = "pink", "new"
    result = study.train(problem_of(frame, roles={"day": Role.TIME}), BRIEF)
    assert result.scored_rows.tolist() == list(range(100, 600))
    assert result.scores.confusion[0, 0] == 0
    assert score(result.model, frame[520:]).tally.accuracy > 0.5


def test_thousands_of_categories_and_free_text_are_learned():
    random = np.random.default_rng(0)
    shop, is_late = random.integers(2000, size=20_000), random.random(20_000) < 0.3
    notes = [
        f"parcel {n} came {'late' if late else 'early'} again" for n, late in enumerate(is_late)
    ]
    labels = ((shop % 2 == 0) | is_late) ^ (random.random(20_000) < 0.03)
    frame = pd.DataFrame({"shop": [f"s{n}" for n in shop], "note": notes, "y": labels})
    assert study.train(problem_of(frame), TrainSettings(seconds=3)).scores.accuracy > 0.92


def test_balanced_accuracy_finds_the_rare_class_and_log_loss_admits_that_it_does_not():
    frame = noise_frame(3000, 2)
    frame["y"] = np.random.default_rng(1).random(3000) < 0.05 * np.exp(0.6 * frame.x0)
    plain = study.train(problem_of(frame), BRIEF)
    balanced = study.train(
        problem_of(frame), TrainSettings(seconds=0.7, metric=Metric.BALANCED_ACCURACY)
    )
    assert len(verdict.cautions(plain)) == 2
    assert balanced.scores.score > 0.57
    assert 0.2 < score(balanced.model, frame).predicted.mean() < 0.6


SMALL = mixed_frame(40)
ODD_TABLES = {
    "ten rows": SMALL[:10],
    "one-row class": SMALL.assign(y=["rare", *SMALL.y[1:]]),
    "one row of the second class": SMALL.assign(y=["rare"] + ["usual"] * 39),
    "one column": SMALL[["a", "y"]],
    "one category": SMALL[["colour", "y"]],
    "huge and infinite": SMALL.assign(a=SMALL.a * 1e300, b=[np.inf, -1e308, 1e308, *SMALL.b[3:]]),
    "awkward names": SMALL.set_axis(['a "b", [c]: {d}', "a b", "a_b", "颜色", "y"], axis=1),
    "restored constant": SMALL.assign(noise=np.nan, b=3.0, colour="red"),
}


@pytest.mark.parametrize("method", [MethodName.ENSEMBLE, MethodName.EVOLUTION, MethodName.RULES])
@pytest.mark.parametrize("case", ODD_TABLES)
def test_odd_table(case, method):
    frame = ODD_TABLES[case]
    problem = problem_of(frame, roles=dict.fromkeys(frame.columns[:-1], Role.INPUT))
    result = study.train(problem, TrainSettings(method, 0.4))
    probabilities = score(result.model, frame).probabilities
    assert probabilities.shape == (len(frame), frame.y.nunique())
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    assert method is not MethodName.RULES or study.reduce(problem).reduction.reduct


def test_order_extra_columns_spelling_and_a_single_row_change_nothing(trained):
    frame = mixed_frame(50, seed=2)
    expected = score(trained.model, frame).probabilities
    other = (
        frame.iloc[:, ::-1]
        .assign(extra=1, colour=frame.colour.str.upper())
        .rename(columns={"a": " A"})
    )
    np.testing.assert_array_equal(score(trained.model, other).probabilities, expected)
    np.testing.assert_allclose(
        score(trained.model, frame[7:8]).probabilities, expected[7:8], atol=1e-6
    )


def test_missing_column_is_named_and_odd_rows_are_scored_and_flagged(trained):
    with pytest.raises(InputError, match="“colour”"):
        score(trained.model, mixed_frame().drop(columns="colour"))
    frame = pd.DataFrame(
        {
            "a": ["1", "1", "900", "oops"],
            "b": 0,
            "noise": 0,
            "colour": ["red", "pink", "red", "red"],
        }
    )
    assert score(trained.model, frame).review.tolist() == [
        "",
        "new category in colour",
        "far outside the training range in a",
        "unreadable number in a",
    ]


def test_headerless_rows_are_matched_by_position_with_or_without_the_target(read, tmp_path):
    frame = mixed_frame()[["y", "a", "b", "colour"]]
    problem = audit(read(frame.to_csv(index=False, header=False)), Question("column_1"))
    model = study.train(problem, BRIEF).model
    labelled = score_table(model, Source("t", text=frame.to_csv(index=False, header=False)))
    bare = score_table(
        model, Source("t", text=frame.iloc[:1, 1:].to_csv(index=False, header=False))
    )
    np.testing.assert_allclose(bare.probabilities, labelled.probabilities[:1], atol=1e-6)


def test_percent_signs_in_text_and_fractions_in_a_spreadsheet_score_alike():
    frame = mixed_frame().assign(a=lambda f: (f.a * 10 + 40).round(1))
    typed = frame.assign(a=frame.a.astype(str) + "%")
    model = study.train(problem_of(typed), BRIEF).model
    as_fractions = score(model, frame.assign(a=frame.a / 100)).probabilities
    np.testing.assert_allclose(as_fractions, score(model, typed).probabilities, atol=1e-5)
    np.testing.assert_array_equal(
        score(model, frame).probabilities, score(model, typed).probabilities
    )


def test_published_comparison_has_three_conditions_of_three_models():
    conditions = compare_conditions(problem_of(mixed_frame()), TrainSettings(seconds=6))
    assert [condition.name for condition in conditions] == [
        "Untuned",
        "Tuned",
        "Tuned on the reduct",
    ]
    for condition in conditions:
        assert set(condition.curves) == {"LightGBM", "Wide network", "Deep network"}
        assert all(condition.curves.values())
        assert condition.standings[0].accuracy > 0.8
