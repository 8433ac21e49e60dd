"""A project's runs: a line for each, and the whole of the latest few."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import datetime
from functools import cached_property

import numpy as np

from engine.base.model_names import ModelName
from engine.base.progress import CurvePoint, Event, Generation, Leaderboard
from engine.base.schema import stored
from engine.base.settings import Kind, Metric, ReadOptions, TargetSpec
from engine.tables.audit.relatives.finder import Relatives
from engine.tables.column import Format
from engine.training.learning_curves import LearningCurves
from engine.training.result import Result

MOST_RUNS = 100
# Of the earlier runs' models. The current run's comes on top.
MOST_MODELS, MOST_MEGABYTES = 10, 100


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
    # Counted from 1. It stays the same when older lines go.
    number: int = 1
    # Whether this is the run whose result the project shows.
    is_current: bool = False

    @property
    def target_format(self) -> Format:
        """Enough of the target's to write an error in its unit."""
        return Format(Kind.NUMBER, unit=self.unit)


@stored("run_record")
@dataclass(frozen=True, eq=False)
class RunRecord:
    """All that it takes to make a run the current one again, but for the table."""

    result: Result
    # With every kind and role spelled out, as a project has them.
    options: ReadOptions
    target_spec: TargetSpec
    relatives: Relatives | None
    events: tuple[CurvePoint | Leaderboard | Generation, ...]

    @cached_property
    def n_bytes(self) -> int:
        """Of its arrays and texts, each counted once however many models share it."""
        return sum(dict(_sizes(self, set())).values())


def _sizes(value: object, seen: set[int]) -> Iterator[tuple[int, int]]:
    if isinstance(value, np.ndarray):
        yield id(value), value.nbytes
    elif isinstance(value, str):
        yield id(value), len(value)
    elif isinstance(value, tuple | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _sizes(item, seen)
    elif is_dataclass(value) and id(value) not in seen:
        seen.add(id(value))
        for field in fields(value):
            yield from _sizes(getattr(value, field.name), seen)


def lasting_events(
    events: Sequence[Event], metric: Metric
) -> tuple[CurvePoint | Leaderboard | Generation, ...]:
    """Just those that draw a finished run's plots again."""
    boards = [event for event in events if isinstance(event, Leaderboard)]
    return (
        *LearningCurves(events, metric).points(),
        *(replace(board, members=()) for board in boards[:-1]),
        *boards[-1:],
        *(event for event in events if isinstance(event, Generation)),
    )


def within_limit(sizes: Mapping[int, int], spared: int | None) -> set[int]:
    """The numbers of the runs whose models stay, given their bytes. The oldest go first, but
    never `spared`, which was just replaced: one click must not lose the model in use."""
    kept = set(sizes)
    for number in sorted(kept - {spared}):
        if len(kept) > MOST_MODELS or sum(sizes[each] for each in kept) > MOST_MEGABYTES * 1e6:
            kept.remove(number)
    return kept


def with_run(
    history: Sequence[PastRun], result: Result, when: str | None = None
) -> tuple[PastRun, ...]:
    """With a line for a new run, which is the current one. By default it has just ended."""
    number = history[-1].number + 1 if history else 1
    when = f"{datetime.now():%Y-%m-%d %H:%M}" if when is None else when
    run = _past_run(result, when, result.seconds, number)
    return with_current((*history, run)[-MOST_RUNS:], number)


def with_current(history: Sequence[PastRun], number: int | None) -> tuple[PastRun, ...]:
    return tuple(replace(run, is_current=run.number == number) for run in history)


def with_amended(history: Sequence[PastRun], result: Result) -> tuple[PastRun, ...]:
    """With the current run's line describing the model and the threshold that it now delivers."""
    return tuple(
        _past_run(result, run.when, run.seconds, run.number) if run.is_current else run
        for run in history
    )


def _past_run(result: Result, when: str, seconds: float, number: int) -> PastRun:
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
        number,
        is_current=True,
    )
