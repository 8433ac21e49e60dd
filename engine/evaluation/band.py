"""The review band: the surest rows are decided automatically, and the rest go to a person."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.evaluation.decision import confidence
from engine.evaluation.metrics import accuracy_interval
from engine.evaluation.scores import ScoredTargets

SHARES = np.arange(1, 101) / 100


@dataclass(frozen=True)
class Band:
    # Rows less sure than this are reviewed. It is set without labels, so it flatters nothing.
    least_confidence: float
    decided: float
    accuracy: float
    interval: tuple[float, float]
    # The share of the positive rows that are decided, and wrongly.
    positives_lost: float | None


class Bands:
    def __init__(
        self, probabilities: Array, class_weights: Array, predicted: Array, targets: ScoredTargets
    ) -> None:
        sureness = confidence(probabilities, class_weights)
        self._order = np.argsort(-sureness, kind="stable")
        self._sureness, self._targets = sureness[self._order], targets
        self._correct = (predicted == targets.truth)[self._order]

    def _counts(self, shares: Array) -> Array:
        """Rows that are equally sure are decided together."""
        wanted = np.maximum(1, np.round(shares * len(self._order))).astype(np.int64)
        counts: Array = (-self._sureness).searchsorted(-self._sureness[wanted - 1], "right")
        return counts

    def curve(self) -> tuple[Array, Array]:
        """The share decided and its accuracy, for each of `SHARES`."""
        counts = self._counts(SHARES)
        return counts / len(self._order), np.cumsum(self._correct)[counts - 1] / counts

    def at(self, share: float) -> Band:
        count = int(self._counts(np.array([share]))[0])
        return self._band(count, float(self._sureness[count - 1]) - 1e-6 if share < 1 else 0.0)

    def above(self, least_confidence: float) -> Band | None:
        """How a band that was set on other rows fares on these. None if it decides no row."""
        count = int(np.count_nonzero(self._sureness >= least_confidence))
        return self._band(count, least_confidence) if count else None

    def _band(self, count: int, least_confidence: float) -> Band:
        rows, correct, targets = self._order[:count], self._correct[:count], self._targets
        lost = None
        if targets.positive is not None:
            is_positive = targets.truth == targets.positive
            lost = float((is_positive[rows] & ~correct).sum() / max(1, is_positive.sum()))
        return Band(
            least_confidence,
            count / len(self._order),
            float(correct.mean()),
            accuracy_interval(correct, None if targets.groups is None else targets.groups[rows]),
            lost,
        )
