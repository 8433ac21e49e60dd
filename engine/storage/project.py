"""A piece of work in memory, and the plain form in which a project file holds it."""

from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import CurvePoint, Event, Generation, Leaderboard, Monitor
from engine.base.schema import stored
from engine.base.settings import Kind, ReadOptions, Role, TargetSpec, TrainSettings
from engine.inference.explanation import Effect
from engine.tables.audit.problem import Problem, audit
from engine.tables.labels import locate
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.reading.formats.parquet import declaring_field
from engine.tables.reading.reader import read_table
from engine.tables.table import Expected, Source, Table
from engine.training.history import PastRun
from engine.training.result import Result

_GROUP_CELLS = 2_000_000
# A project is saved again after every change, but its table seldom changes.
_PACKED: WeakKeyDictionary[Table, Array] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class ProjectState:
    problem: Problem
    options: ReadOptions = field(default_factory=ReadOptions)
    target_spec: TargetSpec = field(default_factory=TargetSpec)
    settings: TrainSettings = field(default_factory=TrainSettings)
    result: Result | None = None
    # What the run reported, from which its plots are drawn again.
    events: tuple[Event, ...] = ()
    effects: tuple[Effect, ...] | None = None
    history: tuple[PastRun, ...] = ()
    # If kinds, roles or classes were changed after the run, the same cells as they were then.
    earlier: "ProjectState | None" = None

    @property
    def as_trained(self) -> "ProjectState":
        if (then := self.earlier) is None:
            return self
        return replace(
            self,
            problem=then.problem,
            options=then.options,
            target_spec=then.target_spec,
            earlier=None,
        )


@stored("project", target_spec="question", earlier_target_spec="earlier_question")
@dataclass(frozen=True, eq=False)
class Project:
    name: str
    # The table's cells as they were typed, in the bytes of a Parquet file.
    cells: Array
    options: ReadOptions
    target_spec: TargetSpec
    settings: TrainSettings
    result: Result | None
    curves: tuple[CurvePoint, ...] = ()
    boards: tuple[Leaderboard, ...] = ()
    generations: tuple[Generation, ...] = ()
    effects: tuple[Effect, ...] | None = None
    history: tuple[PastRun, ...] = ()
    earlier_options: ReadOptions | None = None
    earlier_target_spec: TargetSpec | None = None


def _as_they_stand(work: ProjectState) -> tuple[ReadOptions, TargetSpec]:
    """Kinds, case and roles are spelled out, so that a later release's guesses change nothing."""
    problem, given = work.problem, work.options
    kinds = {column.name: column.kind for column in problem.table.columns if not column.doubt}
    roles = {name: role for name, role in problem.roles.items() if role is not Role.TARGET}
    cases = {
        c.name: c.format.matches_case for c in problem.table.columns if c.kind is Kind.CATEGORY
    }
    options = ReadOptions(
        decimal=given.decimal,
        date_order=given.date_order,
        kinds=kinds,
        gaps=given.gaps,
        units=given.units,
        match_case=cases,
    )
    return options, replace(work.target_spec, target=problem.target.name, roles=roles)


def pack(work: ProjectState, monitor: Monitor) -> Project:
    problem, events = work.problem, work.events
    boards = [event for event in events if isinstance(event, Leaderboard)]
    earlier_options, earlier_target_spec = (
        _as_they_stand(work.earlier) if work.earlier else (None, None)
    )
    return Project(
        problem.table.source.name,
        _packed(problem.table, monitor),
        *_as_they_stand(work),
        work.settings,
        work.result,
        tuple(event for event in events if isinstance(event, CurvePoint) and event.fold == 0),
        (*(replace(board, members=()) for board in boards[:-1]), *boards[-1:]),
        tuple(event for event in events if isinstance(event, Generation)),
        work.effects,
        work.history,
        earlier_options,
        earlier_target_spec,
    )


def _packed(table: Table, monitor: Monitor) -> Array:
    if table not in _PACKED:
        fields = [
            declaring_field(c.name, c.cells.type, c.format.codebook, c.is_share, c.has_types)
            for c in table.columns
        ]
        cells = pa.table([column.cells for column in table.columns], schema=pa.schema(fields))
        sink = pa.BufferOutputStream()
        step = max(1000, _GROUP_CELLS // len(table.columns))
        with pyarrow.parquet.ParquetWriter(sink, cells.schema, compression="zstd") as writer:
            for start in range(0, table.rows, step):
                monitor.begin(tr("Saving"), start / table.rows)
                writer.write_table(cells.slice(start, step))
        _PACKED[table] = np.frombuffer(sink.getvalue(), dtype=np.uint8)
    return _PACKED[table]


def unpack(project: Project, monitor: Monitor) -> ProjectState:
    source = Source(project.name, data=project.cells.tobytes())
    given, earlier = project.options, None
    table = read_table(source, given, monitor)
    if (options := project.earlier_options) and (target_spec := project.earlier_target_spec):
        then = table if options == given else read_table(source, options, monitor)
        earlier = ProjectState(audit(then, target_spec, monitor), options, target_spec)
    return ProjectState(
        audit(table, project.target_spec, monitor),
        given,
        project.target_spec,
        project.settings,
        project.result,
        (*project.curves, *project.boards, *project.generations),
        project.effects,
        project.history,
        earlier,
    )


def on_newer_table(
    work: ProjectState, source: Source, given: ReadOptions, monitor: Monitor
) -> ProjectState:
    """The same question, asked of the same columns in another file."""
    before = work.problem
    formats = {column.name: column.format for column in before.table.columns}
    expected = Expected(tuple(formats), before.target.name, formats, work.options.gaps)
    options = replace(given, gaps=(*work.options.gaps, *given.gaps))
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
    del roles[before.target.name]
    target_spec = replace(work.target_spec, target=before.target.name, roles=roles)
    if before.labelling.positive is not None and not target_spec.ranges:
        target_spec = replace(target_spec, positive=before.classes[before.labelling.positive])
    return ProjectState(
        audit(table, target_spec, monitor),
        options,
        target_spec,
        work.settings,
        history=work.history,
    )
