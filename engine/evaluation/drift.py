"""Whether new rows still look like the training rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from engine.base.arrays import Array
from engine.evaluation.profiles import Profile

FEWEST_ROWS = 30
# The customary mark of a large shift in the population stability index.
LARGE_SHIFT = 0.2
# The chance that a file of unchanged rows is said to have drifted, over all its columns.
_FALSE_ALARMS = 0.005
# A class whose odds have moved by less than this factor has its old share, for any purpose.
_NOTABLE_ODDS = 1.1


@dataclass(frozen=True)
class Drift:
    column: str
    # The population stability index.
    shift: float


def stability_index(both: Array) -> float:
    """The PSI between two rows of counts, (2, n_bins). Half a row is added to every bin."""
    before, after = (both + 0.5) / (both + 0.5).sum(axis=1, keepdims=True)
    return float((after - before) @ np.log(after / before))


def find_drift(profiles: Sequence[Profile], counts: Sequence[Array]) -> tuple[Drift, ...]:
    """The columns whose shift is both large and beyond chance, the largest first."""
    found = []
    for profile, new in zip(profiles, counts, strict=True):
        both = np.stack([profile.counts, new])
        both = both[:, both.any(axis=0)]
        if new.sum() < FEWEST_ROWS or both.shape[1] < 2:
            continue
        shift = stability_index(both)
        if shift > LARGE_SHIFT and chance_of_shift(both) < _FALSE_ALARMS / len(profiles):
            found.append(Drift(profile.name, shift))
    return tuple(sorted(found, key=lambda drift: -drift.shift))


def shifted_class(before: Array, after: Array, design_effect: float) -> int | None:
    """The class whose share has most clearly changed between two counts of the classes, if any.

    `design_effect` is how many rows count as one, where the rows of a group share their class.
    """
    n_tests = len(before) if len(before) > 2 else 1
    found = []
    for label in np.flatnonzero(before + after):
        both = np.array([[each[label], each.sum() - each[label]] for each in (before, after)])
        odds = (both[:, 0] + 0.5) / (both[:, 1] + 0.5)
        if odds.max() > _NOTABLE_ODDS * odds.min():
            found.append((chance_of_shift(both, design_effect), int(label)))
    p_value, clearest = min(found, default=(1.0, 0))
    return clearest if p_value < _FALSE_ALARMS / n_tests else None


def chance_of_shift(both: Array, design_effect: float = 1.0) -> float:
    """The likelihood-ratio test; unlike Pearson's, it is not set off by one row in a rare bin."""
    expected = np.outer(both.sum(axis=1), both.sum(axis=0) / both.sum())
    statistic = 2 * (both * np.log(np.maximum(both, 1) / expected)).sum()
    statistic = max(statistic, 0) / design_effect
    if both.shape[1] == 2:
        # Most labelled files get here, and need not wait for SciPy to load.
        return math.erfc(math.sqrt(statistic / 2))
    return float(scipy.special.chdtrc(both.shape[1] - 1, statistic))
