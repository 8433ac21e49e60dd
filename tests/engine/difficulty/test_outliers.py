import numpy as np
import pytest
from helpers import noise_frame, problem_of
from scipy import stats

from engine import study
from engine.difficulty.outliers import fences_of


@pytest.mark.parametrize(
    "noise",
    [stats.norm(), stats.expon(), stats.t(2), stats.lognorm(1.5), stats.pareto(1.5)],
    ids=lambda noise: noise.dist.name,
)
def test_correct_values_seldom_pass_the_fence_however_heavy_their_tail(noise):
    random = np.random.default_rng(0)
    expected = np.exp(random.normal(size=10_000))
    actual = expected * (1 + noise.rvs(10_000, random_state=random) - noise.median())
    assert np.mean(np.abs(actual - expected) > fences_of(expected, actual)) < 0.006


def test_the_fence_follows_the_spread_of_rows_of_like_prediction():
    expected = np.repeat([0.0, 100.0], 4000)
    deviations = np.repeat([1, 10], 4000)
    actual = np.random.default_rng(0).normal(expected, deviations)
    assert fences_of(expected, actual) / deviations == pytest.approx(7, rel=0.35)


def test_slips_are_found_both_ways_among_amounts_that_are_mostly_zero():
    frame, random = noise_frame(600, 2), np.random.default_rng(1)
    amounts = np.exp(6 + 0.5 * frame.x0 + random.normal(0, 0.1, 600))
    frame["y"] = amounts * (np.arange(600) % 3 == 0)
    frame.loc[[30, 60], "y"] *= [10, 0.1]
    frame.loc[:4, "y"] = np.nan
    found = study.diagnose(problem_of(frame)).suspects
    assert sorted(found.rows) == [30, 60]
    assert found.actual.tolist() == frame.y[found.rows].tolist()
    assert found.expected == pytest.approx(amounts[found.rows], rel=0.3)
