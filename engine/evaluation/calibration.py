"""Fitting factors on class scores: a temperature, or the weights of a stacking layer."""

import numpy as np

from engine.base.arrays import Array, softmax, spread
from engine.evaluation.cross_fit import CrossFit

_NEWTON_STEPS = 8
_CELLS = 40_000


def fit_factors(terms: Array, labels: Array, start: Array, stiffness: Array) -> Array:
    """The factors, none negative, under which softmax(Σ factor × term) has the least log loss.

    `terms` is terms × classes × rows. `stiffness` pulls each factor towards its `start`.
    """
    flat = terms.reshape(len(terms), -1)
    observed = terms[:, labels, np.arange(len(labels))].sum(axis=1, dtype=np.float64)

    def assess(factors: Array) -> tuple[float, Array]:
        scores = (factors.astype(terms.dtype) @ flat).reshape(terms.shape[1:])
        highest = scores.max(axis=0)
        shares = np.exp(np.maximum(scores - highest, -30))
        totals = shares.sum(axis=0)
        loss = (np.log(totals) + highest).sum(dtype=np.float64) - factors @ observed
        return float(loss + stiffness @ (factors - start) ** 2 / 2), shares / totals

    factors = start.astype(np.float64)
    loss, shares = assess(factors)
    for _ in range(_NEWTON_STEPS):
        means = (terms * shares).sum(axis=1)
        centred = ((terms - means[:, None]) * np.sqrt(shares)).reshape(len(terms), -1)
        curvature = centred @ centred.T + np.diag(stiffness)
        slope = means.sum(axis=1, dtype=np.float64) - observed + stiffness * (factors - start)
        free = np.flatnonzero((factors > 0) | (slope < 0))
        step = np.zeros(len(factors))
        step[free] = np.linalg.lstsq(curvature[np.ix_(free, free)], slope[free])[0]
        if slope @ step < 0.02:
            break
        for length in (1, 0.4, 0.1):
            trial = np.maximum(factors - length * step, 0)
            trial_loss, trial_shares = assess(trial)
            if trial_loss < loss:
                factors, loss, shares = trial, trial_loss, trial_shares
                break
        else:
            break
    return factors


def fit_power(logs: Array, labels: Array) -> float:
    """The inverse temperature for log-probabilities that are classes × rows, pulled towards 1."""
    return float(fit_factors(logs[None], labels, np.ones(1), np.array([10.0]))[0])


def calibrate(oof_predictions: Array, labels: Array, cross_fit: CrossFit) -> tuple[float, Array]:
    """The inverse temperature for new rows, and the cross-fitted calibrated probabilities."""
    logs = np.log(oof_predictions)

    def power(rows: Array) -> float:
        some = rows[spread(len(rows), _CELLS // oof_predictions.shape[1])]
        return fit_power(logs[some].T.copy(), labels[some])

    powers = cross_fit.fit(power, default=1.0)
    calibrated = cross_fit.predict(powers, lambda power, rows: softmax(power * logs[rows]))
    return power(np.arange(len(labels))), calibrated
