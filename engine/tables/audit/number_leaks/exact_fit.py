"""Finding the few columns of which a target is a linear function, in all rows but some."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array

_MOST_COLUMNS = 40
_REFITS = 20
# The errors of the better half of the rows, as a share of the target's usual deviation.
_CLOSE, _EXACT = 0.05, 1e-7


@dataclass(frozen=True, eq=False)
class ExactFit:
    # Both of shape (n_terms,).
    columns: Array
    weights: Array
    intercept: float


def deviation(values: Array) -> float:
    """The median distance from the median, of the values that differ from it."""
    distances = np.abs(values - np.median(values))
    return float(np.median(distances[distances > 0])) if distances.any() else 0.0


def exact_fit(inputs: Array, target: Array) -> ExactFit | None:
    """Forward selection, a fit that gives up on the worst rows, then backward elimination.

    `inputs` are (n_rows, n_columns), without gaps.
    """
    centre, scale = float(np.median(target)), deviation(target)
    if not scale:
        return None
    means = inputs.mean(axis=0)
    inputs, target = inputs - means, (target - centre) / scale
    sizes = np.abs(inputs).mean(axis=0) + 1e-100
    inputs /= sizes
    most = min(_MOST_COLUMNS, len(target) // 5)
    weights = 1 / (1 + (target / 3) ** 2)
    # Where not all columns fit in, the exceptions may have misled the first choice.
    for _ in range(1 + (inputs.shape[1] > most)):
        chosen = _select(inputs, target, weights, most)
        design = np.column_stack([np.ones(len(target)), inputs[:, chosen]])
        errors, weights = _robust_errors(design, target)
    noise = np.quantile(errors, 0.4)
    if noise > _CLOSE:
        return None
    is_close = errors <= 8 * noise + _EXACT
    kept, found = _eliminate(design[is_close], target[is_close])
    columns = chosen[kept[1:] - 1]
    slopes = found[1:] * scale / sizes[columns]
    return ExactFit(columns, slopes, float(centre + found[0] * scale - slopes @ means[columns]))


def _select(inputs: Array, target: Array, weights: Array, most: int) -> Array:
    """Orthogonal least squares: each next column is the one that explains most of what is left."""
    roots = np.sqrt(weights)
    weighted = inputs * roots[:, None]
    norms = np.einsum("ij,ij->j", weighted, weighted)
    left, products = norms.copy(), (target * roots) @ weighted
    basis = np.zeros((most + 1, len(target)))
    direction = roots
    chosen: list[int] = []
    while len(chosen) < most:
        direction = direction - (basis @ direction) @ basis
        basis[len(chosen)] = direction = direction / np.linalg.norm(direction)
        overlaps = direction @ weighted
        left -= overlaps**2
        products -= overlaps * (direction @ (target * roots))
        is_new = left > 1e-9 * norms
        if not is_new.any():
            break
        chosen.append(int(np.argmax(np.where(is_new, products**2 / (np.abs(left) + 1e-100), -1))))
        direction = weighted[:, chosen[-1]]
    return np.array(chosen, dtype=np.int64)


def _solve(design: Array, target: Array, weights: Array) -> tuple[Array, Array]:
    """The coefficients of weighted least squares, and the inverse of its Gram matrix."""
    weighted = design.T * weights
    gram = weighted @ design
    inverse = np.linalg.inv(gram + np.diag(1e-12 * gram.diagonal() + 1e-30))
    found = inverse @ (weighted @ target)
    return found + inverse @ (weighted @ (target - design @ found)), inverse


def _robust_errors(design: Array, target: Array) -> tuple[Array, Array]:
    """Each row's error and weight, by least squares reweighted with Cauchy's function."""
    # A row with a wild cell could otherwise bend the fit to itself.
    caution = 1 / (1 + (np.maximum(np.abs(design).max(axis=1), np.abs(target)) / 4) ** 4)
    weights, before = caution, np.inf
    for _ in range(_REFITS):
        errors = np.abs(target - design @ _solve(design, target, weights)[0])
        noise = max(float(np.quantile(errors, 0.4)), _EXACT)
        weights = caution / (1 + (errors / (2 * noise)) ** 2)
        if noise > 0.98 * before:
            break
        before = noise
    return errors, weights


def _eliminate(design: Array, target: Array) -> tuple[Array, Array]:
    """The intercept and the columns without which the fit is far worse, and their coefficients."""
    kept, ones = np.arange(design.shape[1]), np.ones(len(target))
    while True:
        found, inverse = _solve(design[:, kept], target, ones)
        left = np.sum((target - design[:, kept] @ found) ** 2) + len(target) * _EXACT**2
        costs = (found**2 / inverse.diagonal())[1:]
        if not len(costs) or costs.min() > left:
            return kept, found
        kept = np.delete(kept, 1 + costs.argmin())
