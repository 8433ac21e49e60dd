"""Intervals and paired tests for models that were scored on the same rows.

Each metric is written as a mean of what each row adds to it (its influence function). The spread
of those gives its interval, and the spread of two models' differences gives the paired test.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.base.arrays import Array
from engine.base.model_names import ModelName
from engine.base.schema import stored
from engine.base.settings import Metric, TaskKind
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.lead import training_loss
from engine.evaluation.metrics import standard_error
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ScoredTargets

SIGNIFICANCE = 0.05
# One-sided 1%, since folds share some of their luck and the standard error leaves that out.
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
    # None for a number.
    accuracy: float | None
    # How much worse it is than the recommended model, and the chance of such a gap by luck.
    gap: float
    p_value: float
    rank: Rank
    # In the metric of its comparison.
    beats_guessing: bool


@dataclass(frozen=True, eq=False)
class _Measured:
    outputs: Array
    score: float
    # (n_rows,)
    influences: Array
    accuracy: float | None
    chance_error: float

    @staticmethod
    def of(
        metric: Metric, outputs: Array, targets: ScoredTargets, predicted: Array | None = None
    ) -> "_Measured":
        if predicted is None:
            _, predicted = targets.fit_decision(metric, outputs)
        return _Measured(
            outputs,
            targets.score(metric, outputs, predicted),
            targets.influences(metric, outputs, predicted),
            None if metric.task is TaskKind.NUMBER else targets.mean(predicted == targets.truth),
            SCORERS[metric].chance_error(
                predicted, targets.truth, targets.positive, targets.sample_weight
            ),
        )


def compare(
    models: Mapping[str, Array], targets: ScoredTargets, metric: Metric
) -> tuple[Compared, ...]:
    """The first model is the recommended one. The others follow, best first, then the baseline."""
    n_outputs, groups = next(iter(models.values())).shape[1], targets.groups
    scorer = SCORERS[metric]
    sign = -1 if scorer.greater_is_better else 1
    guessed, by_guess = targets.best_guess(metric, n_outputs)
    # Every tolerance is a share of this, so that no finding depends on the target's unit.
    unit = (scorer.has_units and guessed) or 1.0

    def measured() -> Iterator[tuple[str, _Measured]]:
        for name, oof_predictions in models.items():
            yield name, _Measured.of(metric, oof_predictions, targets)
        outputs, predicted = targets.guess(metric, n_outputs)
        yield scorer.baseline, _Measured.of(metric, outputs, targets, predicted)

    rows: list[Compared] = []
    for name, own in measured():
        if not rows:
            leader = own
            # Where there is little to be gained over guessing, even a small gap is much of it.
            slight = min(
                scorer.negligible_gap(own.score), max(0.001 * unit, abs(own.score - guessed) / 5)
            )
        gap = sign * (own.score - leader.score)
        p_value = _p_value(
            gap / unit, standard_error(own.influences - leader.influences, groups) / unit
        )
        lead_error = scorer.lead_error(
            own.outputs, targets.truth, own.influences - by_guess, groups, targets.sample_weight
        )
        error = max(own.chance_error, lead_error)
        beats = sign * (guessed - own.score) > _BEATS_GUESSING * error + 1e-9 * unit
        if not rows:
            rank = Rank.RECOMMENDED
        elif name == scorer.baseline and rows[0].beats_guessing:
            rank = Rank.WORSE
        else:
            rank = _rank(gap, p_value, slight)
        interval = targets.interval(metric, own.score, own.influences)
        rows.append(Compared(name, own.score, interval, own.accuracy, gap, p_value, rank, beats))
    return rows[0], *sorted(rows[1:-1], key=lambda row: row.gap), rows[-1]


def compared_metrics(lead: Metric, n_classes: int) -> list[Metric]:
    """The lead measure, and those that are shown beside it."""
    if lead.task is TaskKind.NUMBER:
        return list(dict.fromkeys([lead, Metric.RMSE, Metric.MAE, Metric.R2]))
    ranking = [Metric.AUC] if n_classes == 2 else []
    return list(dict.fromkeys([lead, Metric.LOG_LOSS, Metric.ACCURACY, *ranking]))


def compare_all(
    models: Mapping[str, Array], targets: ScoredTargets, lead: Metric, may_reorder: bool = False
) -> dict[str, tuple[Compared, ...]]:
    """By metric. With `may_reorder`, a clear winner in the lead measure is put first in all."""
    rows = compare(models, targets, lead)
    if may_reorder and (winner := _clear_winner(models, targets, lead, rows)):
        return compare_all({winner: models[winner], **models}, targets, lead, may_reorder)
    _, *others = compared_metrics(lead, next(iter(models.values())).shape[1])
    return {lead: rows, **{metric: compare(models, targets, metric) for metric in others}}


def with_models(
    comparisons: Mapping[str, Sequence[Compared]],
    models: Mapping[str, Array],
    targets: ScoredTargets,
) -> dict[str, tuple[Compared, ...]]:
    """With a line for each of `models` but the first, which is the one that leads already."""
    found = {}
    for metric, (first, *rows, guessing) in comparisons.items():
        added = compare(models, targets, Metric(metric))[1:-1]
        found[metric] = first, *sorted([*rows, *added], key=lambda row: row.gap), guessing
    return found


def better_models(comparisons: Mapping[str, tuple[Compared, ...]]) -> set[str]:
    """Those that are clearly better than the first in any metric."""
    return {row.name for rows in comparisons.values() for row in rows if row.rank is Rank.BETTER}


def efforts(n_classes: int, lead: Metric) -> list[float]:
    """One for each metric that `compare_all` compares by."""
    return [SCORERS[metric].effort for metric in compared_metrics(lead, n_classes)]


def _clear_winner(
    models: Mapping[str, Array], targets: ScoredTargets, metric: Metric, rows: tuple[Compared, ...]
) -> str | None:
    """A model that should take the first one's place in `rows`, their comparison, if any.

    To leave luck little room, it must stay clearly better with any one fold left out, the loss
    that training lowers must be no worse, and of several the earliest is taken, not the highest.
    """

    def wins_on(name: str, part: Array) -> bool:
        pair = {each: models[each][part] for each in (rows[0].name, name)}
        return bool(len(part)) and compare(pair, targets.take(part), metric)[1].rank is Rank.BETTER

    def loss_of(name: str) -> float:
        return targets.score(training_loss(metric), models[name], models[name][:, 0])

    better = {row.name for row in rows if row.rank is Rank.BETTER and row.beats_guessing}
    better = {name for name in better if loss_of(name) <= loss_of(rows[0].name)}
    parts = [others for others, _ in CrossFit(targets.folds).splits] if better else []
    winners = (n for n in models if n in better and all(wins_on(n, part) for part in parts))
    return next(winners, None)


def _p_value(gap: float, error: float) -> float:
    return math.erfc(abs(gap) / max(error, 1e-12) / math.sqrt(2))


def _rank(gap: float, p_value: float, slight: float) -> Rank:
    is_real = p_value < SIGNIFICANCE
    if abs(gap) <= (slight / 2 if is_real else slight):
        return Rank.TIED
    if not is_real:
        return Rank.UNCLEAR
    return Rank.WORSE if gap > 0 else Rank.BETTER
