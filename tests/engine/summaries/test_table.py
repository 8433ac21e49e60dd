"""Which cells are figures, to be aligned and sorted as such."""

import openpyxl

from engine.summaries.table import figure_in, save_texts, sorted_positions


def test_amounts_are_figures_and_words_are_not():
    figures = {"-$1,200": -1200, "+€3.50": 3.5, "1.20e-09": 1.2e-9, "<0.001": 0.001, "5–7": 5}
    assert {text: figure_in(text) for text in figures} == figures
    assert [figure_in(text) for text in ("$", "3 rows", "2027-01-04")] == [None] * 3


def test_figures_sort_before_words_and_blanks_come_last():
    texts = ["fold 10", "–", "-$5", "fold 9", "1.5e+03", "<0.001", "12 rows"]
    assert sorted_positions(texts, False) == [2, 5, 6, 4, 3, 0, 1]
    assert sorted_positions(texts, True) == [4, 6, 5, 2, 0, 3, 1]
    assert sorted_positions([], True) == []


def test_plain_figures_are_saved_as_numbers(tmp_path):
    rows = [["1", "1,200", "7.0%", "007", "5%"], ["2", "", "12.3%", "12", "5"]]
    save_texts(tmp_path / "t.xlsx", "abcde", rows)
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert list(sheet.values)[1:] == [("1", 1200, 0.07, "007", "5%"), ("2", None, 0.123, "12", "5")]
    assert sheet["C2"].number_format == "0.0%"
