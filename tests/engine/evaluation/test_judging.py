"""Comparison, curves, thresholds, the review band and drift, each against an outside answer."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as reference

from engine.base.arrays import softmax
from engine.base.settings import Metric, Policy
from engine.evaluation import metrics
from engine.evaluation.band import Bands
from engine.evaluation.comparison import BASELINE, Rank, compare, influences, standard_error
from engine.evaluation.curves import curves_of
from engine.evaluation.decision import THRESHOLDS, Sweep, confidence, threshold_of
from engine.evaluation.drift import find_drift
from engine.evaluation.profiles import Profile, count_bins
from engine.evaluation.scores import Answers, assess


def marked_rows(rows=600, classes=2, seed=0, noises=(0,)):
    """Answers, and for each noise a model that knows the true scores but for that noise."""
    random = np.random.default_rng(seed)
    scores = random.normal(0, 1.3, (rows, classes)) - 0.8 * np.arange(classes)
    truth = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    answers = Answers(truth, np.arange(rows) % 5, None, 1 if classes == 2 else None)
    return answers, *(softmax(scores + random.normal(0, n, scores.shape)) for n in noises)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("metric", Metric)
def test_standard_errors_agree_with_the_bootstrap(metric, classes):
    answers, held_out = marked_rows(classes=classes)
    predicted, random = held_out.argmax(axis=1), np.random.default_rng(1)
    draws = [
        metrics.score(
            metric, held_out[rows], predicted[rows], answers.truth[rows], answers.positive
        )
        for rows in random.integers(600, size=(400, 600))
    ]
    own = influences(metric, held_out, predicted, answers)
    assert own.mean() == pytest.approx(0, abs=1e-9)
    assert standard_error(own, None) == pytest.approx(np.std(draws), rel=0.12)


def test_the_paired_test_agrees_with_scipys():
    answers, first, second = marked_rows(noises=(0.2, 0.5))
    losses = [-np.log(each[np.arange(600), answers.truth]) for each in (first, second)]
    row = compare({"a": first, "b": second}, answers, Metric.LOG_LOSS)[1]
    assert row.p_value == pytest.approx(stats.ttest_rel(*losses).pvalue, rel=0.15)
    assert row.gap == pytest.approx(np.mean(losses[1] - losses[0]))


def test_equally_good_models_are_seldom_told_apart_and_copies_add_no_certainty():
    alarms = 0
    for seed in range(100):
        answers, first, second = marked_rows(200, seed=seed, noises=(0.5, 0.5))
        alarms += compare({"a": first, "b": second}, answers, Metric.AUC)[1].p_value < 0.05
    assert alarms <= 10
    copied = Answers(np.tile(answers.truth, 5), np.zeros(1000), np.tile(np.arange(200), 5), 1)
    once = compare({"a": first}, answers, Metric.LOG_LOSS)[0]
    again = compare({"a": np.tile(first, (5, 1))}, copied, Metric.LOG_LOSS)[0]
    np.testing.assert_allclose(again.interval, once.interval)


def test_ranks_and_the_baseline():
    answers, *models = marked_rows(5000, noises=(0, 0.05, 1))
    noise = softmax(np.random.default_rng(3).normal(size=(5000, 2)))
    rows = compare(dict(zip("abcd", [*models, noise], strict=True)), answers, Metric.LOG_LOSS)
    assert [(row.name, row.rank, row.beats_guessing) for row in rows] == [
        ("a", Rank.RECOMMENDED, True),
        ("b", Rank.TIED, True),
        ("c", Rank.WORSE, True),
        ("d", Rank.WORSE, False),
        (BASELINE, Rank.WORSE, False),
    ]
    assert rows[-1].accuracy == np.bincount(answers.truth).max() / 5000


@pytest.mark.parametrize("decimals", [1, 9])
def test_curves_agree_with_scikit_learn(decimals):
    answers, held_out = marked_rows(2000)
    chances, truth = held_out[:, 1].round(decimals), answers.truth
    curves = curves_of(chances, truth == 1)
    assert curves["roc"].figure == pytest.approx(reference.roc_auc_score(truth, chances))
    assert curves["precision"].figure == pytest.approx(
        reference.average_precision_score(truth, chances)
    )
    points = set(
        zip(*reference.roc_curve(truth, chances, drop_intermediate=False)[:2], strict=True)
    )
    assert set(zip(curves["roc"].x, curves["roc"].y, strict=True)) <= points
    top = truth[np.argsort(-chances)[:200]].mean() / truth.mean()
    assert curves["lift"].figure == pytest.approx(top, rel=0.05)
    assert (
        curves["calibration"].figure
        < 0.04
        < curves_of(chances**2, truth == 1)["calibration"].figure
    )
    assert curves_of(chances, truth == 7) == {}


@pytest.mark.parametrize("miss_cost", [0.2, 1, 9])
def test_the_cheapest_threshold_is_that_of_brute_force_and_is_scored_out_of_fold(miss_cost):
    answers, held_out = marked_rows(3000)
    truth, policy = answers.truth, Policy(miss_cost=miss_cost, cheapest=True)

    def cost(named):
        return miss_cost * np.sum(~named & (truth == 1)) + np.sum(named & (truth == 0))

    costs = [cost(held_out[:, 1] > threshold) for threshold in THRESHOLDS]
    np.testing.assert_allclose(Sweep.of(held_out, truth, 1).costs(policy), costs)
    scores = assess(held_out, answers, Metric.LOG_LOSS, policy)
    threshold = threshold_of(scores.class_weights, 1)
    assert cost(held_out[:, 1] > threshold) == pytest.approx(min(costs))
    assert threshold == pytest.approx(1 / (1 + miss_cost), abs=0.1)
    flipped = Answers(np.where(answers.folds == 0, 1 - truth, truth), answers.folds, None, 1)
    again = assess(held_out, flipped, Metric.LOG_LOSS, policy)
    np.testing.assert_array_equal(again.predicted[::5], scores.predicted[::5])


@pytest.mark.parametrize("classes", [2, 4])
def test_the_review_band_holds_on_new_rows(classes):
    (answers, held_out), (new, chances) = (marked_rows(5000, classes, seed) for seed in (0, 1))
    scores = assess(held_out, answers, Metric.LOG_LOSS)
    band = Bands(held_out, scores, answers).at(0.6)
    decided = confidence(chances, scores.class_weights) >= band.least_confidence
    assert decided.mean() == pytest.approx(band.decided, abs=0.025) == 0.6
    assert np.mean((chances.argmax(axis=1) == new.truth)[decided]) == pytest.approx(
        band.accuracy, abs=0.02
    )
    assert band.accuracy > scores.accuracy + 0.05


def test_drift_is_found_where_there_is_some_and_seldom_elsewhere():
    random, edges = np.random.default_rng(0), stats.norm.ppf(np.arange(1, 10) / 10)

    def counts(rows, shift=0.0):
        return count_bins(random.normal(shift, size=rows), edges)

    profiles = [Profile(str(n), edges, counts(150), None, None) for n in range(20)]
    alarms = sum(bool(find_drift(profiles, [counts(40) for _ in profiles])) for _ in range(100))
    assert alarms <= 4
    moved = [counts(300, shift=1.0 * (n == 7)) for n in range(20)]
    assert [drift.column for drift in find_drift(profiles, moved)] == ["7"]
    assert not find_drift(profiles, [counts(5, shift=9) for _ in profiles])
