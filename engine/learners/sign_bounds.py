"""Bounds on weights, under which a linear model or a network of ReLUs is monotone."""

from itertools import pairwise

import numpy as np

from engine.base.arrays import Array


def bounds_of(signs: Array) -> tuple[Array, Array]:
    """The least and the greatest value of weights that must have these signs; 0 is either."""
    return np.where(signs > 0, 0, -np.inf), np.where(signs < 0, 0, np.inf)


def network_bounds(directions: Array, sizes: list[int]) -> tuple[Array, Array]:
    """For the weights and then the biases, laid out as by `layers_of`.

    Each hidden unit has a direction too: it rises with the bound inputs, falls with them, or does
    not read them. With both of the first two kinds, a curve need not be convex.
    """
    kinds = [1, -1] if directions.all() else [1, -1, 0]
    # Of two classes, the first one's score falls as the second one's rises.
    outputs = np.array([-1, 1][-sizes[-1] :])
    units = [directions, *(np.resize(kinds, size) for size in sizes[1:-1]), outputs]
    lows, highs = [], []
    for sources, targets in pairwise(units):
        low, high = bounds_of(np.outer(sources, targets))
        is_cut = np.outer(sources != 0, targets == 0)
        lows.append(np.where(is_cut, 0, low).ravel())
        highs.append(np.where(is_cut, 0, high).ravel())
    low, high = bounds_of(np.zeros(sum(sizes[1:])))
    return (
        np.concatenate([*lows, low], dtype=np.float32),
        np.concatenate([*highs, high], dtype=np.float32),
    )
