"""Drift is found where there is some."""

import numpy as np
from scipy import stats

from engine.evaluation.drift import find_drift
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
