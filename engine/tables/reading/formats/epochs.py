"""Dates and times in SPSS, Stata and SAS, which are plain numbers with a display format."""

import re

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.tables.cells import Cells

_DAY = 86_400
# In seconds from 1970.
_SPSS_EPOCH, _STATA_EPOCH, _EARLIEST, _LATEST = (
    int(np.datetime64(day, "s").astype(np.int64))
    for day in ("1582-10-14", "1960-01-01", "0001-01-01", "9999-12-31T23:59:59")
)
_SPSS_DATES = {"DATE", "ADATE", "EDATE", "JDATE", "SDATE", "QYR", "MOYR", "WKYR"}
# SAS's formats, without their widths, by what they count: seconds since 1960, days, or seconds.
_SAS_MOMENTS = re.compile(
    r"DATETIME|DATEAMPM|MDYAMPM|DT[A-Z]+|NLDATM[A-Z]*|EURDFDT|(?:[BE]|IS)8601(?:D[NTXZ]|LX)"
)
_SAS_DATES = re.compile(
    r"DATE|(?:DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|MONYY|YYMON|WEEKDAT[EX]|WORDDAT[EX]"
    r"|WEEK[UVW]|DAY|DOWNAME|WEEKDAY|MONNAME|MONTH|QTRR?|YEAR|JUL(?:DAY|IAN)|NLDATE[A-Z]*"
    r"|EURDF(?:D[DEN]|DWN|M[NY]|WDX|WKX)|MINGUO|NENGO|(?:[BE]|IS)8601DA"
)
_SAS_TIMES = re.compile(
    r"TIME|TIMEAMPM|TOD|HHMM|HOUR|MMSS|NLTIM[A-Z]+|(?:[BE]|IS)8601(?:T[MXZ]|LZ)"
)
_PERIODS_A_YEAR = {"w": 52, "m": 12, "q": 4, "h": 2, "y": 1}
# The months that began just after a leap second. Stata's %tC counts those seconds.
_AFTER_LEAP_SECONDS = np.array(
    [
        *(f"{year}-07" for year in (1972, 1981, 1982, 1983, 1985, 1992, 1993, 1994, 1997)),
        *(f"{year}-01" for year in (*range(1973, 1981), 1988, 1990, 1991, 1996, 1999)),
        *("2006-01", "2009-01", "2012-07", "2015-07", "2017-01"),
    ],
    "datetime64[s]",
).astype(np.int64)


def spss_times(seconds: Array, display: str) -> Cells | None:
    """None unless the format, such as EDATE10, is for dates or times and the values can be such."""
    name = display.upper().rstrip("0123456789.")
    if name == "TIME" and _within_a_day(seconds):
        return _cells(seconds, pa.time64("us"))
    if name in ("TIME", "DTIME", "MTIME"):
        return _cells(seconds, pa.duration("us"))
    if name in ("DATETIME", "YMDHMS"):
        return _cells(seconds + _SPSS_EPOCH, pa.timestamp("us"))
    return _dates(seconds + _SPSS_EPOCH) if name in _SPSS_DATES else None


def stata_times(counts: Array, display: str) -> Cells | None:
    """The same for a format such as %tdDD/NN/CCYY. A longer period is given as its first day."""
    found = re.match(r"%-?(?:t([cCdwmqhy])|d)", display)
    if not found or (np.abs(counts) > 1e15).any():
        return None
    unit = found[1] or "d"
    if unit == "d":
        return _dates(counts * _DAY + _STATA_EPOCH)
    if unit in _PERIODS_A_YEAR:
        return _period_starts(counts, unit)
    # A time with no date is kept as one on the epoch's day.
    if _within_a_day(counts / 1000):
        return _cells(counts / 1000, pa.time64("us"))
    seconds = counts / 1000 + _STATA_EPOCH
    if unit == "C":
        leaps = np.sort(_AFTER_LEAP_SECONDS) + np.arange(len(_AFTER_LEAP_SECONDS))
        seconds -= leaps.searchsorted(seconds, "right")
    return _cells(seconds, pa.timestamp("ms"))


def sas_times(counts: Array, display: str) -> Cells | None:
    """The same for a format such as YYMMDD10. SAS counts from the same day as Stata."""
    name = display.upper().rstrip("0123456789.")
    if (np.abs(counts) > 1e15).any():
        return None
    if _SAS_DATES.fullmatch(name):
        return _dates(counts * _DAY + _STATA_EPOCH)
    if _SAS_TIMES.fullmatch(name) and _within_a_day(counts):
        return _cells(counts, pa.time64("us"))
    # TOD also shows the time of day of a moment.
    if _SAS_MOMENTS.fullmatch(name) or name == "TOD":
        return _cells(counts + _STATA_EPOCH, pa.timestamp("us"))
    return _cells(counts, pa.duration("us")) if _SAS_TIMES.fullmatch(name) else None


def _period_starts(counts: Array, unit: str) -> Cells | None:
    if (np.abs(counts) > 1e6).any():
        return None
    years, period = np.divmod(np.nan_to_num(counts) // 1, _PERIODS_A_YEAR[unit])
    months = 12 * (years - (1970 if unit == "y" else 10))
    # Every year has 52 weeks, of which the first starts on 1 January.
    days = 7 * period if unit == "w" else 0
    months += 0 if unit == "w" else period * 12 // _PERIODS_A_YEAR[unit]
    seconds = months.astype(np.int64).astype("datetime64[M]").astype("datetime64[s]")
    return _dates(np.where(np.isnan(counts), np.nan, seconds.astype(np.int64) + days * _DAY))


def _within_a_day(seconds: Array) -> bool:
    known = seconds[~np.isnan(seconds)]
    return bool(len(known) and known.min() >= 0 and known.max() < _DAY)


def _dates(seconds: Array) -> Cells | None:
    """A format may hide a time of day that the values have."""
    moments = _cells(seconds, pa.timestamp("us"))
    if moments is None or np.nan_to_num(seconds % _DAY).any():
        return moments
    return moments.cast(pa.date32())


def _cells(seconds: Array, arrow_type: Cells) -> Cells | None:
    if ((seconds < _EARLIEST) | (seconds > _LATEST)).any():
        return None
    # A double that counts seconds from 1582 is good to some microseconds, so they are rounded off.
    ticks = np.rint(np.nan_to_num(seconds) * 10_000).astype(np.int64) * 100
    ticks = (ticks + 500) // 1000 if arrow_type.unit == "ms" else ticks
    return pa.array(ticks, mask=np.isnan(seconds)).cast(arrow_type)
