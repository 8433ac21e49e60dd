"""Runs on the open table: the one under way, the last one's result, and those before it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine import study
from engine.base import clock
from engine.base.language import tr
from engine.base.progress import Event, Stopped
from engine.base.settings import Policy, Role
from engine.evolution.classifier import Evolved
from engine.inference.explanation import Effect, column_effects
from engine.learners.base import Predictor
from engine.storage.project import ProjectState
from engine.tables.audit.problem import Problem
from engine.training import delivery
from engine.training.history import PastRun, with_run
from engine.training.result import Result
from gui.controllers.live_run import LiveRun
from gui.controllers.session import ANALYSES, Made, Session


@dataclass(frozen=True, eq=False)
class Trained:
    result: Result
    # The table and choices that it was trained on, so that it can never pose as current.
    basis: ProjectState
    events: tuple[Event, ...]

    @property
    def problem(self) -> Problem:
        return self.basis.problem


class Training(QObject):
    progressed = Signal()
    finished = Signal()
    # The delivered model is another, or decides in another way.
    delivered = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session, self._runner = session, session.runner
        self.trained: Trained | None = None
        self.live: LiveRun | None = None
        self.history: tuple[PastRun, ...] = ()
        # None in place of the effects means that the user stopped them, or that they failed.
        self._effects: tuple[Predictor, tuple[Effect, ...] | None] | None = None
        session.opened.connect(self._take_up)
        session.runner.progressed.connect(self._on_progress)

    def _take_up(self, work: ProjectState, _: object) -> None:
        self.trained, self.live, self._effects, self.history = None, None, None, work.history
        if (result := work.result) is not None:
            self.trained = Trained(result, work.earlier or work, work.events)
            self.live = LiveRun(result.settings, clock.now())
            self.live.hear(work.events)
            if work.effects is not None:
                self._effects = result.model.predictor, work.effects
        self.delivered.emit()

    def _on_current_table(self, settings: object) -> bool:
        trained = self.trained
        made = Made(None, trained.problem, trained.result.settings) if trained else None
        return self.session.is_current(made, settings)

    @property
    def is_current(self) -> bool:
        return self._on_current_table(self.session.settings)

    @property
    def can_continue(self) -> bool:
        result = self.trained and self.trained.result
        return bool(
            self.session.can_run
            and result
            and result.evolved
            and self._on_current_table(result.settings)
        )

    def continue_evolving(self) -> None:
        """With the settings that the evolution had, but for as long as is now set."""
        if self.can_continue and self.trained:
            result, now = self.trained.result, self.session.settings
            self.session.settings = replace(result.settings, seconds=now.seconds, cores=now.cores)
            self.run(result.evolved)

    def run(self, resume: Evolved | None = None) -> None:
        session, basis, earlier = self.session, self.session.work, self.live
        if not session.can_run or basis is None:
            return
        if session.is_doing("revise", "amend"):
            # Run was pressed straight after a change, and means the table as changed.
            self._runner.submit("queue", lambda _: None, lambda _: self.run())
            return
        policy = self._policy_for(basis.problem)
        self.live = live = LiveRun(basis.settings)
        if resume and earlier:
            live.hear(earlier.generations)

        def done(result: Result) -> None:
            self.trained = Trained(result, basis, tuple(live.events))
            self.history = with_run(self.history, result)
            self.delivered.emit()
            self.finished.emit()

        def failed(error: BaseException) -> None:
            self.live = earlier
            if isinstance(error, Stopped):
                session.said.emit(tr("Stopped before the first model was ready."))

        self._runner.submit(
            "train",
            lambda monitor: study.train(
                basis.problem, basis.settings, monitor, policy=policy, resume=resume
            ),
            done,
            failed,
        )
        self._runner.supersede(*ANALYSES)

    def _policy_for(self, problem: Problem) -> Policy | None:
        """Costs belong to one table's classes, so they hold for as long as those do."""
        if self.trained is None:
            return None
        model, sheet = self.trained.result.model, self.trained.problem.table.options.sheet
        is_same = (model.labelling, sheet) == (problem.labelling, problem.table.options.sheet)
        return model.policy if is_same else None

    @property
    def is_busy(self) -> bool:
        return bool(self._runner.topics)

    def can_exclude(self, column: str) -> bool:
        inputs = [each.name for each in self.session.problem.inputs] if self.session.problem else []
        return self.session.can_run and column in inputs and len(inputs) > 1

    def exclude_and_rerun(self, column: str) -> None:
        if self.can_exclude(column):
            self.session.choose_role(column, Role.IGNORED)
            self.run()

    def _on_progress(self, topic: str, events: list[Event]) -> None:
        if topic == "train" and self.live is not None:
            if events and self.live.started is None:
                self.live.started = clock.now()
            self.live.hear(events)
            self.progressed.emit()

    def pick(self, position: int) -> None:
        if self.trained and self.trained.result.evolved:
            self._amend(lambda problem, result: delivery.pick(problem, result, position))

    def choose(self, name: str) -> None:
        self._amend(lambda problem, result: delivery.choose(problem, result, name))

    def decide_by(self, **changes: Any) -> None:
        self._amend(lambda _, r: delivery.decide_by(r, replace(r.model.policy, **changes)))

    def _amend(self, change: Callable[[Problem, Result], Result]) -> None:
        """Changes apply in the order of asking, each to the result of the one before."""
        trained = self.trained
        if trained is None or self.session.is_doing("train", "open"):
            return

        def done(result: Result) -> None:
            self.trained = replace(trained, result=result)
            self.delivered.emit()

        if self.session.is_doing("amend"):
            self._runner.submit("queue", lambda _: None, lambda _: self._amend(change))
        else:
            self._runner.submit("amend", lambda _: change(trained.problem, trained.result), done)
            self._runner.supersede("effects")

    @property
    def effects(self) -> tuple[Effect, ...] | None:
        if (
            self.trained
            and self._effects
            and self._effects[0] is self.trained.result.model.predictor
        ):
            return self._effects[1]
        return None

    def find_effects(self, again: bool = False) -> None:
        trained = self.trained
        if trained is None or self.session.is_doing("effects", "train", "amend", "open"):
            return
        model = trained.result.model
        if again or not (self._effects and self._effects[0] is model.predictor):

            def keep(effects: tuple[Effect, ...] | None) -> None:
                self._effects = model.predictor, effects

            self._runner.submit(
                "effects",
                lambda monitor: column_effects(model, trained.problem.table, monitor),
                keep,
                lambda _: keep(None),
            )
