"""Where a predicted number is worse: it misses by more, or it leans one way.

Misses are measured against those of other rows with similar predictions, since larger amounts are
missed by more, and are capped, so that no extreme row decides.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from engine.base.arrays import Array
from engine.evaluation.weakness.flaws import TOLERANCE, Evidence, Flaw, FlawTests

# What is material: misses so many times the usual; and a bias of this share of the usual miss.
_ERROR_RATIO, _BIAS_SHARE = 1.5, 0.75
_CAP_QUANTILE = 0.99
_ROWS_A_KNOT, _MOST_KNOTS = 60, 12
# With more, the screen's usual miss would follow a weak segment whose predictions are all alike.
_SCREEN_KNOTS = 3
# The standard error of a usual miss that is extrapolated, as a share of its growth in logs.
_EXTRAPOLATION_ERROR = 0.15


class NumberTests(FlawTests):
    flaws = Flaw.ERROR, Flaw.BIAS

    def __init__(self, predictions: Array, truth: Array, groups: Array | None) -> None:
        super().__init__(predictions, truth, groups)
        self._predicted = predictions[:, 0].astype(np.float64)
        self._errors, self._order = self._predicted - truth, np.argsort(self._predicted)
        scales = self._usual_misses(self._order, _SCREEN_KNOTS)[0]
        relative = _capped(self._errors / scales, self._order)
        # A model that is too high, or too timid, on all rows is no worse in any segment.
        ranks = np.empty(len(truth))
        ranks[self._order] = np.linspace(-1, 1, len(truth))
        self._trend = relative.mean() + ranks * (ranks @ relative) / (ranks @ ranks)
        self.residuals = (relative - self._trend)[None]
        self.signals = np.vstack([np.ones(len(truth)), np.abs(relative), self.residuals])
        self._spreads = self.signals[1:].std(axis=1, keepdims=True) + 1e-9

    def screen(self, sums: Array, members: Array, wholes: Sequence[Array]) -> Array:
        counts, sizes, leans = sums @ members
        usual = counts * wholes[0][1].sum() / wholes[0][0].sum()
        larger = sizes - usual * _ERROR_RATIO**TOLERANCE
        leaning = np.abs(leans) - usual * _BIAS_SHARE * TOLERANCE
        scores: Array = np.array([larger, leaning]) / self._spreads / np.sqrt(counts + 1)
        return scores

    def test(self, flaw: Flaw, inside: Array, cells: Sequence[Array]) -> Evidence | None:
        others = self._order[~inside[self._order]]
        scales, knots = self._usual_misses(others, _MOST_KNOTS)
        relative = _capped(self._errors / scales, others)
        usual = float(np.abs(relative[others]).mean())
        if not usual:
            return None
        values = (np.abs(relative) if flaw is Flaw.ERROR else relative - self._trend) / usual
        values -= values[others].mean()
        gap, count = float(values[inside].mean()), int(inside.sum())
        if flaw is Flaw.ERROR:
            shown = np.abs(self._errors[inside]).sum() / scales[inside].sum()
            ratio = float(shown * scales[others].sum() / np.abs(self._errors[others]).sum())
            if min(1 + gap, ratio) < _ERROR_RATIO:
                return None
            beyond = 1 + gap - _ERROR_RATIO**TOLERANCE
        else:
            shown = self._errors[inside].sum() / scales[inside].sum() / usual
            if min(abs(gap), shown * np.sign(gap)) < _BIAS_SHARE:
                return None
            ratio, beyond = None, abs(gap) - _BIAS_SHARE * TOLERANCE
        # The usual miss is itself unsure, most of all for rows that all lie near one knot.
        nearest = np.bincount(((knots[1:] + knots[:-1]) / 2).searchsorted(self._predicted[inside]))
        of_usual = nearest @ nearest / count**2 * len(knots) / len(others)
        spread = float(values[others].var())
        by_chance = spread * self.design_effect(values, inside) / count
        own = self.sum_variance(values[inside] - gap, inside) / count**2
        variance = max(by_chance, own) + spread * self.design_effect(values, others) * of_usual
        ends = self._predicted[inside].clip(knots[0], knots[-1])
        growth = np.log(scales[inside] / np.interp(ends, self._predicted[others], scales[others]))
        variance += (_EXTRAPOLATION_ERROR * (1 + abs(gap)) * growth.mean()) ** 2
        return Evidence(flaw, beyond / math.sqrt(variance + 1e-12), error_ratio=ratio)

    def _usual_misses(self, rows: Array, most_knots: int) -> tuple[Array, Array]:
        """For every row, what these rows are missed by at its prediction; and the knots.

        `rows` are in the order of their predictions.
        """
        predicted, sizes = self._predicted[rows], np.abs(self._errors[rows])
        n_knots = int(np.clip(len(rows) // _ROWS_A_KNOT, 2, most_knots))
        # Equal predictions stay together.
        starts = np.unique(
            predicted.searchsorted(predicted[np.arange(n_knots) * len(rows) // n_knots])
        )
        parts = [slice(*ends) for ends in pairwise([*starts, len(rows)])]
        x = np.array([predicted[part].mean() for part in parts])
        y = np.array([np.minimum(sizes[part], _cap(sizes[part])).mean() for part in parts])
        scales, middle = np.interp(self._predicted, x, y), len(x) // 2
        # Past the end knots, misses go on growing as they did towards them.
        for end, inner in ((0, middle), (-1, (len(x) - 1) // 2)):
            if x[end] != x[inner] and y[end] > y[inner]:
                further = (self._predicted - x[end]) / (x[end] - x[inner])
                scales += np.maximum(further, 0) * (y[end] - y[inner])
        # An exact fit's rounding errors are no misses.
        floor = max(y.mean() / 20, 1e-4 * float(self.truth.std())) or 1.0
        return np.maximum(scales, floor), x


def _cap(sizes: Array) -> float:
    return float(np.quantile(sizes, _CAP_QUANTILE, method="lower"))


def _capped(values: Array, rows: Array) -> Array:
    cap = max(_cap(np.abs(values[rows])), 3.0)
    return values.clip(-cap, cap)
