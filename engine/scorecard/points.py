"""Fitting all bins' points together, and rounding them on the card's scale."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import lsq_linear

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.base.settings import ScorecardSettings
from engine.evaluation.links import SOFTMAX, AffineLink
from engine.evaluation.regression import Regression
from engine.learners.data import TrainingData
from engine.scorecard.card import Bins, Scorecard
from engine.scorecard.merging import Term, keeping_cuts
from engine.scorecard.sample import Sample
from engine.scorecard.statistics import characteristic, shared_bins

_MAX_ROUNDS, _MAX_ROUNDS_OF_MANY = 25, 8
# In raw scores: the root mean square of the last step, and the most that any row moves in one.
_TOLERANCE, _LONGEST_STEP = 0.01, 4.0
_GAP_DEVIATION = 0.5


def fit_card(
    sample: Sample,
    terms: Sequence[Term],
    scale: ScorecardSettings,
    counted: Array,
    monitor: Monitor,
) -> Scorecard:
    """The bins' statistics are those of the `counted` rows."""
    data = sample.data
    codes = [term.bins.assign(sample.values(term.bins.feature)) for term in terms]
    fitted, intercept = fit_bins(sample, terms, codes, monitor)
    points_per_raw, at_zero = _scaling(data, scale)
    base, found = at_zero + points_per_raw * (intercept - sample.bias), []
    for term, own, values in zip(terms, codes, fitted, strict=True):
        monitor.check()
        exact, bins = points_per_raw * values, term.bins
        points = np.rint(exact - exact.min(axis=0)).astype(np.int64)
        # The base takes up what the shift and the rounding do to the average row.
        base += np.bincount(own, sample.sample_weight, bins.n_bins) @ (exact - points) / len(own)
        if not bins.is_by_hand:
            bins, points = _without_ties(bins, points)
        if bins.is_by_hand or points.any():
            found.append(characteristic(data, counted, bins, points))
    found.sort(key=lambda each: -each.information_value)
    base_points = np.rint(base).astype(np.int64)
    if isinstance(task := data.task, Regression):
        link = AffineLink(0.0, _point_value(task), task.low, task.high)
        return Scorecard(tuple(found), base_points, np.ones((1, 1)), np.zeros(1), link)
    slopes = np.eye(data.n_classes)[-sample.n_scores :] / points_per_raw
    intercepts = -at_zero * slopes.sum(axis=0)
    return Scorecard(tuple(found), base_points, slopes, intercepts, SOFTMAX, scale.base_score)


def _without_ties(bins: Bins, points: Array) -> tuple[Bins, Array]:
    """Neighbours with the same points become one bin."""
    differs = np.count_nonzero(np.diff(points[:-1], axis=0), axis=1) > 0
    if bins.is_category:
        bins = replace(bins, bin_of_code=np.r_[0, differs.cumsum()][bins.bin_of_code])
    else:
        bins = keeping_cuts(bins, differs)
    return bins, points[np.r_[True, differs, True]]


def _point_value(task: Regression) -> float:
    """The power of ten at which the target's deviation is 100 to 1,000 points."""
    return float(f"1e{math.floor(math.log10(task.deviation)) - 2}")


def _scaling(data: TrainingData, scale: ScorecardSettings) -> tuple[float, float]:
    """The points for a raw score of 1, and the total at a raw score of 0."""
    if isinstance(task := data.task, Regression):
        return task.deviation / _point_value(task), task.mean / _point_value(task)
    factor = scale.double_odds / math.log(2)
    if data.n_classes > 2:
        return factor, scale.base_score
    even = scale.base_score - factor * math.log(scale.base_odds)
    return factor if data.positive == 0 else -factor, even


def fit_bins(
    sample: Sample, terms: Sequence[Term], codes: Sequence[Array], monitor: Monitor
) -> tuple[list[Array], Array]:
    """Each term's raw scores, (n_bins, n_scores), and the intercept: penalised Newton steps."""
    parts = [_parameters(sample, term, own) for term, own in zip(terms, codes, strict=True)]
    bases = [basis for basis, _, _ in parts]
    precisions = np.concatenate([[0.01], *(deviations**-2.0 for _, deviations, _ in parts)])
    signs = np.concatenate([[0], *(own for _, _, own in parts)])
    bounds = np.where(signs > 0, 0, -np.inf), np.where(signs < 0, 0, np.inf)
    # (n_parameters, n_rows)
    design = np.vstack(
        [
            np.ones(len(sample.rows), dtype=np.float32),
            *(
                b.T.astype(np.float32).take(own, axis=1)
                for b, own in zip(bases, codes, strict=True)
            ),
        ]
    )
    weights = np.zeros((sample.n_scores, len(design)))
    raw = np.repeat(sample.baseline[:, None], len(sample.rows), 1).astype(np.float32)
    for _ in range(_MAX_ROUNDS if sample.n_scores == 1 else _MAX_ROUNDS_OF_MANY):
        before = raw.copy()
        for score, own in enumerate(weights):
            monitor.check()
            gradient, curvature = (each[score] for each in sample.derivatives(raw, is_final=True))
            scaled = design * np.sqrt(curvature)
            gram = (scaled @ scaled.T).astype(np.float64)
            # Float32 sums could leave the matrix just short of positive definite.
            gram += np.diag(1e-5 * gram.diagonal())
            root = cholesky(gram + np.diag(precisions))
            aim = solve_triangular(root, design @ gradient + gram @ own, trans="T")
            step = lsq_linear(root, aim, bounds, method="bvls").x.clip(*bounds) - own
            change = step.astype(np.float32) @ design
            length = _LONGEST_STEP / max(_LONGEST_STEP, float(abs(change).max()))
            own += length * step
            raw[score] += length * change
        if np.sqrt(np.mean((raw - before) ** 2)) < _TOLERANCE:
            break
    level, *rest = np.split(weights.T, np.cumsum([1, *(b.shape[1] for b in bases)])[:-1])
    return [b @ own for b, own in zip(bases, rest, strict=True)], level[0] + sample.baseline


def _parameters(sample: Sample, term: Term, codes: Array) -> tuple[Array, Array, Array]:
    """The (n_bins, n_parameters) basis of a term, and each parameter's prior deviation and sign.

    A parameter is the step at a cut, or a group's value, or the gaps'. A bin that too few people
    share has none: it follows its neighbour or, if it is no interval, the average filled row.
    """
    n_filled = term.bins.gap_bin
    is_free, signs = (
        shared_bins(sample.data, sample.rows, codes, n_filled + 1),
        np.zeros(n_filled + 1),
    )
    basis = np.eye(n_filled + 1)
    if not term.bins.is_category:
        basis[:-1, :-1], signs[1:-1] = np.tri(n_filled), term.signs
        is_free[:-1] &= is_free[:-1].cumsum() > 1
    sizes = np.bincount(codes, minlength=n_filled + 1)[:-1]
    basis[:-1] -= sizes @ basis[:-1] / max(1, sizes.sum())
    deviations = np.append(np.full(n_filled, term.deviation), max(term.deviation, _GAP_DEVIATION))
    return basis[:, is_free], deviations[is_free], signs[is_free]
