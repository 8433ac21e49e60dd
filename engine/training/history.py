"""Earlier runs, in just enough detail to compare them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from engine.base.language import tr
from engine.base.schema import stored
from engine.base.settings import Metric
from engine.summaries.verdict import title
from engine.tables.notices import quoted
from engine.training.result import Result

MOST_RUNS = 100


@stored("past_run")
@dataclass(frozen=True)
class PastRun:
    when: str
    target: str
    model: str
    metric: Metric
    score: float
    accuracy: float
    log_loss: float
    inputs: tuple[str, ...]
    seconds: float


def with_run(history: Sequence[PastRun], result: Result) -> tuple[PastRun, ...]:
    scores, model = result.scores, result.model
    run = PastRun(
        f"{datetime.now():%Y-%m-%d %H:%M}",
        model.labelling.target,
        model.method,
        scores.metric,
        scores.score,
        scores.accuracy,
        scores.log_loss,
        tuple(model.places),
        result.seconds,
    )
    return (*history, run)[-MOST_RUNS:]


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
