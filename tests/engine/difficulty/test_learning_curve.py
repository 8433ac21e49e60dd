import numpy as np
import pytest

from engine.base.settings import Metric
from engine.difficulty.learning_curve import LearningCurve
from engine.difficulty.quick_models import QuickPredictions
from engine.evaluation.scores import ScoredTargets

ROWS = 20_000


def curve_of(shares, errors):
    truth = np.arange(ROWS) % 2
    blends = tuple(np.eye(2)[truth ^ (np.arange(ROWS) < error * ROWS)] for error in errors)
    targets = ScoredTargets(truth, np.arange(ROWS) % 5)
    quick = QuickPredictions(np.arange(ROWS), targets, shares, blends, ())
    return LearningCurve.of(quick, Metric.ACCURACY)


@pytest.mark.parametrize("end", [1, 0.2])
def test_a_power_law_is_continued(end):
    def law(size):
        return 0.1 + 0.03 * size**-0.4

    shares = (end / 16, end / 4, end)
    curve = curve_of(shares, map(law, shares))
    gain = curve.gain_at(2)
    assert curve.error_at(1) == pytest.approx(law(1), abs=2e-4)
    assert gain.expected == pytest.approx(law(1) - law(2), abs=1e-4)
    assert gain.low < gain.expected < gain.high


def test_a_curve_promises_neither_a_loss_nor_more_than_perfection():
    assert curve_of((0.25, 1), (0.2, 0.3)).gain_at(2).expected == 0
    assert 0 <= curve_of((0.25, 1), (0.5, 0.01)).error_at(1e9) < 0.001


@pytest.mark.parametrize("unit", [1e-9, 1, 1e100])
def test_a_numbers_error_falls_towards_its_noise_in_any_unit(unit):
    def law(size):
        return unit * np.sqrt(4 + 0.5 * size**-0.8)

    shares, signs = (1 / 160, 1 / 40, 1 / 10), np.resize([1.0, -1.0], (100, 1))
    targets = ScoredTargets(np.zeros(100), np.arange(100) % 5)
    blends = tuple(law(share) * signs for share in shares)
    quick = QuickPredictions(np.arange(100), targets, shares, blends, ())
    curve = LearningCurve.of(quick, Metric.RMSE)
    gain = curve.gain_at(2)
    assert curve.error_at(1) / law(1) == pytest.approx(1)
    assert gain.expected / (law(1) - law(2)) == pytest.approx(1)
    assert gain.low < gain.expected < gain.high < law(1) / 5
    assert curve.removable_share == pytest.approx(0.5 / 4.5)
