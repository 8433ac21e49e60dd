"""The column of row weights: which rows it leaves out, and whether it will do."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import Kind, Role, TargetSpec
from engine.tables.audit.remarks import cells_in_rows, row_numbers
from engine.tables.audit.roles import chosen_roles
from engine.tables.column import Column
from engine.tables.labels import locate
from engine.tables.limits import MIN_ROWS
from engine.tables.notices import Notice, Topic, counted, quoted
from engine.tables.table import Table

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem


def weights_in(table: Table, name: str | None) -> Column | None:
    """The column of another table that holds a model's weights, if it has one."""
    place = None if name is None else locate([name], table.names)[0]
    return None if place is None else table.columns[place]


def has_weight(column: Column, rows: Array) -> Array:
    """(len(rows),): False for a weight that is zero or missing. Any other fault is refused."""
    name = column.name
    if column.doubt:
        raise InputError(column.doubt)
    if column.kind is not Kind.NUMBER and not column.gaps[rows].all():
        raise InputError(tr("“{name}” is not numbers, so it cannot weigh the rows.", name=name))
    values = np.where(column.gaps[rows], 0, column.values[rows])
    is_wrong = (values < 0) | np.isinf(values) | np.isin(rows, column.unreadable)
    if is_wrong.any():
        raise InputError(
            tr(
                "A weight must be a number of 0 or more, but “{name}” has {cells}.",
                name=name,
                cells=cells_in_rows(column, rows[is_wrong]),
            )
        )
    if len(rows) and not values.any():
        raise InputError(tr("Every weight in “{name}” is zero or missing.", name=name))
    is_weighed: Array = values > 0
    return is_weighed


def sample_weight_of(column: Column | None, rows: Array) -> Array | None:
    """Of rows that have a weight."""
    return None if column is None or not len(rows) else weighting.normalised(column.values[rows])


def on_weightless(column: Column, rows: Array) -> str:
    """A phrase for the rows that are left out."""
    return tr(
        "{rows} whose weight “{name}” is zero or missing ({which})",
        rows=counted(len(rows), "row"),
        name=column.name,
        which=row_numbers(column.in_source(rows)),
    )


def weightless_rows(table: Table, target_spec: TargetSpec, rows: Array) -> Array:
    """Those of `rows` that the audit must not see. None, if `with_weights` will find a fault."""
    roles = chosen_roles(table, target_spec)
    names = [name for name, role in roles.items() if role is Role.WEIGHT]
    try:
        return rows[~has_weight(table.column(names[0]), rows)] if len(names) == 1 else rows[:0]
    except InputError:
        return rows[:0]


def with_weights(problem: "Problem", weightless: Array) -> "Problem":
    """Weights that will not do are an obstacle, so that they can be seen and changed."""
    if not (columns := problem.with_role(Role.WEIGHT)):
        return problem
    column, outside = columns[0], problem.table.outside
    try:
        if len(columns) > 1:
            text = tr(
                "Only one column can weigh the rows, not {names}.",
                names=quoted(each.name for each in columns),
            )
            raise InputError(text)
        every = np.arange(problem.table.rows)
        has_weight(column, every if outside is None else every[~outside])
    except InputError as refusal:
        return replace(problem, obstacle=str(refusal))
    problem = replace(problem, sample_weight=sample_weight_of(column, problem.rows))
    effective = weighting.effective_rows(len(problem.rows), problem.sample_weight)
    if round(effective) < MIN_ROWS and not problem.obstacle:
        obstacle = tr(
            "The weights in “{name}” are so uneven that the table tells only as much as {rows}, "
            "and {needed} are needed; check the largest.",
            name=column.name,
            rows=counted(round(effective), "row"),
            needed=MIN_ROWS,
        )
        problem = replace(problem, obstacle=obstacle)
    notices = (
        Notice(Topic.WEIGHTS, text, column.name)
        for text in _remarks(problem, column, effective, weightless)
    )
    return replace(problem, notices=(*problem.notices, *notices))


def _remarks(
    problem: "Problem", column: Column, effective: float, weightless: Array
) -> Iterator[str]:
    if len(weightless):
        yield tr("Not used: {rows}.", rows=on_weightless(column, weightless))
    if not problem.obstacle:
        yield tr(
            "Models and scores are weighted by “{name}”, so the {rows} tell as much as about "
            "{effective:,} equal ones. What describes the table itself still counts rows.",
            name=column.name,
            rows=counted(len(problem.rows), "row"),
            effective=round(effective),
        )
