"""Scores of probabilities, (n_rows, n_classes), or of classes, and any score's standard error."""

from dataclasses import dataclass

import numpy as np
import scipy

from engine.base import weighting
from engine.base.arrays import Array, cross_count, nonzero
from engine.base.placements import auc_and_influences, ranked_classes

SMALLEST_PROBABILITY = 1e-7
Z_95 = 1.959964
# Each fold learns from the others' groups, so their errors go together, which the spread among the
# groups does not show. In simulations the true spread is about a fifth larger.
_FOLD_ALLOWANCE = 0.2


def logs_of(probabilities: Array) -> Array:
    logs: Array = np.log(probabilities + np.float32(SMALLEST_PROBABILITY))
    return logs


def truth_probabilities(probabilities: Array, labels: Array) -> Array:
    picked: Array = probabilities[np.arange(len(labels)), labels]
    return np.maximum(picked, SMALLEST_PROBABILITY)


def log_loss(probabilities: Array, labels: Array, sample_weight: Array | None = None) -> float:
    logs = np.log(truth_probabilities(probabilities, labels))
    return -weighting.total(logs, sample_weight) / len(labels)


def confusion(
    labels: Array, predicted: Array, n_classes: int, sample_weight: Array | None = None
) -> Array:
    """True classes down, predicted classes across."""
    return cross_count(labels, n_classes, predicted, n_classes, sample_weight)


@dataclass(frozen=True, eq=False)
class ClassScores:
    """Per class. A share of nothing counts as 0."""

    support: Array
    precision: Array
    recall: Array
    f1: Array

    @staticmethod
    def of(matrix: Array) -> "ClassScores":
        hits, actual, named = np.diag(matrix), matrix.sum(axis=1), matrix.sum(axis=0)
        precision, recall = hits / nonzero(named), hits / nonzero(actual)
        return ClassScores(actual, precision, recall, 2 * hits / nonzero(actual + named))

    @property
    def macro_weights(self) -> Array:
        """Each class's weight in a mean over the classes that occur."""
        weights: Array = (self.support > 0) / np.count_nonzero(self.support)
        return weights


def balanced_accuracy(matrix: Array) -> float:
    """From a confusion matrix: the mean recall of the classes that occur."""
    each = ClassScores.of(matrix)
    return float(each.recall[each.support > 0].mean())


def f1(matrix: Array, positive: int | None) -> float:
    """From a confusion matrix: the positive class's if there is one, or else the macro average."""
    each = ClassScores.of(matrix)
    return float(each.f1[each.support > 0].mean() if positive is None else each.f1[positive])


def share_beaten(values: Array, others: Array) -> Array:
    """The share of `others` below each value, with ties counting half."""
    ranked = np.sort(others)
    beaten: Array = ranked.searchsorted(values, "left") + ranked.searchsorted(values, "right")
    return beaten / (2 * len(others))


def auc(probabilities: Array, labels: Array, sample_weight: Array | None = None) -> float:
    """Of each class against the rest, averaged."""
    if sample_weight is not None:
        return auc_and_influences(probabilities, labels, sample_weight)[0]
    areas = []
    for label in ranked_classes(probabilities.shape[1]):
        inside, outside = (probabilities[own, label] for own in (labels == label, labels != label))
        if len(inside) and len(outside):
            areas.append(share_beaten(np.sort(inside), outside).mean())
    return float(np.mean(areas)) if areas else 0.5


def standard_error(influences: Array, groups: Array | None) -> float:
    """Rows of one group err together, so their influences are added up first."""
    if groups is None:
        return float(np.sqrt(influences @ influences)) / len(influences)
    sums = np.bincount(groups, influences)
    return float(np.sqrt(sums @ sums)) / len(influences) * _widening(groups)


def student_margin(influences: Array, groups: Array | None) -> float:
    """Half the width of a 95% interval, where a few rows may hold most of the spread.

    It is by Student's t, with Satterthwaite's degrees of freedom.
    """
    error = standard_error(influences, groups)
    if not error:
        return 0.0
    squares = (influences if groups is None else np.bincount(groups, influences)) ** 2
    shares = squares / squares.sum()
    return float(scipy.special.stdtrit(2 / (shares @ shares), 0.975) * error)


def margin_of(influences: Array, groups: Array | None, sample_weight: Array | None) -> float:
    """Half the width of a 95% interval. With weights, a few rows may hold most of any spread."""
    if sample_weight is None:
        return Z_95 * standard_error(influences, groups)
    return student_margin(influences, groups)


def _effective_count(groups: Array) -> float:
    """Kish's: as many equal groups would tell as much."""
    sizes = np.bincount(groups)
    return len(groups) ** 2 / float(sizes @ sizes)


def _widening(groups: Array) -> float:
    """The spread of few groups is too small, and unsure: Bessel's and Student's corrections."""
    count, sizes = max(2, _effective_count(groups)), np.bincount(groups)
    for_few = np.sqrt(count / (count - 1)) * scipy.special.stdtrit(count - 1, 0.975) / Z_95
    return float(for_few * (1 + _FOLD_ALLOWANCE * sizes[sizes > 1].sum() / len(groups)))


def accuracy_interval(
    correct: Array, groups: Array | None = None, sample_weight: Array | None = None
) -> tuple[float, float]:
    """Wilson's 95% interval. Rows of one group err together, so they count as fewer rows."""
    share, count = weighting.mean(correct, sample_weight), float(len(correct))
    if sample_weight is not None:
        error = student_margin((correct - share) * sample_weight, groups) / Z_95
        sizes = sample_weight if groups is None else np.bincount(groups, sample_weight)
        count = rows_worth(share, error, weighting.effective_rows(len(sizes), sizes))
    elif groups is not None:
        variance = standard_error(correct - share, groups) ** 2
        fewest = _effective_count(groups)
        count = min(count, share * (1 - share) / variance) if variance > 1e-18 else fewest
    return wilson_interval(share, count)


def rows_worth(share: float, error: float, n_rows: float) -> float:
    """As many independent rows as would give a share of about `n_rows` this standard error.

    One is added to both variances of the hits, since all hits or none show no spread.
    """
    return n_rows * (n_rows * share * (1 - share) + 1) / ((n_rows * error) ** 2 + 1)


def wilson_interval(share: float, count: float) -> tuple[float, float]:
    pull = Z_95**2 / count
    centre = (share + pull / 2) / (1 + pull)
    reach = Z_95 * np.sqrt(share * (1 - share) / count + pull / (4 * count)) / (1 + pull)
    return max(0.0, min(share, float(centre - reach))), min(1.0, max(share, float(centre + reach)))
