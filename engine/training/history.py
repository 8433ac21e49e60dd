"""Earlier runs, in just enough detail to compare them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from engine.base.model_names import ModelName
from engine.base.schema import stored
from engine.base.settings import Kind, Metric
from engine.tables.column import Format
from engine.training.result import Result

MOST_RUNS = 100


@stored("past_run")
@dataclass(frozen=True)
class PastRun:
    when: str
    target: str
    model: ModelName
    metric: Metric
    score: float
    # None for a number.
    accuracy: float | None
    log_loss: float | None
    # The columns that the delivered model reads.
    inputs: tuple[str, ...]
    seconds: float
    # None for classes. `unit` is also None for a number that has none.
    rmse: float | None = None
    mae: float | None = None
    unit: str | None = None

    @property
    def target_format(self) -> Format:
        """Enough of the target's to write an error in its unit."""
        return Format(Kind.NUMBER, unit=self.unit)


def with_run(history: Sequence[PastRun], result: Result) -> tuple[PastRun, ...]:
    run = _past_run(result, f"{datetime.now():%Y-%m-%d %H:%M}", result.seconds)
    return (*history, run)[-MOST_RUNS:]


def with_last_amended(history: Sequence[PastRun], result: Result) -> tuple[PastRun, ...]:
    """With the last run's entry describing the model and the threshold that it now delivers."""
    return *history[:-1], *(_past_run(result, run.when, run.seconds) for run in history[-1:])


def _past_run(result: Result, when: str, seconds: float) -> PastRun:
    model = result.model
    scores = None if model.is_number else result.class_scores
    errors = result.number_scores if model.is_number else None
    return PastRun(
        when,
        model.labelling.target,
        model.method,
        result.lead_metric,
        result.leaderboard_row.score,
        scores.accuracy if scores else None,
        scores.log_loss if scores else None,
        model.columns_used,
        seconds,
        errors.rmse if errors else None,
        errors.mae if errors else None,
        model.target_format.unit if errors else None,
    )
