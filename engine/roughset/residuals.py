"""What a sum of block tables still gets wrong about each row, and which attribute would mend it."""

from abc import ABC, abstractmethod

import numpy as np
from scipy.sparse import csc_array
from scipy.stats import rankdata

from engine.base.arrays import Array
from engine.evaluation.tasks import Classification
from engine.roughset.decision_table import DecisionTable

# In deviations of the target. Smaller errors are rounding, and no attribute earns a place by them.
_LEAST_DEVIATION = 1e-3


class Residuals(ABC):
    # (n_rows, n_outputs)
    errors: Array
    # The errors, their curvatures and their squares, side by side.
    _moments: Array

    def __init__(self, table: DecisionTable) -> None:
        self._table = table

    @staticmethod
    def of(table: DecisionTable) -> "Residuals":
        if table.values is None:
            return _ClassResiduals(table)
        return _NumberResiduals(table, table.values)

    @property
    def n_outputs(self) -> int:
        return int(self.errors.shape[1])

    def freedom(self, attributes: Array) -> Array:
        """The degrees of freedom of each one's gain. Its last value, the gap, is seldom used."""
        freedom: Array = np.maximum(self._table.sizes[attributes] - 2, 1)
        return freedom

    @abstractmethod
    def leading_outputs(self, rows: Array) -> list[int]:
        """The few outputs that say most about these rows."""

    @abstractmethod
    def _step(self, steps: Array) -> None:
        """Take Newton's steps, (n_rows, n_outputs), and bring the errors up to date."""

    def _sums(self, blocks: Array, count: int) -> list[Array]:
        """Per block, the sums of errors, curvatures and squared errors; a row may be in several."""
        each, rows = blocks.shape
        parts = np.ones(blocks.size, np.float32), blocks.T.ravel(), np.arange(rows + 1) * each
        return np.hsplit(csc_array(parts, shape=(count, rows)) @ self._moments, 3)

    def absorb(self, blocks: Array, caution: float) -> None:
        errors, curvatures, _ = self._sums(blocks[None], blocks.max() + 1)
        self._step((errors / (curvatures + caution))[blocks])

    def gains(self, attributes: Array, within: Array | None = None) -> Array:
        """About the log-likelihood that each attribute would add, alone or within some blocks.

        Only pairs of different rows count, so splitting on noise gains nothing on average.
        """

        def merits(sums: list[Array]) -> Array:
            errors, curvatures, squares = sums
            found: Array = ((errors**2 - squares) / (curvatures + 5)).sum(axis=1)
            # Two outputs say the same thing twice.
            return found / (4 if self.n_outputs == 2 else 2)

        count = 1 if within is None else int(within.max()) + 1
        sizes = self._table.sizes[attributes] * count
        starts = np.cumsum(sizes) - sizes
        blocks = self._table.codes[attributes].astype(np.int32) * count + starts[:, None]
        split = merits(self._sums(blocks if within is None else blocks + within, sizes.sum()))
        before = 0 if within is None else merits(self._sums(within[None], count)).sum()
        gains: Array = np.add.reduceat(split, starts) - before
        return gains

    def safe_gains(self, attributes: Array, within: Array | None = None) -> Array:
        """The gains by which attributes are ranked."""
        return self.gains(attributes, within)


class _ClassResiduals(Residuals):
    def __init__(self, table: DecisionTable) -> None:
        super().__init__(table)
        self._task = Classification(table.n_classes)
        self._truth = self._task.encode(table.labels)
        prior = self._task.link.apply(self._task.baseline(table.labels)).astype(np.float32)
        self._scores = np.tile(prior, (len(table.labels), 1))
        self._step(np.zeros_like(self._scores))

    def leading_outputs(self, rows: Array) -> list[int]:
        largest: list[int] = np.argsort(-np.bincount(self._table.labels[rows])).tolist()
        return largest[: 1 if self.n_outputs == 2 else 3]

    def _step(self, steps: Array) -> None:
        self._scores += (0.5 if self._table.n_classes == 2 else 0.8) * steps.clip(-4, 4)
        shares = self._task.link.inverse(self._scores)
        self.errors = self._truth - shares
        self._moments = np.hstack([self.errors, shares * (1 - shares), self.errors**2])


class _NumberResiduals(Residuals):
    """Of the values, which show what matters in a long tail, and of their ranks, which show what
    matters elsewhere however long the tail is. The errors are in units of their own deviation."""

    def __init__(self, table: DecisionTable, values: Array) -> None:
        super().__init__(table)
        views = np.column_stack([values, rankdata(values)])
        views -= views.mean(axis=0)
        self._deviations = np.ones(2, dtype=np.float32)
        self.errors = (views / np.where(views.any(axis=0), views.std(axis=0), 1)).astype(np.float32)
        self._step(np.zeros_like(self.errors))

    def leading_outputs(self, rows: Array) -> list[int]:
        return [0, 1]

    def safe_gains(self, attributes: Array, within: Array | None = None) -> Array:
        """Less twice their deviation by chance, since a number's columns have many intervals."""
        n_blocks = 1 if within is None else len(np.unique(within))
        safe: Array = self.gains(attributes, within)
        safe -= 2 * np.sqrt(self.freedom(attributes) * n_blocks / 2)
        return safe

    def _step(self, steps: Array) -> None:
        left = (self.errors - steps) * self._deviations
        left -= left.mean(axis=0)
        self._deviations = np.maximum(left.std(axis=0), _LEAST_DEVIATION)
        self.errors = left / self._deviations
        self._moments = np.hstack([self.errors, np.ones_like(left), self.errors**2])
