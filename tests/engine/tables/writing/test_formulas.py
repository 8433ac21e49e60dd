"""Text that looks like a formula stays text."""

import csv

import openpyxl
import pyarrow as pa

from engine.tables.writing.writer import write_table

TEXTS = ["=1+1", "@SUM(A1)", "+cmd|x", "-2+3", "{=A1}", "-5.5", 'é, "q"']


def test_formulas_stay_text_in_csv(tmp_path):
    write_table(tmp_path / "t.csv", ["=name"], [pa.array(TEXTS)])
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        cells = [cell for (cell,) in csv.reader(file)]
    assert cells == ["'=name", *(f"'{text}" for text in TEXTS[:4]), *TEXTS[4:]]


def test_formulas_stay_text_in_xlsx(tmp_path):
    write_table(tmp_path / "t.xlsx", ["=name"], [pa.array(TEXTS)])
    cells = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(t, "s") for t in ["=name", *TEXTS]]
