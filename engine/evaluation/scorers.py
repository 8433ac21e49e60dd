"""Each metric that a run can aim at, with all that depends on the choice.

`probabilities` are (n_rows, n_classes); `predicted` and `labels` are (n_rows,). `positive` is the
class of interest among two, or None. For a number, the first two both hold the predicted values.
"""

from abc import ABC, abstractmethod

import numpy as np
from scipy.special import expit, logit, stdtrit

from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.base.model_names import NAMES
from engine.base.placements import auc_and_influences
from engine.base.settings import Metric
from engine.evaluation import decision, metrics
from engine.evaluation.cross_fit import CrossFit
from engine.tables.amount_text import rounded


def guess_by_class_sizes(labels: Array, n_classes: int) -> tuple[Array, Array]:
    """The classes' shares as every row's probabilities, and the largest class as its prediction."""
    shares = np.bincount(labels, minlength=n_classes) / len(labels)
    return np.broadcast_to(shares, (len(labels), n_classes)), np.full(len(labels), shares.argmax())


class Scorer(ABC):
    """The defaults suit a score between 0 and 1, of which more is better."""

    name: str
    greater_is_better = True
    number_format = ".3f"
    # False if it reads the probabilities alone, and not the predicted classes.
    depends_on_threshold = True
    # What comparing a dozen models takes, for each row and class.
    seconds_per_cell = 1e-7
    # The name of the model that `guess` describes.
    baseline = NAMES["always_the_largest_class"]
    # The least and the most that a score can be.
    bounds = 0.0, 1.0

    @property
    def caption(self) -> str:
        return tr(self.name)

    def format(self, score: float) -> str:
        return format(score, self.number_format)

    @abstractmethod
    def score(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> float: ...

    @abstractmethod
    def influences(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> Array:
        """The influence function, (n_rows,): what each row adds to the score. Its mean is zero."""

    def guess(self, labels: Array, n_classes: int) -> tuple[Array, Array]:
        """`probabilities` and `predicted` of a model that has no columns."""
        return guess_by_class_sizes(labels, n_classes)

    def best_guess(
        self, labels: Array, n_classes: int, positive: int | None
    ) -> tuple[float, Array]:
        """The best score that can be had without reading the rows, and its influences."""
        guess = *self.guess(labels, n_classes), labels, positive
        return self.score(*guess), self.influences(*guess)

    def chance_error(self, labels: Array) -> float:
        """The standard error of a model that knows nothing, if the influences can understate it."""
        return 0.0

    def fit_decision(
        self, probabilities: Array, labels: Array, cross_fit: CrossFit, positive: int | None
    ) -> tuple[Array, Array]:
        """Class weights for new rows, (n_classes,), and the cross-fitted predictions, (n_rows,)."""
        weights = np.ones(probabilities.shape[1])
        return weights, decision.decide(probabilities, weights)

    def interval(
        self, score: float, influences: Array, groups: Array | None
    ) -> tuple[float, float]:
        """The score's 95% confidence interval."""
        margin = metrics.Z_95 * metrics.standard_error(influences, groups)
        # The rule of three: where no row is wrong there is no spread, yet three might have been.
        return max(0, min(score - margin, 1 - 3 / len(influences))), min(1, score + margin)

    def negligible_gap(self, score: float) -> float:
        """A difference from `score` that matters to nobody."""
        return 0.01


class LogLoss(Scorer):
    name = marked("Log loss")
    greater_is_better = False
    number_format = ".4f"
    bounds = 0.0, np.inf
    depends_on_threshold = False

    def score(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> float:
        return metrics.log_loss(probabilities, labels)

    def influences(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> Array:
        losses: Array = -np.log(
            metrics.truth_probabilities(probabilities, labels), dtype=np.float64
        )
        losses -= losses.mean()
        return losses

    def interval(
        self, score: float, influences: Array, groups: Array | None
    ) -> tuple[float, float]:
        margin = metrics.Z_95 * metrics.standard_error(influences, groups)
        return max(0, score - margin), max(score + margin, 3 / len(influences))

    def negligible_gap(self, score: float) -> float:
        return max(0.005, 0.03 * score)


class Accuracy(Scorer):
    name = marked("Accuracy")
    number_format = ".1%"

    def score(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> float:
        return float(np.mean(predicted == labels))

    def influences(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> Array:
        correct: Array = (predicted == labels).astype(np.float64)
        correct -= correct.mean()
        return correct

    def interval(
        self, score: float, influences: Array, groups: Array | None
    ) -> tuple[float, float]:
        """Wilson's, which holds near 100% too."""
        correct = influences + score > 0.5
        return metrics.accuracy_interval(correct, groups)


class BalancedAccuracy(Scorer):
    """The mean recall of the classes that occur."""

    name = marked("Balanced accuracy")
    number_format = ".1%"

    def score(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> float:
        matrix = metrics.confusion(labels, predicted, probabilities.shape[1])
        return metrics.balanced_accuracy(matrix)

    def influences(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> Array:
        each = metrics.ClassScores.of(metrics.confusion(labels, predicted, probabilities.shape[1]))
        slopes = each.macro_weights / np.maximum(each.support, 1)
        found: Array = len(labels) * slopes[labels] * ((predicted == labels) - each.recall[labels])
        return found

    def fit_decision(
        self, probabilities: Array, labels: Array, cross_fit: CrossFit, positive: int | None
    ) -> tuple[Array, Array]:
        return decision.fit_balanced(probabilities, labels, cross_fit)


class F1(Scorer):
    name = "F1"
    seconds_per_cell = 1e-6

    def score(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> float:
        return metrics.f1(metrics.confusion(labels, predicted, probabilities.shape[1]), positive)

    def influences(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> Array:
        matrix = metrics.confusion(labels, predicted, probabilities.shape[1])
        each = metrics.ClassScores.of(matrix)
        weights = each.macro_weights if positive is None else np.eye(len(matrix))[positive]
        slopes = weights / np.maximum(each.support + matrix.sum(axis=0), 1)
        by_label = slopes[labels] * (2 * (predicted == labels) - each.f1[labels])
        found: Array = len(labels) * (by_label - (slopes * each.f1)[predicted])
        return found

    def best_guess(
        self, labels: Array, n_classes: int, positive: int | None
    ) -> tuple[float, Array]:
        """Calling every row positive or, of many classes, naming each as often as it occurs."""
        if positive is None:
            return 1 / len(np.unique(labels)), np.zeros(len(labels))
        probabilities, _ = guess_by_class_sizes(labels, n_classes)
        guess = probabilities, np.full(len(labels), positive), labels, positive
        return self.score(*guess), self.influences(*guess)

    def fit_decision(
        self, probabilities: Array, labels: Array, cross_fit: CrossFit, positive: int | None
    ) -> tuple[Array, Array]:
        return decision.fit_f1(probabilities, labels, cross_fit, positive)


class Auc(Scorer):
    name = "AUC"
    depends_on_threshold = False
    seconds_per_cell = 8e-7

    def score(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> float:
        return metrics.auc(probabilities, labels)

    def influences(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> Array:
        return auc_and_influences(probabilities, labels)[1]

    def best_guess(
        self, labels: Array, n_classes: int, positive: int | None
    ) -> tuple[float, Array]:
        return 0.5, np.zeros(len(labels))

    def chance_error(self, labels: Array) -> float:
        """Mann and Whitney's. A few positives that happen to rank alike show no spread."""
        counts = np.unique_counts(labels).counts
        if len(counts) < 2:
            return 0.0
        sizes = counts[len(counts) == 2 :].astype(np.float64)
        variances = (len(labels) + 1) / (12 * sizes * (len(labels) - sizes))
        return float(np.sqrt(variances.sum()) / len(sizes))

    def interval(
        self, score: float, influences: Array, groups: Array | None
    ) -> tuple[float, float]:
        """On the logit scale, since a high AUC errs further down than up, and by Student's t with
        Satterthwaite's degrees of freedom, since a few positives hold most of the spread."""
        error = metrics.standard_error(influences, groups)
        squares = (influences if groups is None else np.bincount(groups, influences)) ** 2
        if not 0 < score < 1 or not error:
            return super().interval(score, influences, groups)
        freedom = 2 * squares.sum() ** 2 / (squares @ squares)
        margin = stdtrit(freedom, 0.975) * error / (score * (1 - score))
        return float(expit(logit(score) - margin)), float(expit(logit(score) + margin))


class NumberScorer(Scorer):
    """The defaults suit an error in the target's units."""

    greater_is_better = False
    depends_on_threshold = False
    baseline = NAMES["always_the_average"]
    bounds = 0.0, np.inf

    def format(self, score: float) -> str:
        return rounded(score)

    def guess(self, labels: Array, n_classes: int) -> tuple[Array, Array]:
        values = np.full(len(labels), labels.mean())
        return values[:, None], values

    def fit_decision(
        self, probabilities: Array, labels: Array, cross_fit: CrossFit, positive: int | None
    ) -> tuple[Array, Array]:
        return np.ones(1), probabilities[:, 0]

    def interval(
        self, score: float, influences: Array, groups: Array | None
    ) -> tuple[float, float]:
        margin = metrics.Z_95 * metrics.standard_error(influences, groups)
        return max(self.bounds[0], score - margin), min(self.bounds[1], score + margin)

    def negligible_gap(self, score: float) -> float:
        return 0.02 * score


class Rmse(NumberScorer):
    name = "RMSE"

    def score(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> float:
        return float(np.sqrt(np.mean((predicted - labels) ** 2)))

    def influences(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> Array:
        squares = (predicted - labels) ** 2
        found: Array = (squares - squares.mean()) / (2 * np.sqrt(squares.mean()) or 1)
        return found


class Mae(NumberScorer):
    name = "MAE"
    baseline = NAMES["always_the_median"]

    def score(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> float:
        return float(np.abs(predicted - labels).mean())

    def influences(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> Array:
        sizes: Array = np.abs(predicted - labels)
        sizes -= sizes.mean()
        return sizes

    def guess(self, labels: Array, n_classes: int) -> tuple[Array, Array]:
        values = np.full(len(labels), np.median(labels))
        return values[:, None], values


class R2(NumberScorer):
    name = "R²"
    greater_is_better = True
    bounds = -np.inf, 1.0

    def format(self, score: float) -> str:
        return format(score, "z.3f")

    def score(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> float:
        variance = labels.var()
        return float(1 - np.mean((predicted - labels) ** 2) / variance) if variance else 0.0

    def influences(
        self, probabilities: Array, predicted: Array, labels: Array, positive: int | None
    ) -> Array:
        squares, spreads = (predicted - labels) ** 2, (labels - labels.mean()) ** 2
        variance = spreads.mean() or np.inf
        found: Array = (squares.mean() / variance * spreads - squares) / variance
        return found

    def negligible_gap(self, score: float) -> float:
        return 0.04 * (1 - score)


SCORERS: dict[Metric, Scorer] = {
    Metric.LOG_LOSS: LogLoss(),
    Metric.ACCURACY: Accuracy(),
    Metric.BALANCED_ACCURACY: BalancedAccuracy(),
    Metric.F1: F1(),
    Metric.AUC: Auc(),
    Metric.RMSE: Rmse(),
    Metric.MAE: Mae(),
    Metric.R2: R2(),
}
