"""Queues runs and changes to their results, and follows the run that is under way."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.base import clock
from engine.base.language import tr
from engine.base.progress import Event, Monitor, Stopped
from engine.base.settings import HandBins, Role
from engine.inference.explanation import Effect
from engine.inference.held_out import HeldOut, Origin
from engine.inference.scoring import Scored, score_table
from engine.storage.project import ProjectState
from engine.training.history import PastRun
from engine.training.model import Model
from engine.training.result import Result
from engine.workspace.job import WorkspaceJob
from engine.workspace.related_rows import RelatedRows
from engine.workspace.runs import Runs, Trained
from engine.workspace.validation import Figures, ValidationState
from engine.workspace.workspace import Workspace
from gui.controllers.live_run import LiveRun
from gui.controllers.session import ANALYSES, Session


class Training(QObject):
    progressed = Signal()
    finished = Signal()
    # The delivered model is another, or decides in another way.
    delivered = Signal()
    # A labelled file's results are ready to be shown.
    tested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session, self._runner = session, session.runner
        self.live: LiveRun | None = None
        self.validation = ValidationState()
        self.delivered.connect(self._follow_model)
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
        return self.validation.held_out(self.trained)

    @property
    def figures(self) -> Figures | None:
        """Of `held_out`, once `find_figures` has worked them out."""
        held_out = self.held_out
        if held_out is None or (held_out.origin is Origin.FILE and self.session.is_doing("retest")):
            return None
        return self.validation.figures(held_out)

    @property
    def has_stopped_figures(self) -> bool:
        held_out = self.held_out
        validation = self.validation
        return bool(
            held_out and validation.has_attempted(held_out) and not validation.figures(held_out)
        )

    @property
    def shows_saved_model(self) -> bool:
        """Whether `held_out` is a file that a saved model scored, so that no run goes with it."""
        is_file = self.held_out is not None and self.held_out.origin is Origin.FILE
        return is_file and self.validation.is_of_saved_model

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
        self.validation.reset()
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

    def rerun(self, path: Path, related: RelatedRows, started: Callable[[], object]) -> None:
        """The same steps and choices, on a newer table. If that is refused, nothing changes."""
        session, workspace = self.session, self.session.workspace
        if workspace is None or not session.can_run:
            return
        if session.is_doing("revise", "amend"):
            self._runner.after_queued("queue", lambda: self.rerun(path, related, started))
            return

        def train(newer: ProjectState) -> None:
            session.inputs |= {path, *related.paths.values()}
            self._follow(workspace, workspace.rerun(newer), is_resumed=False)
            started()

        read = partial(related.newer_state, workspace.state, path)
        self._runner.submit("open", read, train, supersedes=ANALYSES)

    def _start(self, is_resumed: bool) -> None:
        session, workspace = self.session, self.session.workspace
        if workspace is None or not (self.can_continue if is_resumed else session.can_run):
            return
        if session.is_doing("revise", "amend"):
            # Run was pressed straight after a change, and means the table as changed.
            self._runner.after_queued("queue", lambda: self._start(is_resumed))
            return
        self._follow(workspace, workspace.resume() if is_resumed else workspace.train(), is_resumed)

    def _follow(self, workspace: Workspace, job: WorkspaceJob[Result], is_resumed: bool) -> None:
        session, earlier = self.session, self.live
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

    @property
    def can_undo_card_edit(self) -> bool:
        return bool(self._runs.card_steps)

    def edit_card(
        self, by_hand: tuple[HandBins, ...] | None, refused: Callable[[], object]
    ) -> None:
        """None undoes the last edit."""
        session, workspace = self.session, self.session.workspace
        if workspace and self.trained and not session.is_doing("train", "open", "amend"):
            job = workspace.edit_card(by_hand)
            session.submit("amend", job, self.delivered.emit, lambda _: refused(), ("effects",))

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

    def choose_rows(self, origin: Origin) -> None:
        self.validation.choose(origin)
        self.session.changed.emit()

    def find_figures(self) -> None:
        held_out, must_wait = self.held_out, self.session.is_doing("figures", "amend", "open")
        if held_out and not must_wait and (job := self.validation.measure(held_out)):
            self.session.submit("figures", job)

    def test_on(self, path: Path, model: Model, related: RelatedRows | None = None) -> None:
        """As `show_scored`, for a file that is not in memory, or not all of it."""
        trained = self.trained
        is_own = trained and model.predictor is trained.result.model.predictor
        problem = trained.problem if trained and is_own else None
        related = related or RelatedRows()
        self.session.inputs |= {path, *related.paths.values()}
        dated, source = related.dated(model), related.source(path)
        self._test(lambda monitor: score_table(dated, source, None, monitor, problem))

    def show_scored(self, scored: Scored) -> None:
        """Show the full results of a labelled file on Results. Its model may be a saved one."""
        self._test(lambda _: scored)

    def _test(self, score: Callable[[Monitor], Scored]) -> None:
        def announce() -> None:
            # The model may have been changed while the file waited for its turn.
            if not self.validation.is_of_saved_model:
                self._follow_model()
            self.tested.emit()

        job = self.validation.test(score, self.trained)
        self.session.submit("test", job, announce, supersedes=("test", "retest"))

    def _follow_model(self) -> None:
        if job := self.validation.follow(self.trained):
            self.session.submit("retest", job, supersedes=("retest",))
        elif self.session.is_doing("retest"):
            self._runner.supersede("retest")
