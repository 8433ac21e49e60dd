"""A training result as tables, the same in the window, the report and on the command line."""

from collections.abc import Sequence

import numpy as np

from engine.base.language import marked, tr
from engine.base.settings import Metric
from engine.evaluation import metrics
from engine.evaluation.comparison import BASELINE, Rank
from engine.summaries.verdict import title
from engine.tables.notices import quoted
from engine.training.history import PastRun
from engine.training.result import Result

_RANKS = {
    Rank.RECOMMENDED: marked("Recommended"),
    Rank.TIED: marked("Practically tied"),
    Rank.UNCLEAR: marked("Too close to call"),
    Rank.WORSE: marked("Worse"),
    Rank.BETTER: marked("Better on these rows"),
}


def comparison_title(metric: Metric) -> str:
    if metric is Metric.LOG_LOSS:
        return tr("Log loss with 95% intervals; lower is better")
    return tr("{metric} with 95% intervals; higher is better", metric=metric.caption)


def class_of_interest(result: Result) -> int:
    """The positive class or, of many, the one that is missed most often."""
    matrix, positive = result.scores.confusion, result.targets.positive
    return int((matrix.sum(axis=1) - np.diag(matrix)).argmax()) if positive is None else positive


def comparison_table(result: Result) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    metric = result.settings.metric
    headings = tr("Model"), metric.caption, tr("95% interval"), tr("Accuracy"), "p", tr("Verdict")
    rows: list[tuple[str, ...]] = []
    for row in result.comparison:
        rank = tr(_RANKS[row.rank])
        if not result.comparison[0].beats_guessing:
            rank = "" if row.name == BASELINE or row.beats_guessing else tr("Like guessing")
        p_value = "<0.001" if row.p_value < 0.001 else f"{row.p_value:.3f}"
        texts = (
            title(row.name),
            metric.spell(row.score),
            "–".join(map(metric.spell, row.interval)),
            f"{row.accuracy:.1%}",
            "" if row.rank is Rank.RECOMMENDED else p_value,
            rank,
        )
        rows.append(texts)
    if metric is Metric.ACCURACY:
        return (*headings[:3], *headings[4:]), [(*row[:3], *row[4:]) for row in rows]
    return headings, rows


def class_table(result: Result) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    each = metrics.ClassScores.of(result.scores.confusion)
    rows: list[tuple[str, ...]] = [
        (
            name,
            f"{each.support[at]:,}",
            *(f"{shares[at]:.1%}" for shares in (each.precision, each.recall, each.f1)),
        )
        for at, name in enumerate(result.model.classes)
    ]
    return (tr("Class"), tr("Rows"), tr("Precision"), tr("Recall"), "F1"), rows


def history_table(history: Sequence[PastRun]) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """The latest run first."""
    headings = (
        tr("Run"), tr("When"), tr("Target"), tr("Model"), tr("Aim"), tr("Accuracy"), tr("Log loss"),
        tr("Time"), tr("Inputs"), tr("Change"),
    )  # fmt: skip
    rows: list[tuple[str, ...]] = [
        (
            str(number + 1),
            run.when,
            run.target,
            title(run.model),
            f"{run.metric.caption} {run.metric.spell(run.score)}",
            f"{run.accuracy:.1%}",
            f"{run.log_loss:.4f}",
            f"{run.seconds:.1f} s",
            f"{len(run.inputs):,}",
            _change(history[number - 1], run) if number else "",
        )
        for number, run in enumerate(history)
    ]
    return headings, rows[::-1]


def _change(before: PastRun, after: PastRun) -> str:
    parts = []
    if dropped := sorted(set(before.inputs) - {*after.inputs, after.target}):
        parts.append(tr("without {columns}", columns=quoted(dropped)))
    if added := sorted(set(after.inputs) - set(before.inputs)):
        parts.append(tr("with {columns}", columns=quoted(added)))
    return "; ".join(parts)
