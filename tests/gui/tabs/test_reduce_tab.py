import pandas as pd
from helpers import mixed_frame, priced_frame
from PySide6.QtCore import QPointF, Qt

from engine.base.settings import ColumnChoice


def test_reduce_tab_cuts_pins_and_rules(user, table, tmp_path, monkeypatch):
    user.open(table)
    tab = user.visit("reduce")
    user.wait()
    assert "of 4 columns" in tab.headline.text()
    tab.columns.selectRow(3)
    assert tab.columns.text_at(3, 0) == "noise"
    user.choose(tab.wish, "always keep")
    assert (tab.columns.text_at(0, 0), tab.columns.text_at(0, 1)) == ("noise", "always kept")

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


def test_a_price_is_reduced_and_ruled_in_its_own_units(user, tmp_path):
    frame = priced_frame(200)
    frame.assign(y=frame.y.map("${:,.0f}".format)).to_csv(tmp_path / "prices.csv", index=False)
    user.open(tmp_path / "prices.csv")
    user.session.choose_target("y")
    user.wait()
    tab = user.visit("reduce")
    user.wait()
    assert "typically off by $" in tab.detail.text()
    assert tab.columns.text_at(3, 0) == "noise"
    assert tab.dependency.approximations.text_at(0, 1) == "50"
    tab.pages.setCurrentWidget(tab.rules)
    first = user.session.analyses["reduce"].value.rules[0]
    assert tab.rules.listing.text_at(0, 1) == f"${round(frame.y[first.rows].mean(), -3):,.0f}"
    user.save_as(tmp_path / "rules.csv")
    user.press(tab, "Export…")
    saved = pd.read_csv(tmp_path / "rules.csv").iloc[0]
    assert saved.Low < saved.Then == first.typical < saved.High


def click_curve(user, plot, columns):
    view = plot.item.getViewBox()
    place = view.mapViewToScene(QPointF(columns, sum(view.viewRange()[1]) / 2))
    viewport, left = plot.canvas.viewport(), Qt.MouseButton.LeftButton
    user.qtbot.mouseClick(viewport, left, pos=plot.canvas.mapFromScene(place))
    user.wait()


def test_a_click_on_the_curve_picks_the_columns_for_run_until_it_is_undone(user, table):
    user.open(table)
    user.session.change_settings(columns=ColumnChoice.ALL)
    tab = user.visit("reduce")
    user.wait()
    user.qtbot.wait(10)
    automatic = tab.headline.text()
    click_curve(user, tab.curve, 1.2)
    assert tab.headline.text().startswith("Keeping 1 of 4 columns costs ")
    assert f"{tab.curve.chart.series[1].y[0]:.1f}%" in tab.detail.text()
    assert (tab.keep.value(), tab.use_reduct.isChecked()) == (1, True)
    user.train(0.2)
    assert user.result.model.columns_used == (tab.columns.text_at(0, 0),)

    user.press(user.visit("reduce"), "Back to automatic")
    assert user.session.settings.reduce.keep is None
    assert (tab.headline.text(), tab.use_reduct.isChecked()) == (automatic, False)


def test_a_long_rule_wraps(user, tmp_path):
    names = {name: f"{name} " + "as the customer stated it " * 6 for name in ("a", "b", "colour")}
    mixed_frame().rename(columns=names).to_csv(tmp_path / "long.csv", index=False)
    user.open(tmp_path / "long.csv")
    tab = user.visit("reduce")
    user.wait()
    tab.pages.setCurrentWidget(tab.rules)
    listing = tab.rules.listing
    row = max(range(listing.content.rows), key=lambda row: len(listing.text_at(row, 0)))
    measure = listing.fontMetrics()
    lines = -(-measure.horizontalAdvance(listing.text_at(row, 0)) // listing.columnWidth(0))
    assert lines > 1
    assert listing.rowHeight(row) >= lines * measure.height()
