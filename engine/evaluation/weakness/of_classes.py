"""Where a classifier is worse: it ranks the rows worse, or its probabilities lean one way.

Accuracy would not do, since it falls wherever the classes are evenly mixed.
"""

import math
from collections.abc import Sequence

import numpy as np
import scipy

from engine.base.arrays import Array, spread
from engine.base.placements import ranked_classes, row_placements
from engine.evaluation.weakness.flaws import TOLERANCE, Evidence, Flaw, FlawTests

# What is material: a fall in AUC; and a shift in log-odds that also moves the rate by so much.
_AUC_GAP, _LOG_ODDS_GAP, _RATE_GAP = 0.08, 0.7, 0.08
# Where the outcome is all but certain, a poor ranking does no harm.
_LEAST_LOSS_RATIO = 0.8
_MOST_CLASSES, _FEWEST_OF_A_CLASS = 10, 5
_RANKED_ROWS = 8000
_SUREST = 1e-4


class ClassTests(FlawTests):
    flaws = Flaw.RANKING, Flaw.BIAS

    def __init__(self, predictions: Array, truth: Array, groups: Array | None) -> None:
        super().__init__(predictions, truth, groups)
        counts = np.bincount(truth, minlength=predictions.shape[1])
        commonest = sorted(ranked_classes(len(counts)), key=lambda label: -counts[label])
        self._labels = np.array(commonest[:_MOST_CLASSES])
        # Each of these is (n_labels, n_rows), for a class against the rest.
        self._is_actual = truth == self._labels[:, None]
        self._chances = predictions.T[self._labels].astype(np.float64)
        self._scores = scipy.special.logit(self._chances.clip(_SUREST, 1 - _SUREST))
        # A model that is too sure, or too high, on all rows is no worse in any segment.
        expected = np.array(list(map(_recalibrated, self._scores, self._is_actual)))
        self.residuals, self._variances = self._is_actual - expected, expected * (1 - expected)
        self._losses = -np.log(predictions[np.arange(len(truth)), truth].clip(_SUREST))
        products = (self._is_actual * self._scores).sum(axis=0)
        parts = self._is_actual, self._scores, self.residuals, self._variances
        self.signals = np.vstack([np.ones(len(truth)), products, *parts])
        self._score_variance = float(self._scores.var(axis=1).mean()) + 1e-12

    def screen(self, sums: Array, members: Array, wholes: Sequence[Array]) -> Array:
        def separation(of: Array) -> float:
            covariances, variances = _within_cells(of)
            return max(float(covariances.sum() / (variances.sum() + 1e-9)), 1e-9)

        # Each column that is held still takes away its own share of the separation.
        overall = separation(wholes[0].sum(axis=1, keepdims=True))
        usual = overall * math.prod(min(separation(each) / overall, 1.5) for each in wholes)
        covariances, variances = (each @ members for each in _within_cells(sums))
        shortfall = 0.85 * usual * variances - covariances
        ranking = shortfall / np.sqrt((variances + 1) * self._score_variance)
        excess, weights = np.split(sums[2:], 2)[1].reshape(2, len(self._labels), -1) @ members
        beyond = np.abs(excess) - TOLERANCE * _LOG_ODDS_GAP * weights
        return np.array([ranking, (beyond / np.sqrt(weights + np.abs(excess) / 2 + 1)).max(axis=0)])

    def test(self, flaw: Flaw, inside: Array, cells: Sequence[Array]) -> Evidence | None:
        if flaw is Flaw.RANKING:
            return self._test_ranking(inside, cells)
        found = filter(None, (self._test_bias(inside, at) for at in range(len(self._labels))))
        return max(found, key=lambda evidence: evidence.z, default=None)

    def _test_bias(self, inside: Array, at: int) -> Evidence | None:
        residuals, weight = self.residuals[at, inside], self._variances[at, inside].sum()
        excess, rate = residuals.sum(), self._is_actual[at].mean()
        least = min(_RATE_GAP, min(rate, 1 - rate) / 2) if len(self._labels) == 1 else _RATE_GAP
        as_shown = (self._is_actual[at, inside] - self._chances[at, inside]).sum()
        gap = min(abs(excess), as_shown * np.sign(excess))
        if gap <= max(_LOG_ODDS_GAP * weight, least * len(residuals)):
            return None
        by_chance = weight * self.design_effect(self.residuals[at], inside)
        # A rare class's count has a long tail, for which its own spread allows (as in Bernstein's
        # inequality).
        variance = max(by_chance, (by_chance + self.sum_variance(residuals, inside)) / 2)
        z = (abs(excess) - TOLERANCE * _LOG_ODDS_GAP * weight) / math.sqrt(variance + 1)
        return Evidence(Flaw.BIAS, float(z), int(self._labels[at]))

    def _test_ranking(self, inside: Array, cells: Sequence[Array]) -> Evidence | None:
        """Any narrow band of a strong predictor has a low AUC. So what the segment's own columns
        add to the scores is taken out, inside it and elsewhere alike."""
        if self._losses[inside].mean() < _LEAST_LOSS_RATIO * self._losses[~inside].mean():
            return None
        sides = np.flatnonzero(inside), np.flatnonzero(~inside)
        if len(self._labels) > 1:
            sides = sides[0], sides[1][spread(len(sides[1]), _RANKED_ROWS)]
        # (2, n_labels): inside and elsewhere.
        counts = np.array([self._is_actual[:, rows].sum(axis=1) for rows in sides])
        sizes = np.array([[len(rows)] for rows in sides])
        is_ranked = np.minimum(counts, sizes - counts).min(axis=0) >= _FEWEST_OF_A_CLASS
        if not is_ranked.any():
            return None
        # The variance of an AUC falls with these. Both sides weigh the classes as the segment does.
        information = (counts * (sizes - counts) / sizes)[:, is_ranked]
        weights = information[0] / information[0].sum()
        scores, is_actual = self._scores[is_ranked], self._is_actual[is_ranked]
        rest = scores
        for codes in cells:
            in_cell = np.maximum(np.bincount(codes), 1)
            rest = np.array([own - (np.bincount(codes, own) / in_cell)[codes] for own in rest])
        (here, own), (elsewhere, other) = (_auc(rest, is_actual, weights, rows) for rows in sides)
        # Folds make a model that knows nothing rank backwards within a small category.
        if elsewhere - max(here, 0.5) < _AUC_GAP:
            return None
        shown_here, shown_elsewhere = (_auc(scores, is_actual, weights, rows)[0] for rows in sides)
        if shown_elsewhere - shown_here < _AUC_GAP:
            return None
        influences = np.zeros(len(inside))
        influences[sides[0]], influences[sides[1]] = own * len(own), other * len(other)
        # Mann and Whitney's variance, scaled to this AUC: a few rows may rank alike by luck.
        middle = (here + elsewhere) / 2
        by_chance = middle * (1 - middle) / 3 * (weights**2 / information).sum(axis=1)
        variance = sum(
            max(self.sum_variance(values, rows), least * self.design_effect(influences, rows))
            for values, rows, least in zip((own, other), sides, by_chance, strict=True)
        )
        z = (elsewhere - here - TOLERANCE * _AUC_GAP) / math.sqrt(variance)
        return Evidence(Flaw.RANKING, z)


