"""The list of a project's runs."""

from collections.abc import Container, Mapping, Sequence
from itertools import zip_longest

from engine.base.language import tr
from engine.base.settings import Metric
from engine.evaluation.scorers import SCORERS
from engine.summaries.changes import changes, column_changes
from engine.summaries.lead import figure
from engine.summaries.names import title
from engine.summaries.table import TextTable
from engine.tables.amount_text import amount
from engine.training.history import MOST_MEGABYTES, MOST_MODELS, PastRun, RunRecord


def history_table(
    history: Sequence[PastRun], records: Mapping[int, RunRecord], restorable: Container[int]
) -> TextTable:
    """The latest run first. A column of scores that no run has is left out."""
    runs = history[::-1]

    def error(run: PastRun, size: float | None) -> str:
        return "" if size is None else amount(size, run.target_format)

    def change(run: PastRun, before: PastRun | None) -> str:
        if before is None:
            return ""
        if {before.number, run.number} <= records.keys():
            return "; ".join(changes(records[before.number], records[run.number]))
        return "; ".join(column_changes(before, run))

    def status(run: PastRun) -> str:
        if run.is_current:
            return tr("In use")
        if run.number not in records:
            return tr("Not kept")
        return tr("Kept") if run.number in restorable else tr("Kept, other table")

    scores = {
        tr("Accuracy"): ["" if r.accuracy is None else f"{r.accuracy:.1%}" for r in runs],
        tr("Log loss"): ["" if r.log_loss is None else f"{r.log_loss:.4f}" for r in runs],
        SCORERS[Metric.RMSE].caption: [error(run, run.rmse) for run in runs],
        SCORERS[Metric.MAE].caption: [error(run, run.mae) for run in runs],
    }
    columns = {
        tr("Run"): [str(run.number) for run in runs],
        tr("When"): [run.when for run in runs],
        tr("Target"): [run.target for run in runs],
        tr("Model"): [title(run.model) for run in runs],
        tr("Score"): [figure(run.metric, run.score, run.target_format) for run in runs],
        **{heading: texts for heading, texts in scores.items() if any(texts)},
        tr("Time"): [f"{run.seconds:.1f} s" for run in runs],
        tr("Columns used"): [f"{len(run.inputs):,}" for run in runs],
        tr("Change"): [change(run, before) for run, before in zip_longest(runs, runs[1:])],
        tr("Its model"): list(map(status, runs)),
    }
    return TextTable.of(list(columns), zip(*columns.values(), strict=True))


def limit_note() -> str:
    return tr(
        "The models of up to {count} earlier runs are kept, within {size} MB. The oldest go "
        "first, and their lines stay.",
        count=MOST_MODELS,
        size=MOST_MEGABYTES,
    )
