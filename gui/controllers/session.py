"""Queues the workspace's jobs on the engine thread, and announces what they change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from engine.base.files import ChangedElsewhere, check_output
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import (
    Direction,
    HoldoutFile,
    HoldoutSpec,
    Kind,
    ReadOptions,
    Role,
    TargetSpec,
    TaskKind,
    TrainSettings,
)
from engine.tables.audit.holdout.other_file import load_file
from engine.tables.audit.problem import Problem
from engine.tables.notices import Topic
from engine.tables.table import Source
from engine.workspace.analyses import Analysis, AnalysisResult
from engine.workspace.choices import Choices
from engine.workspace.job import WorkspaceJob
from engine.workspace.workspace import Workspace
from gui.app import preferences
from gui.runner import Refused, Runner

Value = TypeVar("Value")
# Jobs that only look at the table; they give way to a change in it, and to Run.
ANALYSES = ("reduce", "diagnose", "effects", "outlook")


class Session(QObject):
    changed = Signal()
    opened = Signal()
    # Before and after another table, or another sheet, takes the place of the one that is open.
    replacing = Signal()
    replaced = Signal()
    said = Signal(str)

    def __init__(self, runner: Runner, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.runner = runner
        self.workspace: Workspace | None = None
        # Files that the user has given to be read, and that no save may replace.
        self.inputs: set[Path] = set()
        runner.activity_changed.connect(self.changed)

    @property
    def problem(self) -> Problem | None:
        return self.workspace.problem if self.workspace else None

    @property
    def choices(self) -> Choices:
        return self.workspace.choices if self.workspace else Choices()

    @property
    def options(self) -> ReadOptions:
        return self.choices.options

    @property
    def settings(self) -> TrainSettings:
        return self.choices.settings

    @property
    def analyses(self) -> dict[str, AnalysisResult[Any]]:
        return self.workspace.analyses.results if self.workspace else {}

    def is_doing(self, *topics: str) -> bool:
        return any(topic in topics for topic in self.runner.topics)

    @property
    def can_run(self) -> bool:
        return bool(
            self.problem and not self.problem.obstacle and not self.is_doing("open", "train")
        )

    def submit(
        self,
        topic: str,
        job: WorkspaceJob[Value],
        then: Callable[[], object] = lambda: None,
        failed: Callable[[BaseException], object] = lambda _: None,
        supersedes: tuple[str, ...] = (),
        refused: Refused | None = None,
    ) -> None:
        def commit(value: Value) -> None:
            job.commit(value)
            then()

        def rollback(error: BaseException) -> None:
            job.rollback()
            failed(error)

        self.runner.submit(topic, job.compute, commit, rollback, supersedes, refused)

    def open(
        self,
        source: Callable[[], Source],
        target_spec: TargetSpec | None = None,
        options: ReadOptions | None = None,
        failed: Callable[[BaseException], object] = lambda _: None,
    ) -> None:
        choices = self.choices.for_another_table(
            options or ReadOptions(), target_spec or TargetSpec()
        )
        self.open_workspace(lambda m: Workspace.from_table(source(), choices, m), failed=failed)

    def open_workspace(
        self,
        read: Callable[[Monitor], Workspace],
        then: Callable[[], object] = lambda: None,
        failed: Callable[[BaseException], object] = lambda _: None,
    ) -> None:
        """Until the new table has been read, the one that is open stays as it is."""

        def commit(workspace: Workspace) -> None:
            had_table = self.workspace is not None
            if had_table:
                self.replacing.emit()
            self.workspace = workspace
            source = workspace.problem.table.source.path
            self.inputs |= {source} if source else set()
            if path := workspace.file.path if workspace.file else source:
                preferences.remember_file(path)
            self.opened.emit()
            if had_table:
                self.replaced.emit()

        if self.workspace:
            self.workspace.cancel_revision()
        self.runner.stop("train", "experiment")
        superseded = "open", "amend", "queue", "revise", *ANALYSES
        self.submit("open", WorkspaceJob(read, commit), then, failed, superseded)

    def change_options(self, **changes: Any) -> None:
        self.revise(lambda choices, problem: choices.with_options(problem, **changes))

    def change_target_spec(self, **changes: Any) -> None:
        self.revise(lambda choices, problem: choices.with_target_spec(problem, **changes))

    def choose_target(self, name: str) -> None:
        self.revise(lambda choices, problem: choices.with_target(problem, name))

    def choose_task(self, task: TaskKind) -> None:
        self.revise(lambda choices, problem: choices.with_task(problem, task))

    def choose_role(self, name: str, role: Role) -> None:
        self.revise(lambda choices, problem: choices.with_role(problem, name, role))

    def choose_roles(self, names: Sequence[str], role: Role) -> None:
        self.revise(lambda choices, problem: choices.with_roles(problem, names, role))

    def choose_positive(self, name: str) -> None:
        self.revise(lambda choices, problem: choices.with_positive(problem, name))

    def choose_direction(self, name: str, direction: Direction | None) -> None:
        self.revise(lambda choices, problem: choices.with_direction(problem, name, direction))

    def switch(self, topic: Topic, is_on: bool) -> None:
        self.revise(lambda choices, problem: choices.with_switch(problem, topic, is_on))

    def choose_kind(self, name: str, kind: Kind) -> None:
        self.revise(lambda choices, problem: choices.with_kind(problem, name, kind))

    def choose_test_file(self, path: Path) -> None:
        if (problem := self.problem) is None:
            return

        def commit(file: HoldoutFile) -> None:
            self.inputs.add(path)
            self.change_target_spec(holdout=HoldoutSpec(file=file))

        read = partial(load_file, Source.file(path), problem.table, problem.target.name)
        self.submit("revise", WorkspaceJob(read, commit), supersedes=ANALYSES)

    def revise(
        self,
        edit: Callable[[Choices, Problem], Choices],
        then: Callable[[], object] = lambda: None,
        refused: Refused | None = None,
    ) -> None:
        """`then` follows once the choices are in force, even if they already were."""
        self._revise(lambda own: own.revise(edit(own.choices, own.problem)), then, refused)

    def undo_step(self) -> None:
        self._revise(Workspace.undo, lambda: None, None)

    def _revise(
        self,
        start: Callable[[Workspace], WorkspaceJob[Problem] | None],
        then: Callable[[], object],
        refused: Refused | None,
    ) -> None:
        workspace = self.workspace
        if workspace is None or self.is_doing("open") or (job := start(workspace)) is None:
            then()
            # The control that asked for the change goes back to what is in force.
            self.changed.emit()
            return
        before = workspace.problem

        def announce() -> None:
            if not workspace.is_on_sheet_of(before):
                self.replacing.emit()
                self.replaced.emit()
            then()

        self.runner.stop("train", "experiment")
        self.submit("revise", job, announce, supersedes=("revise", *ANALYSES), refused=refused)

    def change_settings(self, **changes: Any) -> None:
        if self.workspace:
            self.workspace.change_settings(**changes)
        self.changed.emit()

    def change_reduction(self, **changes: Any) -> None:
        if self.workspace:
            self.workspace.change_settings(reduce=replace(self.settings.reduce, **changes))
        self.runner.supersede(*ANALYSES)

    def analyse(self, analysis: Analysis[Value]) -> Value | None:
        """The current result of an analysis. If there is none, it is started where it can be."""
        if (workspace := self.workspace) is None:
            return None
        found, problem = workspace.current(analysis), workspace.problem
        must_wait = problem.obstacle or self.is_doing(analysis.topic, "open", "revise")
        if found is None and not must_wait and (job := workspace.analyses.job(analysis, problem)):
            self.submit(analysis.topic, job)
        return found

    def retry_analyses(self) -> None:
        if self.workspace:
            self.workspace.analyses.forget_failures()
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
