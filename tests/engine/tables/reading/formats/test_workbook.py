"""A worksheet's cells keep their types, and its merged cells, formats and formulas are heeded."""

import io
from datetime import date, datetime, time, timedelta

import openpyxl
import pyarrow as pa
import pytest
import xlsxwriter

from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.tables.reading.formats.dispatch import read_sheet
from engine.tables.reading.layout import lay_out


def laid_out(file, keeps_rows=False):
    sheet = read_sheet(file.getvalue(), ReadOptions(), Monitor())
    return lay_out(sheet, ReadOptions(), (), keeps_rows)


def saved(rows, merged=(), formats=(), **cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    for cell_range in merged:
        book.active.merge_cells(cell_range)
    for column, code in formats:
        for cell in book.active[column]:
            cell.number_format = code
    book.save(file)
    return file


def one_column(cells):
    return laid_out(saved([["Title"], [], [None, "n", "x"], *([None, 1, c] for c in cells)]))


@pytest.mark.parametrize(
    ("cells", "kind", "values"),
    [
        ([1, 123456789012345, None], pa.int64(), None),
        ([1, 1.234], pa.float64(), None),
        ([1.0, 1e20], pa.float64(), None),
        ([True, False], pa.bool_(), None),
        (["007", "1.10"], pa.string(), None),
        ([date(2020, 1, 2)] * 2, pa.date32(), None),
        ([datetime(2020, 1, 2), datetime(2020, 1, 2, 3)], pa.timestamp("us"), None),
        ([time(1, 2), time(23)], pa.time64("us"), None),
        ([time(3), timedelta(2)], pa.duration("us"), [timedelta(hours=3), timedelta(2)]),
        ([1, " ", 2], pa.int64(), [1, None, 2]),
    ],
)
def test_a_column_of_one_type_has_it(cells, kind, values):
    sheet = one_column(cells)
    assert (sheet.names, sheet.has_types, sheet.originals) == (["n", "x"], True, {})
    assert (sheet.columns[1].type, sheet.columns[1].to_pylist()) == (kind, values or cells)


def test_a_mixed_column_is_text_beside_its_true_cells():
    cells = [1.234, 12345678901, "n/a", None, True, date(2020, 1, 2), timedelta(hours=49.5)]
    sheet = one_column(cells)
    assert sheet.originals[1].to_pylist() == cells
    text = ["1.2340", "12345678901", "n/a", None, "True", "2020-01-02", "49:30:00"]
    assert sheet.columns[1].to_pylist() == text
    assert one_column([1.5, "2,25"]).columns[1].to_pylist() == ["1,5", "2,25"]


def test_times_of_over_a_day_are_durations():
    sheet = laid_out(saved([["n", "x"], [1, 0.5], [2, 1.5], [3, 2]], formats=[("B", "h:mm")]))
    assert sheet.columns[1].to_pylist() == [timedelta(0.5), timedelta(1.5), timedelta(2)]


def test_percentages_keep_their_place_when_columns_are_dropped():
    rows = [[None, "a", None, "b", "c", "d"], *[[None, 0.1, None, 0.2, 0.3, 0.4]] * 3]
    sheet = laid_out(saved(rows, formats=[("D", "0%"), ("E", '0.0"%"'), ("F", "0.0%")]))
    assert [sheet.names[at] for at in sorted(sheet.shares)] == ["b", "d"]


def test_merged_cells():
    rows = [
        ["A title"],
        [None, "Before", None, "After", None],
        ["site", "x", "z", "x", "y"],
        *(
            [site, 1, 2, 3, "ab"[n % 2]]
            for n, site in enumerate(["p", None, None, "q", None, None])
        ),
    ]
    sheet = laid_out(saved(rows, merged=["A1:E1", "B2:C2", "A4:A6", "A7:A8"]))
    assert sheet.names == ["site", "Before x", "Before z", "After x", "y"]
    assert sheet.columns[0].to_pylist() == ["p", "p", "p", "q", "q", None]


@pytest.mark.parametrize("place", ["XFD1048576", "A1048576", "DQ800000", "F60"])
def test_a_stray_cell_is_skipped(place):
    rows = [["x", "z", "y"], *([n, n / 2, "ab"[n % 2]] for n in range(40))]
    file = saved(rows, merged=["C2:C3"], **{place: "left over"})
    sheet = laid_out(file)
    assert (sheet.names, sheet.columns[0].to_pylist()) == (rows[0], list(range(40)))
    assert sheet.columns[2].to_pylist()[:4] == ["a", "a", "a", "b"]
    assert "left over" in sheet.notices[0].text
    scored = laid_out(file, keeps_rows=True)
    assert scored.rows - len(scored.note_rows) == 40


def test_scoring_keeps_blank_rows_amid_data():
    sheet = laid_out(saved([["x", "y"], [1, "a"], [], [2, "b"]]), keeps_rows=True)
    assert sheet.columns[0].to_pylist() == [1, None, 2]


@pytest.mark.parametrize(("value", "is_noted"), [(0, True), (4, False)])
def test_formulas_without_saved_values(value, is_noted):
    assert "B3" in laid_out(saved([["x", "z"], [1, 2], [2, "=A3*2"]])).notices[0].text
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["x", "z"])
        sheet.write(1, 0, 2)
        sheet.write_formula(1, 1, "=A2*2", None, value)
    assert bool(laid_out(file).notices) == is_noted
