"""The numbers behind a chart, against worked examples."""

import csv
import io
from datetime import datetime

import numpy as np
import openpyxl

from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series, bar_chart
from engine.summaries.numbers import numbers_of
from engine.summaries.palette import ORANGE, Ink


def table(chart):
    found = numbers_of(chart)
    return [list(found.headings), *found.rows]


def test_a_band_joins_its_line_and_values_are_not_positions():
    x = [1, 10, 100]
    series = [
        Series(Mark.DASHES, x, [0, 0, 0], Ink.FAINT, "Guessing"),
        Series(Mark.AREA, x + x[::-1], [4, 5, 6, 9, 8, 7], Ink.FILL),
        Series(Mark.LINE, x, [5, 6, 1 / 3]),
        Series(Mark.POINTS, [], [], ORANGE, "Nothing"),
    ]
    lines = [ReferenceLine(10, ORANGE, is_vertical=True)]
    legend = [("Measured", Ink.ACCENT), ("Now", ORANGE)]
    assert table(Chart("", Axis("Rows", is_log=True), Axis("AUC"), series, lines, legend)) == [
        ["Series", "Rows", "AUC", "AUC, low", "AUC, high"],
        *(["Guessing", each, 0, None, None] for each in x),
        ["Measured", 1, 5, 4, 7],
        ["Measured", 10, 6, 5, 8],
        ["Measured", 100, 1 / 3, 6, 9],
        ["Now", 10, None, None, None],
    ]


def test_whiskers_join_their_named_rows():
    series = [
        Series(Mark.LINE, (1, 3), (0, 0), Ink.FAINT),
        Series(Mark.LINE, (4, 4), (1, 1), Ink.FAINT),
        Series(Mark.POINTS, (2, 4), (0, 1)),
    ]
    assert table(Chart("", Axis("F1"), Axis(names=["north", "south"]), series)) == [
        ["Name", "F1", "F1, low", "F1, high"],
        ["north", 2, 1, 3],
        ["south", 4, 4, 4],
    ]


def test_dates_a_band_of_its_own_and_unnamed_series():
    series = [
        Series(Mark.AREA, (0, 1, 1, 0), (1, 2, 4, 3), Ink.FILL, "Range"),
        Series(Mark.LINE, (0.5, 365), (7, 7)),
        Series(Mark.POINTS, [365], [np.nan], ORANGE),
    ]
    assert table(Chart("", Axis("day", is_date=True), Axis("y"), series))[1:] == [
        ["Series 1", datetime(1970, 1, 1, 12), 7, None, None],
        ["Series 1", datetime(1971, 1, 1), 7, None, None],
        ["Series 2", datetime(1971, 1, 1), None, None, None],
        ["Range", datetime(1970, 1, 1), None, 1, 3],
        ["Range", datetime(1970, 1, 2), None, 2, 4],
    ]
    assert not numbers_of(Chart("", references=[ReferenceLine(1, Ink.TEXT)])).rows


def test_every_digit_leaves_and_text_stays_text(tmp_path):
    names, values = ["=1+1", "007", "a\tb"], np.array([1 / 3, -1.2345678901e-9, 2e17])
    found = numbers_of(bar_chart("", "=cost", names, values))
    pasted = list(csv.reader(io.StringIO(found.pasted()), "excel-tab"))
    assert [row[0] for row in pasted] == ["Name", "'=1+1", "007", "a\tb"]
    assert [float(row[1]) for row in pasted[1:]] == values.tolist()
    found.save(tmp_path / "n.csv")
    written = csv.DictReader((tmp_path / "n.csv").read_text().splitlines())
    assert [float(row["'=cost"]) for row in written] == values.tolist()
    found.save(tmp_path / "n.xlsx")
    texts, numbers = openpyxl.load_workbook(tmp_path / "n.xlsx").active.columns
    assert [(cell.value, cell.data_type) for cell in texts[1:]] == [(n, "s") for n in names]
    np.testing.assert_allclose([cell.value for cell in numbers[1:]], values, rtol=1e-15)
