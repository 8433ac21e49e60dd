"""A waterfall's rows and colours, by a worked example."""

from dataclasses import replace

import pytest

from engine.inference.case import Explanation, Reason
from engine.summaries.palette import Ink
from engine.summaries.reasons import waterfall

REASONS = Reason("a", "2.50", 0, 2.0), Reason("b", "", 0, -0.75), Reason("noise", "1", 0, -0.5)
EXPLANATION = Explanation(1, -1.0, REASONS, 0.25, 0.0)


def test_the_bars_lead_from_the_usual_chance_to_the_rows_in_the_classes_colours(run):
    steps = waterfall(run[1].model, EXPLANATION, 2)
    assert steps.table.texts == [
        ["A usual row", "", "26.9%"],
        ["a = 2.50", "+2.00", "73.1%"],
        ["b = (missing)", "-0.75", "56.2%"],
        ["All other columns", "-0.25", "50.0%"],
        ["This row", "", "50.0%"],
    ]
    assert [bar.end for bar in steps.bars] == pytest.approx([-1, 1, 0.25, 0, 0])
    assert [bar.colour for bar in steps.bars[1:-1]] == [1, 0, 0]
    assert steps.legend == [("Towards yes", 1), ("Towards no", 0)]


def test_away_from_one_of_many_classes_has_no_classs_colour(run):
    model = run[1].model
    model = replace(model, labelling=replace(model.labelling, classes=("x", "y", "z")))
    steps = waterfall(model, replace(EXPLANATION, label=2), 2)
    assert [bar.colour for bar in steps.bars[1:3]] == [2, Ink.FAINT]
