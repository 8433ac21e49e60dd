"""A linear discriminant, or least squares, fitted once for every leading run of some features.

The Cholesky factor of a leading block is the leading block of the factor. So once the terms are
whitened in order, the scores for the first n features are a partial sum.
"""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from engine.base import weighting
from engine.base.arrays import Array, spread
from engine.evaluation.folds import Fold
from engine.evaluation.tasks import Task
from engine.learners.data import TrainingData

# The leading features get curves, and fewer still get products with each other.
_CURVED, _MULTIPLIED = 36, 14
_KNOTS = (-0.8, 0.0, 0.8)
_MAX_LEVELS = 30
_MAX_TERMS = 900
_MAX_CELLS = 3_000_000
_RIDGE = 3.0


def _terms(data: TrainingData, train: Array, test: Array, features: Array) -> tuple[Array, Array]:
    """(n_terms, n_train + n_test), and for each term the position of the last feature in it."""
    values = data.features.matrix[np.ix_(np.append(train, test), features)].T.astype(np.float64)
    gaps, levels = np.isnan(values), data.features.levels[features]
    known = np.maximum((~gaps[:, : len(train)]).sum(axis=1, keepdims=True), 1)
    scaled = np.nan_to_num(values)
    # Twice, so that one wild value does not flatten the rest.
    for _ in range(2):
        scaled = np.where(gaps, 0, scaled - scaled[:, : len(train)].sum(1, keepdims=True) / known)
        scaled = (scaled / (scaled[:, : len(train)].std(axis=1, keepdims=True) + 1e-30)).clip(-5, 5)
    scaled = scaled.astype(np.float32)
    terms: list[Array] = []
    positions: list[int] = []
    factors: list[Array] = []
    for position, own in enumerate(scaled):
        if levels[position] > 2:
            codes = range(min(levels[position], max(_MAX_LEVELS, data.n_classes)))
            added = [values[position] == code for code in codes]
        else:
            added = [own]
            if position < _CURVED and not levels[position]:
                added += [np.maximum(own - knot, 0) for knot in _KNOTS]
                added += [gaps[position]] * bool(gaps[position, : len(train)].any())
            if len(factors) < _MULTIPLIED:
                added += [own * other / 2 for other in factors]
                factors.append(own)
        terms += added
        positions += [position] * len(added)
        if len(terms) >= _MAX_TERMS:
            break
    return np.array(terms, dtype=np.float32), np.array(positions)


def predict_nested(
    data: TrainingData, fold: Fold, features: Sequence[int], lengths: Sequence[int]
) -> list[Array]:
    """For each of the ascending `lengths`, the test rows' predictions from so many features."""
    used = np.array(features[:_MAX_TERMS], dtype=np.int64)
    width = min(_MAX_TERMS, len(used) * 15)
    train = fold.train[spread(len(fold.train), _MAX_CELLS // max(width, 200))]
    terms, positions = _terms(data, train, fold.test, used)
    sample_weight = data.weights_of(train)
    terms -= weighting.times(terms[:, : len(train)], sample_weight).mean(axis=1, keepdims=True)
    inputs, labels = terms[:, : len(train)], data.labels[train]
    fit = _least_squares if data.is_number else _discriminant
    root, slopes, prior = fit(data.task, inputs, labels, sample_weight)
    # (n_terms, n_test)
    whitened = solve_triangular(
        root.astype(np.float32), terms[:, len(train) :], lower=True, check_finite=False
    )
    scores, done, found = np.tile(prior.astype(np.float32), (len(fold.test), 1)), 0, []
    for end in positions.searchsorted(lengths):
        offsets = 0 if data.is_number else (slopes[done:end] ** 2).sum(0) / 2
        scores += whitened[done:end].T @ slopes[done:end] - offsets
        found.append(data.task.link.inverse(scores))
        done = end
    return found


def _discriminant(
    task: Task, inputs: Array, labels: Array, sample_weight: Array | None
) -> tuple[Array, Array, Array]:
    """The Cholesky factor that whitens the terms, their slopes, (n_terms, n_outputs), and the raw
    scores of a model without terms. Here the slopes are the classes' centres, and weights move only
    their prior."""
    members = task.encode(labels)
    counts = members.sum(axis=0, dtype=np.float64)
    sums = (inputs @ members).astype(np.float64)
    means = sums / np.maximum(counts, 1)
    root = _root(inputs @ inputs.T - means @ sums.T, inputs)
    centres = solve_triangular(root, means, lower=True, check_finite=False).astype(np.float32)
    centres *= _shrinkage(centres**2 @ counts / max(1, np.count_nonzero(counts) - 1))
    return root, centres, task.link.apply(task.baseline(labels, sample_weight))


def _least_squares(
    task: Task, inputs: Array, labels: Array, sample_weight: Array | None
) -> tuple[Array, Array, Array]:
    """As `_discriminant`, for a number."""
    truth, n_rows = task.encode(labels), len(labels)
    counted = weighting.times(inputs, sample_weight)
    root = _root((counted @ inputs.T).astype(np.float64), inputs)
    slopes = solve_triangular(root, counted @ truth / n_rows, lower=True, check_finite=False)
    explained, freedom = slopes[:, 0] ** 2, np.maximum(n_rows - 2 - np.arange(len(slopes)), 1)
    # The variance of the errors that each term leaves, with those before it.
    variance = weighting.variance(truth[:, 0], sample_weight)
    left = np.maximum(variance - explained.cumsum(), 1e-9) * n_rows / freedom
    slopes *= _shrinkage(weighting.effective_rows(n_rows, sample_weight) * explained / left)
    return root, slopes.astype(np.float32), weighting.column_means(truth, sample_weight)


def _root(scatter: Array, inputs: Array) -> Array:
    # The relative part keeps the matrix positive definite after rounding to float32.
    scatter.flat[:: len(scatter) + 1] += _RIDGE + 1e-3 * np.einsum("ij,ij->i", inputs, inputs)
    root: Array = cholesky(scatter / inputs.shape[1], lower=True, check_finite=False)
    return root


def _shrinkage(ratios: Array) -> Array:
    """James and Stein's, by each term's F ratio, so that useless terms do little harm."""
    factors: Array = np.maximum(0, 1 - 1 / np.maximum(ratios, 1e-9))[:, None]
    return factors
