"""How fast a number changes along each column, by a Gaussian process's marginal likelihood.

This is automatic relevance determination with a Matérn 5/2 kernel (Rasmussen and Williams, 2006,
section 5.4).
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack
from scipy.optimize import minimize

from engine.base.arrays import Array

ITERATIONS = 20
# The deviation of the prior on each frequency's logarithm, around their mean.
_PRIOR_DEVIATION = 1.5
_LOG_NOISE_BOUNDS = -12.0, 3.0


def negative_log_evidence(parameters: Array, inputs: Array, targets: Array) -> tuple[float, Array]:
    """With its gradient, but for a constant, and with the kernel's amplitude at its best.

    `parameters` are the logarithms of each column's frequency and, last, of the noise's variance
    over the signal's. `inputs` is (n_rows, n_columns), and `targets` is centred.
    """
    n_rows, noise = len(targets), np.exp(parameters[-1])
    points = inputs * (np.sqrt(5) * np.exp(parameters[:-1]))
    norms = np.einsum("ij,ij->i", points, points)
    squares = np.maximum(norms[:, None] + norms - 2 * points @ points.T, 0)
    distances = np.sqrt(squares)
    decay = np.exp(-distances)
    slopes = (1 + distances) * decay
    kernel = slopes + squares * decay / 3
    kernel.flat[:: n_rows + 1] += noise
    factor, _ = lapack.dpotrf(kernel.T, lower=True, overwrite_a=True)
    log_determinant = 2 * np.log(np.diag(factor)).sum()
    lower, _ = lapack.dpotri(factor, lower=True, overwrite_c=True)
    inverse = lower + np.tril(lower, -1).T
    duals = inverse @ targets
    amplitude = targets @ duals / n_rows + 1e-12
    # Twice the gradient by the kernel matrix.
    inverse -= np.outer(duals, duals / amplitude)
    by_noise = noise * np.trace(inverse) / 2
    inverse *= slopes
    by_frequency = (
        np.einsum("ij,ij->j", points, inverse @ points) - inverse.sum(1) @ points**2
    ) / 3
    value = (n_rows * np.log(amplitude) + log_determinant) / 2
    return float(value), np.append(by_frequency, by_noise)


def fit_frequencies(inputs: Array, targets: Array, check: Callable[[], None]) -> Array:
    """(n_columns,): the inverse of each column's length scale."""
    inputs, targets = inputs.astype(np.float64), targets - targets.mean(dtype=np.float64)
    usual = -0.5 * np.log(inputs.var(axis=0).sum() or 1) - 0.5

    def objective(parameters: Array) -> tuple[float, Array]:
        check()
        value, gradient = negative_log_evidence(parameters, inputs, targets)
        offsets = (parameters[:-1] - parameters[:-1].mean()) / _PRIOR_DEVIATION
        gradient[:-1] += offsets / _PRIOR_DEVIATION
        return value + offsets @ offsets / 2, gradient

    width = inputs.shape[1]
    found = minimize(
        objective,
        np.append(np.full(width, usual), -3),
        jac=True,
        method="L-BFGS-B",
        bounds=[(usual - 6, usual + 4)] * width + [_LOG_NOISE_BOUNDS],
        options={"maxiter": ITERATIONS, "maxfun": ITERATIONS + 5, "ftol": 1e-4},
    )
    frequencies: Array = np.exp(found.x[:-1])
    return frequencies
