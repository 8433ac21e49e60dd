"""The metrics of a number, with their intervals and paired tests."""

import numpy as np
import pytest
from number_results import claims, prices
from scipy import stats
from sklearn import metrics as reference

from engine.base.settings import Metric
from engine.evaluation.comparison import compare
from engine.evaluation.metrics import standard_error
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ScoredTargets

REFERENCES = {
    Metric.RMSE: reference.root_mean_squared_error,
    Metric.MAE: reference.mean_absolute_error,
    Metric.R2: reference.r2_score,
}
each_metric = pytest.mark.parametrize("metric", REFERENCES)


def measured(metric, predicted, actual):
    given = predicted[:, None], predicted, actual, None
    return SCORERS[metric].score(*given), SCORERS[metric].influences(*given)


def compared(metric, actual, *models):
    targets = ScoredTargets(actual, np.arange(len(actual)) % 5)
    return compare({str(at): each[:, None] for at, each in enumerate(models)}, targets, metric)


@each_metric
def test_a_score_is_scikit_learns_and_its_standard_error_the_bootstraps(metric):
    random = np.random.default_rng(0)
    predicted, actual = prices(random, 600)
    score, influences = measured(metric, predicted, actual)
    draws = [
        measured(metric, predicted[r], actual[r])[0] for r in random.integers(600, size=(400, 600))
    ]
    assert score == pytest.approx(REFERENCES[metric](actual, predicted))
    assert influences.mean() == pytest.approx(0, abs=1e-9 * score)
    assert standard_error(influences, None) == pytest.approx(np.std(draws), rel=0.12)
    assert (score > measured(metric, predicted[::-1], actual)[0]) == SCORERS[
        metric
    ].greater_is_better


@each_metric
def test_no_constant_beats_the_guess(metric):
    _, actual = prices(np.random.default_rng(0), 101)
    scorer = SCORERS[metric]
    scores = [
        measured(metric, np.full(101, value), actual)[0] for value in (*actual, actual.mean())
    ]
    best = max(scores) if scorer.greater_is_better else min(scores)
    assert scorer.best_guess(actual, 1, None)[0] == pytest.approx(best)


@each_metric
def test_intervals_cover_on_skewed_errors(metric):
    predicted, actual = prices(np.random.default_rng(0), 500 * 300)
    truth, covered = measured(metric, predicted, actual)[0], 0
    for rows in np.arange(len(actual)).reshape(500, -1):
        low, high = SCORERS[metric].interval(*measured(metric, predicted[rows], actual[rows]), None)
        covered += low <= truth <= high
    assert 0.92 <= covered / 500 <= 0.98


def test_the_paired_test_is_scipys():
    random = np.random.default_rng(0)
    means, actual = prices(random, 600)
    first, second = (means * np.exp(random.normal(0, noise, 600)) for noise in (0.08, 0.12))
    expected = stats.ttest_rel(np.abs(first - actual), np.abs(second - actual)).pvalue
    assert compared(Metric.MAE, actual, first, second)[1].p_value == pytest.approx(
        expected, rel=0.1
    )


@each_metric
@pytest.mark.parametrize("unit", [1e-20, 1e-9, 1e12])
def test_no_finding_depends_on_the_unit(metric, unit):
    random = np.random.default_rng(0)
    means, actual = prices(random, 300)
    noisy = (means * np.exp(random.normal(0, noise, 300)) for noise in (0, 0.01, 0.1, 0.3, 1))
    values = np.array([actual, *noisy]) / 200_000
    plain, scaled = compared(metric, *values), compared(metric, *values * unit)
    factor = unit if SCORERS[metric].has_units else 1
    assert len({row.rank for row in plain}) >= 3
    for one, other in zip(plain, scaled, strict=True):
        assert (one.name, one.rank, one.beats_guessing) == (
            other.name,
            other.rank,
            other.beats_guessing,
        )
        assert other.p_value == pytest.approx(one.p_value)
        assert np.array(other.interval) / factor == pytest.approx(one.interval)


@each_metric
@pytest.mark.parametrize("draw", [prices, claims])
def test_on_a_shuffled_target_hardly_anything_beats_guessing(metric, draw):
    random = np.random.default_rng(0)
    _, actual = draw(random, 300)
    guess = SCORERS[metric].guess(actual, 1)[1]
    # The nearer that noise stays to the guess, the better its chance.
    models = guess + random.normal(0, actual.std() / 1000, (200, 300))
    assert sum(row.beats_guessing for row in compared(metric, actual, *models)) <= 5


@each_metric
@pytest.mark.parametrize("extreme", [(4.9e7, 5e7), (2e5, 4e6)])
def test_a_good_model_beats_guessing_though_one_row_holds_the_variance(metric, extreme):
    predicted, actual = prices(np.random.default_rng(0), 300, noise=0.05)
    predicted[0], actual[0] = extreme
    assert compared(metric, actual, predicted)[0].beats_guessing


def test_rmse_and_r2_agree_on_what_beats_guessing():
    means, actual = prices(np.random.default_rng(0), 100, noise=0.8)
    models = [actual.mean() + slope * (means - means.mean()) for slope in np.linspace(0, 3, 40)]
    by_rmse, by_r2 = (
        {row.name for row in compared(metric, actual, *models) if row.beats_guessing}
        for metric in (Metric.RMSE, Metric.R2)
    )
    assert by_rmse == by_r2
    assert 0 < len(by_rmse) < 30


@each_metric
@pytest.mark.parametrize("actual", [np.arange(20.0), np.full(20, 0.1)])
def test_a_perfect_model_and_a_constant_truth_have_finite_figures(metric, actual):
    for row in compared(metric, actual, actual, actual + 1):
        assert np.isfinite([row.score, *row.interval, row.gap, row.p_value]).all()
        assert row.interval[0] <= row.score <= row.interval[1]
