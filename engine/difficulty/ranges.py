"""The ranges of a number on which the measures are taken, and the quick models' error in each."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.difficulty.learning_curve import error_of
from engine.difficulty.quick_models import QuickPredictions
from engine.evaluation.lead import training_loss
from engine.learners.data import TrainingData


@dataclass(frozen=True)
class TargetRange:
    # Its least and its greatest value.
    low: float
    high: float
    # Of all rows.
    share: float
    # RMSE, or MAE if that is the aim. None if none of its rows was scored.
    error: float | None


def describe_ranges(
    data: TrainingData, range_of_row: Array, quick: QuickPredictions
) -> tuple[TargetRange, ...]:
    def describe(number: int) -> TargetRange:
        values, error = data.labels[range_of_row == number], None
        if len(scored := np.flatnonzero(range_of_row[quick.rows] == number)):
            loss = training_loss(data.metric)
            error, _ = error_of(loss, quick.blends[-1][scored], quick.targets.take(scored))
        share = len(values) / len(range_of_row)
        return TargetRange(float(values.min()), float(values.max()), share, error)

    return tuple(map(describe, range(range_of_row.max() + 1)))
