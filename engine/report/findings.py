"""All that a report says is worked out here, once, for its parts to word."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.base.progress import Monitor
from engine.evaluation.segmentation import column_and_period, segment_rows, usual_column
from engine.inference.explanation import Effect, column_effects
from engine.inference.held_out import HeldOut, Origin
from engine.inference.labelled_file import LabelledFile
from engine.inference.performance import Performance, evaluate
from engine.inference.segments import Breakdown, breakdown_by
from engine.inference.weak_segments import WeakSegment, weak_segments
from engine.report.options import ReportOptions
from engine.report.redaction import redacted_cautions
from engine.report.run import Run, held_out_sets
from engine.summaries import verdict
from engine.tables.audit.problem import Problem
from engine.training.model import Model


@dataclass(frozen=True, eq=False)
class Findings:
    # A saved model has no run, and a run need have no file.
    run: Run | None
    file: LabelledFile | None
    options: ReportOptions
    # Of the file, the final test and the folds, whichever there are, in that order. The first is
    # the furthest from training, and all that follows is of its rows.
    performances: Sequence[Performance]
    weak: Sequence[WeakSegment]
    breakdowns: Sequence[Breakdown]
    effects: Sequence[Effect]
    cautions: Sequence[str]

    @staticmethod
    def of(
        run: Run | None, file: LabelledFile | None, options: ReportOptions, monitor: Monitor
    ) -> "Findings":
        sets = held_out_sets(run, file)
        lead, effects = sets[0], run.effects if run else None
        breakdowns = [breakdown_by(lead, text, monitor, for_report=True) for text in options.by]
        if effects is None:
            table = run.problem.table if run else lead.table
            effects = column_effects(lead.model, table, monitor) if lead.model.profiles else ()
        return Findings(
            run,
            file,
            options,
            [evaluate(each, monitor) for each in sets],
            weak_segments(lead, monitor),
            breakdowns or _usual_breakdown(lead, run, monitor),
            effects,
            (redacted_cautions(file) if file else [])
            + (verdict.cautions(run.result) if run else []),
        )

    @property
    def performance(self) -> Performance:
        return self.performances[0]

    @property
    def held_out(self) -> HeldOut:
        return self.performance.held_out

    @property
    def model(self) -> Model:
        return self.held_out.model


def check_breakdowns(problem: Problem, by: Sequence[str]) -> None:
    """So that a misspelt column is refused before training, and not after it."""
    tested = problem.holdout or problem
    for text in by:
        column, period = column_and_period(tested.table, text)
        segment_rows(column, tested.rows, period)


def _usual_breakdown(held_out: HeldOut, run: Run | None, monitor: Monitor) -> list[Breakdown]:
    """By period, if the final test was cut by date. None if there is nothing to compare."""
    test = run.result.final_test if run and held_out.origin is Origin.FINAL_TEST else None
    dated_by = test.design.column if test else None
    name = dated_by or usual_column(held_out.table, held_out.model.labelling.target)
    found = breakdown_by(held_out, name, monitor, for_report=True)
    return [found] if len(found.segments) > 1 else []
