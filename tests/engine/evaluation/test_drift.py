"""Drift is found where there is some."""

import numpy as np
import pytest
from scipy import stats

from engine.evaluation.drift import chance_of_shift, find_drift, shifted_class
from engine.evaluation.profiles import Profile, count_bins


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


def test_a_class_share_is_said_to_change_when_it_does_and_seldom_otherwise():
    random, shares = np.random.default_rng(0), [0.7, 0.2, 0.09, 0.01]

    def counts(rows):
        return random.multinomial(rows, shares)

    for rows, group in ((10, 1), (300, 1), (100, 8)):
        found = [
            shifted_class(counts(500) * group, counts(rows) * group, group) for _ in range(200)
        ]
        assert sum(each is not None for each in found) <= 4
    assert shifted_class(counts(2000), random.multinomial(1000, [0.66, 0.19, 0.09, 0.06]), 1) == 3
    assert shifted_class(np.array([860_000, 140_000]), np.array([857_000, 143_000]), 1) is None


@pytest.mark.parametrize("n_bins", [2, 5])
def test_the_chance_of_a_shift_is_that_of_the_g_test(n_bins):
    for both in np.random.default_rng(0).integers(1, 90, (20, 2, n_bins)):
        expected = stats.chi2_contingency(both, False, "log-likelihood").pvalue
        assert chance_of_shift(both) == pytest.approx(expected, rel=1e-7)
