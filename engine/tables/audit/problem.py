"""From a table and a question to a problem that can be studied: roles, classes and checks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Role, TargetSpec
from engine.tables.audit import remarks
from engine.tables.audit.copies import Copies, find_copies
from engine.tables.audit.roles import assign_roles
from engine.tables.audit.suggest import suggest_target
from engine.tables.audit.target import Labelling, make_labelling, with_positive
from engine.tables.audit.time_order import find_time_order, with_time_order
from engine.tables.column import Column
from engine.tables.forward import TimeOrder
from engine.tables.limits import MIN_ROWS
from engine.tables.notices import Notice, quoted
from engine.tables.table import Table


@dataclass(frozen=True, eq=False)
class Problem:
    """`rows` are the table's labelled rows; `labels`, `groups` and `times` run parallel to them."""

    table: Table
    target: Column
    roles: Mapping[str, Role]
    # Why the audit set a column aside, whether or not the user has since restored it.
    reasons: Mapping[str, str]
    notices: tuple[Notice, ...]
    labelling: Labelling
    rows: Array
    labels: Array
    # Rows that share a group (by a group column, or as copies) stay on one side of every split.
    groups: Array | None = None
    times: Array | None = None
    copies: Copies | None = None
    # Why this cannot be studied as it stands. The table can still be shown and changed.
    obstacle: str | None = None
    # Why `times` is set, if the user did not ask for it.
    time_order: TimeOrder | None = None

    @property
    def classes(self) -> tuple[str, ...]:
        return self.labelling.classes

    @property
    def class_counts(self) -> Array:
        return np.bincount(self.labels, minlength=len(self.classes))

    @property
    def inputs(self) -> list[Column]:
        return self.with_role(Role.INPUT)

    def with_role(self, role: Role) -> list[Column]:
        return [column for column in self.table.columns if self.roles[column.name] is role]

    def require_ready(self) -> None:
        if self.obstacle:
            raise InputError(self.obstacle)


def audit(
    table: Table, target_spec: TargetSpec | None = None, monitor: Monitor | None = None
) -> Problem:
    target_spec, monitor = target_spec or TargetSpec(), monitor or Monitor()
    monitor.begin(tr("Checking the columns"))
    target = (
        suggest_target(table) if target_spec.target is None else table.column(target_spec.target)
    )
    obstacle = None
    try:
        labelling = make_labelling(target, target_spec)
        all_labels = labelling.labels(target)
    except InputError as error:
        obstacle = str(error)
        labelling, all_labels = Labelling(target.name, ()), np.full(table.rows, -1)
    rows = np.flatnonzero(all_labels >= 0)
    labels = all_labels[rows]
    counts = np.bincount(labels, minlength=len(labelling.classes))
    if not obstacle:
        labelling = with_positive(labelling, counts, target_spec.positive)
        obstacle = _class_obstacle(target.name, labelling.classes, counts)

    roles, reasons, notices = assign_roles(
        table, target_spec, labelling, None if obstacle else (rows, labels), monitor
    )
    problem = Problem(table, target, roles, reasons, (), labelling, rows, labels)
    obstacle = obstacle or _role_obstacle(problem)
    if not obstacle:
        monitor.begin(tr("Looking for repeated rows"))
        problem = _with_splits(problem)
        notices += [
            *remarks.on_labels(target, labelling.classes, counts),
            *remarks.on_copies(problem.copies),
            *remarks.on_splits(problem.with_role(Role.GROUP), problem.with_role(Role.TIME), rows),
        ]
    problem = replace(problem, notices=(*table.notices, *notices), obstacle=obstacle)
    return with_time_order(problem, find_time_order(problem, target_spec, monitor))


def _class_obstacle(target: str, classes: tuple[str, ...], counts: Array) -> str | None:
    if not classes:
        return tr("“{target}” has no values to learn from.", target=target)
    if len(classes) == 1:
        return tr(
            "“{target}” has only one class, {name}, so there is nothing to tell apart.",
            target=target,
            name=quoted(classes),
        )
    if counts.sum() < MIN_ROWS:
        return tr(
            "There are too few rows: {count} have a label, and {needed} are needed.",
            count=counts.sum(),
            needed=MIN_ROWS,
        )
    if np.count_nonzero(counts == 1) > counts.sum() / 2:
        return tr(
            "Most rows have a value of “{target}” to themselves, so it is not a set of classes.",
            target=target,
        )
    return None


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


def _with_splits(problem: Problem) -> Problem:
    rows = problem.rows
    copies = find_copies(problem.inputs, rows, problem.labels)
    ties = [copies.sets] if copies.duplicates and not copies.natural else []
    for column in problem.with_role(Role.GROUP):
        distinct, codes = np.unique(column.values[rows], return_inverse=True)
        # A row without a group belongs with no other row.
        ties.append(np.where(column.gaps[rows], len(distinct) + np.arange(len(rows)), codes))
    times = [column.values[rows] for column in problem.with_role(Role.TIME)]
    groups = _linked(ties) if ties else None
    return replace(problem, groups=groups, times=times[0] if times else None, copies=copies)


def _linked(ties: list[Array]) -> Array:
    """Number the rows so that two which share a value in any of `ties` share a number."""
    count = len(ties[0])
    offsets = np.cumsum([count, *(tie.max() + 1 for tie in ties)])
    ends = np.concatenate([tie + offset for tie, offset in zip(ties, offsets, strict=False)])
    starts = np.tile(np.arange(count), len(ties))
    graph = coo_array((np.ones(len(ends), dtype=bool), (starts, ends)), shape=(offsets[-1],) * 2)
    return np.unique(connected_components(graph, directed=False)[1][:count], return_inverse=True)[1]
