from helpers import mixed_frame

from gui.app import theme


def test_difficulty_tab_links_suspects_to_the_grid(user, tmp_path):
    frame = mixed_frame(400)
    flipped = int(frame.a.idxmax())
    frame.loc[flipped, "y"] = "no"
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
