"""The open table, the user's choices about it, and the analyses that follow from them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from engine.base.files import ChangedElsewhere, Watched, check_output
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind, ReadOptions, Role, TargetSpec, TrainSettings
from engine.storage.project import ProjectState
from engine.tables.audit.problem import Problem, audit
from engine.tables.reading.reader import read_table
from engine.tables.table import Source
from gui.app import preferences
from gui.controllers import carry_over
from gui.runner import Runner

Value = TypeVar("Value")
# Jobs that only look at the table; they give way to a change in it, and to Run.
ANALYSES = ("reduce", "diagnose", "effects")


@dataclass(frozen=True, eq=False)
class Made(Generic[Value]):
    """A result with what it was made from, so that it can never pose as current."""

    value: Value
    problem: Problem
    settings: object


class Session(QObject):
    changed = Signal()
    # Carries the Work that was opened, and the project file that it came from, if any.
    opened = Signal(object, object)
    sheet_changed = Signal()
    # Before and after another table, or another sheet, takes the place of the one that is open.
    replacing = Signal()
    replaced = Signal()
    said = Signal(str)

    def __init__(self, runner: Runner, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.runner = runner
        self.problem: Problem | None = None
        self.options, self.target_spec, self.settings = ReadOptions(), TargetSpec(), TrainSettings()
        self.analyses: dict[str, Made[Any]] = {}
        # Files that the user has given to be read, and that no save may replace.
        self.inputs: set[Path] = set()
        # The options and question that `problem` answers to; the public ones may be ahead of it.
        self._applied = self.options, self.target_spec
        self._declined: dict[str, Made[None]] = {}
        runner.activity_changed.connect(self.changed)

    def is_doing(self, *topics: str) -> bool:
        return any(topic in topics for topic in self.runner.topics)

    @property
    def can_run(self) -> bool:
        return bool(
            self.problem and not self.problem.obstacle and not self.is_doing("open", "train")
        )

    def is_current(self, made: Made[Any] | None, settings: object) -> bool:
        is_settled = (self.options, self.target_spec) == self._applied
        return bool(
            made and made.problem is self.problem and made.settings == settings and is_settled
        )

    @property
    def work(self) -> ProjectState | None:
        """The table with the choices that it answers to."""
        return ProjectState(self.problem, *self._applied, self.settings) if self.problem else None

    def open(self, source: Callable[[], Source], target_spec: TargetSpec | None = None) -> None:
        asked = target_spec or TargetSpec()
        settings = carry_over.to_another_table(self.settings)

        def read(monitor: Monitor) -> ProjectState:
            problem = audit(read_table(source(), monitor=monitor), asked, monitor)
            return ProjectState(problem, ReadOptions(), asked, settings)

        self.open_work(read)

    def open_work(
        self, read: Callable[[Monitor], ProjectState], project: Path | None = None
    ) -> None:
        """Until the new table has been read, the one that is open stays as it is."""

        def watch_and_read(monitor: Monitor) -> tuple[Watched | None, ProjectState]:
            return Watched(project) if project else None, read(monitor)

        def done(found: tuple[Watched | None, ProjectState]) -> None:
            (file, work), had_table = found, self.problem is not None
            if had_table:
                self.replacing.emit()
            self.options, self.target_spec, self.settings = (
                work.options,
                work.target_spec,
                work.settings,
            )
            self.analyses, self._declined = {}, {}
            source = work.problem.table.source.path
            self.inputs |= {source} if source else set()
            if path := project or source:
                preferences.remember_file(path)
            self._adopt(work.problem)
            self.opened.emit(work, file)
            if had_table:
                self.replaced.emit()

        self._make_way("open", "amend", "queue")
        self.runner.submit("open", watch_and_read, done)

    def change_options(self, **changes: Any) -> None:
        """A change to the file's layout renames columns, so choices about them start afresh."""
        options, target_spec = replace(self.options, **changes), self.target_spec
        sheet = self.options.sheet or (self.problem.table.options.sheet if self.problem else None)
        if changes.get("sheet", sheet) != sheet:
            settings = carry_over.to_another_table(self.settings)
            self._revise(ReadOptions(**changes), TargetSpec(), settings)
        elif options != self.options and changes.keys() & {"encoding", "delimiter", "header_row"}:
            settings = carry_over.to_another_target(self.settings)
            self._revise(carry_over.to_another_layout(options), TargetSpec(), settings)
        else:
            self._revise(options, target_spec)

    def change_target_spec(self, **changes: Any) -> None:
        if self.problem:
            target_spec = replace(self.target_spec, target=self.problem.target.name)
            self._revise(self.options, replace(target_spec, **changes))

    def choose_target(self, name: str) -> None:
        roles = {other: role for other, role in self.target_spec.roles.items() if other != name}
        before = self.target_spec.target or (self.problem and self.problem.target.name)
        settings = None if name == before else carry_over.to_another_target(self.settings)
        self._revise(self.options, TargetSpec(name, roles=roles), settings)

    def choose_role(self, name: str, role: Role) -> None:
        if role is Role.TARGET:
            self.choose_target(name)
            return
        roles = {n: r for n, r in self.target_spec.roles.items() if not r is role is Role.TIME}
        self.change_target_spec(roles={**roles, name: role})

    def choose_kind(self, name: str, kind: Kind) -> None:
        if self.problem:
            target_spec = replace(self.target_spec, target=self.problem.target.name)
            if name == target_spec.target:
                target_spec = TargetSpec(name, roles=target_spec.roles)
            self._revise(
                replace(self.options, kinds={**self.options.kinds, name: kind}), target_spec
            )

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.changed.emit()

    def change_reduction(self, **changes: Any) -> None:
        self.runner.supersede(*ANALYSES)
        self.change_settings(reduce=replace(self.settings.reduce, **changes))

    def _make_way(self, *topics: str) -> None:
        self.runner.stop("train", "experiment")
        self.runner.supersede(*topics, "revise", *ANALYSES)
        self.options, self.target_spec = self._applied

    def _revise(
        self, options: ReadOptions, target_spec: TargetSpec, settings: TrainSettings | None = None
    ) -> None:
        if (
            self.problem is None
            or self.is_doing("open")
            or (options, target_spec) == (self.options, self.target_spec)
        ):
            self.changed.emit()
            return
        table, is_reread = self.problem.table, options != self._applied[0]

        def work(monitor: Monitor) -> Problem:
            read = read_table(table.source, options, monitor) if is_reread else table
            return audit(read, target_spec, monitor)

        def done(problem: Problem) -> None:
            self._adopt(problem)
            if problem.table.options.sheet != table.options.sheet:
                self.replacing.emit()
                self.sheet_changed.emit()
                self.replaced.emit()

        def undo(_: BaseException) -> None:
            self.options, self.target_spec = self._applied
            if self.settings is settings:
                self.settings = earlier

        self._make_way()
        earlier = self.settings
        self.options, self.target_spec, self.settings = options, target_spec, settings or earlier
        self.runner.submit("revise", work, done, undo)

    def _adopt(self, problem: Problem) -> None:
        self.problem, self._applied = problem, (self.options, self.target_spec)
        reducing = self.settings.reduce
        inputs = {column.name: column for column in problem.inputs}
        reducing = replace(
            reducing,
            pinned=tuple(name for name in reducing.pinned if name in inputs),
            barred=tuple(name for name in reducing.barred if name in inputs),
            cuts={n: c for n, c in reducing.cuts.items() if n in inputs and not inputs[n].is_coded},
        )
        feature_split = self.settings.correction
        network, forest = (
            tuple(n for n in own if n in inputs)
            for own in (feature_split.network, feature_split.forest)
        )
        feature_split = replace(feature_split, network=network, forest=forest)
        self.settings = replace(self.settings, reduce=reducing, correction=feature_split)

    def analyse(
        self, topic: str, settings: object, work: Callable[[Problem, Monitor], Value]
    ) -> Value | None:
        """The current result of an analysis. If there is none it is started, unless the user
        stopped this very one or it failed."""
        problem = self.problem
        if self.is_current(self.analyses.get(topic), settings):
            found: Value = self.analyses[topic].value
            return found
        is_declined = self.is_current(self._declined.get(topic), settings)
        if problem and not (
            problem.obstacle or is_declined or self.is_doing(topic, "open", "revise")
        ):

            def done(value: Value) -> None:
                self.analyses[topic] = Made(value, problem, settings)

            def failed(_: BaseException) -> None:
                self._declined[topic] = Made(None, problem, settings)

            self.runner.submit(topic, lambda monitor: work(problem, monitor), done, failed)
        return None

    def retry_analyses(self) -> None:
        self._declined.clear()
        self.changed.emit()

    def stop(self) -> None:
        self.runner.stop(*self.runner.topics[:1], "train", "queue")

    def save(
        self,
        path: Path,
        write: Callable[[Monitor], object],
        then: Callable[[], object] = lambda: None,
        conflicted: Callable[[], object] = lambda: None,
    ) -> None:
        inputs = list(self.inputs)

        def work(monitor: Monitor) -> bool:
            check_output(path, inputs)
            try:
                write(monitor)
            except ChangedElsewhere:
                return False
            return True

        def done(is_saved: bool) -> None:
            if is_saved:
                self.said.emit(tr("Saved {path}", path=path))
                then()
            else:
                conflicted()

        self.runner.submit("save", work, done)
