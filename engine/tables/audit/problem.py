"""From a table and a question to a problem that can be studied: roles, classes and checks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Direction, Role, TargetSpec, TaskKind
from engine.tables.audit import remarks
from engine.tables.audit.answer_columns import on_filters
from engine.tables.audit.copies import Copies, find_copies, on_scatter
from engine.tables.audit.directions import with_directions
from engine.tables.audit.gap_codes import on_gap_codes
from engine.tables.audit.groups import Grouping, group_rows, recur_in_time
from engine.tables.audit.holdout.parts import HeldRows, Holdout
from engine.tables.audit.holdout.withholding import Withholding
from engine.tables.audit.relatives.finder import Relatives, find_relatives
from engine.tables.audit.roles import assign_roles, chosen_roles
from engine.tables.audit.row_times import may_be_time
from engine.tables.audit.target import N_RANGES, Labelling, ranges_of
from engine.tables.audit.task import read_target
from engine.tables.audit.time_order import find_time_order, with_time_order
from engine.tables.audit.weights import weightless_rows, with_weights
from engine.tables.column import Column
from engine.tables.forward import TimeOrder
from engine.tables.limits import MIN_ROWS
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.preparation.apply import prepare
from engine.tables.subset import table_subset
from engine.tables.table import Table


@dataclass(frozen=True, eq=False)
class Problem:
    """`rows` are the table's labelled rows, less any that are set aside for the final test.

    `labels`, `groups`, `times` and `sample_weight` run parallel to them.
    """

    table: Table
    target: Column
    roles: Mapping[str, Role]
    # Why the audit set a column aside, whether or not the user has since restored it.
    reasons: Mapping[str, str]
    notices: tuple[Notice, ...]
    labelling: Labelling
    rows: Array
    # Class numbers or, of a number, its values.
    labels: Array
    # Rows of one group (by a column, or as copies or relatives) stay on one side of every split.
    groups: Array | None = None
    times: Array | None = None
    copies: Copies | None = None
    # Why this cannot be studied as it stands. The table can still be shown and changed.
    obstacle: str | None = None
    # What the search found, and whether it is in `groups`.
    relatives: Relatives | None = None
    keeps_relatives: bool = False
    # The change that the audit found along `times`, if any.
    time_order: TimeOrder | None = None
    holdout: Holdout | None = None
    # The user's, under the columns' own names.
    directions: Mapping[str, Direction] = field(default_factory=dict)
    # See `engine.base.weighting`.
    sample_weight: Array | None = None

    @property
    def weight_column(self) -> str | None:
        return next((column.name for column in self.with_role(Role.WEIGHT)), None)

    @property
    def held_rows(self) -> HeldRows | None:
        """The rows of this table that are set aside for the final test."""
        return self.holdout.held if self.holdout else None

    @property
    def time_column(self) -> str | None:
        """The one by which the rows are in time order, if they are."""
        named = next((column.name for column in self.with_role(Role.TIME)), None)
        return self.time_order.column if self.time_order else named

    @property
    def classes(self) -> tuple[str, ...]:
        return self.labelling.classes

    @property
    def task(self) -> TaskKind:
        return self.labelling.task

    @property
    def is_number(self) -> bool:
        return self.labelling.is_number

    @property
    def class_counts(self) -> Array:
        if self.is_number:
            return np.zeros(0, dtype=np.int64)
        return np.bincount(self.labels, minlength=len(self.classes))

    def in_ranges(self, count: int = N_RANGES) -> "Problem":
        """With a number cut into classes, for what is defined on classes alone."""
        if not self.is_number:
            return self
        labelling, labels = ranges_of(self.target.name, self.labels, count)
        return replace(self, labelling=labelling, labels=labels)

    @property
    def inputs(self) -> list[Column]:
        return self.with_role(Role.INPUT)

    def with_role(self, role: Role) -> list[Column]:
        return [column for column in self.table.columns if self.roles[column.name] is role]

    def settled_roles(self, target_spec: TargetSpec) -> dict[str, Role]:
        """The roles to spell out. A role that is spelled out counts as the user's, so groups and
        dates that were left to the audit stay so, for a switch to undo or a newer table to change.
        """
        left_open = {c.name for c in self.with_role(Role.GROUP) + self.with_role(Role.TIME)}
        left_open |= {column.name for column in self.inputs if may_be_time(column)}
        left_open -= chosen_roles(self.table, target_spec).keys()
        left_open.add(self.target.name)
        return {name: role for name, role in self.roles.items() if name not in left_open}

    def require_ready(self) -> None:
        if self.obstacle:
            raise InputError(self.obstacle)


def audit(
    table: Table,
    target_spec: TargetSpec | None = None,
    monitor: Monitor | None = None,
    relatives: Relatives | None = None,
    held_rows: HeldRows | None = None,
    time_order: TimeOrder | None = None,
) -> Problem:
    """The table is first prepared by the steps of `target_spec`, in place of any that it has had.

    The last three, if they were found in this table before, are taken as they are.
    """
    target_spec, monitor = target_spec or TargetSpec(), monitor or Monitor()
    table = prepare(table, target_spec.steps, monitor)
    audit_rows = partial(_audit_inside, time_order)
    if target_spec.holdout is None:
        problem = audit_rows(table, target_spec, monitor, relatives)
    else:
        withholding = Withholding(table, target_spec, monitor, audit_rows)
        problem = withholding.audit(target_spec.holdout, relatives, held_rows)
    problem = _noting(problem, *on_filters(table, problem.target.name), *on_gap_codes(problem))
    return with_directions(problem, target_spec)


def _audit_inside(
    time_order: TimeOrder | None,
    table: Table,
    target_spec: TargetSpec,
    monitor: Monitor,
    relatives: Relatives | None,
) -> Problem:
    """As if the rows outside the filters, and those without a weight, were not there, but with the
    whole table's positions."""
    rows = np.arange(table.rows) if table.outside is None else np.flatnonzero(~table.outside)
    weightless = weightless_rows(table, target_spec, rows)
    if table.outside is None and not len(weightless):
        problem = _audit_rows(time_order, table, target_spec, monitor, relatives)
        return with_weights(problem, weightless)
    if not len(rows):
        raise InputError(tr("Every row inside the filter is in the final test."))
    rows = np.setdiff1d(rows, weightless, assume_unique=True)
    inside = table_subset(table, rows, monitor)
    problem = _audit_rows(time_order, inside, target_spec, monitor, relatives)
    target = table.column(problem.target.name)
    if problem.target.kind is not target.kind:
        # It was read as categories, and is wanted as numbers.
        values = np.full(table.rows, np.nan)
        values[rows] = problem.target.values
        unreadable = rows[problem.target.unreadable]
        target = Column(
            target.name, problem.target.format, target.cells, values, unreadable=unreadable
        )
    problem = replace(problem, table=table, target=target, rows=rows[problem.rows])
    return with_weights(problem, weightless)


