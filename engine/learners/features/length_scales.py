"""How fast a number changes along each column, by a Gaussian process's marginal likelihood.

This is automatic relevance determination with a Matérn kernel (Rasmussen and Williams, 2006,
section 5.4). Its `order` is 0, 1 or 2, for ν = 1/2, 3/2 or 5/2.
"""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.linalg import lapack
from scipy.optimize import minimize

from engine.base.arrays import Array
from engine.learners.predictors.gaussian_process import distances_between, matern

ITERATIONS = 20
# The deviation of the prior on each frequency's logarithm, around their mean.
_PRIOR_DEVIATION = 2.5
_LOG_NOISE_BOUNDS = -12.0, 3.0


def scales_of(parameters: Array, order: int) -> Array:
    """What the inputs are multiplied by before their distances are taken.

    `parameters` are the logarithms of each column's frequency and, last, of the noise's variance
    over the signal's.
    """
    return np.asarray(np.sqrt(2 * order + 1) * np.exp(parameters[:-1]))


def _inverse_kernel(distances: Array, noise: float, order: int) -> tuple[Array, float]:
    """With the kernel's log-determinant."""
    kernel = matern(distances, order)
    kernel.flat[:: len(kernel) + 1] = 1 + noise
    factor, _ = lapack.dpotrf(kernel.T, lower=True, overwrite_a=True)
    log_determinant = 2 * np.log(np.diag(factor)).sum()
    lower, _ = lapack.dpotri(factor, lower=True, overwrite_c=True)
    return lower + np.tril(lower, -1).T, log_determinant


def negative_log_evidence(
    parameters: Array, inputs: Array, targets: Array, order: int = 2
) -> tuple[float, Array]:
    """With its gradient, but for a constant, and with the kernel's amplitude at its best.

    `inputs` is (n_rows, n_columns), and `targets` is centred.
    """
    n_rows, noise = len(targets), np.exp(parameters[-1])
    points = inputs * scales_of(parameters, order)
    distances = distances_between(points, points)
    inverse, log_determinant = _inverse_kernel(distances, noise, order)
    duals = inverse @ targets
    amplitude = targets @ duals / n_rows + 1e-12
    # Twice the gradient by the kernel matrix.
    inverse -= np.outer(duals, duals / amplitude)
    by_noise = noise * np.trace(inverse) / 2
    # The kernel's slope over the distance is the kernel of the order below.
    inverse *= matern(distances, max(0, order - 1))
    inverse /= 2 * order - 1 if order else distances
    by_frequency = np.einsum("ij,ij->j", points, inverse @ points) - inverse.sum(1) @ points**2
    value = (n_rows * np.log(amplitude) + log_determinant) / 2
    return float(value), np.append(by_frequency, by_noise)


def left_out_errors(parameters: Array, inputs: Array, targets: Array, order: int) -> Array:
    """Each target less its prediction from the other rows."""
    points = inputs * scales_of(parameters, order)
    inverse, _ = _inverse_kernel(distances_between(points, points), np.exp(parameters[-1]), order)
    return np.asarray(inverse @ targets / np.diag(inverse))


def fit_kernel(
    blocks: Sequence[tuple[Array, Array]],
    order: int,
    check: Callable[[], None],
    start: Array | None = None,
) -> Array:
    """The parameters that best suit blocks of inputs and centred targets, taken as independent."""
    inputs = np.vstack([inputs for inputs, _ in blocks])
    usual, width = -0.5 * np.log(inputs.var(axis=0).sum() or 1) - 0.5, inputs.shape[1]

    def objective(parameters: Array) -> tuple[float, Array]:
        check()
        parts = [negative_log_evidence(parameters, *block, order) for block in blocks]
        gradient = np.sum([own for _, own in parts], axis=0)
        offsets = (parameters[:-1] - parameters[:-1].mean()) / _PRIOR_DEVIATION
        gradient[:-1] += offsets / _PRIOR_DEVIATION
        return sum(own for own, _ in parts) + offsets @ offsets / 2, gradient

    found = minimize(
        objective,
        np.append(np.full(width, usual), -3) if start is None else start,
        jac=True,
        method="L-BFGS-B",
        bounds=[(usual - 6, usual + (4 if order == 2 else 6))] * width + [_LOG_NOISE_BOUNDS],
        options={"maxiter": ITERATIONS, "maxfun": ITERATIONS + 5, "ftol": 1e-4},
    )
    return np.asarray(found.x)


def fit_frequencies(inputs: Array, targets: Array, check: Callable[[], None]) -> Array:
    """(n_columns,): the inverse of each column's length scale, for ν = 5/2."""
    block = inputs.astype(np.float64), targets - targets.mean(dtype=np.float64)
    return np.asarray(np.exp(fit_kernel([block], 2, check)[:-1]))
