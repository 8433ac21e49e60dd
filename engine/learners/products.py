"""Sums that come out the same for a row alone as in any batch."""

import numpy as np

from engine.base.arrays import Array

_PRODUCT_ROWS = 512


def row_product(rows: Array, weights: Array) -> Array:
    """`rows @ weights` as float32, with each row's result the same whatever rows are beside it.

    BLAS orders its sums by the matrices' shapes. In float64, that shows only in the digits dropped.
    """
    weights = weights.astype(np.float64, copy=False)
    product = np.empty((len(rows), *weights.shape[1:]), dtype=np.float32)
    for start in range(0, len(rows), _PRODUCT_ROWS):
        block = slice(start, start + _PRODUCT_ROWS)
        product[block] = rows[block].astype(np.float64) @ weights
    return product


def weighted_sum(weights: Array, terms: Array) -> Array:
    """Over the first axis, in float32. Unlike BLAS, it adds in one order for any shape."""
    total = np.zeros(terms.shape[1:], dtype=np.float32)
    for weight, term in zip(weights.astype(np.float32), terms, strict=True):
        total += weight * term
    return total
