"""The scorecard and the coefficients, under Drivers."""

import threading

import openpyxl
from PySide6.QtCore import Qt

from engine.base.settings import MethodName
from engine.summaries.readable import terms_in
from gui.tabs.pages.coefficients import CoefficientsPage
from gui.tabs.pages.compare import ComparePage
from gui.tabs.pages.scorecard import ScorecardPage


def bins_of(page, name):
    rows = page.listing.whole_rows()
    start = next(at for at, row in enumerate(rows) if row[0].split(" ")[0] == name)
    end = next((at for at in range(start + 1, len(rows)) if rows[at][0]), len(rows))
    page.listing.selectRow(start)
    return [row[1] for row in rows[start:end]]


def type_cuts(user, page, text):
    page.editor.cuts.selectAll()
    user.qtbot.keyClicks(page.editor.cuts, text)
    user.qtbot.keyClick(page.editor.cuts, Qt.Key.Key_Return)
    user.wait()


def test_bins_are_edited_undone_and_saved(user, table, tmp_path):
    user.open(table)
    user.train(method=MethodName.SCORECARD, folds=2)
    page = user.page(ScorecardPage)
    automatic = page.listing.whole_rows()
    bins_of(page, "a")
    type_cuts(user, page, "-0.5 0 0.5")
    assert bins_of(page, "a")[1] == "≥ -0.5 and < 0"
    assert page.standing.text().startswith("Chosen by hand")
    assert user.training.is_current
    assert user.training.history[-1].model == "Scorecard, edited by hand"

    user.press(page, "Merge with next")
    assert bins_of(page, "a") == ["< 0", "≥ 0 and < 0.5", "≥ 0.5", "(missing)"]
    type_cuts(user, page, "99")
    assert page.editor.cuts.text() == "0,  0.5"
    page.editor.view.setCurrentIndex(1)
    line = page.editor.histogram.cut_lines[1]
    line.setValue(1.0002)
    line.sigPositionChangeFinished.emit(line)
    user.wait()
    assert bins_of(page, "a")[2] == "≥ 1"

    bins_of(page, "colour")
    user.choose(page.editor.category, "blue")
    user.choose(page.editor.group, "red")
    assert {"blue, red", "red, blue"} & set(bins_of(page, "colour"))
    path = user.save_as(tmp_path / "card.xlsx")
    user.press(page, "Save to Excel…")
    assert openpyxl.load_workbook(path)["About"]["B1"].value == "Scorecard, edited by hand"

    user.choose(page.version, "Automatic")
    assert page.listing.whole_rows() == automatic
    for _ in range(4):
        user.press(page, "Undo")
    assert page.listing.whole_rows() == automatic
    assert not page.undo.isVisible()
    assert (user.result.model.method, user.session.settings.scorecard.by_hand) == ("Scorecard", ())


def test_the_advice_leads_to_the_contenders(user, table, monkeypatch):
    monkeypatch.setattr("engine.training.run.EXTRA_MODEL_SHARE", 0.3)
    user.open(table)
    user.train(0.5, folds=2)
    delivered = user.result.model.method
    user.press(user.page(ComparePage), "See the scorecard")
    page = user.window.findChild(ScorecardPage)
    user.press(page, "Take off the card")
    assert page.standing.text().startswith("Chosen by hand")
    assert user.result.model.method == delivered == "Ensemble"

    threads = set()

    def watched(*given):
        threads.add(threading.current_thread().name)
        return terms_in(*given)

    monkeypatch.setattr("gui.tabs.pages.coefficients.terms_in", watched)
    user.press(user.page(ComparePage), "See the coefficients")
    assert threads == {"engine"}
    page = user.window.findChild(CoefficientsPage)
    page.listing.selectRow([row[0] for row in page.listing.whole_rows()].index("colour"))
    assert set(page.curve.chart.y.names) == {"red", "green", "blue"}
    user.press(page, "Use this model")
    assert user.result.model.method == page.model.value != delivered
