"""Carrying a project's choices over to a newer version of its table."""

from collections.abc import Callable
from dataclasses import replace

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import HoldoutSpec, ReadOptions, Role, TargetSpec
from engine.storage.project import ProjectState
from engine.tables.audit.problem import Problem, audit
from engine.tables.column import Column
from engine.tables.labels import locate
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.preparation.apply import prepare
from engine.tables.preparation.computed import spellings_of
from engine.tables.preparation.lineage import columns_read, sources_of
from engine.tables.reading.reader import read_table
from engine.tables.table import Expected, Source, Table


def on_newer_table(
    state: ProjectState,
    source: Source,
    given: ReadOptions,
    monitor: Monitor,
    holdout: HoldoutSpec | None = None,
    prepare_further: Callable[[Table], Table] = lambda table: table,
) -> ProjectState:
    """The same steps, target, columns and settings, in another file that is read by `given`.

    The final test is chosen in the same way too, unless another `holdout` is given.
    `prepare_further` adds steps to the table once it has had the project's.
    """
    before = state.problem
    formats = {column.name: column.format for column in before.table.raw.columns}
    expected = Expected(tuple(formats), before.target.name, formats, state.options.gaps)
    options = replace(given, gaps=(*state.options.gaps, *given.gaps))
    table = read_table(source, options, monitor, expected)
    places = dict(zip(formats, locate(list(formats), table.names), strict=True))
    used = [name for name, role in before.roles.items() if role is not Role.IGNORED]
    applied = before.table.applied
    needed = dict.fromkeys([*sources_of(applied, used), *columns_read(applied)])
    if absent := [name for name in needed if places[name] is None]:
        raise InputError(
            tr("The table lacks {names}, which the project uses.", names=quoted(absent, 8))
        )
    # Columns keep the project's spelling, since its settings name them.
    names = {at: name for name, at in places.items() if at is not None}
    columns = (replace(c, name=names.get(at, c.name)) for at, c in enumerate(table.columns))
    table = replace(table, columns=tuple(map(_with_zeros_kept, columns)))
    added = [name for name in table.names if name not in formats]
    if added:
        text = tr("Set aside {names}, which the project does not have.", names=quoted(added))
        table = replace(table, notices=(*table.notices, Notice(Topic.SET_ASIDE, text)))
    table = prepare_further(prepare(table, state.target_spec.steps, monitor))
    chosen, held = state.target_spec, before.held_rows
    if chosen.finds_time_order is None:
        # 0.2 spelled out every input, so that a date among them was no choice of the user's.
        chosen = replace(
            chosen, roles={n: r for n, r in chosen.roles.items() if r is not Role.INPUT}
        )
    roles = before.settled_roles(chosen) | dict.fromkeys(added, Role.IGNORED)
    target_spec = replace(
        state.target_spec,
        target=before.target.name,
        steps=table.steps,
        roles={name: role for name, role in roles.items() if name in table.names},
        holdout=holdout or (held.as_spec() if held and held.after else chosen.holdout),
        # Only the user's own refusal is carried over.
        finds_relatives=state.target_spec.finds_relatives is not False,
        finds_time_order=state.target_spec.finds_time_order is not False,
    )
    if not before.obstacle:
        # A few more or fewer different values must not turn a number into classes, or back.
        target_spec = replace(target_spec, task=before.task)
    if before.labelling.positive is not None and not target_spec.in_ranges:
        target_spec = replace(target_spec, positive=before.classes[before.labelling.positive])
    problem = audit(table, target_spec, monitor)
    if (roles := _roles_for(problem, target_spec, state)) != target_spec.roles:
        target_spec = replace(target_spec, roles=roles)
        problem = audit(table, target_spec, monitor, problem.relatives)
    return ProjectState(problem, options, target_spec, state.settings)


def _with_zeros_kept(column: Column) -> Column:
    """A project reads its cells again without the earlier table's formats."""
    if not column.format.digits or column.labelled is not None:
        return column
    return replace(column, cells=spellings_of(column), original=None)


def _roles_for(problem: Problem, target_spec: TargetSpec, state: ProjectState) -> dict[str, Role]:
    """A code that was the group stays it, and one that was an input unnoticed becomes it."""
    before, roles = state.problem, dict(target_spec.roles)
    for column in before.with_role(Role.GROUP):
        if problem.roles[column.name] is not Role.GROUP:
            roles[column.name] = Role.GROUP
    was_asked = state.target_spec.finds_relatives is not None
    declined = before.relatives.codes if before.relatives and was_asked else ()
    if target_spec.finds_relatives and problem.relatives:
        for name in problem.relatives.codes:
            if roles.get(name) is Role.INPUT and name not in declined:
                del roles[name]
    return roles
