"""What the rows with the highest scores hold, however many of them are taken."""

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, nonzero
from engine.evaluation.metrics import rows_worth, standard_error, student_margin, wilson_interval
from engine.evaluation.scores import ScoredTargets

# The standard errors by which the scores' ranks, or their more skewed values, must follow the
# outcomes. Folds share their luck, so both are stricter than a usual test.
_RANK_DEVIATIONS, _VALUE_DEVIATIONS = 3.0, 4.0
_CAPPED_ROWS = 5


class TopRows:
    """A depth is a number of rows from the top, whole or not. Tied rows share it pro rata.

    With weights, it is a weighted count.
    """

    def __init__(self, scores: Array, outcomes: Array, targets: ScoredTargets) -> None:
        """Both are (n_rows,). The outcomes are amounts or, if boolean, hits."""
        self.is_binary, self.targets, self.n_rows = outcomes.dtype == bool, targets, len(scores)
        self.scores, self.outcomes = scores.astype(np.float64), outcomes.astype(np.float64)
        negated, self._level, sizes = np.unique(
            -self.scores, return_inverse=True, return_counts=True
        )
        if targets.sample_weight is not None:
            sizes = np.bincount(self._level, targets.sample_weight)
        # (n_levels,): the different scores, highest first. (n_levels + 1,): the depths between.
        self._levels, self.depths = -negated, np.append(0.0, np.cumsum(sizes))
        self._starts, self._sizes = self.depths[self._level], sizes[self._level].astype(np.float64)
        self._totals = self._running(self.outcomes)

    def _running(self, values: Array) -> Array:
        counted = weighting.times(values, self.targets.sample_weight)
        return np.append(0.0, np.cumsum(np.bincount(self._level, counted)))

    def depth_above(self, score: float) -> float:
        return float(self.depths[np.count_nonzero(self._levels > score)])

    def totals(self, depths: Array | float, values: Array | None = None) -> Array:
        """The sum down to each depth, of the outcomes or of other `values`, (n_rows,)."""
        running = self._totals if values is None else self._running(values)
        return np.asarray(np.interp(depths, self.depths, running))

    def weights(self, depth: float) -> Array:
        """How much of each row lies within the depth, (n_rows,)."""
        weights: Array = ((depth - self._starts) / self._sizes).clip(0, 1)
        return weights

    def threshold(self, depth: float) -> float | None:
        """A score that just the rows within the depth pass. None if that is no row, or all."""
        taken = int(self.depths.searchsorted(depth - 1e-6))
        if not 0 < taken < len(self._levels):
            return None
        return float(self._levels[taken - 1 : taken + 1].mean())

    def interval(self, depth: float) -> tuple[float, float]:
        """The 95% interval of the mean outcome within a depth above 0."""
        mean, groups = float(self.totals(depth)) / depth, self.targets.groups
        # A row that enters the top pushes out one at its edge, so it adds only their difference.
        reach = max(5.0, min(depth, self.n_rows - depth) ** 0.75)
        around = np.clip([depth - reach, depth + reach], 0, self.n_rows)
        at_edge = np.diff(self.totals(around))[0] / np.diff(around)[0]
        influences = self.weights(depth) * (self.outcomes - at_edge) * (self.n_rows / depth)
        sample_weight = self.targets.sample_weight
        influences = weighting.mean_influences(influences, sample_weight)
        if not self.is_binary:
            margin = student_margin(influences, groups)
            interval, bounds = (mean - margin, mean + margin), (-np.inf, np.inf)
        else:
            mean, n_rows = min(mean, 1.0), depth
            if sample_weight is not None:
                n_rows = depth**2 / (self.weights(depth) @ sample_weight**2)
            count = rows_worth(mean, standard_error(influences, groups), n_rows)
            interval, bounds = wilson_interval(mean, count), (0.0, 1.0)
        return self.targets.cross_fit.widen(interval, mean, influences, bounds)

    def beats_chance(self) -> bool:
        """Whether higher scores clearly go with higher outcomes."""
        forms = [self.outcomes]
        if not self.is_binary:
            # One huge amount proves nothing. Ranks alone miss the sizes among many zeros.
            ascending, capped = np.sort(self.outcomes), min(_CAPPED_ROWS, (self.n_rows - 1) // 2)
            ranks = sum(ascending.searchsorted(self.outcomes, side) for side in ("left", "right"))
            forms = [np.asarray(ranks), self.outcomes.clip(*ascending[[capped, -1 - capped]])]
        places = -(self._starts + self._sizes / 2)
        return any(
            self._agree(scores, outcomes, deviations)
            for scores, deviations in ((places, _RANK_DEVIATIONS), (self.scores, _VALUE_DEVIATIONS))
            for outcomes in forms
        )

    def _agree(self, scores: Array, outcomes: Array, deviations: float) -> bool:
        # Within folds, since periods may differ in both their scores and their outcomes.
        folds, groups = self.targets.folds, self.targets.groups
        sample_weight = self.targets.sample_weight
        sums = np.bincount(folds, weighting.times(outcomes, sample_weight))
        outcomes = outcomes - (sums / nonzero(np.bincount(folds, sample_weight)))[folds]
        products = weighting.mean_influences(scores, sample_weight) * outcomes
        if sample_weight is None:
            by_chance = scores.std() * outcomes.std() / np.sqrt(self.n_rows)
        else:
            # A weight may depend on its row's outcome, so those cannot be thought of as shuffled.
            by_chance = standard_error(products, None)
        alone, grouped = (standard_error(products - products.mean(), g) for g in (None, groups))
        widening = max(1.0, grouped / alone) if alone else 1.0
        return len(self._levels) > 1 and bool(
            products.mean() > deviations * by_chance * widening > 0
        )
