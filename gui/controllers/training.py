"""Queues runs and changes to their results, and follows the run that is under way."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.base import clock
from engine.base.language import tr
from engine.base.progress import Event, Stopped
from engine.base.settings import Role
from engine.inference.explanation import Effect
from engine.inference.held_out import HeldOut
from engine.training.history import PastRun
from engine.training.result import Result
from engine.workspace.job import WorkspaceJob
from engine.workspace.runs import Runs, Trained
from gui.controllers.live_run import LiveRun
from gui.controllers.session import ANALYSES, Session


class Training(QObject):
    progressed = Signal()
    finished = Signal()
    # The delivered model is another, or decides in another way.
    delivered = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session, self._runner = session, session.runner
        self.live: LiveRun | None = None
        session.opened.connect(self._on_opened)
        session.runner.progressed.connect(self._on_progress)

    @property
    def _runs(self) -> Runs:
        return self.session.workspace.runs if self.session.workspace else Runs()

    @property
    def trained(self) -> Trained | None:
        return self._runs.last

    @property
    def held_out(self) -> HeldOut | None:
        """The rows that the pages of Performance and Decision describe."""
        return self.trained.held_out if self.trained else None

    @property
    def history(self) -> tuple[PastRun, ...]:
        return self._runs.history

    @property
    def effects(self) -> tuple[Effect, ...] | None:
        return self._runs.effects

    @property
    def is_current(self) -> bool:
        return bool(self.session.workspace and self.session.workspace.is_result_current)

    @property
    def is_busy(self) -> bool:
        return bool(self._runner.topics)

    @property
    def can_continue(self) -> bool:
        workspace = self.session.workspace
        return bool(workspace and workspace.can_resume and self.session.can_run)

    def _on_opened(self) -> None:
        self.live = None
        if trained := self.trained:
            result = trained.result
            self.live = LiveRun(
                result.settings, result.scores.metric, result.model.target_format, clock.now()
            )
            self.live.add(trained.events)
        self.delivered.emit()

    def _on_progress(self, topic: str, events: list[Event]) -> None:
        if topic == "train" and self.live is not None:
            if events and self.live.started is None:
                self.live.started = clock.now()
            self.live.add(events)
            self.progressed.emit()

    def run(self) -> None:
        self._start(is_resumed=False)

    def continue_evolving(self) -> None:
        self._start(is_resumed=True)

    def _start(self, is_resumed: bool) -> None:
        session, workspace, earlier = self.session, self.session.workspace, self.live
        if workspace is None or not (self.can_continue if is_resumed else session.can_run):
            return
        if session.is_doing("revise", "amend"):
            # Run was pressed straight after a change, and means the table as changed.
            self._runner.after_queued("queue", lambda: self._start(is_resumed))
            return
        job = workspace.resume() if is_resumed else workspace.train()
        self.live = LiveRun(
            workspace.choices.settings, workspace.lead_metric, workspace.problem.target.format
        )
        if is_resumed and earlier:
            self.live.add(earlier.generations)

        def announce() -> None:
            self.delivered.emit()
            self.finished.emit()

        def failed(error: BaseException) -> None:
            self.live = earlier
            if isinstance(error, Stopped):
                session.said.emit(tr("Stopped before the first model was ready."))

        session.submit("train", job, announce, failed, supersedes=ANALYSES)

    def can_exclude(self, column: str) -> bool:
        inputs = [each.name for each in self.session.problem.inputs] if self.session.problem else []
        return self.session.can_run and column in inputs and len(inputs) > 1

    def exclude_and_rerun(self, column: str) -> None:
        if self.can_exclude(column):
            self.session.choose_role(column, Role.IGNORED)
            self.run()

    def pick(self, position: int) -> None:
        if self.trained and self.trained.result.evolved:
            self._amend(lambda runs: runs.pick(position))

    def choose(self, name: str) -> None:
        self._amend(lambda runs: runs.choose(name))

    def decide_by(self, **changes: Any) -> None:
        self._amend(lambda runs: runs.decide_by(lambda policy: replace(policy, **changes)))

    def _amend(self, change: Callable[[Runs], WorkspaceJob[Result]]) -> None:
        """Changes apply in the order of asking, each to the result of the one before."""
        if self.trained is None or self.session.is_doing("train", "open"):
            return
        if self.session.is_doing("amend"):
            self._runner.after_queued("queue", lambda: self._amend(change))
        else:
            job = change(self._runs)
            self.session.submit("amend", job, self.delivered.emit, supersedes=("effects",))

    def restore(self, number: int) -> None:
        session = self.session
        if session.is_doing("amend", "revise"):
            self._runner.after_queued("queue", lambda: self.restore(number))
        elif session.workspace and not session.is_doing("train", "open"):
            self._runner.stop("experiment")
            job = session.workspace.restore(number)
            session.submit("amend", job, self._on_opened, supersedes=ANALYSES)

    def find_effects(self, again: bool = False) -> None:
        must_wait = self.session.is_doing("effects", "train", "amend", "open")
        if self.trained and not must_wait and (again or not self._runs.has_sought_effects):
            self.session.submit("effects", self._runs.find_effects())
