"""Intervals and paired tests for models that were scored on the same rows.

Each metric is written as a mean of what each row adds to it (its influence function). The spread
of those gives its interval, and the spread of two models' differences gives the paired test.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto

import numpy as np

from engine.base.arrays import Array
from engine.base.language import marked
from engine.base.schema import stored
from engine.base.settings import Metric
from engine.evaluation import metrics
from engine.evaluation.scores import ScoredTargets, Scores, assess

BASELINE = marked("Always the largest class")
SIGNIFICANCE = 0.05
# Two measures each get a chance to beat guessing, so each is held to a stricter mark.
_BEATS_GUESSING = 2.33
# Gaps that matter to nobody: a share of the log loss, or a difference in another metric.
_SLIGHT_LOSS, _SLIGHT_SCORE = 0.03, 0.01


class Rank(StrEnum):
    RECOMMENDED = auto()
    TIED = auto()
    UNCLEAR = auto()
    WORSE = auto()
    BETTER = auto()


@stored("compared")
@dataclass(frozen=True)
class Compared:
    name: str
    score: float
    interval: tuple[float, ...]
    accuracy: float
    # How much worse it is than the recommended model, and the chance of such a gap by luck.
    gap: float
    p_value: float
    rank: Rank
    beats_guessing: bool


def influences(
    metric: Metric, oof_predictions: Array, predicted: Array, targets: ScoredTargets
) -> Array:
    """What each row adds to the score. They average zero."""
    truth, n_classes = targets.truth, oof_predictions.shape[1]
    correct = (predicted == truth).astype(np.float64)
    if metric is Metric.AUC:
        return _auc_influences(oof_predictions, truth)
    if metric in (Metric.LOG_LOSS, Metric.ACCURACY):
        values = correct
        if metric is Metric.LOG_LOSS:
            values = -np.log(metrics.truth_probabilities(oof_predictions, truth), dtype=np.float64)
        centred: Array = values - values.mean()
        return centred
    matrix = metrics.confusion(truth, predicted, n_classes)
    each = metrics.ClassScores.of(matrix)
    counts = (each.support > 0) / np.count_nonzero(each.support)
    if metric is Metric.BALANCED_ACCURACY:
        pull = counts / np.maximum(each.support, 1)
        recalls: Array = len(truth) * pull[truth] * (correct - each.recall[truth])
        return recalls
    if targets.positive is not None:
        counts = np.eye(n_classes)[targets.positive]
    pull = counts / np.maximum(each.support + matrix.sum(axis=0), 1)
    found: Array = pull[truth] * (2 * correct - each.f1[truth]) - (pull * each.f1)[predicted]
    return len(truth) * found


def _auc_influences(oof_predictions: Array, truth: Array) -> Array:
    """DeLong's placements, for each class against the rest."""
    total, counted = np.zeros(len(truth)), 0
    for label in range(oof_predictions.shape[1] == 2, oof_predictions.shape[1]):
        chances, inside = oof_predictions[:, label], truth == label
        if inside.all() or not inside.any():
            continue
        counted += 1
        for own, sign in ((inside, 1), (~inside, -1)):
            places = metrics.share_beaten(chances[own], chances[~own])
            total[own] += sign * (places - places.mean()) / own.mean()
    return total / max(1, counted)


def standard_error(influence: Array, groups: Array | None) -> float:
    """Rows of one unit err together, so their influences are added up first."""
    sums = influence if groups is None else np.bincount(groups, influence)
    return float(np.sqrt(sums @ sums)) / len(influence)


def baseline(targets: ScoredTargets, n_classes: int, metric: Metric) -> tuple[Array, Scores]:
    shares = np.bincount(targets.truth, minlength=n_classes) / len(targets.truth)
    oof_predictions = np.broadcast_to(shares, (len(targets.truth), n_classes))
    scores = assess(oof_predictions, targets, Metric.ACCURACY)
    score = metrics.score(
        metric, oof_predictions, scores.predicted, targets.truth, targets.positive
    )
    return oof_predictions, replace(scores, metric=metric, score=score)


def compare(
    models: Mapping[str, Array], targets: ScoredTargets, metric: Metric
) -> tuple[Compared, ...]:
    """The first model is the recommended one. The others follow, best first, then the baseline."""
    n_classes, groups = next(iter(models.values())).shape[1], targets.groups
    sign = 1 if metric is Metric.LOG_LOSS else -1
    guessed, guess = baseline(targets, n_classes, metric)
    tests = (Metric.LOG_LOSS, Metric.ACCURACY)
    by_guess = [influences(test, guessed, guess.predicted, targets) for test in tests]
    rows: list[Compared] = []
    for name, oof_predictions in (*models.items(), (BASELINE, guessed)):
        scores = guess if oof_predictions is guessed else assess(oof_predictions, targets, metric)
        own = influences(metric, oof_predictions, scores.predicted, targets)
        if not rows:
            leader, leading = scores.score, own
        gap = sign * (scores.score - leader)
        p_value = _p_value(gap, standard_error(own - leading, groups))
        gains = guess.log_loss - scores.log_loss, scores.accuracy - guess.accuracy
        errors = (
            standard_error(
                influences(test, oof_predictions, scores.predicted, targets) - theirs, groups
            )
            for test, theirs in zip(tests, by_guess, strict=True)
        )
        beats = any(g > _BEATS_GUESSING * e + 1e-9 for g, e in zip(gains, errors, strict=True))
        rank = (
            _rank(gap, p_value, _slight(metric, leader, guess.score)) if rows else Rank.RECOMMENDED
        )
        interval = _interval(scores, standard_error(own, groups), len(own))
        rows.append(
            Compared(name, scores.score, interval, scores.accuracy, gap, p_value, rank, beats)
        )
    return rows[0], *sorted(rows[1:-1], key=lambda row: row.gap), rows[-1]


def _interval(scores: Scores, error: float, rows: int) -> tuple[float, ...]:
    if scores.metric is Metric.ACCURACY:
        return scores.accuracy_interval
    reach = metrics.Z_95 * error
    # Rows without a mistake have no spread, yet three more in so many could have been wrong.
    if scores.metric is Metric.LOG_LOSS:
        return max(0, scores.score - reach), max(scores.score + reach, 3 / rows)
    return max(0, min(scores.score - reach, 1 - 3 / rows)), min(1, scores.score + reach)


def _p_value(gap: float, error: float) -> float:
    return math.erfc(abs(gap) / max(error, 1e-12) / math.sqrt(2))


def _slight(metric: Metric, leader: float, guessing: float) -> float:
    usual = max(0.005, _SLIGHT_LOSS * leader) if metric is Metric.LOG_LOSS else _SLIGHT_SCORE
    # Where there is little to be gained over guessing, even a small gap is much of it.
    return min(usual, max(0.001, abs(leader - guessing) / 5))


def _rank(gap: float, p_value: float, slight: float) -> Rank:
    is_real = p_value < SIGNIFICANCE
    if abs(gap) <= (slight / 2 if is_real else slight):
        return Rank.TIED
    if not is_real:
        return Rank.UNCLEAR
    return Rank.WORSE if gap > 0 else Rank.BETTER
