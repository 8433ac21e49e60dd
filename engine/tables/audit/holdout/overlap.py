"""How much of a final test the training rows give away."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.settings import Role
from engine.tables.audit.copies import equal_rows
from engine.tables.column import Column
from engine.tables.labels import locate
from engine.tables.table import Table

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem

# Where rows coincide naturally, so much more of the test must have a twin than of the training.
_BEYOND_CHANCE = 0.1


def counterparts(columns: Sequence[Column], table: Table) -> list[tuple[Column, Column]]:
    """Each of the columns that `table` has too, with that one."""
    places = locate([column.name for column in columns], table.names)
    pairs = zip(columns, places, strict=True)
    return [(column, table.columns[at]) for column, at in pairs if at is not None]


def count_copies(problem: "Problem", table: Table, rows: Array) -> int:
    """The `rows` of `table` that equal a training row in every input, unless that is chance."""
    n_training = len(problem.rows)
    both = [
        np.append(own.values[problem.rows], _values_as(own, other, rows))
        for own, other in counterparts(problem.inputs, table)
    ]
    sets = equal_rows(both, np.arange(n_training + len(rows)))
    twins = np.bincount(sets[:n_training], minlength=sets.max() + 1)
    is_copy = twins[sets[n_training:]] > 0
    if problem.copies and problem.copies.natural:
        # Good and Turing: a new case has a twin about as often as a training case does.
        by_chance = np.mean(twins[sets[:n_training]] > 1)
        margin = 3 * np.sqrt(by_chance * (1 - by_chance) / len(rows))
        if is_copy.mean() < by_chance + max(_BEYOND_CHANCE, margin):
            return 0
    return int(is_copy.sum())


def count_related(problem: "Problem", table: Table, rows: Array) -> int:
    """The `rows` of `table` that share a group column's value with a training row."""
    is_related = np.zeros(len(rows), dtype=bool)
    for own, other in counterparts(problem.with_role(Role.GROUP), table):
        is_known = np.isin(_values_as(own, other, rows), own.values[problem.rows])
        is_related |= is_known & ~other.gaps[rows]
    return int(is_related.sum())


def _values_as(own: Column, other: Column, rows: Array) -> Array:
    """`other`'s values in `own`'s codes, with -2 for a category that `own` lacks."""
    values: Array = other.values[rows]
    if other is own or not own.is_coded:
        return values
    codes = pc.index_in(other.keys.cast(own.keys.type), own.keys).fill_null(-2).to_numpy()
    recoded: Array = np.append(codes, -1)[values]
    return recoded
