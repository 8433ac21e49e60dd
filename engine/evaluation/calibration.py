"""Fitting factors on raw scores: a temperature, or the weights of a stacking layer."""

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, spread
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.tasks import Task

_NEWTON_STEPS = 8
_CELLS = 40_000


def fit_factors(
    task: Task,
    terms: Array,
    y: Array,
    start: Array,
    penalties: Array,
    sample_weight: Array | None = None,
) -> Array:
    """The factors, none negative, under which the raw scores Σ factor × term have the least loss.

    `terms` is (n_terms, n_outputs, n_rows). The L2 `penalties` pull each factor towards its
    `start`. By a projected Newton method.
    """
    flat = terms.reshape(len(terms), -1)
    encoded = weighting.times(task.encode(y).T.copy(), sample_weight)
    observed = np.einsum("tor,or->tr", terms, encoded).sum(axis=1, dtype=np.float64)

    def objective(factors: Array) -> tuple[float, Array]:
        raw = (factors.astype(terms.dtype) @ flat).reshape(terms.shape[1:])
        loss, predictions = task.loss_and_predictions(raw, y, sample_weight)
        return float(loss + penalties @ (factors - start) ** 2 / 2), predictions

    factors = start.astype(np.float64)
    loss, predictions = objective(factors)
    for _ in range(_NEWTON_STEPS):
        means = (terms * predictions).sum(axis=1)
        hessian = task.hessian(terms, predictions, means, sample_weight) + np.diag(penalties)
        expected = weighting.times(means, sample_weight).sum(axis=1, dtype=np.float64)
        gradient = expected - observed + penalties * (factors - start)
        free = np.flatnonzero((factors > 0) | (gradient < 0))
        step = np.zeros(len(factors))
        step[free] = np.linalg.lstsq(hessian[np.ix_(free, free)], gradient[free])[0]
        if gradient @ step < 0.02:
            break
        for length in (1, 0.4, 0.1):
            trial = np.maximum(factors - length * step, 0)
            trial_loss, trial_predictions = objective(trial)
            if trial_loss < loss:
                factors, loss, predictions = trial, trial_loss, trial_predictions
                break
        else:
            break
    return factors


def fit_power(task: Task, raw: Array, y: Array, sample_weight: Array | None = None) -> float:
    """The inverse temperature for raw scores, (n_outputs, n_rows), pulled towards 1."""
    return float(fit_factors(task, raw[None], y, np.ones(1), np.array([10.0]), sample_weight)[0])


def calibrate(
    task: Task, oof_predictions: Array, y: Array, cross_fit: CrossFit
) -> tuple[float, Array]:
    """The inverse temperature for new rows, and the cross-fitted calibrated predictions."""
    raw = task.link.apply(oof_predictions)

    def fit(rows: Array) -> float:
        some = rows[spread(len(rows), _CELLS // task.n_outputs)]
        return fit_power(task, raw[some].T.copy(), y[some])

    powers = cross_fit.fit(fit, default=1.0)
    calibrated = cross_fit.predict(powers, lambda power, rows: task.link.inverse(power * raw[rows]))
    return fit(np.arange(len(y))), calibrated


def stack(
    task: Task,
    terms: Array,
    y: Array,
    cross_fit: CrossFit,
    start: Array,
    penalties: Array,
    max_cells: int = _CELLS,
    sample_weight: Array | None = None,
) -> Array:
    """Cross-fitted predictions from a weighted sum of `terms`, (n_terms, n_rows, n_outputs)."""

    def fit(rows: Array) -> Array:
        some = rows[spread(len(rows), max_cells // task.n_outputs)]
        own = terms[:, some].transpose(0, 2, 1).copy()
        return fit_factors(
            task, own, y[some], start, penalties, weighting.take(sample_weight, some)
        )

    def predict(factors: Array, rows: Array) -> Array:
        return task.link.inverse(np.tensordot(factors.astype(np.float32), terms[:, rows], 1))

    return cross_fit.predict(cross_fit.fit(fit, default=start), predict)
