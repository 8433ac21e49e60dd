"""Thresholds and bands are chosen out of fold."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn import metrics as reference

from engine.base.arrays import softmax
from engine.base.settings import Metric, Policy
from engine.evaluation.band import Bands
from engine.evaluation.calibration import fit_factors
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.decision import THRESHOLDS, Sweep, confidence, threshold_of
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ScoredTargets, assess
from engine.evaluation.tasks import Classification


def test_the_threshold_for_f1_beats_one_half():
    random = np.random.default_rng(0)
    risk = random.beta(1, 8, 1000)
    labels, folds = (random.random(1000) < risk).astype(int), np.arange(1000) % 5
    shares = np.column_stack([1 - risk, risk])
    _, predicted = SCORERS[Metric.F1].fit_decision(shares, labels, CrossFit(folds), 1)
    assert reference.f1_score(labels, predicted) > reference.f1_score(labels, risk > 0.5) + 0.1


def test_factors_agree_with_a_general_optimiser():
    random = np.random.default_rng(0)
    terms = random.normal(size=(3, 4, 800))
    labels = (np.tensordot([1.5, 0.5, -1], terms, 1) + random.gumbel(size=(4, 800))).argmax(axis=0)

    def loss(factors):
        logs = log_softmax(np.tensordot(factors, terms, 1), axis=0)[labels, np.arange(800)]
        return -logs.sum() + ((factors - 1) ** 2).sum() / 2

    best = minimize(loss, np.ones(3), bounds=[(0, None)] * 3).x
    np.testing.assert_allclose(
        fit_factors(Classification(4), terms, labels, np.ones(3), np.ones(3)), best, atol=0.02
    )


def marked_rows(rows=600, classes=2, seed=0, noises=(0,)):
    """Answers, and for each noise a model that knows the true scores but for that noise."""
    random = np.random.default_rng(seed)
    scores = random.normal(0, 1.3, (rows, classes)) - 0.8 * np.arange(classes)
    truth = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    targets = ScoredTargets(truth, np.arange(rows) % 5, None, 1 if classes == 2 else None)
    return targets, *(softmax(scores + random.normal(0, n, scores.shape)) for n in noises)


@pytest.mark.parametrize("miss_cost", [0.2, 1, 9])
def test_the_cheapest_threshold_is_that_of_brute_force_and_is_scored_out_of_fold(miss_cost):
    targets, oof_predictions = marked_rows(3000)
    truth, policy = targets.truth, Policy(miss_cost=miss_cost, cheapest=True)

    def cost(named):
        return miss_cost * np.sum(~named & (truth == 1)) + np.sum(named & (truth == 0))

    costs = [cost(oof_predictions[:, 1] > threshold) for threshold in THRESHOLDS]
    np.testing.assert_allclose(Sweep.of(oof_predictions, truth, 1).costs(policy), costs)
    scores = assess(oof_predictions, targets, Metric.LOG_LOSS, policy)
    threshold = threshold_of(scores.class_weights, 1)
    assert cost(oof_predictions[:, 1] > threshold) == pytest.approx(min(costs))
    assert threshold == pytest.approx(1 / (1 + miss_cost), abs=0.1)
    flipped = ScoredTargets(np.where(targets.folds == 0, 1 - truth, truth), targets.folds, None, 1)
    again = assess(oof_predictions, flipped, Metric.LOG_LOSS, policy)
    np.testing.assert_array_equal(again.predicted[::5], scores.predicted[::5])


@pytest.mark.parametrize("classes", [2, 4])
def test_the_review_band_holds_on_new_rows(classes):
    (targets, oof_predictions), (new, chances) = (
        marked_rows(5000, classes, seed) for seed in (0, 1)
    )
    scores = assess(oof_predictions, targets, Metric.LOG_LOSS)
    band = Bands(oof_predictions, scores, targets).at(0.6)
    decided = confidence(chances, scores.class_weights) >= band.least_confidence
    assert decided.mean() == pytest.approx(band.decided, abs=0.025) == 0.6
    assert np.mean((chances.argmax(axis=1) == new.truth)[decided]) == pytest.approx(
        band.accuracy, abs=0.02
    )
    assert band.accuracy > scores.accuracy + 0.05
