"""Excluding a column that may leak."""

from engine.base.settings import Role
from gui.tabs.pages.columns import ColumnsPage
from gui.tabs.pages.history import HistoryPage


def test_one_click_excludes_a_column_and_the_history_keeps_both_runs(trained):
    page = trained.page(ColumnsPage)
    assert page.column.currentText() == "a"
    trained.press(page, "No: exclude it and run again")
    assert trained.session.problem.roles["a"] is Role.IGNORED
    history = trained.page(HistoryPage).listing
    assert [history.text_at(row, 9) for row in (0, 1)] == ["without “a”", ""]
    assert history.text_at(0, 5) < history.text_at(1, 5)
