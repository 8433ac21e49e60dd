"""The sliders' readouts, against counts made by hand."""

import re
from dataclasses import replace

import numpy as np
import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.settings import Policy, TrainSettings
from engine.evaluation.decision import THRESHOLDS
from engine.summaries.decision import BandSummary, ThresholdSummary


@pytest.fixture(scope="module")
def result():
    policy = Policy(miss_cost=4, cheapest=True)
    return study.train(problem_of(mixed_frame()), TrainSettings(seconds=0.5), policy=policy)


@pytest.mark.parametrize("step", [0, 60, 150, len(THRESHOLDS) - 1])
def test_the_cost_chart_and_the_readout_count_the_mistakes(result, step):
    called, is_positive = result.oof_predictions[:, 1] > THRESHOLDS[step], result.targets.truth == 1
    misses, alarms = (is_positive & ~called).sum(), (called & ~is_positive).sum()
    summary = ThresholdSummary(result, 1)
    costs, cheapest = summary.chart().series
    assert f"with {misses} missed and {alarms} false alarms" in summary.at(step).text
    assert costs.x[step] == summary.at(step).value
    assert costs.y[step] == pytest.approx(1000 * (4 * misses + alarms) / len(called))
    assert cheapest.y[0] == costs.y.min()


def test_the_band_readout_lies_on_its_curve(result):
    summary = BandSummary(result)
    (curve,), readout = summary.chart().series, summary.at(0.7)
    assert readout.value == pytest.approx(70, abs=2)
    assert f"at {np.interp(readout.value, curve.x, curve.y):.1f}% accuracy" in readout.text
    assert summary.in_use.text.startswith("Decide every row")


def test_the_text_beside_the_chart_accounts_for_a_gap_from_the_curve(result):
    summary = ThresholdSummary(result, 1)
    on_curve = summary.at(summary.step)
    called = (result.oof_predictions[:, 1] > THRESHOLDS[summary.step]).astype(int)
    cost = re.search(r"at a cost of (\S+)", on_curve.text)[1]
    for more_alarms in (0, 5):
        predicted = called.copy()
        predicted[np.flatnonzero(called + result.targets.truth == 0)[:more_alarms]] = 1
        cross_fitted = replace(result, scores=replace(result.scores, predicted=predicted))
        text = ThresholdSummary(cross_fitted, 1).beside_chart.text
        assert (text == on_curve.text) == (not more_alarms)
        assert (f"The curve shows {cost}," in text) == bool(more_alarms)
