"""The review band: the surest rows are decided automatically, and the rest go to a person."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.evaluation.decision import confidence
from engine.evaluation.metrics import accuracy_interval
from engine.evaluation.scores import ClassificationScores, ScoredTargets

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
        self, oof_predictions: Array, scores: ClassificationScores, targets: ScoredTargets
    ) -> None:
        sureness = confidence(oof_predictions, scores.class_weights)
        self._order = np.argsort(-sureness, kind="stable")
        self._sureness, self._targets = sureness[self._order], targets
        self._correct = (scores.predicted == targets.truth)[self._order]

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
        count, targets = int(self._counts(np.array([share]))[0]), self._targets
        rows, correct = self._order[:count], self._correct[:count]
        lost = None
        if targets.positive is not None:
            is_positive = targets.truth == targets.positive
            lost = float((is_positive[rows] & ~correct).sum() / max(1, is_positive.sum()))
        return Band(
            float(self._sureness[count - 1]) - 1e-6 if share < 1 else 0.0,
            count / len(self._order),
            float(correct.mean()),
            accuracy_interval(correct, None if targets.groups is None else targets.groups[rows]),
            lost,
        )
