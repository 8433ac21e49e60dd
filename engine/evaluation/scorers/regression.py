"""The metrics of a number. `predicted` and `truth` are (n_rows,), in the target's units."""

import math

import numpy as np

from engine.base.arrays import Array
from engine.base.model_names import NAMES
from engine.evaluation import metrics
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.scorers.base import Scorer
from engine.tables.amount_text import rounded


def _log_interval(error: float, influences: Array, groups: Array | None) -> tuple[float, float]:
    """On the log scale, since a sample that lacks the rare large misses understates an error."""
    if not error:
        return 0.0, 0.0
    factor = math.exp(metrics.student_margin(influences / error, groups))
    return error / factor, error * factor


def _gain_error(losses: Array, guessed: Array, groups: Array | None) -> float:
    """The standard error of the gain in mean loss over guessing's, both (n_rows,).

    An extreme row swamps the test of the losses' difference if the model foresaw it, and that of
    their ratio if not. The two are one test where nothing is gained, so the sharper is taken.
    """
    differences = (losses - slope * guessed for slope in (1, losses.mean() / (guessed.mean() or 1)))
    return min(metrics.standard_error(each - each.mean(), groups) for each in differences)


def _squared_gain_error(predicted: Array, truth: Array, groups: Array | None) -> float:
    """A row that holds much of the variance hides its own influence, so this is at least what it
    would be if the size of a miss had nothing to do with the prediction."""
    squares = (predicted - truth) ** 2
    by_chance = 2 * math.sqrt(squares.mean() / len(truth)) * float(predicted.std())
    return max(by_chance, _gain_error(squares, (truth - truth.mean()) ** 2, groups))


class NumberScorer(Scorer):
    """The defaults suit an error in the target's units."""

    baseline = NAMES["always_the_average"]
    greater_is_better = False
    bounds = 0.0, np.inf
    depends_on_threshold = False
    has_units = True

    def format(self, score: float) -> str:
        return rounded(score) if self.has_units else super().format(score)

    def guess(self, truth: Array, n_outputs: int) -> tuple[Array, Array]:
        values = np.full(len(truth), truth.mean())
        return values[:, None], values

    def fit_decision(
        self, outputs: Array, truth: Array, cross_fit: CrossFit, positive: int | None
    ) -> tuple[Array, Array]:
        return np.ones(1), outputs[:, 0]

    def interval(
        self, score: float, influences: Array, groups: Array | None
    ) -> tuple[float, float]:
        return _log_interval(score, influences, groups)

    def negligible_gap(self, score: float) -> float:
        return 0.02 * score


class Rmse(NumberScorer):
    name = "RMSE"

    def score(self, outputs: Array, predicted: Array, truth: Array, positive: int | None) -> float:
        return float(np.sqrt(np.mean((predicted - truth) ** 2)))

    def influences(
        self, outputs: Array, predicted: Array, truth: Array, positive: int | None
    ) -> Array:
        squares = (predicted - truth) ** 2
        found: Array = (squares - squares.mean()) / (2 * np.sqrt(squares.mean()) or 1)
        return found

    def lead_error(
        self, outputs: Array, truth: Array, influences: Array, groups: Array | None
    ) -> float:
        both = float(truth.std()) + self.score(outputs, outputs[:, 0], truth, None)
        return _squared_gain_error(outputs[:, 0], truth, groups) / (both or 1)


class Mae(NumberScorer):
    name = "MAE"
    baseline = NAMES["always_the_median"]

    def score(self, outputs: Array, predicted: Array, truth: Array, positive: int | None) -> float:
        return float(np.abs(predicted - truth).mean())

    def influences(
        self, outputs: Array, predicted: Array, truth: Array, positive: int | None
    ) -> Array:
        sizes: Array = np.abs(predicted - truth)
        sizes -= sizes.mean()
        return sizes

    def guess(self, truth: Array, n_outputs: int) -> tuple[Array, Array]:
        values = np.full(len(truth), np.median(truth))
        return values[:, None], values

    def lead_error(
        self, outputs: Array, truth: Array, influences: Array, groups: Array | None
    ) -> float:
        return _gain_error(np.abs(outputs[:, 0] - truth), np.abs(np.median(truth) - truth), groups)


class R2(NumberScorer):
    """It is 0 where the truth does not vary."""

    name = "R²"
    greater_is_better = True
    bounds = -np.inf, 1.0
    has_units = False
    number_format = "z.3f"

    def score(self, outputs: Array, predicted: Array, truth: Array, positive: int | None) -> float:
        if not np.ptp(truth):
            return 0.0
        return float(1 - np.mean((predicted - truth) ** 2) / truth.var())

    def influences(
        self, outputs: Array, predicted: Array, truth: Array, positive: int | None
    ) -> Array:
        if not np.ptp(truth):
            return np.zeros(len(truth))
        squares, spreads = (predicted - truth) ** 2, (truth - truth.mean()) ** 2
        variance = spreads.mean()
        found: Array = (squares.mean() / variance * spreads - squares) / variance
        return found

    def lead_error(
        self, outputs: Array, truth: Array, influences: Array, groups: Array | None
    ) -> float:
        return _squared_gain_error(outputs[:, 0], truth, groups) / (float(truth.var()) or 1)

    def interval(
        self, score: float, influences: Array, groups: Array | None
    ) -> tuple[float, float]:
        least, most = _log_interval(1 - score, -influences, groups)
        return 1 - most, 1 - least

    def negligible_gap(self, score: float) -> float:
        return 0.04 * (1 - score)
