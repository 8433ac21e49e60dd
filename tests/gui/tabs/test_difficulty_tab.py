import pandas as pd
from helpers import mixed_frame, priced_frame
from PySide6.QtGui import qGray

from gui.app import theme


def test_difficulty_tab_links_suspects_to_the_grid(user, tmp_path):
    frame = mixed_frame(400)
    flipped = int(frame.a.idxmax())
    frame.loc[[flipped, frame.a.idxmin()], "y"] = "no", "yes"
    frame.to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    tab = user.visit("difficulty")
    user.wait()
    assert "guessing gives" in tab.headline.text()
    assert tab.pages.tabText(tab.pages.currentIndex()) == "What to do next"
    assert tab.curve.series_items
    user.qtbot.wait(1)
    user.press(tab, "See the suspect rows")
    assert tab.suspects.isVisible()
    tab.pages.setCurrentIndex(1)
    user.click(tab.with_reduct)
    user.wait()
    assert user.session.analyses["diagnose"].value.reduct_measures
    user.monkeypatch.setattr("gui.tabs.difficulty.ask_to_save", lambda *_: tmp_path / "out.csv")
    tab.pages.setCurrentIndex(3)
    for is_descending in (False, True):
        tab.suspects.sort_by(tab.suspects.content.headings.index("a"))
        user.press(tab.suspects.parent(), "Export…")
        saved = pd.read_csv(tmp_path / "out.csv")
        assert saved.a.tolist() == sorted(frame.a[saved.row - 1], reverse=is_descending)
        assert (saved.likely_class != saved.y).sum() == len(saved) > 1
    user.wizard.data.grid.search("hides every row")
    tab.suspects.activated.emit(tab.suspects.content.index(0, 0))
    assert user.wizard.current == "data"
    assert user.wizard.data.grid.currentIndex().row() == flipped


def test_the_maps_marks_keep_each_rows_class_colour(user, table):
    user.open(table)
    tab = user.visit("difficulty")
    user.wait()
    found = user.session.analyses["diagnose"].value.map
    spots = [spot for item in tab.map.item.listDataItems() for spot in item.points()]
    assert len(spots) == len(found.rows)
    crosses = {spot.data(): spot.brush().color().rgb() for spot in spots if spot.symbol() == "x"}
    marked = zip(found.rows[found.inconsistent], found.labels[found.inconsistent], strict=True)
    assert crosses == {row: theme.series_colour(int(label)).rgb() for row, label in marked} != {}


def test_a_number_is_shown_in_its_units_and_its_suspects_are_exported(user, tmp_path, monkeypatch):
    frame = priced_frame(120)
    true_price = frame.y[7]
    frame.loc[7, "y"] *= 1000
    frame.assign(y=frame.y.map("${:,.0f}".format)).to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    user.session.choose_target("y")
    user.wait()
    user.session.change_target_spec(drops_wild_values=False)
    user.wait()
    tab = user.visit("difficulty")
    user.wait()
    assert "a few extreme values swamp" in tab.headline.text()
    assert tab.curve.chart.y.label == "RMSE ($)"
    found = user.session.analyses["diagnose"].value.map
    price = frame.y.to_numpy()
    spots = [spot for item in tab.map.item.listDataItems() for spot in item.points()]
    spots.sort(key=lambda spot: price[spot.data()])
    greys = [qGray(spot.brush().color().rgb()) for spot in spots]
    assert (len(greys), len(set(greys)), greys) == (len(found.rows), 4, sorted(greys))
    assert tab.mistakes.content.cell(0, 0).text.startswith("under $")

    user.qtbot.wait(1)
    user.press(tab, "See the suspect rows")
    assert tab.suspects.content.headings[:2] == ["y", "expected value"]
    monkeypatch.setattr("gui.tabs.difficulty.ask_to_save", lambda *_: tmp_path / "out.csv")
    user.press(tab.suspects.parent(), "Export…")
    saved = pd.read_csv(tmp_path / "out.csv")
    assert (saved.row.tolist(), saved.actual_value[0]) == ([8], 1000 * true_price)
    assert 0.6 < saved.expected_value[0] / true_price < 1.5
