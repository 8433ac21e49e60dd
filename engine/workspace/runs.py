"""A project's runs: the current one's result, changes to how it is delivered, and the history."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from engine import study
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Event, Monitor
from engine.base.settings import HandBins, Policy
from engine.hand_edits import edit_card
from engine.inference.explanation import Effect, column_effects
from engine.inference.final_test import with_final_test
from engine.inference.held_out import HeldOut
from engine.learners.base import Predictor
from engine.scorecard.card import Scorecard
from engine.storage.project import ProjectState, explicit_choices
from engine.tables.audit.problem import Problem
from engine.training import delivery
from engine.training.history import (
    PastRun,
    RunRecord,
    lasting_events,
    with_amended,
    with_current,
    with_run,
    within_limit,
)
from engine.training.result import Result
from engine.workspace.choices import Choices
from engine.workspace.job import WorkspaceJob
from engine.workspace.kept import Kept, TableMark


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

    @cached_property
    def as_kept(self) -> Kept:
        """Without the table, which an earlier run must not hold in memory."""
        problem, result, choices = self.problem, self.result, self.choices
        spelled = explicit_choices(ProjectState(problem, choices.options, choices.target_spec))
        events = lasting_events(self.events, result.scores.metric)
        return Kept(
            RunRecord(result, *spelled, problem.relatives, events),
            replace(choices, settings=result.settings),
            TableMark.of(problem.table),
        )

    @cached_property
    def final_test(self) -> HeldOut | None:
        return HeldOut.of_final_test(self.problem, self.result)


class Runs:
    """`last` is the current run: the latest, unless an earlier one was restored."""

    def __init__(
        self,
        last: Trained | None = None,
        history: tuple[PastRun, ...] = (),
        effects: tuple[Effect, ...] | None = None,
        earlier: Mapping[int, Kept] | None = None,
    ) -> None:
        self.last, self.history = last, history
        if last and self.current_number is None:
            # A project of 0.1 has no history.
            self.history = with_run(history, last.result, when="")
        # By number, the runs before the current one whose models are kept.
        self.earlier = dict(earlier or {})
        # The current run's edits of its scorecard before each change, to undo by. Not saved.
        self.card_steps: list[tuple[HandBins, ...]] = []
        # The predictor whose effects were last sought. They are None if that failed or was stopped.
        self._effects_of: Predictor | None = None
        self._effects = effects
        if last and effects is not None:
            self._effects_of = last.result.model.predictor

    def require_last(self) -> Trained:
        if self.last is None:
            raise ValueError("nothing has been trained")
        return self.last

    @property
    def current_number(self) -> int | None:
        return next((run.number for run in self.history if run.is_current), None)

    @property
    def kept(self) -> dict[int, Kept]:
        """Every run that has its model, the current one too."""
        if self.last is None or (number := self.current_number) is None:
            return self.earlier
        return self.earlier | {number: self.last.as_kept}

    @property
    def records(self) -> dict[int, RunRecord]:
        return {number: run.record for number, run in self.kept.items()}

    def why_not_kept(self, number: int) -> str | None:
        if number in self.kept:
            return None
        if any(run.number == number for run in self.history):
            return tr("The model of run {number} is not kept.", number=number)
        return tr("The project has no run {number}.", number=number)

    def require(self, number: int) -> Kept:
        if why := self.why_not_kept(number):
            raise InputError(why)
        return self.kept[number]

    def restore(self, number: int, trained: Trained) -> None:
        self._replace(trained, with_current(self.history, number))

    def _replace(self, trained: Trained, history: tuple[PastRun, ...]) -> None:
        """The run that was current joins the earlier ones, of which the oldest may have to go."""
        kept, replaced = self.kept, self.current_number
        self.last, self.history, self.card_steps = trained, history, []
        numbers = (run.number for run in history if not run.is_current and run.number in kept)
        sizes = {number: kept[number].record.n_bytes for number in numbers}
        spared = replaced if replaced in sizes else max(sizes, default=None)
        self.earlier = {number: kept[number] for number in sorted(within_limit(sizes, spared))}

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
            trained = Trained(result, problem, choices, tuple(events))
            self._replace(trained, with_run(self.history, result))

        return WorkspaceJob(compute, commit)

    def choose(self, name: str) -> WorkspaceJob[Result]:
        return self._amend(lambda last, _: delivery.choose(last.problem, last.result, name))

    def pick(self, position: int) -> WorkspaceJob[Result]:
        return self._amend(lambda last, _: delivery.pick(last.problem, last.result, position))

    def decide_by(self, change: Callable[[Policy], Policy]) -> WorkspaceJob[Result]:
        policy = change(self.require_last().result.model.policy)
        return self._amend(
            lambda last, _: delivery.decide_by(last.result, policy, last.problem.table.rows)
        )

    def edit_card(self, by_hand: tuple[HandBins, ...], delivers: bool) -> WorkspaceJob[Result]:
        """Without `delivers`, a delivered model that is no scorecard stays delivered."""
        model = self.require_last().result.model
        kept = None if delivers or isinstance(model.predictor, Scorecard) else model.method
        return self._amend(lambda last, m: edit_card(last.problem, last.result, by_hand, m, kept))

    def replay(self, cores: int | None) -> WorkspaceJob[Result]:
        return self._amend(lambda last, m: study.replay(last.problem, last.result, m, cores))

    def _amend(self, change: Callable[[Trained, Monitor], Result]) -> WorkspaceJob[Result]:
        """Change the last run's result. It is still the same run, so the history does not grow."""
        last = self.require_last()

        def compute(monitor: Monitor) -> Result:
            return with_final_test(last.problem, change(last, monitor), monitor, last.result)

        def commit(result: Result) -> None:
            if self.last is last:
                choices = last.choices.with_settings(scorecard=result.settings.scorecard)
                self.last = replace(last, result=result, choices=choices)
                self.history = with_amended(self.history, result)

        return WorkspaceJob(compute, commit)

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
