"""Merging a column's fine bins into the few that follow its curve best."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array
from engine.scorecard.card import Bins
from engine.scorecard.curves import Curve, FineColumn
from engine.tables.encoding.rarity import MIN_PEOPLE

MAX_BINS = 7
_LEAST_SHARE = 0.01
# What a cut must gain: in log-likelihood, plus a share of all that the card gains.
_CUT_PRICE = 0.03, 0.0002


@dataclass(frozen=True, eq=False)
class Term:
    """A column's bins, before they have points."""

    bins: Bins
    # (n_cuts,): 1 where the raw score may only rise at a cut, -1 where only fall, and otherwise 0.
    signs: Array
    # The prior deviation of the raw score's step at a cut, or of a group's raw score.
    deviation: float


def merge(column: FineColumn, curve: Curve, card_gain: float) -> tuple[Term, Array]:
    """The merged bins, and their values at each fine bin."""
    fine, weights = column.bins, curve.weights[:-1]
    values = column.simplified(curve, card_gain)[0]
    values, order = values - np.average(values, axis=0, weights=weights), np.arange(len(values))
    if fine.is_category:
        # Of many classes, along the direction in which the categories differ most.
        axis = np.linalg.svd(values * np.sqrt(weights), full_matrices=False)[2][0]
        order = np.argsort(values @ axis, kind="stable")
    least = max(MIN_PEOPLE, _LEAST_SHARE * len(column.codes))
    price = _CUT_PRICE[0] + _CUT_PRICE[1] * card_gain
    starts = _segments(values[order], weights[order], column.counts[order], least, price)
    merged = (starts.searchsorted(np.arange(len(order)), "right") - 1)[order.argsort()]
    totals = np.add.reduceat((curve.values[:-1] * weights)[order], starts)
    means = totals / np.add.reduceat(weights[order], starts)
    if fine.is_category:
        bins, steps = replace(fine, bin_of_code=merged[fine.bin_of_code]), means - means.mean(0)
    else:
        bins, steps = keeping_cuts(fine, starts[1:] - 1), np.diff(means, axis=0)
    signs = np.full(len(bins.cuts), column.direction)
    if column.is_shaped(curve):
        shaped = np.add.reduceat(values * weights, starts) / np.add.reduceat(weights, starts)
        signs = np.sign(np.diff(shaped[:, 0]))
    deviation = float(np.sqrt(np.mean(steps**2))) if len(means) > 1 else 0.0
    return Term(bins, signs, max(deviation, 0.02)), np.vstack([means[merged], curve.values[-1]])


def keeping_cuts(bins: Bins, kept: Array) -> Bins:
    return replace(bins, cuts=bins.cuts[kept], encoded_cuts=bins.encoded_cuts[kept])


def _segments(values: Array, weights: Array, counts: Array, least: float, price: float) -> Array:
    """Where each run of at least `least` rows starts: the best, by dynamic programming."""

    def between(terms: Array) -> Array:
        running = np.concatenate([np.zeros_like(terms[:1]), terms.cumsum(axis=0)])
        sums: Array = running[:, None] - running
        return sums

    # (end, start)
    merit = (between(values * weights) ** 2 / between(weights).clip(1e-9)).sum(axis=2) / 2
    merit[between(counts) < least] = -np.inf
    bests = [merit[:, 0]]
    for _ in range(MAX_BINS - 1):
        bests.append((merit + bests[-1]).max(axis=1) - price)
    starts = [len(values)]
    for best in reversed(bests[: np.argmax([each[-1] for each in bests])]):
        starts.append(int((merit[starts[-1]] + best).argmax()))
    return np.array([0, *starts[:0:-1]])
