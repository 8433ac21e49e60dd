"""Statistics of rows that have sampling weights.

`sample_weight` is (n_rows,), above zero, and has a mean of 1, so that a weighted count adds up to
the number of rows. None stands for equal weights, and gives the plain statistic to the last bit.
"""

import numpy as np
from numpy.typing import ArrayLike

from engine.base.arrays import Array

# Of the largest weight. The squares of smaller ones would underflow in float32.
_LEAST_RATIO = 1e-12


def normalised(raw: Array) -> Array:
    """From positive numbers on any scale. Rounding makes every scale give the very same ones."""
    ratios = np.maximum(raw / raw.max(), _LEAST_RATIO).astype(np.float32).astype(np.float64)
    found: Array = ratios / ratios.mean()
    return found


def take(sample_weight: Array | None, rows: Array | slice) -> Array | None:
    """Those of some rows, with a mean of 1 again."""
    if sample_weight is None:
        return None
    own = sample_weight[rows]
    return own / own.mean() if len(own) else own


def times(values: Array, sample_weight: Array | None) -> Array:
    """The last axis of `values` is the rows'. Floats keep their type."""
    if sample_weight is None:
        return values
    is_single = values.dtype == np.float32
    products: Array = values * sample_weight.astype(np.float32 if is_single else float, copy=False)
    return products


def total(values: Array, sample_weight: Array | None) -> float:
    return float(values.sum(dtype=np.float64) if sample_weight is None else values @ sample_weight)


def mean(values: Array, sample_weight: Array | None) -> float:
    return float(values.mean() if sample_weight is None else np.average(values, 0, sample_weight))


def column_means(matrix: Array, sample_weight: Array | None) -> Array:
    if sample_weight is None:
        return np.asarray(matrix.mean(axis=0))
    return np.asarray(sample_weight.astype(matrix.dtype) @ matrix / len(matrix))


def variance(values: Array, sample_weight: Array | None) -> float:
    if sample_weight is None:
        return float(values.var())
    return mean((values - mean(values, sample_weight)) ** 2, sample_weight)


def deviation(values: Array, sample_weight: Array | None) -> float:
    return float(values.std() if sample_weight is None else variance(values, sample_weight) ** 0.5)


def quantiles(values: Array, shares: ArrayLike, sample_weight: Array | None) -> Array:
    levels = np.asarray(shares, dtype=np.float64)
    if sample_weight is None:
        return np.asarray(np.quantile(values, levels))
    return np.asarray(np.quantile(values, levels, method="inverted_cdf", weights=sample_weight))


def median(values: Array, sample_weight: Array | None) -> float:
    is_plain = sample_weight is None
    return float(np.median(values) if is_plain else quantiles(values, 0.5, sample_weight))


def mean_influences(values: Array, sample_weight: Array | None) -> Array:
    """What each row adds to the mean. Their spread gives its linearised standard error."""
    return times(values - mean(values, sample_weight), sample_weight)


def effective_rows(n_rows: int, sample_weight: Array | None) -> float:
    """Kish's effective sample size: so many equal rows would tell as much."""
    if sample_weight is None or not n_rows:
        return float(n_rows)
    return float(sample_weight.sum() ** 2 / (sample_weight @ sample_weight))


def as_evidence(sample_weight: Array, targets: Array) -> Array:
    """Rescaled so that a weighted log-likelihood varies by chance as a plain one does.

    This is Rao and Scott's correction, at the mean of `targets`, (n_rows, n_outputs).
    """
    squares = ((targets - column_means(targets, sample_weight)) ** 2).sum(axis=1) + 1e-30
    scaled: Array = sample_weight * (sample_weight @ squares) / (sample_weight**2 @ squares)
    return scaled


def resampled(sample_weight: Array, order: Array) -> Array:
    """As many positions as rows, each as often as its weight says: systematic, along `order`."""
    places = np.cumsum(sample_weight[order]).searchsorted(np.arange(len(order)) + 0.5)
    return np.asarray(order[places])


def keep_rates(sample_weight: Array, quantile: float) -> Array:
    """The chances with which to keep rows so that they are a plain sample, without repeats.

    The rows above this quantile of the weights have a rate over 1, by which they still weigh more.
    """
    rates: Array = sample_weight / np.quantile(sample_weight, quantile, method="higher")
    return rates
