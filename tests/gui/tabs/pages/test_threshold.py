"""Costs, the threshold and the review band."""

import pytest
from PySide6.QtCore import Qt

from engine.evaluation.decision import threshold_of
from engine.storage.model_file import load_model
from gui.tabs.pages.threshold import ThresholdPage


def test_costs_the_slider_and_the_band_are_saved_in_the_model(trained, tmp_path):
    page = trained.page(ThresholdPage)

    def threshold():
        return threshold_of(trained.result.model.class_weights, 1)

    page.miss.setValue(20)
    trained.wait()
    cheapest = threshold()
    assert cheapest < 0.3
    for _ in range(4):
        trained.qtbot.keyClick(page.threshold, Qt.Key.Key_PageUp)
    for _ in range(2):
        trained.qtbot.keyClick(page.share, Qt.Key.Key_PageDown)
    assert page.band_text.text().startswith("Decide 80% of rows automatically at")
    trained.wait(lambda: trained.result.model.least_confidence and threshold() > cheapest)
    assert f"{threshold():.1%}" in page.threshold_text.text()
    path = trained.save_as(tmp_path / "m.dmodel")
    trained.act("Save model…")
    policy = load_model(path).policy
    assert (policy.miss_cost, policy.decided, policy.threshold) == (
        20,
        0.8,
        pytest.approx(threshold()),
    )
    assert trained.training.is_current
