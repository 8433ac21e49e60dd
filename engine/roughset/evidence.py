"""What a choice of columns is worth on held-out rows, by the lead measure and a paired test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.base.settings import Metric, TaskKind
from engine.evaluation.lead import training_loss
from engine.evaluation.metrics import standard_error
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ScoredTargets

# Bounds are one-sided, at 95%.
_Z = 1.645
# Extra columns hurt a quick model more than the ensemble, so only this share of a gain counts.
# The models of a number are hurt more by noise.
_CREDITED_GAIN = {TaskKind.CLASSES: 0.25, TaskKind.NUMBER: 0.5}
# Of the log loss that the best columns save over guessing, this share is about 0.005 of AUC.
_TRIFLING_SHARE = 0.025
# Where a number is hard to predict, 1% of the error may be all that any column saves over
# guessing. No more than this share of that saving may be lost.
_ALLOWED_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Trial:
    """Held-out predictions, (n_scored, n_outputs), from one choice of columns."""

    predictions: Array
    targets: ScoredTargets
    metric: Metric
    # Shape (n_classes,): the share of each class's rows that was drawn, if some were thinned.
    rates: Array | None = None

    @property
    def is_number(self) -> bool:
        return self.metric.task is TaskKind.NUMBER

    @cached_property
    def _predicted(self) -> Array:
        return self.targets.fit_decision(self.metric, self.predictions)[1]

    @cached_property
    def score(self) -> float:
        return self.targets.score(self.metric, self.predictions, self._predicted)

    @cached_property
    def influences(self) -> Array:
        return self.targets.influences(self.metric, self.predictions, self._predicted)

    @property
    def error(self) -> float:
        return standard_error(self.influences, self.targets.groups)

    @cached_property
    def guessed(self) -> float:
        """The score without any column."""
        return self.targets.best_guess(self.metric, self.predictions.shape[1])[0]

    @property
    def allowed_loss(self) -> float:
        """The greatest loss that still counts as doing as well as this."""
        scorer = SCORERS[self.metric]
        allowed = scorer.negligible_gap(self.score) / 2
        if not self.is_number:
            return allowed
        saved = (self.score - self.guessed) * (1 if scorer.greater_is_better else -1)
        return max(min(allowed, _ALLOWED_SHARE * saved), scorer.negligible_gap(self.guessed) / 100)

    @cached_property
    def accuracy(self) -> tuple[float, float] | tuple[None, None]:
        """That of the likeliest class on the whole table, and its standard error."""
        if self.is_number:
            return None, None
        rates = np.ones(self.predictions.shape[1]) if self.rates is None else self.rates
        truth = self.targets.truth
        weights = weighting.times(1 / rates[truth], self.targets.sample_weight)
        is_right = (self.predictions / rates).argmax(axis=1) == truth
        mean = float(np.average(is_right, weights=weights))
        influences = (is_right - mean) * weights / weights.mean()
        return mean, standard_error(influences, self.targets.groups)

    def by(self, metric: Metric) -> "Trial":
        return self if metric is self.metric else replace(self, metric=metric)


class Verdict(StrEnum):
    AS_GOOD = auto()
    COSTS = auto()
    UNCLEAR = auto()
    # Not even the best columns beat guessing, so there is nothing to lose.
    NO_SIGNAL = auto()


@dataclass(frozen=True)
class Cost:
    """How much worse some columns score than others, and the least and most that may be true."""

    metric: Metric
    score: float
    full_score: float
    loss: float
    least: float
    most: float
    # The greatest loss that still counts as doing as well.
    allowed: float

    @staticmethod
    def of(trial: Trial, full: Trial) -> "Cost":
        scorer = SCORERS[trial.metric]
        loss = (full.score - trial.score) * (1 if scorer.greater_is_better else -1)
        error = standard_error(trial.influences - full.influences, trial.targets.groups)
        # The rule of three: where no row differs there is no spread, yet three might have.
        # A number's rows could differ by as much as the score falls short of a perfect one.
        unit = abs(scorer.bounds[scorer.greater_is_better] - full.score) if full.is_number else 1
        reach = 0 if trial is full else max(_Z * error, 3 * unit / trial.targets.effective_rows)
        allowed = full.allowed_loss
        # The ensemble makes more of weak columns, so it may lose up to twice a small loss.
        credit = _CREDITED_GAIN[trial.metric.task]
        most = reach + (loss + min(loss, allowed / 2) if loss > 0 else credit * loss)
        return Cost(trial.metric, trial.score, full.score, loss, loss - reach, most, allowed)

    @property
    def verdict(self) -> Verdict:
        if self.most <= self.allowed:
            return Verdict.AS_GOOD
        return Verdict.COSTS if self.least > 0 else Verdict.UNCLEAR


def sizes_to_try(fewest: int, most: int) -> list[int]:
    """Every size while they are small, then steps that grow."""
    sizes = [max(1, fewest)]
    while sizes[-1] < most:
        growth = 1.25 if sizes[-1] < 15 else 1.4 if sizes[-1] < 40 else 2.6
        grown = max(sizes[-1] + 1, int(sizes[-1] * growth)) if sizes[-1] < 200 else most
        sizes.append(min(most, grown))
    return sizes


def smallest_as_good(trials: Sequence[Trial], everything: Trial) -> int:
    """Among trials in order of size, the first that surely does as well as the best and as all.

    The best is the first within noise of the least training loss, which is the steadiest measure,
    and is taken if none is sure. That loss must hold too: a flat accuracy can hide a worse ranking.
    """
    losses = [trial.by(training_loss(trial.metric)) for trial in trials]
    least = min(losses, key=lambda trial: trial.score)
    trifle = min(_TRIFLING_SHARE * max(0, least.guessed - least.score), least.allowed_loss)
    close = [at for at, trial in enumerate(losses) if trial.score <= least.score + trifle]

    def hides_a_cost(at: int) -> bool:
        rivals = trials[at + 1 :] if least.is_number else ()
        return any(_other_error(trials[at], rival) for rival in rivals)

    def is_within_noise(at: int) -> bool:
        error = standard_error(losses[at].influences - least.influences, least.targets.groups)
        # A long tail makes that noise so wide that it would cover a real loss.
        margin = min(error, least.allowed_loss / 2) if least.is_number else error
        is_near = losses[at].score <= least.score + margin
        if not is_near or Cost.of(trials[at], trials[-1]).verdict is Verdict.COSTS:
            return False
        return not hides_a_cost(at)

    best = next(filter(is_within_noise, range(len(trials))), len(trials) - 1)

    def is_as_good(at: int) -> bool:
        rivals = (everything, trials[best]) if at < best else (everything,)
        if trials[at] is everything or hides_a_cost(at):
            return False
        return all(Cost.of(trials[at], rival).verdict is Verdict.AS_GOOD for rival in rivals)

    return next(filter(is_as_good, close), best)


def cross_fit_size(trials: Sequence[Trial], everything: Trial) -> list[int]:
    """Each fold's choice among trials in order of size, made on the other folds."""
    targets, metric = everything.targets, everything.metric

    def choose(rows: Array) -> int:
        own = targets.take(rows)
        parts = {t: Trial(t.predictions[rows], own, metric) for t in {*trials, everything}}
        return smallest_as_good([parts[trial] for trial in trials], parts[everything])

    return targets.cross_fit.fit(choose, default=len(trials) - 1)


def _other_error(trial: Trial, full: Trial) -> Cost | None:
    """The cost in the error that does not lead, if it is sure and matters.

    A long tail hides from RMSE what matters to ordinary rows, and MAE hardly sees that tail.
    """
    other = Metric.RMSE if trial.metric is Metric.MAE else Metric.MAE
    cost = Cost.of(trial.by(other), full.by(other))
    return cost if cost.least > SCORERS[other].negligible_gap(cost.full_score) / 2 else None


def judge(trial: Trial, everything: Trial) -> tuple[Cost, ...]:
    """The cost in the lead measure and then any that it hides: in AUC, or in the other error."""
    cost = Cost.of(trial, everything)
    if trial is everything or cost.verdict is Verdict.COSTS or cost.metric is Metric.AUC:
        return (cost,)
    if trial.is_number:
        return (cost, other) if (other := _other_error(trial, everything)) else (cost,)
    ranking = Cost.of(trial.by(Metric.AUC), everything.by(Metric.AUC))
    is_hidden = ranking.verdict is Verdict.COSTS or cost.verdict is Verdict.AS_GOOD
    return (cost, ranking) if is_hidden and ranking.loss > ranking.allowed else (cost,)
