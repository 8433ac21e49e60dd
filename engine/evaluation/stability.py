"""The population stability index (PSI) of a column or of the score, and what it amounts to."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
import scipy

from engine.base.arrays import Array, spread
from engine.base.schema import stored
from engine.evaluation.drift import chance_of_shift, stability_index
from engine.evaluation.profiles import count_bins

# The customary bands.
MODERATE_PSI, LARGE_PSI = 0.1, 0.25
# The chance that unchanged rows are said to have shifted, over all their columns.
_FALSE_ALARMS = 0.05
_SAMPLE_ROWS = 100_000
# A probability under this part of its class's share is as good as none. The folds' models and the
# delivered one differ in how near to zero they go, which is no change in the rows.
_CERTAIN = 0.05
# In deviations. A bin ends so far above a score that many rows may share, however that is rounded.
_ROUNDING = 1e-3


class Shift(StrEnum):
    STABLE = auto()
    # Above the first band, but so few rows could give that by chance.
    UNCLEAR = auto()
    MODERATE = auto()
    LARGE = auto()


@dataclass(frozen=True, eq=False)
class Stability:
    name: str
    # The bins' upper ends, and the rows in each, as in `Profile`: (2, n_bins), training first.
    edges: Array
    counts: Array
    psi: float
    # What chance alone can give with so few rows.
    allowance: float
    shift: Shift

    @staticmethod
    def of(name: str, edges: Array, before: Array, values: Array, n_tests: int) -> "Stability":
        counts = np.stack([before, count_bins(values, edges)])
        both, level = counts[:, counts.any(axis=0)], _FALSE_ALARMS / n_tests
        if both.shape[1] < 2 or not before.any():
            return Stability(name, edges, counts, 0.0, 0.0, Shift.STABLE)
        psi = stability_index(both)
        # Without a shift, the PSI is about (1/n + 1/m) times a chi-squared variable.
        allowance = float(
            scipy.special.chdtri(both.shape[1] - 1, level) * np.sum(1 / both.sum(axis=1))
        )
        if psi < MODERATE_PSI:
            shift = Shift.STABLE
        elif psi <= allowance or chance_of_shift(both) >= level:
            shift = Shift.UNCLEAR
        else:
            shift = Shift.MODERATE if psi < LARGE_PSI else Shift.LARGE
        return Stability(name, edges, counts, psi, allowance, shift)

    @property
    def has_shifted(self) -> bool:
        return self.shift in (Shift.MODERATE, Shift.LARGE)


def score_of(outputs: Array, positive: int | None) -> Array:
    """A number's prediction, the positive class's probability or else the likeliest class."""
    has_many = positive is None and outputs.shape[1] > 1
    return np.asarray(outputs.argmax(axis=1) if has_many else outputs[:, positive or 0], np.float64)


@stored("score_profile")
@dataclass(frozen=True, eq=False)
class ScoreProfile:
    """How the training rows' scores were spread, in the bins of a `Profile`.

    Neither record of that is exact. The held-out scores are the folds' models', and the delivered
    model is surer of rows that it has learned. So new scores are measured against the nearer one.
    """

    edges: Array
    # (2, n_bins): held out, and by the delivered model.
    counts: Array

    @staticmethod
    def of(oof_predictions: Array, delivered: Array, positive: int | None) -> "ScoreProfile":
        """Both are (n_rows, n_outputs), for any of the training rows."""
        n_rows, n_outputs = oof_predictions.shape
        scores = score_of(oof_predictions[spread(n_rows, _SAMPLE_ROWS)], positive)
        own = score_of(delivered, positive)
        edges = np.quantile(own, np.arange(1, 10) / 10) + _ROUNDING * own.std()
        if positive is not None:
            edges = edges.clip(_CERTAIN * scores.mean(), 1 - _CERTAIN * (1 - scores.mean()))
        elif n_outputs > 1:
            edges = np.arange(n_outputs - 1.0)
        edges = np.unique(edges)
        return ScoreProfile(edges, np.stack([count_bins(each, edges) for each in (scores, own)]))

    def stability(self, name: str, scores: Array, n_tests: int) -> Stability:
        both = (Stability.of(name, self.edges, before, scores, n_tests) for before in self.counts)
        return min(both, key=lambda each: each.psi)

    def fits(self) -> bool:
        return bool(
            self.edges.ndim == 1
            and len(self.edges)
            and np.isfinite(self.edges).all()
            and self.counts.shape == (2, len(self.edges) + 2)
            and self.counts.dtype == np.int64
            and self.counts.min() >= 0
        )
