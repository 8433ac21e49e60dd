"""A project in memory, and the plain form in which a project file holds it."""

from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.progress import CurvePoint, Event, Generation, Leaderboard, Monitor
from engine.base.schema import stored
from engine.base.settings import Kind, ReadOptions, TargetSpec, TrainSettings
from engine.inference.explanation import Effect
from engine.storage.kept_runs import KeptRun, PackedRun
from engine.tables.audit.problem import Problem, audit
from engine.tables.audit.relatives.finder import Relatives
from engine.tables.packing import packed_cells
from engine.tables.reading.reader import read_table
from engine.tables.table import Source, Table
from engine.training.history import PastRun
from engine.training.learning_curves import LearningCurves
from engine.training.result import Result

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
    # The earlier runs that still have their models.
    kept: tuple[KeptRun, ...] = ()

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
    # Kept, so that no later search can part the rows otherwise than the run did.
    relatives: Relatives | None = None
    earlier_relatives: Relatives | None = None
    kept: tuple[PackedRun, ...] = ()


def explicit_choices(state: ProjectState) -> tuple[ReadOptions, TargetSpec]:
    """Kinds, case, roles and the task are spelled out, so that later guesses change nothing."""
    problem, given = state.problem, state.options
    columns = problem.table.raw.columns
    kinds = {column.name: column.kind for column in columns if not column.doubt}
    roles = problem.settled_roles(state.target_spec)
    cases = {c.name: c.format.matches_case for c in columns if c.kind is Kind.CATEGORY}
    options = ReadOptions(
        decimal=given.decimal,
        date_order=given.date_order,
        kinds=kinds,
        gaps=given.gaps,
        units=given.units,
        match_case=cases,
    )
    target_spec = replace(state.target_spec, target=problem.target.name, roles=roles)
    if (held := problem.held_rows) and held.after:
        target_spec = replace(target_spec, holdout=held.as_spec())
    # Ranges are classes anyway, and must leave the task open for when they are taken off.
    if problem.obstacle or problem.labelling.cuts:
        return options, target_spec
    return options, replace(target_spec, task=problem.task)


def pack(state: ProjectState, monitor: Monitor) -> Project:
    problem, events = state.problem, state.events
    boards = [event for event in events if isinstance(event, Leaderboard)]
    earlier_options, earlier_target_spec = (
        explicit_choices(state.earlier) if state.earlier else (None, None)
    )
    return Project(
        problem.table.source.name,
        _packed(problem.table.raw, monitor),
        *explicit_choices(state),
        state.settings,
        state.result,
        LearningCurves(events, state.result.scores.metric).points() if state.result else (),
        (*(replace(board, members=()) for board in boards[:-1]), *boards[-1:]),
        tuple(event for event in events if isinstance(event, Generation)),
        state.effects,
        state.history,
        earlier_options,
        earlier_target_spec,
        problem.relatives,
        state.earlier.problem.relatives if state.earlier else None,
    )


def _packed(table: Table, monitor: Monitor) -> Array:
    if table not in _PACKED:
        _PACKED[table] = np.frombuffer(packed_cells(table, monitor, tr("Saving")), dtype=np.uint8)
    return _PACKED[table]


def audit_as_trained(
    table: Table,
    target_spec: TargetSpec,
    relatives: Relatives | None,
    result: Result | None,
    monitor: Monitor,
) -> Problem:
    """A result keeps the protocol that it had, whatever the check would find today."""
    if result is None:
        return audit(table, target_spec, monitor, relatives)
    held_rows = result.final_test.held_rows if result.final_test else None
    unordered = replace(target_spec, finds_time_order=False)
    return audit(table, unordered, monitor, relatives, held_rows, result.time_order)


def unpack(project: Project, monitor: Monitor) -> ProjectState:
    source = Source(project.name, data=project.cells.tobytes())
    given, earlier = project.options, None
    table = read_table(source, given, monitor)
    if (options := project.earlier_options) and (target_spec := project.earlier_target_spec):
        then = table if options == given else read_table(source, options, monitor)
        trained = audit_as_trained(
            then, target_spec, project.earlier_relatives, project.result, monitor
        )
        earlier = ProjectState(trained, options, target_spec)
    result = None if earlier else project.result
    return ProjectState(
        audit_as_trained(table, project.target_spec, project.relatives, result, monitor),
        given,
        project.target_spec,
        project.settings,
        project.result,
        (*project.curves, *project.boards, *project.generations),
        project.effects,
        project.history,
        earlier,
    )
