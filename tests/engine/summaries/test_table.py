"""Which cells are figures, to be aligned and sorted as such."""

from engine.summaries.table import figure_in


def test_amounts_are_figures_and_words_are_not():
    figures = {"-$1,200": -1200, "+€3.50": 3.5, "1.20e-09": 1.2e-9, "<0.001": 0.001, "5–7": 5}
    assert {text: figure_in(text) for text in figures} == figures
    assert [figure_in(text) for text in ("$", "3 rows", "2027-01-04")] == [None] * 3
