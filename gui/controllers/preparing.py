"""Queues the previews of steps, and the changes to a table's list of them."""

from collections.abc import Callable
from typing import TypeVar

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.steps import Step
from engine.summaries.step_previews import StepOutcome, outcome_of
from engine.tables.audit.gap_codes import gap_step
from engine.tables.audit.problem import Problem
from engine.tables.table import Table
from engine.workspace.choices import Choices
from gui.controllers.session import ANALYSES, Session
from gui.runner import Refused

Value = TypeVar("Value")


class Preparing:
    def __init__(self, session: Session) -> None:
        self.session, self._runner = session, session.runner

    @property
    def can_undo(self) -> bool:
        return bool(self.session.workspace and self.session.workspace.can_undo)

    def when_settled(self, action: Callable[[Problem], object]) -> None:
        """A step is made for the table that it will meet, so a change under way comes first."""
        session = self.session
        if session.is_doing("revise"):
            self._runner.after_queued("queue", lambda: self.when_settled(action))
        elif session.problem and not session.is_doing("open"):
            action(session.problem)

    def ask(
        self,
        topic: str,
        work: Callable[[Monitor], Value],
        done: Callable[[Value], object],
        refused: Refused,
    ) -> None:
        """In place of any earlier request on the topic."""
        if self.session.is_doing(*ANALYSES):
            self._runner.supersede(*ANALYSES)
        self._runner.submit(topic, work, done, supersedes=(topic,), refused=refused)

    def preview(
        self,
        make: Callable[[Monitor], Step],
        at: int | None,
        done: Callable[[Step, StepOutcome], object],
        refused: Refused,
    ) -> None:
        def try_out(step: Step) -> None:
            if workspace := self.session.workspace:
                compute = workspace.preview_step(step, at).compute
                self.ask(
                    "preview", lambda m: outcome_of(compute(m)), lambda o: done(step, o), refused
                )

        self.ask("preview", make, try_out, refused)

    def cancel(self, *topics: str) -> None:
        self._runner.supersede(*topics)

    def keep(
        self,
        step: Step,
        at: int | None,
        target: str | None,
        then: Callable[[], object],
        refused: Refused,
    ) -> None:
        """At the end, or in place of the step `at`. `target` is a column to predict from now on."""

        def edit(choices: Choices, problem: Problem) -> Choices:
            choices = choices.with_step(problem, step, at)
            is_another = target not in (None, choices.target_spec.target)
            return choices.with_target(problem, target) if target and is_another else choices

        self.session.revise(edit, then, refused)

    def remove(self, step: Step) -> None:
        def announce() -> None:
            self.session.said.emit(tr("Removed the step; Ctrl+Z brings it back."))

        def remove(problem: Problem) -> None:
            if step not in problem.table.steps:
                return
            at = problem.table.steps.index(step)
            if user := _first_user(problem.table, at):
                text = tr("A later step needs this one; first remove: {step}", step=user.describe())
                self._runner.errored.emit(InputError(text))
            else:
                self.session.revise(lambda choices, own: choices.without_step(own, at), announce)

        self.when_settled(remove)

    def mark_codes(self, column: str) -> None:
        """Read the likely codes of a column, such as -999, as gaps."""

        def mark(problem: Problem) -> None:
            if column in problem.roles and (step := gap_step(problem, column)):
                self.session.revise(lambda choices, own: choices.with_gaps_marked(own, step))

        self.when_settled(mark)

    def undo(self) -> None:
        self.when_settled(lambda _: self.session.undo_step())


def _first_user(table: Table, at: int) -> Step | None:
    """The first step that reads a column which the step `at` adds."""
    added, pairs = set(table.applied[at].adds), zip(table.steps, table.applied, strict=True)
    return next((step for step, applied in pairs if added.intersection(applied.reads)), None)
