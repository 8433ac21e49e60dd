"""Small array helpers that every layer uses."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def spread(count: int, limit: int) -> Array:
    """At most `limit` ascending positions out of `count`: the same ones on every call."""
    if count <= limit:
        return np.arange(count)
    # A fixed stride could fall in step with a pattern in the rows; golden-ratio steps cannot.
    return np.unique((np.arange(limit) * 0.6180339887498949 % 1 * count).astype(np.int64))


def first_positions(codes: Array, count: int) -> Array:
    """Where each of the codes 0..count-1 first stands."""
    first = np.full(count, len(codes), dtype=np.int64)
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first


def cross_count(
    left: Array, left_size: int, right: Array, right_size: int, sample_weight: Array | None = None
) -> Array:
    """How many rows have each pair of codes."""
    pairs = left.astype(np.int64) * right_size + right
    return np.bincount(pairs, sample_weight, left_size * right_size).reshape(left_size, right_size)


def nonzero(counts: Array) -> Array:
    """With 1 for 0, so that a share of nothing is 0. A weighted count may lie between them."""
    return np.where(counts > 0, counts, 1)


def even_cuts(values: Array, count: int) -> Array:
    """Where each of at most `count` ranges but the first begins. They are as even as ties allow.

    A value that many rows share, such as zero, takes one range and leaves the others to the rest.
    """
    ranked, cuts, start = np.sort(values[spread(len(values), 100_000)]), [], 0
    for left in range(count, 1, -1):
        aim = ranked[start + (len(ranked) - start) // left]
        cut = ranked.searchsorted(aim, "left" if aim > ranked[start] else "right")
        if cut == len(ranked):
            break
        cuts.append(ranked[start := int(cut)])
    return np.array(cuts, dtype=np.float64)


def softmax(scores: Array) -> Array:
    exponentials: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    exponentials /= exponentials.sum(axis=-1, keepdims=True)
    return exponentials


def class_differences(inputs: Array, labels: Array, classes: int) -> Array:
    """Per column, the share of its variance that lies between the classes."""
    centred = np.nan_to_num(inputs).clip(-1e15, 1e15)
    centred -= centred.mean(axis=0)
    members = np.eye(classes, dtype=np.float32)[labels]
    between = ((members.T @ centred) ** 2 / np.maximum(members.sum(axis=0), 1)[:, None]).sum(axis=0)
    shares: Array = between / (np.einsum("ij,ij->j", centred, centred) + 1e-30)
    return shares


def rounded_down(thresholds: Array) -> Array:
    """As float32, so that they split float32 values exactly as the float64 ones do."""
    with np.errstate(over="ignore"):
        near = thresholds.astype(np.float32)
    return np.where(near > thresholds, np.nextafter(near, -np.inf), near)
