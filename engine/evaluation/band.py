"""The review band: the surest rows are decided automatically, and the rest go to a person."""

from dataclasses import dataclass

import numpy as np

from engine.base import weighting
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
        self._weights = weighting.take(targets.sample_weight, self._order)
        # (n_rows,): how many rows there are down to each.
        self._seen = np.cumsum(weighting.times(np.ones(len(sureness)), self._weights))

    def _counts(self, shares: Array) -> Array:
        """Rows that are equally sure are decided together."""
        wanted = np.maximum(1, np.round(shares * len(self._order)))
        last = np.where(shares < 1, self._seen[:-1].searchsorted(wanted), -1)
        counts: Array = (-self._sureness).searchsorted(-self._sureness[last], "right")
        return counts

    def curve(self) -> tuple[Array, Array]:
        """The share decided and its accuracy, for each of `SHARES`."""
        last = self._counts(SHARES) - 1
        right = np.cumsum(weighting.times(self._correct, self._weights))
        return self._seen[last] / self._seen[-1], right[last] / self._seen[last]

    def at(self, share: float) -> Band:
        count = int(self._counts(np.array([share]))[0])
        return self._band(count, float(self._sureness[count - 1]) - 1e-6 if share < 1 else 0.0)

    def above(self, least_confidence: float) -> Band | None:
        """How a band that was set on other rows fares on these. None if it decides no row."""
        count = int(np.count_nonzero(self._sureness >= least_confidence))
        return self._band(count, least_confidence) if count else None

    def _band(self, count: int, least_confidence: float) -> Band:
        rows, correct, targets = self._order[:count], self._correct[:count], self._targets
        lost, own = None, weighting.take(self._weights, slice(count))
        if targets.positive is not None:
            positives = weighting.times(targets.truth == targets.positive, targets.sample_weight)
            lost = float(positives[rows][~correct].sum() / (positives.sum() or 1))
        return Band(
            least_confidence,
            float(self._seen[count - 1] / self._seen[-1]),
            weighting.mean(correct, own),
            accuracy_interval(
                correct, None if targets.groups is None else targets.groups[rows], own
            ),
            lost,
        )
