"""Cross-fitting: whatever is learned from out-of-fold predictions is learned without the fold.

A calibration, a threshold or a choice among models would flatter the rows that it was fitted on.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from engine.base.arrays import Array
from engine.evaluation.metrics import Z_95

Fitted = TypeVar("Fitted")


@dataclass(frozen=True, eq=False)
class CrossFit:
    """Each fold learns from the other folds or, in time order, from the earlier ones only."""

    # (n_rows,): each row's fold. In time order, a later fold has a higher number.
    folds: Array
    in_time_order: bool = False

    @cached_property
    def splits(self) -> list[tuple[Array, Array]]:
        """For each fold, the rows that it may learn from and its own rows."""
        may_teach = np.less if self.in_time_order else np.not_equal
        return [
            (np.flatnonzero(may_teach(self.folds, fold)), np.flatnonzero(self.folds == fold))
            for fold in np.unique(self.folds)
        ]

    @property
    def over_folds(self) -> "CrossFit":
        """The same rule for arrays that have one entry per fold, such as summed losses."""
        return CrossFit(np.arange(len(self.splits)), self.in_time_order)

    def fit(self, fit: Callable[[Array], Fitted], default: Fitted) -> list[Fitted]:
        """`fit(rows)` for each fold, or `default` for a fold that has no rows to learn from."""
        return [fit(train) if len(train) else default for train, _ in self.splits]

    def summarise(self, summary: Callable[[Array], Fitted], default: Fitted) -> list[Fitted]:
        """As `fit`, for a fact about the whole table, such as its class sizes.

        Such a fact is too coarse to flatter a fold, so all folds share the one of all rows. In
        time order it may drift, and a fold still sees only the past.
        """
        if self.in_time_order:
            return self.fit(summary, default)
        return [summary(np.arange(len(self.folds)))] * len(self.splits)

    def predict(self, fitted: Sequence[Fitted], predict: Callable[[Fitted, Array], Array]) -> Array:
        """`predict(fitted[fold], rows)` for each fold's own rows, as one array (n_rows, ...)."""
        parts = [predict(each, test) for each, (_, test) in zip(fitted, self.splits, strict=True)]
        joined = np.empty((len(self.folds), *parts[0].shape[1:]), dtype=parts[0].dtype)
        for part, (_, test) in zip(parts, self.splits, strict=True):
            joined[test] = part
        return joined

    def select(self, choices: Sequence[int], candidates: Sequence[Array]) -> Array:
        """Each fold's rows from the candidate, of shape (n_rows, ...), that was chosen for it."""
        return self.predict(choices, lambda choice, rows: candidates[choice][rows])

    def widen(
        self,
        interval: tuple[float, float],
        score: float,
        influences: Array,
        bounds: tuple[float, float] = (0.0, 1.0),
    ) -> tuple[float, float]:
        """A score's 95% interval, which in time order must hold for the next block too.

        `influences`, (n_rows,), are what each row adds to the score. Blocks differ by chance and
        by their period; the second part is estimated as in a random-effects prediction interval.
        """
        if not self.in_time_order:
            return interval
        blocks = [influences[rows] for _, rows in self.splits]
        by_chance = np.var(influences) * np.mean([1 / len(block) for block in blocks])
        observed = np.var([block.mean() for block in blocks], ddof=min(1, len(blocks) - 1))
        between = max(0.0, observed - by_chance) * (1 + 1 / len(blocks))
        # A few blocks cannot reveal a variation that is smaller than their own noise.
        extra = Z_95 * np.sqrt(between + by_chance / 2)
        below, above = np.hypot([score - interval[0], interval[1] - score], extra).tolist()
        return max(bounds[0], score - below), min(bounds[1], score + above)
