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
from engine.base.model_names import NAMES, ModelName
from engine.base.schema import stored
from engine.base.settings import Metric
from engine.evaluation.metrics import standard_error
from engine.evaluation.scorers import SCORERS, Scorer
from engine.evaluation.scores import ScoredTargets, Scores, assess

BASELINE = NAMES["always_the_largest_class"]
SIGNIFICANCE = 0.05
# Two measures each get a chance to beat guessing, so each is held to a stricter mark.
_BEATS_GUESSING = 2.33


class Rank(StrEnum):
    RECOMMENDED = auto()
    TIED = auto()
    UNCLEAR = auto()
    WORSE = auto()
    BETTER = auto()


@stored("compared")
@dataclass(frozen=True)
class Compared:
    name: ModelName
    score: float
    interval: tuple[float, ...]
    accuracy: float
    # How much worse it is than the recommended model, and the chance of such a gap by luck.
    gap: float
    p_value: float
    rank: Rank
    beats_guessing: bool


def _baseline(targets: ScoredTargets, n_classes: int, metric: Metric) -> tuple[Array, Scores]:
    shares = np.bincount(targets.truth, minlength=n_classes) / len(targets.truth)
    oof_predictions = np.broadcast_to(shares, (len(targets.truth), n_classes))
    scores = assess(oof_predictions, targets, Metric.ACCURACY)
    score = SCORERS[metric].score(
        oof_predictions, scores.predicted, targets.truth, targets.positive
    )
    return oof_predictions, replace(scores, metric=metric, score=score)


def compare(
    models: Mapping[str, Array], targets: ScoredTargets, metric: Metric
) -> tuple[Compared, ...]:
    """The first model is the recommended one. The others follow, best first, then the baseline."""
    n_classes, groups = next(iter(models.values())).shape[1], targets.groups
    scorer = SCORERS[metric]
    sign = -1 if scorer.greater_is_better else 1

    def influences(of: Scorer, probabilities: Array, scores: Scores) -> Array:
        return of.influences(probabilities, scores.predicted, targets.truth, targets.positive)

    guessed, guess = _baseline(targets, n_classes, metric)
    tests = SCORERS[Metric.LOG_LOSS], SCORERS[Metric.ACCURACY]
    by_guess = [influences(test, guessed, guess) for test in tests]
    rows: list[Compared] = []
    for name, oof_predictions in (*models.items(), (BASELINE, guessed)):
        scores = guess if oof_predictions is guessed else assess(oof_predictions, targets, metric)
        own = influences(scorer, oof_predictions, scores)
        if not rows:
            leader, leading = scores.score, own
        gap = sign * (scores.score - leader)
        p_value = _p_value(gap, standard_error(own - leading, groups))
        gains = guess.log_loss - scores.log_loss, scores.accuracy - guess.accuracy
        errors = (
            standard_error(influences(test, oof_predictions, scores) - theirs, groups)
            for test, theirs in zip(tests, by_guess, strict=True)
        )
        beats = any(g > _BEATS_GUESSING * e + 1e-9 for g, e in zip(gains, errors, strict=True))
        # Where there is little to be gained over guessing, even a small gap is much of it.
        slight = min(scorer.negligible_gap(leader), max(0.001, abs(leader - guess.score) / 5))
        rank = _rank(gap, p_value, slight) if rows else Rank.RECOMMENDED
        interval = scorer.interval(scores.score, own, groups)
        interval = targets.cross_fit.widen(interval, scores.score, own, scorer.greater_is_better)
        rows.append(
            Compared(name, scores.score, interval, scores.accuracy, gap, p_value, rank, beats)
        )
    return rows[0], *sorted(rows[1:-1], key=lambda row: row.gap), rows[-1]


def _p_value(gap: float, error: float) -> float:
    return math.erfc(abs(gap) / max(error, 1e-12) / math.sqrt(2))


def _rank(gap: float, p_value: float, slight: float) -> Rank:
    is_real = p_value < SIGNIFICANCE
    if abs(gap) <= (slight / 2 if is_real else slight):
        return Rank.TIED
    if not is_real:
        return Rank.UNCLEAR
    return Rank.WORSE if gap > 0 else Rank.BETTER
