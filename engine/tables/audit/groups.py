"""Joining sets of rows into the groups that no split may part."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy

from engine.base.arrays import Array, first_positions
from engine.tables.audit.copies import Copies
from engine.tables.column import Column

# A group with more than this share of the rows cannot be held out like the others.
_GIANT_SHARE = 0.2
# With less than this share of the later rows in new groups, too few would be left to score.
_NEW_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Grouping:
    groups: Array | None
    # The group columns that were passed over, since they would chain the others' groups together.
    chaining: tuple[str, ...]
    keeps_copies: bool


def group_rows(
    named: Sequence[Column], rows: Array, related: Array | None, copies: Copies, may_chain: bool
) -> Grouping:
    """By the columns, those with more values first; then by relatives; then by copies."""
    groups = None

    def add(sets: Array) -> bool:
        nonlocal groups
        so_far = np.arange(len(rows)) if groups is None else groups
        both = linked(so_far, sets) if may_chain else joined(so_far, sets)
        groups = groups if both is None else both
        return both is not None

    finest_first = sorted(named, key=lambda column: -column.distinct)
    chaining = [column.name for column in finest_first if not add(sets_by_value(column, rows))]
    if related is not None:
        groups = linked(np.arange(len(rows)) if groups is None else groups, related)
    keeps_copies = bool(copies.duplicates) and not copies.natural and add(copies.sets)
    return Grouping(groups, tuple(chaining), keeps_copies)


def sets_by_value(column: Column, rows: Array, filler: float | None = None) -> Array:
    """Rows with the same value share a number. A row without one belongs with no other."""
    values = column.values[rows]
    is_alone = column.gaps[rows] if filler is None else column.gaps[rows] | (values == filler)
    codes, distinct = pd.factorize(values)
    return np.where(is_alone, len(distinct) + np.arange(len(rows)), codes)


def design_effect(values: Array, groups: Array) -> float:
    """Kish's: how many times more a sum of `values`, (n_rows, n_columns), varies than it would
    if the rows of a group were independent. At least 1.
    """
    centred = (values - values.mean(axis=0)).T
    by_group = sum(np.square(np.bincount(groups, each)).sum() for each in centred)
    return max(1.0, float(by_group / (np.square(centred).sum() + 1e-12)))


def recur_in_time(sets: Array, times: Array) -> bool:
    """Whether nearly all of the later half of the rows are of sets that the earlier half has."""
    dated = times[~np.isnan(times)]
    if not len(dated) or dated.min() == dated.max():
        return False
    is_later = times >= max(np.median(dated), dated[dated > dated.min()].min())
    is_known = np.bincount(sets[~is_later], minlength=sets.max() + 1) > 0
    return bool(is_known[sets[is_later]].mean() > 1 - _NEW_SHARE)


def components(pairs: Array, count: int) -> Array:
    """Number `count` items so that both of each of the `pairs`, (2, n_pairs), share a number."""
    graph = scipy.sparse.coo_array(
        (np.ones(pairs.shape[1], dtype=bool), tuple(pairs)), shape=(count, count)
    )
    numbers: Array = scipy.sparse.csgraph.connected_components(graph, directed=False)[1].astype(
        np.int64
    )
    return numbers


def linked(first: Array, second: Array) -> Array:
    """Number the rows 0, 1, … so that two which share a number in either share one."""
    leaders = first[first_positions(second, int(second.max()) + 1)[second]]
    differs = leaders != first
    sets = components(np.stack([first[differs], leaders[differs]]), int(first.max()) + 1)[first]
    # In the order of their first rows, so that the folds depend on the groups alone.
    starts = first_positions(sets, int(sets.max()) + 1)[sets]
    numbers: Array = (np.cumsum(starts == np.arange(len(sets))) - 1)[starts]
    return numbers


def joined(first: Array, second: Array) -> Array | None:
    """As `linked`, or None if the two would chain rows into a giant group that neither has."""
    groups = linked(first, second)
    largest = max(np.bincount(first).max(), np.bincount(second).max())
    is_chained = np.bincount(groups).max() > max(_GIANT_SHARE * len(groups), 1.5 * largest)
    return None if is_chained else groups
