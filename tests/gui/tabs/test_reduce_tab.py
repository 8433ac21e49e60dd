import pandas as pd
from PySide6.QtCore import Qt


def test_reduce_tab_cuts_pins_and_rules(user, table, tmp_path, monkeypatch):
    user.open(table)
    tab = user.visit("reduce")
    user.wait()
    assert "of 4 columns" in tab.headline.text()
    tab.columns.selectRow(3)
    assert tab.columns.text_at(3, 0) == "noise"
    user.choose(tab.wish, "always keep")
    assert (tab.columns.text_at(0, 0), tab.columns.text_at(0, 1)) == ("noise", "pinned")

    tab.pages.setCurrentWidget(tab.intervals)
    line = tab.intervals.histogram.cut_lines[0]
    line.setValue(-2)
    line.sigPositionChangeFinished.emit(line)
    user.wait()
    assert tab.intervals.intervals.text().startswith("under\xa0-2 ")

    tab.intervals.typed.selectAll()
    user.qtbot.keyClicks(tab.intervals.typed, "0.5, -1\r")
    user.wait()
    assert list(user.session.settings.reduce.cuts.values()) == [(-1, 0.5)]

    tab.pages.setCurrentWidget(tab.rules)
    tab.rules.listing.selectRow(1)
    rules = user.session.analyses["reduce"].value.rules
    assert tab.rules.grid.content.rows == len(rules[1].rows)
    tab.rules.listing.horizontalHeader().setSortIndicator(3, Qt.SortOrder.AscendingOrder)
    assert tab.rules.listing.text_at(0, 3) == str(min(rule.support for rule in rules))
    user.save_as(tmp_path / "rules.xlsx")
    user.press(tab, "Export…")
    assert len(pd.read_excel(tmp_path / "rules.xlsx", engine="openpyxl")) == len(rules)
