"""When a related row counts as known, in whole seconds, so that comparisons are exact."""

import numpy as np

from engine.base.arrays import Array

DAY = 86_400
# Moments lie within ±HALF_SPAN, some 4,000 years, so that one fits in an int64 beside a key's code.
HALF_SPAN = 1 << 37
NEVER = HALF_SPAN - 1


def seconds(days: Array) -> Array:
    """NEVER for a gap."""
    moments = np.round(days * DAY).clip(1 - HALF_SPAN, NEVER - DAY)
    result: Array = np.nan_to_num(moments, copy=False, nan=NEVER).astype(np.int64)
    return result


def known_at(days: Array) -> Array:
    """A date without a time may mean any time that day, so it is known only at the day's end."""
    moments = seconds(days)
    moments[moments % DAY == 0] += DAY - 1
    return moments
