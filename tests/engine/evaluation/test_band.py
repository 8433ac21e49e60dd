"""The review band holds on new rows."""

import numpy as np
import pytest
from helpers import scored_rows

from engine.base.settings import Metric
from engine.evaluation.band import Bands
from engine.evaluation.decision import confidence
from engine.evaluation.scores import assess


@pytest.mark.parametrize("classes", [2, 4])
def test_the_review_band_holds_on_new_rows(classes):
    (targets, oof_predictions), (new, chances) = (
        scored_rows(5000, classes, seed) for seed in (0, 1)
    )
    scores = assess(oof_predictions, targets, Metric.LOG_LOSS)
    band = Bands(oof_predictions, scores.class_weights, scores.predicted, targets).at(0.6)
    decided = confidence(chances, scores.class_weights) >= band.least_confidence
    assert decided.mean() == pytest.approx(band.decided, abs=0.025) == 0.6
    assert np.mean((chances.argmax(axis=1) == new.truth)[decided]) == pytest.approx(
        band.accuracy, abs=0.02
    )
    assert band.accuracy > scores.accuracy + 0.05
    on_new = Bands(chances, scores.class_weights, chances.argmax(axis=1), new)
    fared = on_new.above(band.least_confidence)
    assert fared.decided == decided.mean()
    assert fared.accuracy == np.mean((chances.argmax(axis=1) == new.truth)[decided])
    assert on_new.above(1.1) is None
