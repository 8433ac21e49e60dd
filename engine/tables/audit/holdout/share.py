"""Choosing a share of the rows: in each class alike or, in time order, the latest."""

from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import Array, first_positions
from engine.base.errors import InputError
from engine.base.language import tr
from engine.tables.audit.holdout.parts import HeldRows
from engine.tables.audit.target import ranges_of
from engine.tables.forward import apart

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem

_NUMBER_STRATA = 10
# A group with more than so many times the rows that are wanted stays in training.
_LARGEST_GROUP = 1.5


def drawn_share(whole: "Problem", share: float) -> HeldRows:
    """No seed has a say, so that trying other settings never tries another test."""
    rows = whole.rows
    groups = np.arange(len(rows)) if whole.groups is None else whole.groups
    sizes = np.bincount(groups)
    # A row keeps its lot whatever the target is, so a small change of choices moves few rows.
    lots = np.random.default_rng(0).random(whole.table.rows)[rows]
    lots = lots[first_positions(groups, len(sizes))]
    is_drawn = _draw(sizes, _strata(whole, groups, sizes), lots, share)[groups]
    return HeldRows(rows[is_drawn], groups=None if whole.groups is None else groups[is_drawn])


def _strata(whole: "Problem", groups: Array, sizes: Array) -> Array:
    """Of each group: its rarest class, or the range of its mean."""
    if whole.is_number:
        return ranges_of("", np.bincount(groups, whole.labels) / sizes, _NUMBER_STRATA)[1]
    rarity = np.argsort(np.argsort(whole.class_counts, kind="stable"))
    strata = np.full(len(sizes), len(rarity))
    np.minimum.at(strata, groups, rarity[whole.labels])
    return strata


def _draw(sizes: Array, strata: Array, lots: Array, share: float) -> Array:
    """Which groups are drawn. Every stratum keeps one for training. All are (n_groups,)."""
    may_go = sizes <= max(_LARGEST_GROUP * share * sizes.sum(), sizes.min())
    is_drawn, owed = np.zeros(len(sizes), dtype=bool), 0.0
    order = np.lexsort((lots, strata))
    for own in np.split(order, np.flatnonzero(np.diff(strata[order])) + 1):
        # What one stratum could not give in whole groups is asked of the next.
        owed += share * sizes[own].sum()
        offered = own[may_go[own]][: len(own) - 1]
        totals = np.append(0, np.cumsum(sizes[offered]))
        count = int(np.abs(totals - owed).argmin())
        is_drawn[offered[:count]] = True
        owed -= totals[count]
    return is_drawn


def latest_share(whole: "Problem", share: float, column: str, times: Array) -> HeldRows:
    """`times` are parallel to the rows. Equal times stay together, and undated rows in training."""
    distinct, counts = np.unique(times[~np.isnan(times)], return_counts=True)
    if len(distinct) < 2:
        raise InputError(
            tr("“{name}” never changes, so no rows are the latest for a final test.", name=column)
        )
    later = counts.sum() - np.cumsum(counts[:-1])
    is_late = times >= distinct[1 + np.abs(later - share * len(times)).argmin()]
    train, test = np.flatnonzero(~is_late), np.flatnonzero(is_late)
    if whole.groups is None:
        return HeldRows(whole.rows[test], column=column)
    train, test = apart(train, test, whole.groups)
    unused = np.delete(whole.rows, np.append(train, test))
    return HeldRows(whole.rows[test], unused, whole.groups[test], column)
