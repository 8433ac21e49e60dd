"""Figures about some rows' values, none of which is one person's own."""

import numpy as np

from engine.base.arrays import Array
from engine.tables.encoding.rarity import MIN_PEOPLE, People


def count_people(people: People, positions: Array) -> tuple[int, bool]:
    """How many people have these rows, and whether that is enough."""
    counts, is_enough = people.count(np.zeros(len(positions), dtype=np.int64), positions, 1)
    return int(counts[0]), bool(is_enough[0])


def pooled_quantiles(values: Array, shares: list[float], people: People) -> list[float]:
    """Each is the mean of the values nearest in rank to the quantile, of enough people."""
    order, found = np.argsort(values, kind="stable"), []
    for share in shares:
        width = MIN_PEOPLE
        while (
            width < len(values) and not count_people(people, order[_near(order, share, width)])[1]
        ):
            width *= 2
        found.append(_mean(values[order[_near(order, share, width)]]))
    return found


def pooled_median(values: Array) -> float:
    """The mean of the middle few values. Quicker than `pooled_quantiles`, and by rows alone."""
    middle = _near(values, 0.5, MIN_PEOPLE)
    return _mean(np.partition(values, [middle.start, middle.stop - 1])[middle])


def _near(values: Array, share: float, width: int) -> slice:
    start = max(0, min(round(share * len(values) - width / 2), len(values) - width))
    return slice(start, min(start + width, len(values)))


def _mean(values: Array) -> float:
    """Equal values give that very value, whatever the rounding."""
    return float(np.clip(values.mean(), values.min(), values.max()))
