"""Carrying a project's choices over to a newer version of its table."""

from dataclasses import replace

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions, Role
from engine.storage.project import ProjectState
from engine.tables.audit.problem import audit
from engine.tables.audit.time_order import open_to_check
from engine.tables.labels import locate
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.reading.reader import read_table
from engine.tables.table import Expected, Source


def on_newer_table(
    state: ProjectState, source: Source, given: ReadOptions, monitor: Monitor
) -> ProjectState:
    """The same target, columns and settings, in another file that is read by `given`."""
    before = state.problem
    formats = {column.name: column.format for column in before.table.columns}
    expected = Expected(tuple(formats), before.target.name, formats, state.options.gaps)
    options = replace(given, gaps=(*state.options.gaps, *given.gaps))
    table = read_table(source, options, monitor, expected)
    places = dict(zip(formats, locate(list(formats), table.names), strict=True))
    needed = [name for name, role in before.roles.items() if role is not Role.IGNORED]
    if absent := [name for name in needed if places[name] is None]:
        raise InputError(
            tr("The table lacks {names}, which the project uses.", names=quoted(absent, 8))
        )
    # Columns keep the project's spelling, since its settings name them.
    names = {at: name for name, at in places.items() if at is not None}
    columns = (replace(c, name=names.get(at, c.name)) for at, c in enumerate(table.columns))
    table = replace(table, columns=tuple(columns))
    added = [name for name in table.names if name not in formats]
    if added:
        text = tr("Set aside {names}, which the project does not have.", names=quoted(added))
        table = replace(table, notices=(*table.notices, Notice(Topic.SET_ASIDE, text)))
    roles = {name: before.roles.get(name, Role.IGNORED) for name in table.names}
    for name in (before.target.name, *open_to_check(before, state.target_spec)):
        del roles[name]
    target_spec = replace(state.target_spec, target=before.target.name, roles=roles)
    if before.labelling.positive is not None and not target_spec.ranges:
        target_spec = replace(target_spec, positive=before.classes[before.labelling.positive])
    return ProjectState(audit(table, target_spec, monitor), options, target_spec, state.settings)
