"""Forecasting the score that training will reach. build_spec/fit_forecast.py fits its range."""

import json
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Metric
from engine.difficulty.learning_curve import Estimate, LearningCurve, as_error, error_of
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ScoredTargets
from engine.evaluation.tasks import Task

REFERENCE_FILE = Path(__file__).with_name("reference.json")
_BY_ROW = (Metric.ACCURACY, Metric.LOG_LOSS)


class Grade(StrEnum):
    EASY = auto()
    MODERATE = auto()
    HARD = auto()
    VERY_HARD = auto()


# The most of guessing's error that may remain.
_GRADES = ((0.15, Grade.EASY), (0.5, Grade.MODERATE), (0.93, Grade.HARD))


@dataclass(frozen=True)
class Forecast(Estimate):
    metric: Metric
    # The score of a model that has no columns.
    guess: float

    @property
    def grade(self) -> Grade:
        error, guessing = as_error(self.metric, self.expected), as_error(self.metric, self.guess)
        remaining = error / guessing if guessing else 1
        return next((grade for most, grade in _GRADES if remaining <= most), Grade.VERY_HARD)

    @property
    def beats_guessing(self) -> bool:
        """Whether the whole range does."""
        return not self.low <= self.guess <= self.high


@cache
def reference() -> Any:
    """The fitted reach of the range, and the measures of the tables that it was fitted on."""
    return json.loads(REFERENCE_FILE.read_text(encoding="utf-8"))


def error_scale(curve: LearningCurve, truth: Array) -> float:
    """A forecast is less sure for few rows, for a high error, and far beyond the curve's end."""
    error, counts = curve.error_at(1), np.unique(truth, return_counts=True)[1]
    # Where classes count alike, a row of a small class moves the score far.
    one_row = 1 / len(truth) if curve.metric in _BY_ROW else np.mean(1 / counts) / len(counts)
    doubts = [
        curve.standard_errors[-1],
        # Where no row is wrong there is no spread, yet one might have been.
        one_row,
        0.06 * min(error, 0.2) + 0.002,
        (curve.errors[-1] - error) / 2,
    ]
    return float(np.linalg.norm(doubts))


def forecast(curve: LearningCurve, task: Task, targets: ScoredTargets, repeats: float) -> Forecast:
    """The curve's error at the table's own size. `repeats` is the share of rows with a copy."""
    metric, truth, error = curve.metric, targets.truth, curve.error_at(1)
    guessing, _ = error_of(metric, np.tile(task.baseline(truth), (len(truth), 1)), targets)
    better, worse = np.multiply(reference()["reach"], error_scale(curve, truth)).tolist()
    # A run falls back on guessing where its models do worse.
    expected = min(error, guessing)
    # If new rows repeat known ones as often as known ones repeat each other, those come free.
    least = max(0.0, expected - better) * (1 - repeats)
    most = min(error + worse, 1 if SCORERS[metric].greater_is_better else np.inf)
    low, high = sorted(as_error(metric, each) for each in (least, most))
    return Forecast(low, as_error(metric, expected), high, metric, as_error(metric, guessing))
