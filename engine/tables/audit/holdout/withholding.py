"""Auditing a table as if the rows of its final test were not in it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import HoldoutSpec, Role, TargetSpec
from engine.tables.audit.holdout.cutoff import rows_after, time_column, times_of
from engine.tables.audit.holdout.labelled import with_holdout
from engine.tables.audit.holdout.other_file import table_in
from engine.tables.audit.holdout.parts import HeldRows, HoldoutDesign
from engine.tables.audit.holdout.share import drawn_share, latest_share
from engine.tables.audit.number_target import as_numbers
from engine.tables.audit.relatives.finder import Relatives
from engine.tables.audit.roles import chosen_roles
from engine.tables.audit.suggest import suggest_target
from engine.tables.audit.target import FEW_VALUES, can_be_classes, target_values
from engine.tables.column import Column
from engine.tables.labels import locate
from engine.tables.subset import column_subset, table_subset
from engine.tables.table import Table

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem

AuditRows = Callable[[Table, TargetSpec, Monitor, Relatives | None], "Problem"]


class Withholding:
    """`audit_rows` audits every row of the table that it is given."""

    def __init__(
        self, table: Table, target_spec: TargetSpec, monitor: Monitor, audit_rows: AuditRows
    ) -> None:
        target = target_spec.target or suggest_target(table).name
        self._table, self._target = table, table.column(target)
        self._spec = replace(target_spec, target=target)
        self._monitor, self._audit_rows = monitor, audit_rows
        self._whole: Problem | None = None

    def audit(
        self, wanted: HoldoutSpec, relatives: Relatives | None, held: HeldRows | None
    ) -> "Problem":
        """A final test that cannot be had is an obstacle, so that it can be seen and changed."""
        try:
            if wanted.file:
                problem = self._audit_whole(relatives)
                problem.require_ready()
                table = table_in(wanted.file, problem, self._monitor)
                design = HoldoutDesign(file=wanted.file.name)
                return with_holdout(problem, self._spec, design, table, None)
            if held:
                held.check(self._table)
                problem = self._without(held, relatives)
            else:
                held, problem = self._choose(wanted)
            design = HoldoutDesign(wanted.share, held.after, held.column)
            return with_holdout(problem, self._spec, design, self._table, held)
        except InputError as refusal:
            whole = self._audit_whole()
            return replace(whole, obstacle=whole.obstacle or str(refusal))

    def _audit_whole(self, relatives: Relatives | None = None) -> "Problem":
        if self._whole is None:
            self._whole = self._audit_rows(self._table, self._spec, self._monitor, relatives)
        return self._whole

    def _choose(self, wanted: HoldoutSpec) -> tuple[HeldRows, "Problem"]:
        table, share = self._table, wanted.share
        if share is None:
            roles = {**chosen_roles(table, self._spec), self._target.name: Role.TARGET}
            column = table.column(wanted.column) if wanted.column else time_column(table, roles)
            if column is self._target:
                raise InputError(
                    tr("“{target}” is the target, so it cannot date the rows.", target=column.name)
                )
            held = rows_after(column, wanted.after or "")
            return held, self._without(held)
        # The whole table says only which rows belong together, and whether they are in time order.
        whole = self._audit_whole()
        whole.require_ready()
        if (time := whole.time_column) is None:
            problem = self._without(held := drawn_share(whole, share))
            if (time := problem.time_column) is None:
                return held, problem
        held = latest_share(whole, share, time, times_of(table.column(time))[whole.rows])
        return held, self._without(held)

    def _without(self, held: HeldRows, relatives: Relatives | None = None) -> "Problem":
        """The other rows' audit, with its positions those of the whole table."""
        rows = held.others(self._table.rows)
        rest = table_subset(self._table, rows, self._monitor)
        target_spec = self._spec_without(held, rest.column(self._target.name))
        problem = self._audit_rows(rest, target_spec, self._monitor, relatives)
        if problem.obstacle:
            raise InputError(
                tr("Without the rows of the final test: {obstacle}", obstacle=problem.obstacle)
            )
        target: Column | None = self._target
        if problem.target.kind is not self._target.kind:
            target = as_numbers(self._target, self._table.options)
        if target is None:
            raise InputError(
                tr("In the final test, “{name}” is not a number.", name=self._target.name)
            )
        return replace(problem, table=self._table, target=target, rows=rows[problem.rows])

    def _spec_without(self, held: HeldRows, rest: Column) -> TargetSpec:
        """A value to merge or leave out may occur in the final test alone."""
        spec, named = self._spec, (*self._spec.merge, *self._spec.leave_out)
        if not named or spec.in_ranges or not (can_be_classes(rest) or rest.distinct <= FEW_VALUES):
            return spec
        own, others = (
            locate(named, target_values(column).names)
            for column in (column_subset(self._target, held.test), rest)
        )
        places = zip(named, own, others, strict=True)
        gone = {name for name, at, other in places if at is not None and other is None}
        return replace(
            spec,
            merge={name: merged for name, merged in spec.merge.items() if name not in gone},
            leave_out=tuple(name for name in spec.leave_out if name not in gone),
        )
