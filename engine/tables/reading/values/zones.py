"""Time zones. pandas converts between them, since Arrow has no zone database on Windows."""

import numpy as np
import pandas as pd

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr

# Hours ahead of UTC. Of the zones that share a name, the one that exports most often mean.
# not translated: words to be read
OFFSETS = {
    name: hours
    for hours, names in {
        -10: "hst", -9: "akst", -8: "pst akdt", -7: "mst pdt", -6: "cst mdt", -5: "est cdt",
        -4: "edt ast", -3: "adt brt", 0: "z utc gmt wet", 1: "cet mez bst west wat",
        2: "cest mesz eet sast", 3: "eest msk eat", 5: "pkt", 5.5: "ist", 7: "wib ict",
        8: "hkt sgt awst pht", 9: "jst kst", 9.5: "acst", 10: "aest", 10.5: "acdt", 11: "aedt",
        12: "nzst", 13: "nzdt",
    }.items()
    for name in names.split()
}  # fmt: skip
# pandas can place no earlier or later moment in a zone.
_FIRST_DAY, _LAST_DAY = -100_000, 100_000


def common_zone(offsets: Array) -> str:
    """The zone that all these offsets in minutes are, or UTC if they differ, or "" for none."""
    if not len(offsets):
        return ""
    if np.ptp(offsets) or not offsets[0]:
        return "UTC"
    hours, minutes = divmod(abs(int(offsets[0])), 60)
    return f"{'-' if offsets[0] < 0 else '+'}{hours:02d}:{minutes:02d}"


def clock_days(utc_days: Array, zone: str) -> Array:
    """Days since 1970 in UTC, as a clock in the zone shows them."""
    seconds = np.round(np.nan_to_num(utc_days).clip(_FIRST_DAY, _LAST_DAY) * 86_400)
    moments = pd.DatetimeIndex(seconds.astype("datetime64[s]"), tz="UTC")
    try:
        ahead = moments.tz_convert(zone).tz_localize(None) - moments.tz_localize(None)
    except (LookupError, ValueError, OSError):
        raise InputError(tr("There is no time zone called “{name}”.", name=zone)) from None
    days: Array = utc_days + ahead.total_seconds().to_numpy() / 86_400
    return days