def _audit_rows(
    time_order: TimeOrder | None,
    table: Table,
    target_spec: TargetSpec,
    monitor: Monitor,
    relatives: Relatives | None,
) -> Problem:
    monitor.begin(tr("Checking the columns"))
    found = read_target(table, target_spec)
    target, labelling, rows, labels = found.column, found.labelling, found.rows, found.labels
    obstacle = found.obstacle

    roles, reasons, notices, leaking = assign_roles(
        table, target_spec, labelling, None if obstacle else (rows, labels), monitor
    )
    problem = Problem(table, target, roles, reasons, tuple(notices), labelling, rows, labels)
    obstacle = obstacle or _role_obstacle(problem)
    if not obstacle:
        monitor.begin(tr("Looking for repeated rows"))
        problem = _with_splits(problem, target_spec, relatives, leaking, monitor)
    problem = replace(problem, notices=(*found.notices, *problem.notices), obstacle=obstacle)
    return with_time_order(problem, time_order or find_time_order(problem, target_spec, monitor))


def _noting(problem: Problem, *notices: Notice) -> Problem:
    return replace(problem, notices=(*problem.notices, *notices))


def _too_few_rows(count: int) -> str:
    return tr(
        "There are too few rows: {count} have a label, and {needed} are needed.",
        count=count,
        needed=MIN_ROWS,
    )


