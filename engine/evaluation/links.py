"""How a model's raw scores become predictions. Each link is saved with its model."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine.base.arrays import Array, softmax
from engine.base.schema import stored

# The most that a prediction under a log link may differ from the mean, as a logarithm.
_LOG_REACH = 20.0


class Link(Protocol):
    """Both arrays are (n_rows, n_outputs)."""

    def apply(self, predictions: Array) -> Array:
        """Raw scores that give these predictions."""

    def inverse(self, raw: Array) -> Array: ...


@stored("softmax")
@dataclass(frozen=True)
class Softmax:
    def apply(self, predictions: Array) -> Array:
        logs: Array = np.log(predictions)
        return logs

    def inverse(self, raw: Array) -> Array:
        return softmax(raw)


SOFTMAX = Softmax()


@stored("affine_link")
@dataclass(frozen=True)
class AffineLink:
    """Raw scores are standard scores in float32, and predictions are float64 within the bounds."""

    mean: float
    deviation: float
    low: float | None = None
    high: float | None = None

    def apply(self, predictions: Array) -> Array:
        raw: Array = ((predictions - self.mean) / self.deviation).astype(np.float32)
        return raw

    def inverse(self, raw: Array) -> Array:
        values: Array = self.mean + self.deviation * raw.astype(np.float64)
        return np.clip(values, self.low, self.high)


@stored("log_link")
@dataclass(frozen=True)
class LogLink:
    """Raw scores are logarithms of the ratio to the mean."""

    mean: float
    low: float | None = None
    high: float | None = None

    def apply(self, predictions: Array) -> Array:
        ratios = np.maximum(predictions / self.mean, np.exp(-_LOG_REACH))
        raw: Array = np.log(ratios).astype(np.float32)
        return raw

    def inverse(self, raw: Array) -> Array:
        values: Array = self.mean * np.exp(raw.clip(-_LOG_REACH, _LOG_REACH), dtype=np.float64)
        return np.clip(values, self.low, self.high)
