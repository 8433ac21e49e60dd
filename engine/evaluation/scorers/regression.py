"""The metrics of a number. `predicted` and `truth` are (n_rows,), in the target's units."""

import math

import numpy as np

from engine.base import weighting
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


def _gain_error(
    losses: Array, guessed: Array, groups: Array | None, sample_weight: Array | None
) -> float:
    """The standard error of the gain in mean loss over guessing's, both (n_rows,).

    An extreme row swamps the test of the losses' difference if the model foresaw it, and that of
    their ratio if not. The two are one test where nothing is gained, so the sharper is taken.
    """
    ratio = weighting.mean(losses, sample_weight) / (weighting.mean(guessed, sample_weight) or 1)
    differences = (losses - slope * guessed for slope in (1, ratio))
    influences = (weighting.mean_influences(each, sample_weight) for each in differences)
    return min(metrics.standard_error(each, groups) for each in influences)


def _squared_gain_error(
    predicted: Array, truth: Array, groups: Array | None, sample_weight: Array | None
) -> float:
    """A row that holds much of the variance hides its own influence, so this is at least what it
    would be if the size of a miss had nothing to do with the prediction."""
    squares = (predicted - truth) ** 2
    # A weight counts twice in a variance.
    twice = None if sample_weight is None else sample_weight**2
    noise = weighting.mean(squares, sample_weight) / weighting.effective_rows(
        len(truth), sample_weight
    )
    by_chance = 2 * math.sqrt(noise) * weighting.deviation(predicted, twice)
    spreads = (truth - weighting.mean(truth, sample_weight)) ** 2
    return max(by_chance, _gain_error(squares, spreads, groups, sample_weight))


class NumberScorer(Scorer):
    """The defaults suit an error in the target's units."""

    baseline = NAMES["always_the_average"]
    greater_is_better = False
    bounds = 0.0, np.inf
    depends_on_threshold = False
    has_units = True

    def format(self, score: float) -> str:
        return rounded(score) if self.has_units else super().format(score)

    def guess(
        self, truth: Array, n_outputs: int, sample_weight: Array | None = None
    ) -> tuple[Array, Array]:
        values = np.full(len(truth), weighting.mean(truth, sample_weight))
        return values[:, None], values

    def fit_decision(
        self,
        outputs: Array,
        truth: Array,
        cross_fit: CrossFit,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> tuple[Array, Array]:
        return np.ones(1), outputs[:, 0]

    def interval(
        self,
        score: float,
        influences: Array,
        groups: Array | None,
        sample_weight: Array | None = None,
    ) -> tuple[float, float]:
        return _log_interval(score, influences, groups)

    def negligible_gap(self, score: float) -> float:
        return 0.02 * score


class Rmse(NumberScorer):
    name = "RMSE"

    def score(
        self,
        outputs: Array,
        predicted: Array,
        truth: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> float:
        return math.sqrt(weighting.mean((predicted - truth) ** 2, sample_weight))

    def influences(
        self,
        outputs: Array,
        predicted: Array,
        truth: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> Array:
        squares = (predicted - truth) ** 2
        score = math.sqrt(weighting.mean(squares, sample_weight))
        return weighting.mean_influences(squares, sample_weight) / (2 * score or 1)

    def lead_error(
        self,
        outputs: Array,
        truth: Array,
        influences: Array,
        groups: Array | None,
        sample_weight: Array | None = None,
    ) -> float:
        score = self.score(outputs, outputs[:, 0], truth, None, sample_weight)
        both = weighting.deviation(truth, sample_weight) + score
        return _squared_gain_error(outputs[:, 0], truth, groups, sample_weight) / (both or 1)


class Mae(NumberScorer):
    name = "MAE"
    baseline = NAMES["always_the_median"]

    def score(
        self,
        outputs: Array,
        predicted: Array,
        truth: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> float:
        return weighting.mean(np.abs(predicted - truth), sample_weight)

    def influences(
        self,
        outputs: Array,
        predicted: Array,
        truth: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> Array:
        return weighting.mean_influences(np.abs(predicted - truth), sample_weight)

    def guess(
        self, truth: Array, n_outputs: int, sample_weight: Array | None = None
    ) -> tuple[Array, Array]:
        values = np.full(len(truth), weighting.median(truth, sample_weight))
        return values[:, None], values

    def lead_error(
        self,
        outputs: Array,
        truth: Array,
        influences: Array,
        groups: Array | None,
        sample_weight: Array | None = None,
    ) -> float:
        guessed = np.abs(weighting.median(truth, sample_weight) - truth)
        return _gain_error(np.abs(outputs[:, 0] - truth), guessed, groups, sample_weight)


class R2(NumberScorer):
    """It is 0 where the truth does not vary."""

    name = "R²"
    greater_is_better = True
    bounds = -np.inf, 1.0
    has_units = False
    number_format = "z.3f"

    def score(
        self,
        outputs: Array,
        predicted: Array,
        truth: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> float:
        if not np.ptp(truth):
            return 0.0
        squared = weighting.mean((predicted - truth) ** 2, sample_weight)
        return 1 - squared / weighting.variance(truth, sample_weight)

    def influences(
        self,
        outputs: Array,
        predicted: Array,
        truth: Array,
        positive: int | None,
        sample_weight: Array | None = None,
    ) -> Array:
        if not np.ptp(truth):
            return np.zeros(len(truth))
        squares = (predicted - truth) ** 2
        spreads = (truth - weighting.mean(truth, sample_weight)) ** 2
        squared, variance = (weighting.mean(each, sample_weight) for each in (squares, spreads))
        return weighting.times((squared / variance * spreads - squares) / variance, sample_weight)

    def lead_error(
        self,
        outputs: Array,
        truth: Array,
        influences: Array,
        groups: Array | None,
        sample_weight: Array | None = None,
    ) -> float:
        error = _squared_gain_error(outputs[:, 0], truth, groups, sample_weight)
        return error / (weighting.variance(truth, sample_weight) or 1)

    def interval(
        self,
        score: float,
        influences: Array,
        groups: Array | None,
        sample_weight: Array | None = None,
    ) -> tuple[float, float]:
        least, most = _log_interval(1 - score, -influences, groups)
        return 1 - most, 1 - least

    def negligible_gap(self, score: float) -> float:
        return 0.04 * (1 - score)
