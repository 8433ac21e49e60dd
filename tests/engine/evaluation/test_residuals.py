"""Errors in all, by size and at worst."""

from itertools import pairwise

import numpy as np
import pytest
from number_results import claims

from engine.base.settings import Metric
from engine.evaluation.residuals import Residuals


def residuals(predicted, actual, groups=None):
    return Residuals(predicted, actual, predicted[:, None] + np.array([-1, 2]), groups)


def test_a_worked_example():
    found = residuals(np.array([1.0, 2, 3, 4]), np.array([3.0, 2, 0, 15]))
    assert (found.bias, found.total_ratio, found.coverage, found.median_width) == (
        -2.5,
        0.5,
        0.5,
        3,
    )
    assert found.worst(9).tolist() == [3, 2, 0, 1]
    assert found.share_of_worst(1, Metric.MAE) == 11 / 16
    assert found.share_of_worst(2, Metric.RMSE) == 130 / 134
    assert residuals(np.ones(3), np.array([5.0, -5, 1])).total_ratio is None


@pytest.mark.parametrize("seed", range(20))
def test_parts_hold_every_row_once_in_order_and_none_is_tiny(seed):
    random = np.random.default_rng(seed)
    n_rows = random.integers(4, 200)
    predicted = random.normal(size=n_rows).round(seed % 3) * (random.random(n_rows) > seed / 20)
    parts = residuals(predicted, np.arange(n_rows, dtype=float)).by_size(5)
    assert sorted(np.concatenate([part.actual for part in parts])) == list(range(n_rows))
    assert min(len(part.actual) for part in parts) >= min(10, n_rows)
    assert all(a.predicted.max() < b.predicted.min() for a, b in pairwise(parts))


def test_a_weak_ranking_is_found_but_none_in_noise_or_its_copies():
    random = np.random.default_rng(0)
    assert residuals(*claims(random, 20_000)).ranks_rows(5)
    groups, alarms = np.arange(2000) % 200, 0
    for _ in range(100):
        predicted, actual = random.normal(size=(2, 200))[:, groups]
        alarms += residuals(predicted, actual, groups).ranks_rows(5)
    assert alarms <= 1
