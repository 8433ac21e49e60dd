"""Telling a typo or a code for “no value” from the honest tail of a number."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, spread

# 99, -999, 999.9 and the like.
_NINES = np.array(
    [
        sign * float(f"{'9' * whole}.{'9' * decimals}")
        for sign in (1, -1)
        for whole in range(2, 16)
        for decimals in range(4)
    ]
)
# A leap is a value's distance from the median, over that of the next value inwards.
_ODD_LEAP, _WILD_LEAP, _WILD_LEAP_OF_MANY = 3, 5, 30
# The chance that a Pareto tail like the rest's makes such a leap.
_ODD_CHANCE, _WILD_CHANCE = 0.02, 0.001
_FEW_ROWS, _MOST_SHARE = 3, 0.01
_TAIL_ROWS, _FEWEST_OTHERS = 50, 5
# A capped or many-tied tail would otherwise make any leap look impossible.
_LIGHTEST_TAIL = 0.2
# Any heavier, and the target has no variance for a squared error to measure.
_HEAVIEST_TAIL = 0.5


@dataclass(frozen=True, eq=False)
class WildValues:
    """Ascending positions among the values."""

    codes: Array
    # So far out that they would be most of the squared error, and no tail explains them.
    wild: Array
    # Far out and weighty, but perhaps true.
    odd: Array


def find_wild_values(values: Array) -> WildValues:
    is_code = _are_codes(values)
    rest = np.flatnonzero(~is_code)
    # Halved, so that no difference overflows.
    halves = values[rest] / 2
    distances = np.abs(halves - np.median(halves))
    most = max(_FEW_ROWS, int(_MOST_SHARE * len(rest)))
    order = np.argsort(-distances, kind="stable")
    n_wild, n_far = _count_far(distances[order], most)
    return WildValues(
        np.flatnonzero(is_code), np.sort(rest[order[:n_wild]]), np.sort(rest[order[n_wild:n_far]])
    )


def _are_codes(values: Array) -> Array:
    """Nines that are far from every other value, or negative where nothing else is."""
    is_code = np.isin(values, _NINES)
    if not is_code.any():
        return is_code
    others = np.unique(values[~is_code])
    # Among prices such as 49 and 12.99, nines are one more price.
    some = others[spread(len(others), 200)]
    if len(others) < 2 or np.mean([f"{value:.12g}".endswith("9") for value in some]) > 1 / 3:
        return np.zeros_like(is_code)
    low, high, nines = others[0], others[-1], values[is_code]
    middle = low / 2 + high / 2
    is_far = np.abs(nines - middle) / _ODD_LEAP >= high - middle
    is_code[is_code] = is_far | ((nines < 0) & (low >= 0))
    return is_code


def _count_far(distances: Array, most: int) -> tuple[int, int]:
    """Of descending distances, how many of the first are wild, and how many are at least odd.

    In a Pareto tail, k log(d[k-1] / d[k]) is exponential with the same mean at every k (Rényi), so
    the next such spacings say how likely a leap is.
    """
    distances = distances[distances > 0]
    logs = np.log(distances[: most + _TAIL_ROWS + 1])
    leaps = -np.diff(logs)
    n_wild = n_far = 0
    for at in np.flatnonzero(leaps[:most] >= np.log(_ODD_LEAP)):
        count, inner = int(at) + 1, distances[at + 1 :]
        if len(inner) < _FEWEST_OTHERS:
            break
        # Only the outer part can be called a tail.
        n_tail = min(_TAIL_ROWS, len(inner) // 4)
        hill = np.mean(logs[count : count + n_tail] - logs[count + n_tail])
        spacing = count * leaps[at]
        chance = min(
            (1 + spacing / (n_tail * max(hill, _LIGHTEST_TAIL))) ** -n_tail,
            np.exp(-spacing / _HEAVIEST_TAIL),
        )
        # The squared error of all the other rows, over that of these.
        outweighed = np.sum((inner / distances[at]) ** 2) / count
        needed = _WILD_LEAP if count <= _FEW_ROWS else _WILD_LEAP_OF_MANY
        if chance < _WILD_CHANCE and leaps[at] >= np.log(needed) and outweighed < 1:
            n_wild = n_far = count
        elif chance < _ODD_CHANCE and outweighed < 3:
            n_far = count
    return n_wild, n_far
