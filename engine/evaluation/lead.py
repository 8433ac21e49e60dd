"""The one measure that every step leads with."""

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Metric

# Above this share for one class, guessing gets most rows right and accuracy says little.
DOMINANT_SHARE = 2 / 3


def lead_metric(aim: Metric | None, labels: Array) -> Metric:
    """The user's aim or, without one, ranking if the other classes are rare and accuracy if not."""
    if aim is not None:
        return aim
    is_rare = np.bincount(labels).max(initial=0) > DOMINANT_SHARE * len(labels)
    return Metric.AUC if is_rare else Metric.ACCURACY
