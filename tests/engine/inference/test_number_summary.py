"""What is said about rows that were given a number."""

import numpy as np
import pytest
from helpers import priced_frame

from engine.base.settings import Kind, ReadOptions
from engine.inference.scoring import score_table
from engine.tables.table import Source


def score(priced, frame, options=None):
    return score_table(priced[1].model, Source("new", text=frame.to_csv(index=False)), options)


def test_fresh_rows_pass_and_dearer_ones_do_not(priced):
    new = priced_frame(800, seed=1)
    assert score(priced, new).summary.cautions == []
    said = " ".join(score(priced, new.assign(y=1.4 * new.y)).summary.cautions)
    for finding in ("clearly larger", "run low", "where 90% should"):
        assert finding in said


def test_training_rows_are_no_fair_test(priced):
    summary = score(priced, priced_frame(600)[::-1]).summary
    assert summary.score.startswith("RMSE on new rows should be about")
    assert "trained on these rows" in summary.cautions[0]


def test_labels_that_are_no_numbers_are_counted_and_left_out(priced):
    new = priced_frame(200, seed=1)
    labels = [None, "inf", "-inf", "ask Ann", "1e200", *new.y[5:]]
    scored = score(priced, new.assign(y=labels))
    summary = scored.summary
    assert (summary.rows, summary.labelled, summary.unreadable_labels) == (200, 195, 4)
    assert summary.judgement.mae == pytest.approx(np.abs(scored.predicted - new.y)[5:].mean())
    assert summary.cautions == ["The score leaves out 4 rows whose label is not a finite number."]


def test_labels_that_are_read_as_categories_are_not_taken_for_their_codes(priced):
    options = ReadOptions(kinds={"y": Kind.CATEGORY})
    summary = score(priced, priced_frame(50, seed=1), options).summary
    assert (summary.judgement, summary.unreadable_labels) == (None, 50)


def test_a_row_of_totals_counts_in_no_figure(priced):
    new = priced_frame(200, seed=1)[["colour", "a", "b", "noise", "y"]]
    plain = score(priced, new).summary
    new.loc[200] = ["Total", *new.iloc[:, 1:].sum().round(3)]
    summary = score(priced, new).summary
    assert (summary.rows, summary.total, summary.score) == (201, plain.total, plain.score)
    assert summary.cautions == ["These figures leave out 1 row of totals or remarks."]
