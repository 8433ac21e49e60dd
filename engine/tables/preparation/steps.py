"""The steps that work on a table's own columns."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.schema import stored
from engine.base.settings import Kind
from engine.tables.cells import flags
from engine.tables.column import Column
from engine.tables.notices import Notice, Topic, counted, listed, quoted
from engine.tables.preparation import tidying
from engine.tables.preparation.computed import column_from
from engine.tables.preparation.effect import StepContext, StepEffect
from engine.tables.preparation.formula import check_formula, evaluate
from engine.tables.table import Table


@stored("filter_step")
@dataclass(frozen=True)
class Filter:
    """Only the rows for which a condition is true are learned from. The table keeps them all."""

    condition: str

    def describe(self) -> str:
        return tr("Keep rows where {condition}", condition=self.condition)

    def check_stored(self) -> None:
        check_formula(self.condition)

    def apply_to(self, table: Table, context: StepContext) -> StepEffect:
        found, condition = evaluate(self.condition, table, context.monitor), [self.condition]
        if not pa.types.is_boolean(found.values.type):
            raise InputError(
                tr(
                    "The filter {condition} is not true or false of a row; compare it with "
                    "something, as in income > 0.",
                    condition=quoted(condition),
                )
            )
        outside = ~flags(found.values)
        if context.is_scoring:
            return StepEffect(found.reads, outside=outside)
        n_before = 0 if table.outside is None else int(np.count_nonzero(table.outside))
        both = outside if table.outside is None else outside | table.outside
        n_outside = int(np.count_nonzero(both))
        if n_outside == table.rows:
            raise InputError(
                tr("The filter {condition} leaves no rows.", condition=quoted(condition))
            )
        text = tr(
            "Not used for training: {rows} outside the filter {condition}, which leaves {left}.",
            rows=counted(n_outside - n_before, "row"),
            condition=quoted(condition),
            left=f"{table.rows - n_outside:,}",
        )
        return StepEffect(found.reads, outside=outside, notices=(Notice(Topic.FILTER, text),))


@stored("derive_step")
@dataclass(frozen=True)
class Derive:
    name: str
    formula: str
    # None: numbers, dates or categories, as the formula gives.
    kind: Kind | None = None

    def describe(self) -> str:
        return tr("Derive {name} = {formula}", name=self.name, formula=self.formula)

    def check_stored(self) -> None:
        check_formula(self.formula)

    def apply_to(self, table: Table, context: StepContext) -> StepEffect:
        if not self.name or self.name != " ".join(self.name.split()):
            raise InputError(tr("A derived column needs a name, without spaces around it."))
        found = evaluate(self.formula, table, context.monitor)
        if self.name in found.reads:
            raise name_taken(self.name)
        column = column_from(self.name, found.values, self.kind, context.monitor)
        return StepEffect(found.reads, (column,))


@stored("recode_step")
@dataclass(frozen=True)
class Recode:
    """Renames categories. Those that are given one name become one."""

    column: str
    new_names: Mapping[str, str]

    @property
    def groups(self) -> dict[str, list[str]]:
        """The old names, by their new one."""
        groups: dict[str, list[str]] = {}
        for old, new in self.new_names.items():
            groups.setdefault(new, []).append(old)
        return groups

    def describe(self) -> str:
        changes = [f"{quoted(olds, 6)} → {quoted([new])}" for new, olds in self.groups.items()]
        return tr("In {column}, rename {changes}", column=self.column, changes=listed(changes, 6))

    def check_stored(self) -> None:
        if not self.new_names or not all(name.strip() for name in self.new_names.values()):
            raise InputError(tr("Choose categories of “{name}”, and name them.", name=self.column))

    def apply_to(self, table: Table, context: StepContext) -> StepEffect:
        self.check_stored()
        column = table.column(self.column)
        made, absent = tidying.recoded(column, self.new_names, context.monitor)
        return _in_place(made, absent, context)


@stored("gaps_step")
@dataclass(frozen=True)
class MarkGaps:
    column: str
    # As they were typed. A number has a decimal point.
    values: tuple[str, ...]

    def describe(self) -> str:
        values = quoted(self.values, 6)
        return tr("In {column}, read {values} as a gap", column=self.column, values=values)

    def check_stored(self) -> None:
        if not self.values:
            raise InputError(tr("Choose a value of “{name}” to read as a gap.", name=self.column))

    def apply_to(self, table: Table, context: StepContext) -> StepEffect:
        self.check_stored()
        column = table.column(self.column)
        is_marked, absent = tidying.rows_holding(column, self.values)
        made = tidying.with_gaps(column, is_marked)
        return _in_place(made, absent, context)


def _in_place(made: Column, absent: list[str], context: StepContext) -> StepEffect:
    notices = () if context.is_scoring else tidying.on_absent(made, absent)
    return StepEffect((made.name,), (made,), notices=notices)


def name_taken(name: str) -> InputError:
    return InputError(tr("There is already a column “{name}”; choose another name.", name=name))
