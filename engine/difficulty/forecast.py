"""Forecasting the score that training will reach. build_spec/fit_forecast.py fits its range."""

import json
import math
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Metric, TaskKind
from engine.difficulty.learning_curve import Estimate, LearningCurve, as_error, error_of, power_of
from engine.difficulty.quick_models import QuickPredictions, guesses_by_fold
from engine.evaluation.metrics import Z_95, standard_error
from engine.evaluation.scorers import SCORERS
from engine.learners.data import TrainingData

REFERENCE_FILE = Path(__file__).with_name("reference.json")
_BY_ROW = (Metric.ACCURACY, Metric.LOG_LOSS)
# The share of the quick models' squared error that is misfit even where nothing shows it, and how
# unsure the room for a gain is, as a share of itself.
_LEAST_MISFIT, _ROOM_DOUBT = 0.2, 0.4


class Grade(StrEnum):
    EASY = auto()
    MODERATE = auto()
    HARD = auto()
    VERY_HARD = auto()


# The most of guessing's error that may remain; for a number, of its square.
_GRADES = ((0.15, Grade.EASY), (0.5, Grade.MODERATE), (0.93, Grade.HARD))


@dataclass(frozen=True)
class Forecast(Estimate):
    metric: Metric
    # The score of a model that has no columns.
    guess: float
    beats_guessing: bool

    @property
    def grade(self) -> Grade:
        error, guessing = as_error(self.metric, self.expected), as_error(self.metric, self.guess)
        remaining = (error / guessing) ** power_of(self.metric) if guessing else 1
        return next((grade for most, grade in _GRADES if remaining <= most), Grade.VERY_HARD)


@dataclass(frozen=True)
class Headroom:
    """How far a full run may get below the quick models' error on a number.

    `room` and `scale` are logarithms of a ratio of two such errors. The reference file says how
    many of the first a run gains, and how many of the second the range reaches each way.
    """

    error: float
    room: float
    scale: float
    beats_guessing: bool


@cache
def reference() -> Any:
    """The forecast's gain and reaches, and the measures of the reference tables."""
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


def headroom(curve: LearningCurve, data: TrainingData, quick: QuickPredictions) -> Headroom:
    """Better models gain little where the error is noise, and much where it is misfit.

    Misfit shows as a curve that still falls, or as an error that is small beside guessing's.
    """
    metric, targets, last = curve.metric, quick.targets, curve.errors[-1]
    guessing, by_guessing = _guessing(metric, data, quick)
    _, influences = error_of(metric, quick.blends[-1], targets)
    # A paired test, since a few large values move both errors together.
    luck = Z_95 * standard_error(by_guessing - influences, targets.groups)
    beats_guessing = guessing - last > luck
    # A run falls back on guessing where its models do worse.
    fallback, _ = error_of(metric, guesses_by_fold(data, quick.folds, targets), targets)
    error = min(curve.error_at(1) if beats_guessing else last, fallback)
    if not (error and last and guessing):
        return Headroom(error, 0, 0, beats_guessing)
    power = power_of(metric)
    explained = max(0.0, 1 - (error / guessing) ** power)
    room = explained * (_LEAST_MISFIT + curve.removable_share + explained**8) / 2 / power
    doubts = [curve.standard_errors[-1] / last, _ROOM_DOUBT * room, np.log(last / error) / 2]
    # In time order, the next period may differ as the scored ones do.
    _, by_period = targets.cross_fit.widen((0, 0), 0, influences / last, (-np.inf, np.inf))
    return Headroom(error, room, math.hypot(*doubts, by_period / Z_95), beats_guessing)


def forecast(
    curve: LearningCurve, data: TrainingData, quick: QuickPredictions, repeats: float
) -> Forecast:
    """From the curve at the table's own size. `repeats` is the share of rows with a copy."""
    metric, (guessing, _) = curve.metric, _guessing(curve.metric, data, quick)
    # If new rows repeat known ones as often as known ones repeat each other, those come free.
    unrepeated = (1 - repeats) ** (1 / (1 if metric is Metric.MAE else power_of(metric)))
    if metric.task is TaskKind.NUMBER:
        found, fitted = headroom(curve, data, quick), reference()["numbers"]
        expected = found.error * math.exp(-fitted["gain"] * found.room)
        better, worse = (math.exp(reach * found.scale) for reach in fitted["reach"])
        least, most = expected / better * unrepeated, expected * worse
        beats_guessing = found.beats_guessing
    else:
        error, scale = curve.error_at(1), error_scale(curve, quick.targets.truth)
        better, worse = (reach * scale for reach in reference()["reach"])
        # A run falls back on guessing where its models do worse.
        expected = min(error, guessing)
        least = max(0.0, expected - better) * unrepeated
        most = min(error + worse, 1 if SCORERS[metric].greater_is_better else np.inf)
        beats_guessing = most < guessing
    low, high = sorted(as_error(metric, each) for each in (least, most))
    guess = as_error(metric, guessing)
    return Forecast(low, as_error(metric, expected), high, metric, guess, beats_guessing)


def _guessing(metric: Metric, data: TrainingData, quick: QuickPredictions) -> tuple[float, Array]:
    targets = quick.targets
    guess = data.task.baseline(targets.truth, targets.sample_weight)
    return error_of(metric, np.tile(guess, (len(targets.truth), 1)), targets)