def _within_cells(sums: Array) -> tuple[Array, Array]:
    """Each cell's sums of products of the label with the score, and with itself, about their means.

    Their ratio is how far the classes' mean scores lie apart.
    """
    sizes, (actual, scores, _, _) = np.maximum(sums[0], 1), np.split(sums[2:], 4)
    return (
        sums[1] - (actual * scores).sum(axis=0) / sizes,
        (actual * (1 - actual / sizes)).sum(axis=0),
    )


def _auc(scores: Array, is_actual: Array, weights: Array, rows: Array) -> tuple[float, Array]:
    """The weighted mean over the classes on these rows, and what each row adds to its error."""
    area, influences = 0.0, np.zeros(len(rows))
    for own, flags, weight in zip(scores[:, rows], is_actual[:, rows], weights, strict=True):
        placements, count = row_placements(own, flags), flags.sum()
        mean = placements[flags].mean()
        area += float(weight * mean)
        influences += weight * (placements - mean) / np.where(flags, count, len(rows) - count)
    return area, influences


def _recalibrated(scores: Array, is_actual: Array) -> Array:
    """Platt's scaling, by Newton's method from the base rate."""
    inputs = np.array([np.ones(len(scores)), scores - scores.mean()])
    coefficients = np.array([scipy.special.logit((is_actual.sum() + 0.5) / (len(scores) + 1)), 0.0])
    for _ in range(20):
        chances: Array = scipy.special.expit(coefficients @ inputs)
        curvature = (inputs * (chances * (1 - chances))) @ inputs.T + 1e-3 * np.eye(2)
        step = np.linalg.solve(curvature, inputs @ (is_actual - chances))
        # A full step overshoots when a class is rare.
        reach = np.abs(step) @ (1, inputs[1].std())
        if reach < 0.01:
            break
        coefficients += step / max(1, reach / 1.5)
    return chances
