"""When a related row counts as known, in whole seconds, so that comparisons are exact."""

import numpy as np
import pandas as pd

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


def known_at(days: Array, is_monthly: bool = False) -> Array:
    """A date without a time may mean any time that day, so it is known only at the day's end.

    With `is_monthly`, a date stands for its whole month.
    """
    moments = seconds(days)
    if is_monthly:
        ends = (_months(moments) + 1).astype("datetime64[s]").astype(np.int64)
        return np.minimum(ends - 1, NEVER)
    moments[moments % DAY == 0] += DAY - 1
    return moments


def are_months(days: Array) -> bool:
    """Whether there are several dates, and each is the start of a month."""
    moments = seconds(pd.unique(days[~np.isnan(days)]))
    return len(moments) > 1 and bool((_months(moments) == moments.astype("datetime64[s]")).all())


def _months(moments: Array) -> Array:
    return moments.astype("datetime64[s]").astype("datetime64[M]")
