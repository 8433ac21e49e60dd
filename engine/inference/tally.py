"""The scores of labelled rows, added up piece by piece in memory that does not grow with them."""

from collections.abc import Callable

import numpy as np

from engine.base.arrays import Array
from engine.base.placements import ranked_classes
from engine.base.settings import Metric
from engine.evaluation import metrics
from engine.evaluation.ranking import RankTally, top_share_of_counts

_RESAMPLES = 100


_FROM_CONFUSION: dict[Metric, Callable[[Array, int | None], float]] = {
    Metric.ACCURACY: lambda confusion, _: float(np.trace(confusion) / confusion.sum()),
    Metric.BALANCED_ACCURACY: lambda confusion, _: metrics.balanced_accuracy(confusion),
    Metric.F1: metrics.f1,
}


class LabelTally:
    def __init__(self, n_classes: int, positive: int | None) -> None:
        self.confusion = np.zeros((n_classes, n_classes), dtype=np.int64)
        # The sum of each class's probabilities, shape (n_classes,).
        self.predicted_counts = np.zeros(n_classes)
        self._positive, self._loss, self._squared_loss = positive, 0.0, 0.0
        ranked = ranked_classes(n_classes)
        self._rankings = {label: RankTally(len(ranked)) for label in ranked}

    def add(self, probabilities: Array, predicted: Array, labels: Array) -> None:
        self.confusion += metrics.confusion(labels, predicted, len(self.confusion))
        self.predicted_counts += probabilities.sum(axis=0)
        losses = -np.log(metrics.truth_probabilities(probabilities, labels))
        self._loss += float(losses.sum())
        self._squared_loss += float(losses @ losses)
        for label, ranking in self._rankings.items():
            ranking.add(probabilities[:, label], labels == label)

    @property
    def rows(self) -> int:
        return int(self.confusion.sum())

    @property
    def class_counts(self) -> Array:
        counts: Array = self.confusion.sum(axis=1)
        return counts

    def score(self, metric: Metric) -> float | None:
        """None without rows, and for AUC without two classes among them."""
        if not self.rows:
            return None
        if metric is Metric.AUC:
            areas = [area for area, _ in self._aucs()]
            return float(np.mean(areas)) if areas else None
        if metric is Metric.LOG_LOSS:
            return self._loss / self.rows
        return _FROM_CONFUSION[metric](self.confusion, self._positive)

    def error(self, metric: Metric) -> float:
        """The standard error of a score that is not None."""
        if metric is Metric.AUC:
            variances = [variance for _, variance in self._aucs()]
            # Among several classes a row counts twice: for its own class, and against the others.
            return float(np.sqrt(min(2, len(variances)) * sum(variances)) / len(variances))
        if metric is Metric.LOG_LOSS:
            return float(
                np.sqrt(max(0, self._squared_loss - self._loss**2 / self.rows)) / self.rows
            )
        # The bootstrap, for which the confusion matrix holds all that is needed. Four rows are
        # spread over its cells, since a few rows that are all right or all wrong would not vary.
        is_present = self.class_counts > 0
        smoothed = self.confusion + 4 * np.outer(is_present, is_present) / is_present.sum() ** 2
        random, shares = np.random.default_rng(0), smoothed.ravel() / smoothed.sum()
        draws = (random.multinomial(self.rows, shares) for _ in range(_RESAMPLES))
        measure, shape = _FROM_CONFUSION[metric], self.confusion.shape
        return float(np.std([measure(each.reshape(shape), self._positive) for each in draws]))

    def _aucs(self) -> list[tuple[float, float]]:
        counts, rows = self.class_counts, self.rows
        return [each.auc() for label, each in self._rankings.items() if 0 < counts[label] < rows]

    def top_share(self, label: int) -> float:
        """Of one of two classes."""
        rows, positives = self._rankings[1].rows, self._rankings[1].positives
        if label == 0:
            rows, positives = rows[::-1], (rows - positives)[::-1]
        return top_share_of_counts(rows, positives)
