"""A sample of rows in time order, and how predictions of its classes or its number are judged."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from engine.base.arrays import Array, even_cuts
from engine.base.placements import auc_and_influences
from engine.base.settings import Metric
from engine.tables.audit.drift_probe import DriftProbe
from engine.tables.column import Column
from engine.tables.forward import ForwardPlan, Split

FEWEST_ROWS, FEWEST_OF_A_CLASS = 30, 10
# This share of a number's values at each end is pulled in, so that a wild one decides nothing.
_TAIL = 0.005


class Sample(ABC):
    """`strata` and `groups` are (n_rows,). The strata are the classes, or ranges of a number."""

    # The least difference in `measure` that matters.
    smallest_gap: float
    strata: Array
    probe: DriftProbe
    groups: Array | None

    @property
    @abstractmethod
    def metrics(self) -> tuple[Metric, ...]:
        """The most telling first."""

    @abstractmethod
    def losses(self, predictions: Array, rows: Array) -> Array:
        """Each row's, on the scale that the probe learns."""

    @abstractmethod
    def measure(self, predictions: Array, rows: Array, metric: Metric) -> tuple[float, Array]:
        """A score that is higher for better predictions, and what each row adds to it."""

    def figure(self, score: float) -> float:
        """A score from `measure`, as it is shown."""
        return score

    def n_minority(self, rows: Array | slice = slice(None)) -> int:
        counts = np.bincount(self.strata[rows])
        return int(counts.sum() - counts.max())

    def splits(self, plan: ForwardPlan) -> list[Split]:
        """Empty if they would leave too little to learn from or to score."""
        splits = plan.splits(self.probe.days, self.groups)
        if not splits or min(len(train) for train, _ in splits) < FEWEST_ROWS // 2:
            return []
        rows = tested(splits)
        is_enough = len(rows) >= FEWEST_ROWS and self.n_minority(rows) >= FEWEST_OF_A_CLASS
        return splits if is_enough else []

    def deviations(self, differences: Array, rows: Array) -> float:
        """How many standard errors their mean is above zero. Rows of one group err together."""
        centred = differences - differences.mean()
        sums = centred if self.groups is None else np.bincount(self.groups[rows], centred)
        return float(differences.sum() / (np.sqrt(sums @ sums) + 1e-9))


class ClassSample(Sample):
    smallest_gap = 0.015

    def __init__(
        self,
        inputs: Sequence[Column],
        rows: Array,
        labels: Array,
        days: Array,
        groups: Array | None,
    ) -> None:
        self.strata, self.groups = np.unique(labels, return_inverse=True)[1], groups
        indicators = np.eye(self.strata.max() + 1)[self.strata]
        self.probe = DriftProbe(inputs, rows, indicators, self.strata, days, groups)

    @property
    def metrics(self) -> tuple[Metric, ...]:
        """Accuracy says little where one class holds most rows."""
        is_lopsided = np.bincount(self.strata).max() > 2 / 3 * len(self.strata)
        return (Metric.AUC, Metric.ACCURACY) if is_lopsided else (Metric.ACCURACY, Metric.AUC)

    def losses(self, predictions: Array, rows: Array) -> Array:
        """Brier's score, which suits a rare class and many classes alike."""
        losses: Array = ((predictions.clip(0, 1) - self.probe.targets[rows]) ** 2).sum(axis=1)
        return losses

    def measure(self, predictions: Array, rows: Array, metric: Metric) -> tuple[float, Array]:
        """Accuracy, or the mean AUC of each class against the rest."""
        if metric is Metric.AUC:
            return auc_and_influences(predictions, self.strata[rows])
        is_right = predictions.argmax(axis=1) == self.strata[rows]
        return float(is_right.mean()), is_right - is_right.mean()


class NumberSample(Sample):
    """The probe learns the number standardised, and in logarithms if that makes it less skewed."""

    def __init__(
        self,
        inputs: Sequence[Column],
        rows: Array,
        labels: Array,
        days: Array,
        groups: Array | None,
    ) -> None:
        self.strata, self.groups = even_cuts(labels, 4).searchsorted(labels, "right"), groups
        # With few rows, two fits of the probe differ by this much by luck.
        self.smallest_gap = 0.015 + 55 / len(labels)
        n_pulled = min(int(np.ceil(_TAIL * len(labels))), self.n_minority() // 10)
        values = labels.clip(*np.sort(labels)[[n_pulled, -1 - n_pulled]])
        self._unit = float(np.abs(values).max()) or 1.0
        self._values = learned = values / self._unit
        # What is added before the logarithm is taken; None if it is not.
        self._shift: float | None = None
        if values.min() >= 0 and values.any():
            shift = 0.0 if values.min() > 0 else float(learned.mean())
            if abs(_skewness(logs := np.log(learned + shift))) < _skewness(learned):
                self._shift, learned = shift, logs
        self._centre, self._scale = learned.mean(), learned.std() or 1.0
        targets = (learned[:, None] - self._centre) / self._scale
        self.probe = DriftProbe(inputs, rows, targets, self.strata, days, groups)

    @property
    def metrics(self) -> tuple[Metric, ...]:
        return (Metric.RMSE,)

    def losses(self, predictions: Array, rows: Array) -> Array:
        losses: Array = (self._bounded(predictions) - self.probe.targets[rows, 0]) ** 2
        return losses

    def measure(self, predictions: Array, rows: Array, metric: Metric) -> tuple[float, Array]:
        """Minus the logarithm of the RMSE, so that a difference is a share of the error."""
        learned = self._bounded(predictions) * self._scale + self._centre
        values = learned if self._shift is None else np.exp(learned) - self._shift
        squares = (values - self._values[rows]) ** 2 + 1e-30
        return float(-np.log(squares.mean()) / 2), (1 - squares / squares.mean()) / 2

    def figure(self, score: float) -> float:
        return float(np.exp(-score)) * self._unit

    def _bounded(self, predictions: Array) -> Array:
        bounded: Array = predictions[:, 0].clip(self.probe.targets.min(), self.probe.targets.max())
        return bounded


def tested(splits: list[Split]) -> Array:
    return np.concatenate([test for _, test in splits])


def _skewness(values: Array) -> float:
    centred = values - values.mean()
    return float(np.mean(centred**3) / (centred.std() ** 3 + 1e-100))
