"""The pages of a predicted number."""

import html

import numpy as np
import pandas as pd
from number_results import dollar_frame
from PySide6.QtCore import Qt

from engine.storage.model_file import load_model
from gui.tabs.pages.base import Page
from gui.tabs.pages.errors import FitPage, WorstRowsPage
from gui.tabs.pages.gains import GainsPage
from gui.tabs.pages.history import HistoryPage
from gui.tabs.pages.lists import MembersPage
from gui.tabs.pages.ranges import RangesPage


def check_topics(user, tab):
    """Five topics hold the pages, and each keeps its place."""

    def click(bar, text):
        at = [bar.tabText(at) for at in range(bar.count())].index(text)
        user.qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(at).center())
        user.wait()
        return [type(page) for page in tab.findChildren(Page) if page.isVisible()]

    assert (tab.bar.count(), tab.switch.count()) == (5, 5)
    assert click(tab.switch, "Gains") == [GainsPage]
    assert click(tab.bar, "Decision") == [RangesPage]
    assert tab.switch.count() == 2
    assert click(tab.bar, "Performance") == [GainsPage]
    assert tab.switch.currentIndex() == 1


def test_a_number_is_shown_its_ranges_are_set_and_its_rows_reported_if_asked(user, tmp_path):
    dollar_frame().assign(key=[f"P{n:04d}" for n in range(300)]).to_csv(
        tmp_path / "t.csv", index=False
    )
    user.open(tmp_path / "t.csv")
    user.session.choose_target("y")
    user.wait()
    user.train()
    tab, result = user.visit("results"), user.result
    assert ": typically off by $" in tab.headline.text()
    check_topics(user, tab)
    dots = user.page(FitPage).fit.chart.series[0]
    assert (dots.y == result.targets.truth).all()
    assert "Log loss" not in user.page(MembersPage).leaderboard.content.headings
    assert "Accuracy" not in user.page(HistoryPage).listing.content.headings

    page = user.page(RangesPage)
    for _ in range(2):
        user.qtbot.keyClick(page.coverage, Qt.Key.Key_PageDown)
    assert "holds 70% of the time" in page.aim.text()
    user.wait(lambda: "within their 70% range" in page.text.text())
    assert (
        np.ptp(user.result.oof_intervals, axis=1).mean()
        < np.ptp(result.oof_intervals, axis=1).mean()
    )
    path = user.save_as(tmp_path / "m.dmodel")
    user.act("Save model…")
    assert load_model(path).policy.coverage == 0.7
    assert user.training.is_current

    page, path = user.page(WorstRowsPage), user.save_as(tmp_path / "worst.csv")
    page.grid.export()
    user.wait()
    worst, sizes = pd.read_csv(path), np.abs(result.oof_predictions[:, 0] - result.targets.truth)
    assert worst.key.tolist() == [f"P{n:04d}" for n in np.argsort(-sizes)[:100]]
    np.testing.assert_allclose(worst.Error.abs(), np.sort(sizes)[::-1][:100])

    page.in_report.click()
    path = user.save_as(tmp_path / "r.html")
    user.press(tab, "Save report…")
    user.press(user.window, "Save…")
    report = html.unescape(path.read_text(encoding="utf-8"))
    texts = tab.headline.text(), tab.detail.text(), *page.grid.whole_rows()[0][:3]
    assert all(text in report for text in texts)
