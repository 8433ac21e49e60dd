"""Boosted oblivious trees that imitate a model, and whose exact Shapley values are look-ups.

An oblivious tree asks the same questions on every path, so a row's leaf is the bit pattern of its
answers. That pattern also settles the tree's interventional Shapley values, which are tabulated.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import comb

import numpy as np

from engine.base.arrays import Array
from engine.base.progress import Monitor

# Ranks run from 0 to this. A tree tries every sixteenth as a threshold, from a random start.
TOP_RANK = 239
_STRIDE_BITS, _N_BINS = 4, 16
# At most 8, since a leaf is numbered in one byte.
_DEPTH = 8
# A tree's questions are chosen on so many rows and features, and its leaves fitted on all rows.
_SPLIT_ROWS, _SPLIT_FEATURES = 4096, 10
_SCREENED_EVERY, _SCREENED_CELLS = 20, 8_000_000
_LEARNING_RATE, _SMOOTHING = 0.6, 8.0
_REFITS = 2


@dataclass(frozen=True, eq=False)
class ObliviousTree:
    # Shape (depth,): bit i of a leaf says whether `features[i]` is at least `thresholds[i]`.
    features: Array
    thresholds: Array

    def leaves(self, ranks: Array) -> Array:
        """From ranks of shape (n_features, n_rows)."""
        found = np.zeros(ranks.shape[1], np.uint8)
        for feature, threshold in zip(self.features[::-1], self.thresholds[::-1], strict=True):
            found += found
            found += (ranks[feature] >= threshold).view(np.uint8)
        return found.astype(np.intp)


def boost(
    ranks: Array, targets: Array, n_trees: int, monitor: Monitor
) -> tuple[list[ObliviousTree], list[Array]]:
    """Trees, and their leaves' values, whose sum is near `targets` less its mean.

    `ranks` is uint8 of shape (n_features, n_rows), with the rows in random order.
    """
    random, residuals = np.random.default_rng(0), targets - targets.mean()
    gains, trees, values, counts = np.zeros(len(ranks)), [], [], []
    least = 1e-10 * residuals.var()

    def fit_leaves(leaves: Array, count: Array, rate: float) -> Array:
        step: Array = rate * np.bincount(leaves, residuals, len(count)) / (count + _SMOOTHING)
        np.subtract(residuals, step.take(leaves), out=residuals)
        return step

    for number in range(n_trees if len(ranks) and np.ptp(targets) else 0):
        monitor.check()
        if number % _SCREENED_EVERY == 0:
            if residuals.var() <= least:
                break
            promise = _promise(ranks, residuals)
        weights = promise / promise.sum() + np.sqrt(gains) / (np.sqrt(gains).sum() or 1)
        # Efraimidis and Spirakis's weighted draw without replacement.
        features = np.argsort(random.exponential(size=len(ranks)) / weights)[:_SPLIT_FEATURES]
        start = random.integers(max(1, len(targets) - _SPLIT_ROWS))
        rows = slice(start, start + _SPLIT_ROWS)
        places, thresholds, gained = _grow(ranks[features, rows], residuals[rows], random)
        np.add.at(gains, features[places], gained)
        trees.append(ObliviousTree(features[places], thresholds))
        leaves = trees[-1].leaves(ranks)
        counts.append(np.bincount(leaves, minlength=2 ** len(places)))
        values.append(fit_leaves(leaves, counts[-1], _LEARNING_RATE))
    for _ in range(_REFITS):
        for tree, own, count in zip(trees, values, counts, strict=True):
            monitor.check()
            own += fit_leaves(tree.leaves(ranks), count, 1)
    return trees, values


def _promise(ranks: Array, residuals: Array) -> Array:
    """For each feature, a weight that rises steeply with its correlation with the residuals."""
    if len(ranks) <= _SPLIT_FEATURES:
        return np.ones(len(ranks))
    rows = slice(min(4 * _SPLIT_ROWS, _SCREENED_CELLS // len(ranks)))
    centred = ranks[:, rows].astype(np.float32)
    centred -= centred.mean(axis=1, keepdims=True)
    scaled = (residuals[rows] / (residuals[rows].std() or 1)).astype(np.float32)
    squares = np.einsum("ij,j->i", centred, scaled) ** 2
    chi_square: Array = squares / (np.einsum("ij,ij->i", centred, centred) + 1.0)
    return (1 + chi_square.astype(np.float64)) ** 2


def _grow(ranks: Array, residuals: Array, random: np.random.Generator) -> tuple[Array, ...]:
    """Each level's feature, threshold and fall in squared error, chosen greedily."""
    n_features = len(ranks)
    offsets = random.integers(2**_STRIDE_BITS, size=n_features, dtype=np.uint8)
    bins = (ranks + offsets[:, None]) >> _STRIDE_BITS
    cells = bins.astype(np.intp) * n_features + np.arange(n_features)[:, None]
    weights, leaves = np.tile(residuals, n_features), np.zeros(len(residuals), np.intp)
    chosen = []
    for level in range(_DEPTH):
        index, shape = ((cells << level) + leaves).ravel(), (_N_BINS, n_features, 2**level)
        size = _N_BINS * n_features * 2**level
        sums = np.bincount(index, weights, size).reshape(shape).cumsum(axis=0)
        counts = np.bincount(index, minlength=size).reshape(shape).cumsum(axis=0)
        scores = sums**2 / (counts + _SMOOTHING)
        scores += (sums[-1] - sums) ** 2 / (counts[-1] - counts + _SMOOTHING)
        gains = scores[:-1].sum(axis=2) - scores[-1].sum(axis=1)
        last, feature = divmod(int(gains.argmax()), n_features)
        if gains[last, feature] <= 0:
            break
        threshold = ((last + 1) << _STRIDE_BITS) - int(offsets[feature])
        chosen.append((feature, threshold, gains[last, feature]))
        leaves += (bins[feature] > last).astype(np.intp) << level
    features, thresholds, gained = np.array(chosen).reshape(-1, 3).T
    return features.astype(np.intp), thresholds.astype(np.uint8), gained


def shapley_table(values: Array, shares: Array, players: Sequence[int]) -> tuple[Array, Array]:
    """A tree's distinct players, and their Shapley values in each leaf: (n_players, n_leaves).

    `values` and `shares` are each leaf's value and its share of the background, and `players[i]`
    owns bit i.
    """
    distinct, owners = np.unique(np.array(players, np.intp), return_inverse=True)
    members, weights = _coalitions(len(distinct))
    leaves = np.arange(len(values))
    # Shape (n_coalitions, n_leaves): the bits that the row gives, and those that the background
    # gives, each offset to its coalition's own range.
    masks = (members[:, owners] @ (1 << np.arange(len(owners))))[:, None]
    starts = len(leaves) * np.arange(len(masks))[:, None]
    own, others = starts + (leaves & masks), starts + (leaves & ~masks)
    chances = np.bincount(others.ravel(), np.tile(shares, len(masks)))[others]
    worths = np.bincount(own.ravel(), (chances * values).ravel())[own]
    return distinct, np.einsum("pc,cl->pl", weights, worths)


@cache
def _coalitions(n_players: int) -> tuple[Array, Array]:
    """Who is in each, (2**n, n), and each one's weight in each Shapley value, (n, 2**n)."""
    members = np.arange(2**n_players)[:, None] >> np.arange(n_players) & 1
    of_size = np.array([1 / (n_players * comb(n_players - 1, k)) for k in range(n_players)])
    others = members.sum(axis=1, keepdims=True) - members
    return members, ((2 * members - 1) * of_size[others]).T
