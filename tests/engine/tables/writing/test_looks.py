"""A workbook is ready to hand on."""

import datetime

import openpyxl
import pyarrow as pa
from python_calamine import CalamineWorkbook

from engine.tables.writing.passing import passed_on
from engine.tables.writing.writer import table_writer, write_table

# Each column's cells, and the format that they should get.
COLUMNS = {
    "p_yes": ([0.123456789, 0.9], "0.0%"),
    "p_rare": ([0.00123456, 0.0004], "0.00%"),
    "income": ([52_000, 1_250_000], "#,##0"),
    "charges": ([29.85, 1889.5], "#,##0.00"),
    "ratio": ([0.0123456789, 0.0234567891], "#,##0.00000"),
    "tiny": ([1.5e-12, 2.5e-9], "General"),
    "customer_id": ([1200, 52_000], "General"),
    "zip": ([10_110, 94_100], "General"),
    "year": ([1999, 2024], "General"),
    "month": ([202_401, 202_412], "General"),
    "card": ([123_456_789_012, 923_456_789_012], "0"),
    "joined": ([datetime.date(2024, 3, 31), datetime.date(2023, 1, 2)], "yyyy-mm-dd"),
    "code": (["007", "=1+1"], "General"),
    "城市": (["乌鲁木齐市天山区", "x"], "General"),
    "note": (["word " * 99 + "end", "x"], "General"),
}


def test_formats_and_widths_suit_the_columns_and_change_no_value(tmp_path):
    path, cells = tmp_path / "t.xlsx", [values for values, _ in COLUMNS.values()]
    write_table(path, list(COLUMNS), list(map(pa.array, cells)), shares={0, 1})
    sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
    rows = sheet.to_python()
    assert list(map(list, zip(*rows[1:], strict=True))) == cells
    sheet = openpyxl.load_workbook(path).active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:O3")
    assert all(cell.font.bold for cell in sheet[1])
    assert [cell.number_format for cell in sheet[2]] == [code for _, code in COLUMNS.values()]
    widths = [
        each.width
        for each in sheet.column_dimensions.values()
        for _ in range(each.min, each.max + 1)
    ]
    widths = dict(zip(COLUMNS, widths, strict=True))
    assert len("customer_id") + 2 < widths["customer_id"] < 20
    assert widths["card"] > 12
    assert 16 < widths["城市"] < 20
    assert widths["note"] < 52


def test_later_pieces_widen_a_column_and_keep_their_decimals(tmp_path):
    with table_writer(tmp_path / "t.xlsx", ["cost"]) as write:
        for piece in (pa.nulls(1), pa.array([5000]), pa.array([123_456_789_012.0, 0.25])):
            write([piece])
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert [cell.number_format for cell in sheet["A"][2:]] == ["#,##0", "#,##0", "#,##0.0###"]
    assert sheet.column_dimensions["A"].width > len("123,456,789,012")
    assert sheet.auto_filter.ref == "A1:A5"


def test_a_text_files_dates_become_dates_where_nothing_is_guessed_or_lost(read, tmp_path):
    lines = ["2024-03-31 08:30,31/03/2024", "2024-04-01 09:00+02:00,01/04/2024"] * 5
    iso, local = read("\n".join(["iso,local", *lines])).columns
    path = tmp_path / "t.xlsx"
    columns = [passed_on(iso, path), passed_on(local, path), passed_on(local, path, local.format)]
    write_table(path, "abc", columns)
    rows = list(openpyxl.load_workbook(path).active.values)
    assert rows[1:3] == [
        (datetime.datetime(2024, 3, 31, 8, 30), "31/03/2024", datetime.datetime(2024, 3, 31)),
        ("2024-04-01 09:00+02:00", "01/04/2024", datetime.datetime(2024, 4, 1)),
    ]
