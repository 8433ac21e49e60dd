"""The main table's as-of column, where it is read for more than the related rows that count."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base.settings import Kind
from engine.base.steps import AppliedStep, Step
from engine.tables.preparation.computed import quantity_column
from engine.tables.preparation.related.matching import main_column
from engine.tables.preparation.related.newer import plans_in
from engine.tables.preparation.related.steps import Relate
from engine.tables.table import Table


def as_of_columns(steps: Sequence[Step | AppliedStep]) -> list[str]:
    return list(dict.fromkeys(plan.as_of for plan in plans_in(steps) if plan.as_of))


def as_of_kinds(table: Table, steps: Sequence[Step]) -> dict[str, Kind]:
    """The file's columns to read as dates from now on, such as 930705, since these steps do.

    One that another of the table's steps takes for a number stays so.
    """
    others = (each for each in table.applied if not isinstance(each.step, Relate))
    numbers = {name for each in others for name in each.reads}
    undated = {column.name for column in table.raw.columns if column.kind is not Kind.DATE}
    return {name: Kind.DATE for name in as_of_columns(steps) if name in undated - numbers}


def with_trained_as_of(table: Table, steps: Sequence[AppliedStep], absent: Sequence[str]) -> Table:
    """New rows that have another as-of date get it under training's name, if that is `absent`."""
    added = {}
    for plan in plans_in(steps):
        for name in plan.main_formats:
            if name not in absent or name in plan.inputs or not plan.has_as_of:
                continue
            if plan.as_of is None:
                days = np.full(table.rows, plan.as_of_day)
            else:
                days = main_column(table, plan, plan.as_of).values
            added[name] = quantity_column(name, days, Kind.DATE)
    return replace(table, columns=(*table.columns, *added.values())) if added else table
