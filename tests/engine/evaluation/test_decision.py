"""Thresholds are chosen out of fold."""

import numpy as np
import pytest
from helpers import scored_rows
from sklearn import metrics as reference

from engine.base.settings import Metric, Policy
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.decision import THRESHOLDS, Sweep, threshold_of
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ScoredTargets, assess_classes


def test_the_threshold_for_f1_beats_one_half():
    random = np.random.default_rng(0)
    risk = random.beta(1, 8, 1000)
    labels, folds = (random.random(1000) < risk).astype(int), np.arange(1000) % 5
    shares = np.column_stack([1 - risk, risk])
    _, predicted = SCORERS[Metric.F1].fit_decision(shares, labels, CrossFit(folds), 1)
    assert reference.f1_score(labels, predicted) > reference.f1_score(labels, risk > 0.5) + 0.1


@pytest.mark.parametrize("miss_cost", [0.2, 1, 9])
def test_the_cheapest_threshold_is_that_of_brute_force_and_is_scored_out_of_fold(miss_cost):
    targets, oof_predictions = scored_rows(3000)
    truth, policy = targets.truth, Policy(miss_cost=miss_cost, cheapest=True)

    def cost(named):
        return miss_cost * np.sum(~named & (truth == 1)) + np.sum(named & (truth == 0))

    costs = [cost(oof_predictions[:, 1] > threshold) for threshold in THRESHOLDS]
    np.testing.assert_allclose(Sweep.of(oof_predictions, truth, 1).costs(policy), costs)
    scores = assess_classes(oof_predictions, targets, Metric.LOG_LOSS, policy)
    threshold = threshold_of(scores.class_weights, 1)
    assert cost(oof_predictions[:, 1] > threshold) == pytest.approx(min(costs))
    assert threshold == pytest.approx(1 / (1 + miss_cost), abs=0.1)
    flipped = ScoredTargets(np.where(targets.folds == 0, 1 - truth, truth), targets.folds, None, 1)
    again = assess_classes(oof_predictions, flipped, Metric.LOG_LOSS, policy)
    np.testing.assert_array_equal(again.predicted[::5], scores.predicted[::5])
