"""Joining one configuration's fold models into one, with honest out-of-fold predictions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array
from engine.evaluation.folds import FoldPlan
from engine.evaluation.tasks import Task
from engine.learners.predictors.bag import Bag
from engine.learners.training import FoldResult, LearnerConfig

# Models kept for a whole weight of 1, by rows. The more rows, the less fold models differ.
_ROWS, _MODELS_KEPT = (10_000, 40_000, 160_000), (10, 5, 3)


def thinned(bags: Sequence[Bag], weights: Array, n_rows: int) -> list[Bag]:
    """Each bag with a number of its models that suits its weight, which makes scoring quicker.

    A light member's variance hardly shows in the blend. The held-out score rests on one model from
    each bag, so it still holds, and the bags take different folds, so every row still counts.
    """
    kept, first = [], 0
    in_all = np.interp(np.log(n_rows), np.log(_ROWS), _MODELS_KEPT)
    for bag, weight in zip(bags, weights, strict=True):
        count = min(len(bag.models), max(1, round(in_all * weight)))
        kept.append(replace(bag, models=(bag.models * 2)[first % len(bag.models) :][:count]))
        first += count
    return kept


@dataclass(frozen=True, eq=False)
class Member:
    config: LearnerConfig
    bag: Bag
    # (n_scored, n_outputs)
    oof_predictions: Array
    # The rounds that each fold ran, which is all that a replay needs, and the rounds chosen.
    rounds_run: tuple[int, ...]
    rounds_chosen: int
    seconds: float
    # Whether it got fewer rounds or rows than it would have with no time limit.
    is_cut_short: bool = False


def bag_folds(config: LearnerConfig, results: Sequence[FoldResult], plan: FoldPlan) -> Member:
    """Each fold is scored at the round that is best for the folds that it may learn from.

    Scored at its own best round, a small fold would be flattered by its luck.
    """
    length = max(len(result.losses) for result in results)
    # (n_folds, n_checkpoints): the summed loss of each fold's held-out rows.
    curves = np.array([np.pad(r.losses, (0, length - len(r.losses)), "edge") for r in results])
    curves = np.nan_to_num(curves, nan=1e6) * [[len(fold.test)] for fold in plan.folds]

    def best(folds: Array | slice) -> int:
        return int(curves[folds].sum(axis=0).argmin())

    cross_fit = plan.cross_fit
    positions = cross_fit.over_folds.fit(best, default=length - 1)
    scored = [result.at(position) for result, position in zip(results, positions, strict=True)]
    oof_predictions = cross_fit.predict(scored, lambda checkpoint, _: checkpoint.predictions)
    chosen = [result.at(best(slice(None))) for result in results]
    return Member(
        config,
        Bag(config.name, tuple(checkpoint.model for checkpoint in chosen), config.keeps_rows),
        oof_predictions,
        tuple(result.rounds for result in results),
        max(checkpoint.rounds for checkpoint in chosen),
        sum(result.seconds for result in results),
        any(result.is_cut_short for result in results),
    )


def least_loss(members: Sequence[Member], task: Task, y: Array, rows: Array | slice) -> int:
    """The position of the member that does best on these scored rows; of equals, the first."""
    return int(np.argmin([task.loss(each.oof_predictions[rows], y[rows]) for each in members]))


def best_member(
    members: Sequence[Member], plan: FoldPlan, choose: Callable[[Array | slice], int]
) -> Member:
    """The one that `choose` picks on all scored rows, with the time that all of them took.

    Each fold's predictions are those of the member that is picked without it.
    """
    choices = plan.cross_fit.fit(choose, default=0)
    return replace(
        members[choose(slice(None))],
        oof_predictions=plan.cross_fit.select(choices, [m.oof_predictions for m in members]),
        seconds=sum(member.seconds for member in members),
        is_cut_short=any(member.is_cut_short for member in members),
    )
