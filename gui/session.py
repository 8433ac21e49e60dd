"""The open table, the user's settings and the results so far, and the requests that change them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from engine import study
from engine.evolution.classifier import Evolved
from engine.files import check_output
from engine.model import Model
from engine.progress import Event, Monitor, Stopped
from engine.scoring import Scored, score_table
from engine.settings import Kind, Question, ReadOptions, ReduceSettings, Role, TrainSettings
from engine.storage.model_file import load_model, save_model
from engine.storage.project_file import Project, load_project, save_project
from engine.tables.audit import Problem, audit
from engine.tables.table import Source, read_table
from gui import preferences
from gui.live_run import LiveRun
from gui.runner import Runner

Value = TypeVar("Value")
# Jobs that only look at the table; they give way to a change in it, and to Run.
ANALYSES = ("reduce", "diagnose")


@dataclass(frozen=True, eq=False)
class Made(Generic[Value]):
    """A result with what it was made from, so that it can never pose as current."""

    value: Value
    problem: Problem
    settings: object


class Session(QObject):
    changed = Signal()
    opened = Signal()
    model_opened = Signal()
    run_progressed = Signal()
    run_finished = Signal()
    said = Signal(str)

    def __init__(self, runner: Runner, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.runner = runner
        self.problem: Problem | None = None
        self.options, self.question, self.settings = ReadOptions(), Question(), TrainSettings()
        self.analyses: dict[str, Made[Any]] = {}
        self.trained: Made[study.Result] | None = None
        self._saved: Made[study.Result] | None = None
        self.live: LiveRun | None = None
        self.model: Model | None = None
        self.model_name = ""
        self.scored: Scored | None = None
        # The options and question that `problem` answers to; the public ones may be ahead of it.
        self._applied = self.options, self.question
        self._declined: dict[str, Made[None]] = {}
        runner.progressed.connect(self._on_progress)
        runner.activity_changed.connect(self.changed)

    def is_doing(self, *topics: str) -> bool:
        return any(topic in topics for topic in self.runner.topics)

    @property
    def can_run(self) -> bool:
        return bool(
            self.problem and not self.problem.obstacle and not self.is_doing("open", "train")
        )

    def is_current(self, made: Made[Any] | None, settings: object) -> bool:
        is_settled = (self.options, self.question) == self._applied
        return bool(
            made and made.problem is self.problem and made.settings == settings and is_settled
        )

    @property
    def result_is_current(self) -> bool:
        return self.is_current(self.trained, self.settings)

    def open(self, source: Callable[[], Source], question: Question | None = None) -> None:
        """Until the new table has been read, the one that is open stays as it is."""
        asked = question or Question()

        def done(problem: Problem) -> None:
            settings = replace(self.settings, reduce=ReduceSettings())
            self._start_afresh(problem, ReadOptions(), asked, settings, problem.table.source.path)
            self.opened.emit()

        self._make_way("open")
        self.runner.submit("open", lambda m: audit(read_table(source(), monitor=m), asked, m), done)

    def open_project(self, path: Path) -> None:
        def work(monitor: Monitor) -> tuple[Project, Problem]:
            project = load_project(path)
            return project, project.problem(monitor)

        def done(opened: tuple[Project, Problem]) -> None:
            project, problem = opened
            self._start_afresh(problem, project.options, project.question, project.settings, path)
            if project.result is not None:
                self.live = LiveRun(project.result.settings, time.perf_counter())
                self.live.hear(project.events)
                self._deliver(project.result, problem)
                self._saved = self.trained
            self.opened.emit()

        self._make_way("open")
        self.runner.submit("open", work, done)

    def _start_afresh(
        self,
        problem: Problem,
        options: ReadOptions,
        question: Question,
        settings: TrainSettings,
        path: Path | None,
    ) -> None:
        self.options, self.question, self.settings = options, question, settings
        if self.trained and self.model is self.trained.value.model:
            self.model, self.scored = None, None
        self.analyses, self.live, self.trained = {}, None, None
        if path:
            preferences.remember_file(path)
        self._adopt(problem)

    def change_options(self, **changes: Any) -> None:
        """A change to the file's layout renames columns, so choices about them start afresh."""
        options, question = replace(self.options, **changes), self.question
        if changes.keys() & {"sheet", "encoding", "delimiter", "header_row"}:
            options, question = replace(options, kinds={}), Question()
        self._revise(options, question)

    def change_question(self, **changes: Any) -> None:
        if self.problem:
            question = replace(self.question, target=self.problem.target.name)
            self._revise(self.options, replace(question, **changes))

    def choose_target(self, name: str) -> None:
        roles = {other: role for other, role in self.question.roles.items() if other != name}
        self._revise(self.options, Question(name, roles=roles))

    def choose_role(self, name: str, role: Role) -> None:
        if role is Role.TARGET:
            self.choose_target(name)
            return
        roles = {n: r for n, r in self.question.roles.items() if not r is role is Role.TIME}
        self.change_question(roles={**roles, name: role})

    def choose_kind(self, name: str, kind: Kind) -> None:
        if self.problem:
            question = replace(self.question, target=self.problem.target.name)
            if name == question.target:
                question = Question(name, roles=question.roles)
            self._revise(replace(self.options, kinds={**self.options.kinds, name: kind}), question)

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.changed.emit()

    def change_reduction(self, **changes: Any) -> None:
        self.runner.supersede(*ANALYSES)
        self.change_settings(reduce=replace(self.settings.reduce, **changes))

    def _make_way(self, *topics: str) -> None:
        self.runner.stop("train", "experiment")
        self.runner.supersede(*topics, "revise", *ANALYSES)
        self.options, self.question = self._applied

    def _revise(self, options: ReadOptions, question: Question) -> None:
        if (
            self.problem is None
            or self.is_doing("open")
            or (options, question) == (self.options, self.question)
        ):
            self.changed.emit()
            return
        table, is_reread = self.problem.table, options != self._applied[0]

        def work(monitor: Monitor) -> Problem:
            read = read_table(table.source, options, monitor) if is_reread else table
            return audit(read, question, monitor)

        def undo(_: BaseException) -> None:
            self.options, self.question = self._applied

        self._make_way()
        self.options, self.question = options, question
        self.runner.submit("revise", work, self._adopt, undo)

    def _adopt(self, problem: Problem) -> None:
        self.problem, self._applied = problem, (self.options, self.question)
        reducing = self.settings.reduce
        inputs = {column.name: column for column in problem.inputs}
        reducing = replace(
            reducing,
            pinned=tuple(name for name in reducing.pinned if name in inputs),
            barred=tuple(name for name in reducing.barred if name in inputs),
            cuts={n: c for n, c in reducing.cuts.items() if n in inputs and not inputs[n].is_coded},
        )
        self.settings = replace(self.settings, reduce=reducing)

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

    def _deliver(self, result: study.Result, problem: Problem) -> None:
        self.trained = Made(result, problem, result.settings)
        self.model, self.scored = result.model, None
        self.model_name = f"the model trained on {problem.table.source.name}"

    @property
    def can_continue(self) -> bool:
        made = self.trained
        return bool(
            self.can_run and made and made.value.evolved and self.is_current(made, made.settings)
        )

    def continue_evolving(self) -> None:
        """With the settings that the evolution had, but for as long as is now set."""
        if self.can_continue and self.trained:
            result = self.trained.value
            self.settings = replace(
                result.settings, seconds=self.settings.seconds, cores=self.settings.cores
            )
            self.run(result.evolved)

    def pick(self, position: int) -> None:
        made = self.trained

        def done(result: study.Result) -> None:
            if made and self.trained is made:
                self._deliver(result, made.problem)

        if made and made.value.evolved and not self.is_doing("train", "pick"):
            self.runner.submit(
                "pick", lambda _: study.pick(made.problem, made.value, position), done
            )

    def run(self, resume: Evolved | None = None) -> None:
        if not self.can_run or self.problem is None:
            return
        if self.is_doing("revise"):
            # Run was pressed straight after a change, and means the table as changed.
            self.runner.submit("queue", lambda _: None, lambda _: self.run())
            return
        problem, settings, earlier = self.problem, self.settings, self.live

        def done(result: study.Result) -> None:
            self._deliver(result, problem)
            self.run_finished.emit()

        def failed(error: BaseException) -> None:
            self.live = earlier
            if isinstance(error, Stopped):
                self.said.emit("Stopped before the first model was ready.")

        self.live = LiveRun(settings)
        if resume and earlier:
            self.live.hear(earlier.generations)
        self.runner.submit(
            "train", lambda m: study.train(problem, settings, m, resume=resume), done, failed
        )
        self.runner.supersede(*ANALYSES)

    def stop(self) -> None:
        self.runner.stop(*self.runner.topics[:1], "train", "queue")

    def _on_progress(self, topic: str, events: list[Event]) -> None:
        if topic != "train" or self.live is None:
            return
        if events and self.live.started is None:
            self.live.started = time.perf_counter()
        self.live.hear(events)
        self.run_progressed.emit()

    def load_model(self, path: Path) -> None:
        def done(model: Model) -> None:
            self.model, self.model_name, self.scored = model, path.name, None
            self.model_opened.emit()

        self.runner.submit("load", lambda _: load_model(path), done)

    def score(self, path: Path, options: ReadOptions | None = None) -> None:
        model = self.model

        def done(scored: Scored) -> None:
            if model is self.model:
                self.scored = scored

        if model is not None:
            self.runner.supersede("score")
            self.runner.submit(
                "score", lambda m: score_table(model, Source.file(path), options, m), done
            )

    def save_model(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        if made := self.trained:

            def saved() -> None:
                self._saved = made
                then()

            self.save(path, lambda _: save_model(made.value.model, path), saved)

    def save_project(self, path: Path) -> None:
        """A result that was trained on another reading of the table cannot go with this one."""
        problem, settings, (options, question) = self.problem, self.settings, self._applied
        made = self.trained if self.trained and self.trained.problem is problem else None
        events = list(self.live.events) if made and self.live else []

        def saved() -> None:
            preferences.remember_file(path)
            self._saved = made or self._saved
            if self.trained and not made:
                self.said.emit(f"Saved {path}, without the out-of-date model.")

        if problem is not None:
            result = made.value if made else None
            self.save(
                path,
                lambda _: save_project(path, problem, options, question, settings, result, events),
                saved,
            )

    @property
    def has_unsaved_model(self) -> bool:
        return self.trained is not None and self.trained is not self._saved

    def save(
        self,
        path: Path,
        write: Callable[[Monitor], None],
        then: Callable[[], object] = lambda: None,
    ) -> None:
        tables = [held.table for held in (self.problem, self.scored) if held]

        def work(monitor: Monitor) -> None:
            check_output(path, [table.source.path for table in tables])
            write(monitor)

        def done(_: None) -> None:
            self.said.emit(f"Saved {path}")
            then()

        self.runner.submit("save", work, done)
