"""Ordering scored rows best first, and keeping the best of a file of any size."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.evaluation.profit import ProfitPlan
from engine.inference.reasons import looked_for
from engine.inference.scoring import PROBABILITY_DECIMALS, Scored
from engine.tables.labels import find
from engine.tables.notices import quoted
from engine.training.model import Model

# Rows are held until they are this many times too many, so that they are seldom copied.
_SLACK = 1.25


@dataclass(frozen=True)
class ListOptions:
    """Which scored rows are listed, and with how many reasons."""

    # None: all.
    top: int | None = None
    reasons: int = 0
    # The class that is looked for. None: the model's own, if it has one.
    label: int | None = None
    only_unlabelled: bool = False
    # Whether only the rows above the campaign's best cut are listed, as far as its budget goes.
    best_cut: bool = False

    def ranked_output(self, model: Model) -> int | None:
        """The column of the predictions that rows are ranked by; None if no class is named."""
        return looked_for(model, self.label)

    def profit_plan(self, model: Model) -> ProfitPlan | None:
        """The model's, unless the rows are ranked by another class than its campaign is for."""
        plan = model.profit_plan
        return plan if plan and (plan.label or 0) == self.ranked_output(model) else None

    def most_rows(self, model: Model) -> int | None:
        """None if the list is not cut."""
        plan = self.profit_plan(model) if self.best_cut else None
        return plan.campaign.affordable(self.top or sys.maxsize) if plan else self.top


def class_named(model: Model, name: str) -> int:
    if model.is_number:
        raise InputError(
            tr("This model predicts a number, so it has no class to look for (--positive).")
        )
    return find(name, model.classes, marked("class"))


def check_list(model: Model, options: ListOptions) -> None:
    if options.best_cut and not options.profit_plan(model):
        raise InputError(
            tr(
                "The best cut needs a model that was saved with a campaign for these rows' class "
                "(--action-cost and --success-value)."
            )
        )
    if options.top is not None and options.ranked_output(model) is None:
        raise InputError(
            tr(
                "Name the class to rank the rows by (--positive), one of {classes}.",
                classes=quoted(model.classes, 12),
            )
        )


def _merits(scored: Scored, options: ListOptions) -> Array:
    """(n_rows,): larger for a better row, and -inf for one that is never ranked."""
    output = options.ranked_output(scored.model)
    if output is None:
        merits = np.zeros(scored.table.rows)
    elif scored.model.is_number:
        merits = scored.predicted.astype(np.float64)
    else:
        # As written, so that rows which look tied are tied.
        merits = scored.probabilities[:, output].round(PROBABILITY_DECIMALS)
    merits[list(scored.table.note_rows)] = -np.inf
    if options.only_unlabelled:
        merits[scored.is_labelled] = -np.inf
    if options.best_cut and (plan := options.profit_plan(scored.model)):
        merits[scored.probabilities[:, output].astype(np.float64) <= plan.least_score] = -np.inf
    return merits


def best_first(scored: Scored, options: ListOptions) -> Array:
    """Every row that can be ranked, with ties in the file's order."""
    merits = _merits(scored, options)
    return np.argsort(-merits, kind="stable")[: np.count_nonzero(merits > -np.inf)]


def keep_best(pieces: Iterable[Scored], count: int, options: ListOptions) -> Scored:
    """The `count` best rows, in the file's order; or all, if they are no more or in one piece."""

    def best(held: list[Scored]) -> Scored:
        stacked = Scored.stack(held)
        return stacked.take(np.sort(best_first(stacked, options)[:count]))

    held: list[Scored] = []
    # What a row has to beat, once any has been dropped.
    floor = -np.inf if options.best_cut else None
    for piece in pieces:
        if sum(each.table.rows for each in held) > _SLACK * count:
            held = [best(held)]
            is_full = held[0].table.rows == count
            floor = _merits(held[0], options).min(initial=np.inf) if is_full else -np.inf
        held = [each for each in held if each.table.rows]
        if floor is None:
            held.append(piece)
        else:
            held.append(piece.take(np.flatnonzero(_merits(piece, options) > floor)))
    is_too_many = len(held) > 1 and sum(each.table.rows for each in held) > count
    return best(held) if is_too_many else Scored.stack(held)
