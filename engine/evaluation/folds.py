"""The one fold plan that every model of a run is trained and scored on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Array, first_positions, spread
from engine.base.errors import InputError
from engine.base.language import tr
from engine.evaluation.cross_fit import CrossFit
from engine.tables.forward import ForwardPlan, plain_splits

# Few or large groups are placed one by one. Beyond this many, round-robin is as even.
PLACED_GROUPS = 2000
FOLDS = 5
# Scoring more rows than this would narrow the interval less than it would cost in time.
MAX_SCORED_ROWS = 100_000


@dataclass(frozen=True, eq=False)
class Fold:
    """Positions of rows, in ascending order."""

    train: Array
    test: Array


@dataclass(frozen=True, eq=False)
class FoldPlan:
    rows: int
    folds: tuple[Fold, ...]
    # "stratified", "grouped" or "time".
    scheme: str
    groups: Array | None = None
    # The rows that the delivered model learns from. None: all.
    delivered: Array | None = None

    @property
    def in_time_order(self) -> bool:
        return self.scheme == "time"

    @cached_property
    def fold_of_row(self) -> Array:
        """-1 for a row that is never scored."""
        result = np.full(self.rows, -1, dtype=np.int8)
        for index, fold in enumerate(self.folds):
            result[fold.test] = index
        return result

    @property
    def with_whole(self) -> tuple[Fold, ...]:
        """The folds and, last, the delivered model's, which holds no row out."""
        rows = np.arange(self.rows) if self.delivered is None else self.delivered
        return (*self.folds, Fold(rows, np.arange(0)))

    @cached_property
    def scored(self) -> Array:
        return np.flatnonzero(self.fold_of_row >= 0)

    @cached_property
    def fold_of_scored(self) -> Array:
        return self.fold_of_row[self.scored].astype(np.uint8)

    @cached_property
    def cross_fit(self) -> CrossFit:
        """Over the scored rows."""
        return CrossFit(self.fold_of_scored, self.in_time_order)


def scheme_of(groups: Array | None, times: Array | None) -> str:
    if times is not None:
        return "time"
    return "stratified" if groups is None else "grouped"


def plan_folds(
    strata: Array,
    seed: int = 0,
    groups: Array | None = None,
    times: Array | None = None,
    count: int = FOLDS,
    forward: ForwardPlan | None = None,
    is_firm: bool = False,
) -> FoldPlan:
    """`strata` come from the task. Rows of one group are never on both sides of a fold.

    Unless `count` `is_firm`, a large table gets fewer folds, and one in time order its usual ones.
    """
    scheme = scheme_of(groups, times)
    if times is not None:
        if forward and is_firm:
            forward = forward.scoring(count)
        return _in_time_order(times, groups, forward, count if is_firm else FOLDS)
    if len(strata) > MAX_SCORED_ROWS and not is_firm:
        count = 3 if len(strata) <= 300_000 else 2
    parts = max(count, round(count * len(strata) / MAX_SCORED_ROWS))
    part_of_row = assign_folds(strata, parts, seed, groups)
    filled = np.flatnonzero(np.bincount(part_of_row))
    if len(filled) < 2:
        raise InputError(
            tr("All rows are one group, or copies of one row, so none can be held out.")
        )
    folds = tuple(
        Fold(np.flatnonzero(part_of_row != part), np.flatnonzero(part_of_row == part))
        for part in filled[:count]
    )
    return FoldPlan(len(strata), folds, scheme, groups)


def assign_folds(strata: Array, count: int, seed: int, groups: Array | None = None) -> Array:
    """A fold per row, with the strata as even as the groups allow.

    scikit-learn's StratifiedGroupKFold takes minutes when nearly every row is its own group.
    """
    random = np.random.default_rng(seed)
    if groups is None:
        return _round_robin(strata.astype(np.int16), count, random)
    sizes = np.bincount(groups)
    stratum_of_group = strata[np.minimum(first_positions(groups, len(sizes)), len(groups) - 1)]
    fold_of_group = np.zeros(len(sizes), dtype=np.int64)
    largest = np.argsort(-sizes, kind="stable")[:PLACED_GROUPS] if sizes.max() > 1 else sizes[:0]
    placed = largest[sizes[largest] > 1]
    rest = np.setdiff1d(np.flatnonzero(sizes), placed, assume_unique=True)
    fold_of_group[rest] = _round_robin(stratum_of_group[rest], count, random)
    loads = np.zeros((strata.max() + 1, count))
    np.add.at(loads, (stratum_of_group[rest], fold_of_group[rest]), sizes[rest])
    totals = loads.sum(axis=0).tolist()
    per_stratum = loads.tolist()
    shuffled = random.permutation(placed)
    for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")]:
        load = per_stratum[stratum_of_group[group]]
        _, _, fold = min(zip(load, totals, range(count), strict=True))
        fold_of_group[group] = fold
        load[fold] += sizes[group]
        totals[fold] += sizes[group]
    result: Array = fold_of_group[groups]
    return result


def _round_robin(strata: Array, count: int, random: np.random.Generator) -> Array:
    shuffled = random.permutation(len(strata))
    folds = np.empty(len(strata), dtype=np.int64)
    folds[shuffled[np.argsort(strata[shuffled], kind="stable")]] = np.arange(len(strata)) % count
    return folds


def _in_time_order(
    times: Array, groups: Array | None, forward: ForwardPlan | None, count: int
) -> FoldPlan:
    splits = forward.splits(times, groups) if forward else plain_splits(times, groups, count)
    if not splits:
        cause = (
            tr("its values never change")
            if groups is None
            else tr("no later row is of a new group")
        )
        raise InputError(
            tr("No row can be scored in the order of the time column: {cause}.", cause=cause)
        )
    most = MAX_SCORED_ROWS // count
    folds = tuple(Fold(train, test[spread(len(test), most)]) for train, test in splits)
    delivered = forward.delivered(times) if forward else None
    return FoldPlan(len(times), folds, "time", groups, delivered)
