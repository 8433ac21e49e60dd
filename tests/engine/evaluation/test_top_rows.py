"""The top rows' totals and intervals, against brute force and the bootstrap."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from campaigns import customers
from scipy.stats import binomtest

from engine.evaluation.scores import ScoredTargets
from engine.evaluation.top_rows import TopRows


def top_rows(scores, outcomes):
    return TopRows(scores, outcomes, ScoredTargets(outcomes, np.arange(len(scores)) % 5))


def test_tied_rows_count_as_the_average_over_their_orders():
    scores, amounts = np.array([0.5, 0.9, 0.5, 0.1, 0.5]), np.array([3.0, 1, 0, 7, 6])
    orders = [[1, *tied, 3] for tied in itertools.permutations([0, 2, 4])]
    expected = np.cumsum(amounts[orders], axis=1).mean(axis=0)
    rows = top_rows(scores, amounts)
    np.testing.assert_allclose(rows.totals(np.arange(1, 6)), expected)
    np.testing.assert_allclose([rows.weights(k) @ amounts for k in range(1, 6)], expected)
    assert [rows.threshold(k) for k in (0, 1, 4, 5)] == [None, 0.7, 0.3, None]


@pytest.mark.parametrize("n_hits", [0, 3, 100])
def test_the_interval_of_all_rows_is_wilsons(n_hits):
    rows = top_rows(np.arange(200.0), np.arange(200) < n_hits)
    expected = binomtest(n_hits, 200).proportion_ci(method="wilson")
    np.testing.assert_allclose(rows.interval(200), expected, atol=1e-6)


@pytest.mark.parametrize("is_amount", [False, True])
def test_the_interval_is_as_wide_as_the_bootstraps(is_amount):
    random = np.random.default_rng(0)
    predictions, targets, chances = customers(random, 2000, signal=2.5)
    scores = predictions[:, 1]
    outcomes = chances * random.gamma(9, size=2000) if is_amount else targets.truth == 1
    ranked = outcomes[np.argsort(-scores)]
    means = ranked[np.sort(random.integers(2000, size=(500, 2000)))[:, :700]].mean(axis=1)
    low, high = top_rows(scores, outcomes).interval(700)
    assert high - low == pytest.approx(2 * 1.96 * means.std(), rel=0.1)


def test_groups_and_periods_widen_the_interval():
    def width(predictions, targets):
        low, high = TopRows(predictions[:, 1], targets.truth == 1, targets).interval(900)
        return high - low

    random = np.random.default_rng(0)
    predictions, targets, _ = customers(random, 3000, group_size=9)
    assert 2.7 < width(predictions, targets) / width(predictions, replace(targets, groups=None)) < 4
    predictions, targets, _ = customers(random, 3000, drift=1.0)
    unordered = replace(targets, in_time_order=False)
    assert width(predictions, targets) > 3 * width(predictions, unordered)


def test_sizes_among_many_zeros_beat_chance():
    means = np.exp(np.random.default_rng(0).normal(size=2000))
    assert top_rows(means, means * (np.arange(2000) % 11 == 0)).beats_chance()


def test_neither_luck_nor_copies_nor_one_huge_amount_beat_chance():
    random = np.random.default_rng(0)
    for signal, group_size in itertools.product([0] * 10 + [1.5], (1, 10)):
        predictions, targets, _ = customers(random, 2000, -1, signal, group_size=group_size)
        assert TopRows(predictions[:, 1], targets.truth == 1, targets).beats_chance() == (
            signal > 0
        )
    scores, amounts = random.lognormal(size=(2, 500))
    amounts[scores.argmax()] = 1e9
    assert not top_rows(scores, amounts).beats_chance()
    assert not top_rows(np.full(500, 0.1), amounts).beats_chance()
