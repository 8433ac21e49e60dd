"""A project's runs: the last one's result, changes to how it is delivered, and the history."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from engine import study
from engine.base.progress import Event, Monitor
from engine.base.settings import Policy
from engine.inference.explanation import Effect, column_effects
from engine.inference.held_out import HeldOut
from engine.learners.base import Predictor
from engine.tables.audit.problem import Problem
from engine.training import delivery
from engine.training.history import PastRun, with_last_amended, with_run
from engine.training.result import Result
from engine.workspace.choices import Choices
from engine.workspace.job import WorkspaceJob


@dataclass(frozen=True, eq=False)
class Trained:
    """A result with the table and the choices that it was trained on."""

    result: Result
    problem: Problem
    choices: Choices
    # What the run reported, from which its plots are drawn again.
    events: tuple[Event, ...]

    @cached_property
    def held_out(self) -> HeldOut:
        return HeldOut.of_run(self.problem, self.result)


class Runs:
    def __init__(
        self,
        last: Trained | None = None,
        history: tuple[PastRun, ...] = (),
        effects: tuple[Effect, ...] | None = None,
    ) -> None:
        self.last, self.history = last, history
        # The predictor whose effects were last sought. They are None if that failed or was stopped.
        self._effects_of: Predictor | None = None
        self._effects = effects
        if last and effects is not None:
            self._effects_of = last.result.model.predictor

    def require_last(self) -> Trained:
        if self.last is None:
            raise ValueError("nothing has been trained")
        return self.last

    def policy_for(self, problem: Problem) -> Policy | None:
        """Costs, thresholds and coverage belong to one table's target, and last while it does."""
        if self.last is None:
            return None
        before = self.last.problem
        is_same_sheet = before.table.options.sheet == problem.table.options.sheet
        is_same = is_same_sheet and before.labelling == problem.labelling
        return self.last.result.model.policy if is_same else None

    def train(
        self,
        problem: Problem,
        choices: Choices,
        earlier_events: tuple[Event, ...] = (),
        **options: Any,
    ) -> WorkspaceJob[Result]:
        """`options` go to `study.train`."""
        events = list(earlier_events)

        def compute(monitor: Monitor) -> Result:
            def record(event: Event) -> None:
                events.append(event)
                monitor.report(event)

            return study.train(problem, choices.settings, monitor.for_step(record), **options)

        def commit(result: Result) -> None:
            self.last = Trained(result, problem, choices, tuple(events))
            self.history = with_run(self.history, result)

        return WorkspaceJob(compute, commit)

    def choose(self, name: str) -> WorkspaceJob[Result]:
        return self._amend(lambda last, _: delivery.choose(last.problem, last.result, name))

    def pick(self, position: int) -> WorkspaceJob[Result]:
        return self._amend(lambda last, _: delivery.pick(last.problem, last.result, position))

    def decide_by(self, change: Callable[[Policy], Policy]) -> WorkspaceJob[Result]:
        policy = change(self.require_last().result.model.policy)
        return self._amend(lambda last, _: delivery.decide_by(last.result, policy))

    def replay(self, cores: int | None) -> WorkspaceJob[Result]:
        return self._amend(lambda last, m: study.replay(last.problem, last.result, m, cores))

    def _amend(self, change: Callable[[Trained, Monitor], Result]) -> WorkspaceJob[Result]:
        """Change the last run's result. It is still the same run, so the history does not grow."""
        last = self.require_last()

        def commit(result: Result) -> None:
            if self.last is last:
                self.last = replace(last, result=result)
                self.history = with_last_amended(self.history, result)

        return WorkspaceJob(partial(change, last), commit)

    @property
    def has_sought_effects(self) -> bool:
        return self.last is not None and self._effects_of is self.last.result.model.predictor

    @property
    def effects(self) -> tuple[Effect, ...] | None:
        """How each column moves the delivered model's predictions, if that is known."""
        return self._effects if self.has_sought_effects else None

    def find_effects(self) -> WorkspaceJob[tuple[Effect, ...]]:
        last = self.require_last()
        model = last.result.model

        def commit(effects: tuple[Effect, ...] | None) -> None:
            self._effects_of, self._effects = model.predictor, effects

        return WorkspaceJob(
            partial(column_effects, model, last.problem.table), commit, lambda: commit(None)
        )
