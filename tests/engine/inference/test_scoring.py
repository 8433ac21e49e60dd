"""New rows are matched to a model, scored and flagged."""

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.errors import InputError
from engine.base.settings import TargetSpec, TrainSettings
from engine.inference.scoring import score_table
from engine.tables.audit.problem import audit
from engine.tables.table import Source

BRIEF = TrainSettings(seconds=0.7)


def score(model, frame):
    return score_table(model, Source("new", frame=frame))


@pytest.fixture(scope="module")
def trained():
    return study.train(problem_of(mixed_frame(600)), BRIEF)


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
    problem = audit(read(frame.to_csv(index=False, header=False)), TargetSpec("column_1"))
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
