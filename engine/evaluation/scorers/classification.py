"""The metrics of classes.

`probabilities` are (n_rows, n_classes); `predicted` and `labels` are (n_rows,). `positive` is the
class of interest among two, or None.
"""

from abc import abstractmethod

import numpy as np
import scipy

from engine.base import weighting
from engine.base.arrays import Array, nonzero
from engine.base.language import marked
from engine.base.model_names import NAMES
from engine.base.placements import auc_and_influences
from engine.evaluation import decision, metrics
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.scorers.base import Scorer


class ClassScorer(Scorer):
    """The defaults suit a score between 0 and 1, of which more is better."""

    baseline = NAMES["always_the_largest_class"]
    greater_is_better = True
    bounds = 0.0, 1.0
    depends_on_threshold = True

    def guess(
        self, labels: Array, n_classes: int, sample_weight: Array | None = None
    ) -> tuple[Array, Array]:
        """The classes' shares as every row's probabilities, and the largest as its prediction."""
        shares = np.bincount(labels, sample_weight, n_classes) / len(labels)
        probabilities = np.broadcast_to(shares, (len(labels), n_classes))
        return probabilities, np.full(len(labels), shares.argmax())

    def fit_decision(
        self,
        probabilities: Array,
        labels: Array,
        cross_fit: CrossFit,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> tuple[Array, Array]:
        weights = np.ones(probabilities.shape[1])
        return weights, decision.decide(probabilities, weights)

    def interval(
        self,
        score: float,
        influences: Array,
        groups: Array | None,
        sample_weight: Array | None = None,
    ) -> tuple[float, float]:
        margin = metrics.margin_of(influences, groups, sample_weight)
        n_rows = weighting.effective_rows(len(influences), sample_weight)
        # The rule of three: where no row is wrong there is no spread, yet three might have been.
        return max(0, min(score - margin, 1 - 3 / n_rows)), min(1, score + margin)

    def negligible_gap(self, score: float) -> float:
        return 0.01


class LogLoss(ClassScorer):
    name = marked("Log loss")
    greater_is_better = False
    number_format = ".4f"
    bounds = 0.0, np.inf
    depends_on_threshold = False

    def score(
        self,
        probabilities: Array,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> float:
        return metrics.log_loss(probabilities, labels, sample_weight)

    def influences(
        self,
        probabilities: Array,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> Array:
        losses: Array = -np.log(
            metrics.truth_probabilities(probabilities, labels), dtype=np.float64
        )
        return weighting.mean_influences(losses, sample_weight)

    def interval(
        self,
        score: float,
        influences: Array,
        groups: Array | None,
        sample_weight: Array | None = None,
    ) -> tuple[float, float]:
        margin = metrics.margin_of(influences, groups, sample_weight)
        n_rows = weighting.effective_rows(len(influences), sample_weight)
        return max(0, score - margin), max(score + margin, 3 / n_rows)

    def negligible_gap(self, score: float) -> float:
        return max(0.005, 0.03 * score)


class Accuracy(ClassScorer):
    name = marked("Accuracy")
    number_format = ".1%"

    def score(
        self,
        probabilities: Array,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> float:
        return weighting.mean(predicted == labels, sample_weight)

    def influences(
        self,
        probabilities: Array,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> Array:
        return weighting.mean_influences(predicted == labels, sample_weight)

    def interval(
        self,
        score: float,
        influences: Array,
        groups: Array | None,
        sample_weight: Array | None = None,
    ) -> tuple[float, float]:
        """Wilson's, which holds near 100% too."""
        offsets = influences if sample_weight is None else influences / sample_weight
        return metrics.accuracy_interval(offsets + score > 0.5, groups, sample_weight)


class ByClassScorer(ClassScorer):
    """A score that weighs each class's right rows by that class's totals."""

    @abstractmethod
    def slopes(self, matrix: Array, positive: int | None) -> Array:
        """What one more right row of each class adds, with the confusion matrix's totals fixed."""

    def chance_error(
        self,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> float:
        """The spread over shuffles of the labels, by Hoeffding's variance.

        A few picks that happen to be all right show no spread themselves.
        """
        n_classes = max(2, int(max(predicted.max(), labels.max())) + 1)
        matrix = metrics.confusion(labels, predicted, n_classes, sample_weight)
        total = matrix.sum()
        true, named = matrix.sum(axis=1) / total, matrix.sum(axis=0) / total
        gains = np.diag(self.slopes(matrix, positive) * total)
        gains = gains - true @ gains
        gains = gains - (gains @ named)[:, None]
        n_rows = weighting.effective_rows(len(labels), sample_weight)
        return float(np.sqrt(true @ gains**2 @ named / max(1, n_rows - 1)))


class BalancedAccuracy(ByClassScorer):
    """The mean recall of the classes that occur."""

    name = marked("Balanced accuracy")
    number_format = ".1%"

    def score(
        self,
        probabilities: Array,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> float:
        matrix = metrics.confusion(labels, predicted, probabilities.shape[1], sample_weight)
        return metrics.balanced_accuracy(matrix)

    def influences(
        self,
        probabilities: Array,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> Array:
        matrix = metrics.confusion(labels, predicted, probabilities.shape[1], sample_weight)
        each, slopes = metrics.ClassScores.of(matrix), self.slopes(matrix, positive)
        found = len(labels) * slopes[labels] * ((predicted == labels) - each.recall[labels])
        return weighting.times(found, sample_weight)

    def slopes(self, matrix: Array, positive: int | None) -> Array:
        each = metrics.ClassScores.of(matrix)
        return np.asarray(each.macro_weights / nonzero(each.support))

    def fit_decision(
        self,
        probabilities: Array,
        labels: Array,
        cross_fit: CrossFit,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> tuple[Array, Array]:
        return decision.fit_balanced(probabilities, labels, cross_fit, sample_weight)


class F1(ByClassScorer):
    name = "F1"
    effort = 10.0

    def score(
        self,
        probabilities: Array,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> float:
        return metrics.f1(
            metrics.confusion(labels, predicted, probabilities.shape[1], sample_weight), positive
        )

    def influences(
        self,
        probabilities: Array,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> Array:
        matrix = metrics.confusion(labels, predicted, probabilities.shape[1], sample_weight)
        each, slopes = metrics.ClassScores.of(matrix), self.slopes(matrix, positive) / 2
        by_label = slopes[labels] * (2 * (predicted == labels) - each.f1[labels])
        found = len(labels) * (by_label - (slopes * each.f1)[predicted])
        return weighting.times(found, sample_weight)

    def slopes(self, matrix: Array, positive: int | None) -> Array:
        each = metrics.ClassScores.of(matrix)
        weights = each.macro_weights if positive is None else np.eye(len(matrix))[positive]
        return np.asarray(2 * weights / nonzero(each.support + matrix.sum(axis=0)))

    def best_guess(
        self,
        labels: Array,
        n_classes: int,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> tuple[float, Array]:
        """Calling every row positive or, of many classes, naming each as often as it occurs."""
        if positive is None:
            return 1 / len(np.unique(labels)), np.zeros(len(labels))
        probabilities, _ = self.guess(labels, n_classes)
        guess = probabilities, np.full(len(labels), positive), labels, positive, sample_weight
        return self.score(*guess), self.influences(*guess)

    def fit_decision(
        self,
        probabilities: Array,
        labels: Array,
        cross_fit: CrossFit,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> tuple[Array, Array]:
        return decision.fit_f1(probabilities, labels, cross_fit, positive, sample_weight)


class Auc(ClassScorer):
    name = "AUC"
    depends_on_threshold = False
    effort = 8.0

    def score(
        self,
        probabilities: Array,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> float:
        return metrics.auc(probabilities, labels, sample_weight)

    def influences(
        self,
        probabilities: Array,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> Array:
        return auc_and_influences(probabilities, labels, sample_weight)[1]

    def best_guess(
        self,
        labels: Array,
        n_classes: int,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> tuple[float, Array]:
        return 0.5, np.zeros(len(labels))

    def chance_error(
        self,
        predicted: Array,
        labels: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> float:
        """Mann and Whitney's. A few positives that happen to rank alike show no spread."""
        # Each class's total of the weights, and of their squares.
        sums, squares = (
            np.bincount(labels, each).astype(np.float64)
            for each in (sample_weight, None if sample_weight is None else sample_weight**2)
        )
        sums, squares = sums[sums > 0], squares[sums > 0]
        if len(sums) < 2:
            return 0.0
        rest = 1 - np.eye(len(sums))
        # The effective rows of each class that is ranked, and of the others.
        sizes, others = (
            (total * (total / squared))[len(sums) == 2 :]
            for total, squared in ((sums, squares), (rest @ sums, rest @ squares))
        )
        variances = (sizes + others + 1) / (12 * sizes * others)
        return float(np.sqrt(variances.sum()) / len(sizes))

    def interval(
        self,
        score: float,
        influences: Array,
        groups: Array | None,
        sample_weight: Array | None = None,
    ) -> tuple[float, float]:
        """On the logit scale, since a high AUC errs further down than up."""
        margin = metrics.student_margin(influences, groups)
        if not 0 < score < 1 or not margin:
            return super().interval(score, influences, groups, sample_weight)
        margin /= score * (1 - score)
        return float(scipy.special.expit(scipy.special.logit(score) - margin)), float(
            scipy.special.expit(scipy.special.logit(score) + margin)
        )
