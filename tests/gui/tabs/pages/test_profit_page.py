"""Entering a campaign, and using its best cut."""

import pytest
from PySide6.QtCore import Qt

from engine.base.settings import Campaign, Policy
from engine.evaluation.decision import threshold_of
from gui.tabs.pages.profit import ProfitPage
from gui.tabs.pages.threshold import ThresholdPage


def test_entries_give_a_cut_that_a_click_or_a_typed_threshold_puts_to_use(trained):
    def enter(entry, text):
        entry.selectAll()
        trained.qtbot.keyClicks(entry, text)
        trained.qtbot.keyClick(entry, Qt.Key.Key_Return)

    def threshold():
        return threshold_of(trained.result.model.class_weights, 1)

    page = trained.page(ProfitPage)
    enter(page.cost, "10")
    assert page.empty.isVisible()
    # Without a wait between them, so that the later ones queue.
    for entry, text in ((page.value, "$200"), (page.rate, "25%"), (page.budget, "1,000")):
        enter(entry, text)
    trained.wait()
    campaign = Campaign(10, 200, 0.25, 1000, success_class="yes")
    assert trained.result.model.policy == Policy(campaign=campaign)
    assert page.answer.text().startswith("Contact the best 100 of 300 rows, for a profit of")

    for text, words in (("lots", "“lots” is not a number."), ("130", "at most 100%.")):
        enter(page.rate, text)
        assert page.fault.text.endswith(words)
        assert not page.answer.isVisible()
    enter(page.rate, "25")
    trained.click(page.use)
    trained.wait()
    assert threshold() == pytest.approx(trained.result.model.profit_plan.threshold)
    assert page.in_use.isVisible()

    other = trained.page(ThresholdPage)
    enter(other.typed_threshold, "12.34")
    trained.wait()
    assert threshold() == pytest.approx(0.1234)
    assert "above a probability of 12.34%" in other.threshold_text.text()
    assert trained.page(ProfitPage).use.isVisible()
    trained.click(page.clear)
    trained.wait()
    assert trained.result.model.policy == Policy(0.1234)
    assert page.empty.isVisible()
    assert not page.cost.text()
