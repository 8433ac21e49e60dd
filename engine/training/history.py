"""Earlier runs, in just enough detail to compare them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from engine.base.model_names import ModelName
from engine.base.schema import stored
from engine.base.settings import Metric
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
