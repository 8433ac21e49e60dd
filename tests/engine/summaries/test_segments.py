"""Segments as JSON, tables, charts and sentences."""

import json

import numpy as np
import pytest
from segment_tables import held_out_of, weak_table
from sklearn.metrics import roc_auc_score

from engine.inference.segments import breakdown_by
from engine.inference.weak_segments import weak_segments
from engine.report.svg import draw
from engine.summaries import segments
from engine.summaries.chart import Mark


def awkward(is_number):
    """A segment of two classes, one of a single class, and one of a single row."""
    truth = np.r_[np.arange(40) % 2, [0] * 40, 1]
    chances = np.r_[np.linspace(0.1, 0.7, 40), [0.2] * 40, 0.9]
    dates = np.array(["2024-01-09"] * 40 + ["2024-05-30"] * 40 + ["NaT"], dtype="datetime64[D]")
    columns = {"c": ["a"] * 40 + ["b"] * 40 + ["z"], "opened": dates}
    return held_out_of(columns, truth * 1.0 if is_number else truth, chances)


def test_a_figure_that_does_not_exist_is_null_and_the_segment_says_why():
    found = breakdown_by(awkward(False), "c")
    a, b, z = json.loads(json.dumps(segments.segment_facts(found), allow_nan=False))
    assert (a["column"], a["segment"], a["rows"], a["class"], a["note"]) == (
        "c",
        "a",
        40,
        "yes",
        None,
    )
    # The single row's rate of 100% does not count as the highest.
    assert (a["selection_rate"], a["selection_ratio"], b["selection_ratio"]) == (13 / 40, 1, 0)
    assert (b["auc"], b["auc_interval"], b["recall"], b["note"]) == (None, None, None, "one class")
    assert (z["accuracy"], z["accuracy_interval"], z["note"]) == (1, None, "few rows, one class")
    assert segments.breakdown_note(found).endswith("rows: mostly luck. † One class only.")
    table = segments.breakdown_table(found)
    assert table.headings[6:8] == ("AUC", "95% interval")
    assert table.texts[1][:8] == ["b †", "40", "0.0%", "20.0%", "0.0%", "0.00", "", ""]


@pytest.mark.parametrize("is_number", [False, True])
@pytest.mark.parametrize("by", ["c", "opened:quarter"])
def test_every_measure_can_be_drawn(is_number, by):
    found = breakdown_by(awkward(is_number), by)
    json.dumps(segments.segment_facts(found), allow_nan=False)
    for measure in found.overall.figures:
        chart = segments.breakdown_chart(found, measure)
        assert "nan" not in draw(chart).svg
        assert chart.series[-1].mark is (Mark.POINTS if by == "c" else Mark.LINE)
    names = [row[0].strip(" *†") for row in segments.breakdown_table(found).texts]
    assert names == (
        ["a", "b", "z", "All"] if by == "c" else ["2024-Q1", "2024-Q2", "(no value)", "All"]
    )


def test_a_weak_segment_is_a_sentence_with_the_figures_of_its_rows():
    held_out, is_weak = weak_table("Random labels, unseen", "10%: a category", 0, 3000, 3)
    truth, chances = held_out.targets.truth, held_out.predictions[:, 1]
    here, rest = (roc_auc_score(truth[rows], chances[rows]) for rows in (is_weak, ~is_weak))
    (facts,) = json.loads(json.dumps(segments.weak_facts(weak_segments(held_out))))
    assert (facts["auc"], facts["elsewhere"]["auc"]) == pytest.approx((here, rest))
    assert facts["sentence"] == (
        f"Where “region” is C ({is_weak.sum()} rows), the model ranks worse: "
        f"AUC {here:.2f} against {rest:.2f} elsewhere."
    )


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Log-odds off by 1.5", "to be “yes”, but"),
        ("Prices, 2.5 times the noise", "times as much as on other rows"),
        ("Prices, a third too low", "but the actual average is"),
    ],
)
def test_each_flaw_has_its_own_words(name, words):
    held_out, _ = weak_table(name, "10%: a category", 0, 3000, 3)
    assert words in segments.weak_text(weak_segments(held_out))
