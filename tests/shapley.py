"""Interventional Shapley values by brute force, to judge reasons by."""

from itertools import product
from math import factorial

import numpy as np


def coalition_outputs(predict, rows, background, sources):
    """For each row in turn, shape (n_coalitions, n_background, ...).

    `sources` gives each feature's column, counted from 0.
    """
    coalitions = np.array(list(product((False, True), repeat=max(sources) + 1)))
    for row in rows:
        mixed = np.where(coalitions[:, None, sources], row, background)
        found = predict(mixed.reshape(-1, len(row)))
        yield found.reshape(len(coalitions), len(background), *found.shape[1:])


def shapley_values(worths):
    """From each coalition's worth, in the order of `coalition_outputs`. Other axes are kept."""
    n = len(worths).bit_length() - 1
    worth = dict(zip(product((0, 1), repeat=n), worths, strict=True))
    values = np.zeros((n, *worths.shape[1:]))
    for (members, without), at in product(worth.items(), range(n)):
        if not members[at]:
            weight = factorial(sum(members)) * factorial(n - 1 - sum(members)) / factorial(n)
            values[at] += weight * (worth[(*members[:at], 1, *members[at + 1 :])] - without)
    return values


def exact_values(predict, rows, background, sources):
    """Shape (n_rows, n_columns), for a function with one output."""
    outputs = coalition_outputs(predict, rows, background, sources)
    return np.array([shapley_values(each.mean(axis=1)) for each in outputs])
