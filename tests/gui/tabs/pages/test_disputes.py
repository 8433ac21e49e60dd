"""The corrected network in the window."""

from dataclasses import replace

from engine.summaries.disputes import boundary_note
from gui.dialogs.experiments import CorrectionWindow
from gui.tabs.pages.disputes import DisputesPage
from gui.widgets.correction import FeatureSplitDialog


def test_correction_shows_its_disputes_and_takes_the_users_split(user, table):
    user.open(table)
    tab = user.visit("train")
    user.press(tab, "Expert settings")
    user.choose(tab.method, "corrected network")
    user.click(tab.correction.feature_split)
    dialog = tab.findChild(FeatureSplitDialog)
    dialog.listing.selectRow(1)
    user.click(dialog.give["network"])
    dialog.accept()
    user.train(2)
    assert user.result.trace.records["correction"].parts[0].config.features == (1, 3)
    page, found = user.page(DisputesPage), user.result.disputes
    assert f"fixed {found.fixed} and broke {found.broken}" in page.summary.text()
    assert not boundary_note(replace(found, boundary=0.5), user.result)
    assert "“yes” above 14.0%" in boundary_note(replace(found, boundary=0.14), user.result)
    assert page.grid.content.rows == len(found.rows) > 0
    assert page.grid.text_at(0, 1) != page.grid.text_at(0, 2)
    assert {"Network alone", "Forest alone"} <= set(user.visit("train").curves.lines)
    user.act("A network corrected by a random forest")
    window = user.wizard.findChild(CorrectionWindow)
    window.published.click()
    user.wait()
    user.press(window, "Start")
    assert window.listing.content.rows == 10
    window.reject()