def _role_obstacle(problem: Problem) -> str | None:
    for column in problem.table.columns:
        if column.doubt and problem.roles[column.name] is not Role.IGNORED:
            return column.doubt
    if not problem.inputs:
        doubts = [column.doubt for column in problem.table.columns if column.doubt]
        if doubts:
            return doubts[0]
        aside = [f"“{name}”: {reason}" for name, reason in problem.reasons.items()][:3]
        if not aside:
            return tr("No column is left to predict “{target}” from.", target=problem.target.name)
        return tr(
            "No column is left to predict “{target}” from; restore one (--input) of those set "
            "aside: {columns}.",
            target=problem.target.name,
            columns="; ".join(aside),
        )
    times = problem.with_role(Role.TIME)
    if len(times) > 1:
        return tr(
            "Only one column can give the time order, not {names}.",
            names=quoted(c.name for c in times),
        )
    if times and times[0].is_coded:
        return tr(
            "“{name}” is neither dates nor numbers, so it cannot give the time order.",
            name=times[0].name,
        )
    return None


def _with_splits(
    problem: Problem,
    target_spec: TargetSpec,
    relatives: Relatives | None,
    leaking: set[str],
    monitor: Monitor,
) -> Problem:
    rows, labels, named = problem.rows, problem.labels, problem.with_role(Role.GROUP)
    timed = problem.with_role(Role.TIME)
    times = timed[0].values[rows] if timed else None

    def grouped(copies: Copies, related: Array | None = None) -> Grouping:
        # A project from before relatives were sought was trained on its groups however they chain.
        return group_rows(named, rows, related, copies, target_spec.finds_relatives is None)

    copies = find_copies(problem.inputs, rows, labels)
    grouping = grouped(copies)
    if relatives is None:
        aside = [column for column in problem.with_role(Role.IGNORED) if not column.doubt]
        # Rows that share a leak's value share their label, without being relatives.
        possible = [column for column in (*problem.inputs, *aside) if column.name not in leaking]
        relatives = find_relatives(
            problem.inputs, possible, rows, labels, copies.sets, grouping.groups, monitor
        )
    relatives.check(len(rows), problem.table.names)
    if relatives.sets is not None:
        chosen = chosen_roles(problem.table, target_spec)
        # To make a code an input is to say that it is a category.
        is_declined = any(chosen.get(name) is Role.INPUT for name in relatives.codes)
        if times is not None and recur_in_time(relatives.sets, times):
            problem = _noting(problem, remarks.on_recurring(relatives))
        elif is_declined or not target_spec.finds_relatives:
            problem = _noting(problem, remarks.on_relatives(relatives, are_kept=False))
        else:
            problem = _keeping(problem, relatives, set(relatives.codes) - chosen.keys())
            if relatives.codes:
                copies = find_copies(problem.inputs, rows, labels)
            grouping = grouped(copies, relatives.sets)
    inputs = {column.name for column in problem.inputs}
    return _noting(
        replace(problem, groups=grouping.groups, times=times, copies=copies, relatives=relatives),
        *remarks.on_copies(copies, grouping.keeps_copies),
        *on_scatter(copies, problem.target),
        *remarks.on_categories([name for name in relatives.categories if name in inputs]),
        *remarks.on_groups(named, grouping.chaining),
        *remarks.on_times(timed, rows),
    )


def _keeping(problem: Problem, relatives: Relatives, codes: set[str]) -> Problem:
    """The `codes` become groups, unless nothing would be left to learn from."""
    if all(column.name in codes for column in problem.inputs):
        codes = set()
    outdated = (Topic.SET_ASIDE, Topic.NEAR_PERFECT)
    notices = (n for n in problem.notices if n.column not in codes or n.topic not in outdated)
    return replace(
        problem,
        roles={**problem.roles, **dict.fromkeys(codes, Role.GROUP)},
        reasons={name: why for name, why in problem.reasons.items() if name not in codes},
        notices=(*notices, remarks.on_relatives(relatives, are_kept=True)),
        keeps_relatives=True,
    )
