"""The one owner of an open project's state, for the window and the commands alike."""

from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from engine.base.errors import InputError
from engine.base.files import Watched
from engine.base.language import tr
from engine.base.progress import Generation, Monitor
from engine.base.settings import HandBins, Metric, Policy
from engine.base.steps import Step
from engine.evaluation.lead import lead_metric
from engine.storage.kept_runs import KeptRun
from engine.storage.model_file import save_model
from engine.storage.project import ProjectState
from engine.storage.project_file import open_project
from engine.storage.shared_project import save_watched
from engine.tables.audit.problem import Problem, audit
from engine.tables.preparation.preview import StepPreview, preview
from engine.tables.reading.reader import read_table
from engine.tables.table import Source
from engine.training.history import with_current
from engine.training.result import Result
from engine.workspace.analyses import Analysis, AnalysisCache
from engine.workspace.choices import Choices
from engine.workspace.job import WorkspaceJob
from engine.workspace.kept import Kept, TableMark
from engine.workspace.runs import Runs, Trained

Value = TypeVar("Value")


def _choices_in(state: ProjectState) -> Choices:
    return Choices(state.options, state.target_spec, state.settings)


def _state_of(problem: Problem, choices: Choices) -> ProjectState:
    return ProjectState(problem, choices.options, choices.target_spec, choices.settings)


def _earlier_runs(state: ProjectState) -> dict[int, Kept]:
    table = TableMark.of(state.problem.table)
    return {
        run.number: Kept(
            run.record,
            Choices(run.record.options, run.record.target_spec, run.record.result.settings),
            table if run.has_same_cells else None,
        )
        for run in state.kept
    }


