"""Forecasting the accuracy that training will reach. build_spec/fit_forecast.py fits the model."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from engine.base.arrays import Array

REFERENCE_FILE = Path(__file__).with_name("reference.json")
# Errors are modelled as log(error + floor), so that near-perfect tables do not dominate.
ERROR_FLOOR = 0.03


@dataclass(frozen=True)
class Forecast:
    low: float
    expected: float
    high: float


@cache
def reference() -> Any:
    """The fitted coefficients and range, and the measures of the tables they were fitted on."""
    return json.loads(REFERENCE_FILE.read_text(encoding="utf-8"))


def logged(error: Any) -> Any:
    return np.log(error + ERROR_FLOOR)


def terms(clues: Mapping[str, float]) -> Array:
    """The meta-model's inputs. The first is its anchor: the best of the quick models."""
    errors = {
        "quick": 1 - clues["quick_accuracy"],
        "network": 1 - clues["network_accuracy"],
        "joint": 1 - clues["joint_accuracy"],
        "neighbours": clues["boundary_complexity"],
        "linear": 1 - clues["linear_separability"],
        "guessing": 1 - clues["baseline_accuracy"],
    }
    best = logged(min(errors.values()))
    # How far the best model is from guessing; where it is no better, nothing more will be won.
    learned = float(np.clip(1 - min(errors.values()) / max(errors["guessing"], 1e-9), 0, 1))
    gaps = [min(1.0, logged(errors[name]) - best) for name in errors if name != "guessing"]
    room = learned * min(errors.values()) / (min(errors.values()) + ERROR_FLOOR)
    scaled = [
        1,
        *gaps,
        clues["output_uncertainty"],
        clues["inconsistency"],
        np.log(clues["unused"]),
    ]
    return np.array([best, clues["rows"] ** -0.5, *(room * term for term in scaled)])


def expected_error(clues: Mapping[str, float], coefficients: Array) -> float:
    anchor, *rest = terms(clues)
    error = np.exp(anchor + coefficients @ rest) - ERROR_FLOOR
    return float(np.clip(error, 0, 1 - clues["baseline_accuracy"]))


def error_scale(error: float, clues: Mapping[str, float]) -> float:
    """A forecast is less sure for a high error, for few rows, and for more than it could use."""
    rows, share = clues["rows"], 0.1 * (1 + np.log10(clues["unused"]) / 2)
    sampling = (error + 1 / rows) * (1 - error) / rows
    return float(np.sqrt(1.5 * sampling + (share * min(error, 0.2) + 0.003) ** 2))


def forecast(clues: Mapping[str, float]) -> Forecast:
    fitted = reference()
    error = expected_error(clues, np.array(fitted["coefficients"]))
    reach = fitted["reach"] * error_scale(error, clues)
    # If new rows repeat known ones as often as known ones repeat each other, those come free.
    least_error = max(0.0, error - reach) * (1 - clues["repeats"])
    return Forecast(max(0.0, 1 - error - reach), 1 - error, 1 - least_error)