class Workspace:
    """Whatever is slow is returned as a `WorkspaceJob`, for the caller to run where it likes."""

    def __init__(self, state: ProjectState, file: Watched | None = None) -> None:
        self.problem, self.file = state.problem, file
        # The choices that `problem` was made with, and newer ones that are still being applied.
        self._applied = _choices_in(state)
        self._pending: Choices | None = None
        # The choices before and after each change to the steps, the latest last.
        self._step_changes: list[tuple[Choices, Choices]] = []
        self.analyses = AnalysisCache()
        # Never saved, so that it is asked anew each time that a table or a project is opened.
        self.report_has_rows = False
        last = None
        if state.result is not None:
            then = replace(state.as_trained, settings=state.result.settings)
            last = Trained(state.result, then.problem, _choices_in(then), state.events)
        self.runs = Runs(last, state.history, state.effects, _earlier_runs(state))
        # The revision that was last opened or saved, and the last run that any file holds.
        self._saved_revision: object = self.revision
        self._saved_run = last

    @classmethod
    def from_table(cls, source: Source, choices: Choices, monitor: Monitor) -> "Workspace":
        table = read_table(source, choices.options, monitor)
        return cls(_state_of(audit(table, choices.target_spec, monitor), choices))

    @classmethod
    def from_project(cls, path: Path, monitor: Monitor) -> "Workspace":
        # Watched first, so that a save by someone else during the read is noticed.
        file = Watched(path)
        state = open_project(path, monitor)
        settings = _choices_in(state).restricted_to(state.problem).settings
        return cls(replace(state, settings=settings), file)

    @classmethod
    def from_autosave(cls, path: Path, monitor: Monitor) -> "Workspace":
        """Recovered work is in no file of the user's, so all of it counts as unsaved."""
        workspace = cls(open_project(path, monitor))
        workspace._saved_revision = workspace._saved_run = None
        return workspace

    # Choices

    @property
    def choices(self) -> Choices:
        return self._pending or self._applied

    def change_settings(self, **changes: Any) -> None:
        self._applied = self._applied.with_settings(**changes)
        self._pending = self._pending and self._pending.with_settings(**changes)

    def revise(self, choices: Choices, is_undo: bool = False) -> WorkspaceJob[Problem] | None:
        """Read and audit the table by other choices; None if they would change nothing in it.

        Every result is out of date from this call on, unless the job is rolled back.
        """
        if choices.has_same_problem(self.choices):
            return None
        table, must_reread = self.problem.table, choices.options != self._applied.options
        self._pending = choices

        def compute(monitor: Monitor) -> Problem:
            read = read_table(table.source, choices.options, monitor) if must_reread else table
            return audit(read, choices.target_spec, monitor)

        def commit(problem: Problem) -> None:
            if self._pending and self._pending.has_same_problem(choices):
                if is_undo:
                    self._step_changes.pop()
                elif choices.steps != self._applied.steps:
                    self._step_changes.append((self._applied, choices))
                if not self.is_on_sheet_of(problem):
                    self.file, self._step_changes = None, []
                self.problem = problem
                self._applied, self._pending = self._pending.restricted_to(problem), None

        def rollback() -> None:
            if self._pending and self._pending.has_same_problem(choices):
                self.cancel_revision()

        return WorkspaceJob(compute, commit, rollback)

    def cancel_revision(self) -> None:
        self._pending = None

    def preview_step(self, step: Step, at: int | None = None) -> WorkspaceJob[StepPreview]:
        """Of a step at the end, or in place of the step `at`. It changes nothing."""
        table, earlier = self.problem.table, self._applied.steps[:at]
        return WorkspaceJob(lambda monitor: preview(table, earlier, step, monitor), lambda _: None)

    @property
    def can_undo(self) -> bool:
        return bool(self._step_changes) and self._pending is None

    def undo(self) -> WorkspaceJob[Problem] | None:
        """Take back the last change to the steps. Whatever else was chosen since then stays."""
        if not self.can_undo:
            return None
        before, after = self._step_changes[-1]
        if after.has_same_problem(self.choices):
            return self.revise(replace(before, settings=self.choices.settings), is_undo=True)
        return self.revise(self.choices.with_steps(self.problem, before.steps), is_undo=True)

    def is_on_sheet_of(self, problem: Problem) -> bool:
        """Another sheet of a workbook is another table, and so another project."""
        return problem.table.options.sheet == self.problem.table.options.sheet

    # What is current

    def current(self, analysis: Analysis[Value]) -> Value | None:
        return None if self._pending else self.analyses.get(analysis, self.problem)

    @property
    def _last_on_this_table(self) -> Trained | None:
        last = self.runs.last
        return last if last and last.problem is self.problem and not self._pending else None

    @property
    def is_result_current(self) -> bool:
        last = self._last_on_this_table
        return last is not None and last.result.settings == self.choices.settings

    # Training

    @property
    def lead_metric(self) -> Metric:
        """What the next run will lead with."""
        problem, aim = self.problem, self.choices.settings.metric
        return lead_metric(aim, problem.labels, problem.task, problem.sample_weight)

    def train(self, policy: Policy | None = None, **options: Any) -> WorkspaceJob[Result]:
        """By default the last run's policy is kept, if it still applies."""
        policy = policy or self.runs.policy_for(self.problem)
        return self.runs.train(self.problem, self._applied, policy=policy, **options)

    @property
    def can_resume(self) -> bool:
        last = self._last_on_this_table
        return last is not None and last.result.evolved is not None

    def resume(self) -> WorkspaceJob[Result]:
        """Continue the last evolution with the settings that it had, but the time and cores set."""
        last, now = self.runs.require_last(), self.choices.settings
        settings = replace(last.result.settings, seconds=now.seconds, cores=now.cores)
        self._applied = replace(self._applied, settings=settings)
        generations = tuple(event for event in last.events if isinstance(event, Generation))
        return self.train(earlier_events=generations, resume=last.result.evolved)

    def rerun(self, newer: ProjectState) -> WorkspaceJob[Result]:
        """Train on the table from `on_newer_table`, and deliver the model as the last one was."""
        last, policy = self.runs.last, self.runs.policy_for(self.problem)
        self.problem, self._applied, self._pending = newer.problem, _choices_in(newer), None
        self._step_changes = []
        return self.train(policy, deliver=last.result.chosen_instead if last else None)

    def edit_card(
        self, by_hand: tuple[HandBins, ...] | None, delivers: bool = False
    ) -> WorkspaceJob[Result]:
        """Refit the scorecard with these edits, which later runs keep. None undoes a change."""
        runs, steps = self.runs, self.runs.card_steps
        before = runs.require_last().result.settings.scorecard.by_hand
        after = steps[:-1] if by_hand is None else [*steps, before]
        if by_hand is None:
            by_hand = steps[-1] if steps else before
        job = runs.edit_card(by_hand, delivers)

        def commit(result: Result) -> None:
            job.commit(result)
            if runs.require_last().result is result:
                runs.card_steps = after
                own = replace(self.choices.settings.scorecard, by_hand=by_hand)
                self.change_settings(scorecard=own)

        return WorkspaceJob(job.compute, commit)

    # Earlier runs

    @property
    def restorable(self) -> set[int]:
        runs = self.runs.kept.items()
        return {number for number, run in runs if run.has_cells_of(self.problem, self._applied)}

    def why_not_restorable(self, number: int) -> str | None:
        if number in self.restorable:
            return None
        return self.runs.why_not_kept(number) or tr(
            "Run {number} was trained on another version of the table, or with other import "
            "settings, so it cannot be restored; its model can still be saved.",
            number=number,
        )

    def restore(self, number: int) -> WorkspaceJob[Trained]:
        """Make a run the current one, with its choices. A revision under way is given up."""
        if why := self.why_not_restorable(number):
            raise InputError(why)
        self.cancel_revision()
        run, problem, choices = self.runs.require(number), self.problem, self._applied

        def compute(monitor: Monitor) -> Trained:
            try:
                own = run.problem_from(problem, choices, monitor)
            except InputError:
                raise
            except ValueError as error:
                text = tr("The table has changed since that run, so it cannot be restored.")
                raise InputError(text) from error
            return Trained(run.record.result, own, run.choices, run.record.events)

        def commit(trained: Trained) -> None:
            self.problem, self._applied = trained.problem, trained.choices
            self._step_changes = []
            self.runs.restore(number, trained)

        return WorkspaceJob(compute, commit)

    # Saving

    @property
    def revision(self) -> object:
        """Compares equal for as long as there is nothing new to save."""
        return self.problem, self._applied.settings, self.runs.last

    @property
    def is_saved(self) -> bool:
        return self.revision == self._saved_revision and self.runs.last is self._saved_run

    @property
    def has_unsaved_work(self) -> bool:
        """A run that no file holds, or any change to a project that has a file."""
        has_unsaved_run = self.runs.last is not None and self.runs.last is not self._saved_run
        return has_unsaved_run or (self.file is not None and self.revision != self._saved_revision)

    @property
    def state(self) -> ProjectState:
        """What a project file would hold. A run on other cells than its own is an earlier one."""
        last = self.runs.last
        return self._state(self.problem, self._applied, last if self._has_cells_of(last) else None)

    @property
    def autosave_state(self) -> ProjectState:
        """Where one must go, the run is kept: import settings are soon chosen again."""
        last = self.runs.last
        if last is None or self._has_cells_of(last):
            return self.state
        return self._state(last.problem, last.choices, last)

    def _has_cells_of(self, run: Trained | None) -> bool:
        return run is not None and run.as_kept.has_cells_of(self.problem, self._applied)

    def _state(self, problem: Problem, choices: Choices, run: Trained | None) -> ProjectState:
        kept = tuple(
            KeptRun(number, each.record, each.has_cells_of(problem, choices))
            for number, each in (self.runs.earlier if run else self.runs.kept).items()
        )
        state = replace(_state_of(problem, choices), history=self.runs.history, kept=kept)
        if run is None:
            return replace(state, history=with_current(state.history, None))
        earlier = None if run.problem is problem else _state_of(run.problem, run.choices)
        return replace(
            state, result=run.result, events=run.events, effects=self.runs.effects, earlier=earlier
        )

    def save_project(self, file: Watched) -> WorkspaceJob[None]:
        state, revision, last = self.state, self.revision, self.runs.last

        def commit(_: None) -> None:
            if self.is_on_sheet_of(state.problem):
                self.file, self._saved_revision = file, revision
            if last and state.result is None:
                raise InputError(
                    tr(
                        "The model was trained with other import settings, so the project has "
                        "it only in its history; save the model too, or run again."
                    )
                )
            self._saved_run = last

        return WorkspaceJob(lambda monitor: save_watched(state, file, monitor), commit)

    def save_model(self, path: Path) -> WorkspaceJob[None]:
        last = self.runs.require_last()

        def commit(_: None) -> None:
            self._saved_run = last

        return WorkspaceJob(lambda _: save_model(last.result.model, path), commit)

    def save_kept_model(self, number: int, path: Path) -> WorkspaceJob[None]:
        model = self.runs.require(number).record.result.model
        return WorkspaceJob(lambda _: save_model(model, path), lambda _: None)
