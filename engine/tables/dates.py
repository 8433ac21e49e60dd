"""Dates in the usual spellings, as days since 1970.

strptime is no use here: Qt sets the process locale, and month names would follow it.
"""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.arrays import Array
from engine.progress import Monitor
from engine.tables import numbers
from engine.tables.cells import Cells, by_slices, flags, matches, replace

SECONDS_PER_DAY = 86_400
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_WEEKDAY = r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]? "
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = (
    r"(?:(?:,? |t|:| at )(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>am|pm)? ?(?:z|utc|gmt)?(?:(?P<zone>[+-]\d\d):?(?P<zone_minute>\d\d)?)?)?"
)
_UNMISTAKABLE = (
    r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
    r"(?P<year>(?:19|20)\d\d)(?:[-/]|年)(?P<month>\d\d?)月?",
    r"(?P<month>\d\d?)[-/](?P<year>(?:19|20)\d\d)",
    rf"{_DAY}[-/ ]?{_MONTH}[-/, ]*{_YEAR}",
    rf"{_MONTH}[-/ ]{_DAY}[-/, ]+{_YEAR}",
    rf"(?P<year>\d{{4}})[-/ ]{_MONTH}[-/ ]{_DAY}",
    rf"{_MONTH}[-/, ]+{_YEAR}",
)
_COMPACT = r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)"
_ORDERED = {
    "dmy": rf"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.]{_YEAR}",
    "mdy": rf"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.]{_YEAR}",
    "ymd": r"(?P<year>\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
}
_SPREADSHEET_EPOCH = 25_569


def _tidied(keys: Cells) -> Cells:
    """Without the weekday; a time of day alone is put on the first day."""
    return replace(replace(keys, _WEEKDAY, ""), r"^(\d\d?:\d\d)", r"1970-01-01 \1")


def looks_dated(keys: Cells) -> Array:
    shapes = "|".join((*_UNMISTAKABLE, _ORDERED["dmy"]))
    dated: Array = matches(_tidied(keys), f"^(?:{shapes}){_TIME}$")
    # 1.2.10 is a version or a section number.
    return dated & ~matches(keys, r"^(?:\d\.\d\d?|\d\d\.\d)\.\d\d$")


def parse(keys: Cells, order: str) -> Array:
    """NaN where a cell, tidied by `labels.plain`, is not a date."""
    text = _tidied(keys)
    days = np.full(len(text), np.nan)
    for shape in (*_UNMISTAKABLE, _COMPACT, _ORDERED[order]):
        unread = np.flatnonzero(np.isnan(days))
        if len(unread):
            days[unread] = _read(text.take(unread), shape)
    return days


def evident_order(keys: Cells, monitor: Monitor | None = None) -> str | None:
    """Day first or month first, if some cells can be read in only one way."""
    readings = (partial(_read, shape=_ORDERED[order]) for order in ("dmy", "mdy"))
    day_first, month_first = (
        np.isfinite(by_slices(read, keys, monitor or Monitor())).sum() for read in readings
    )
    if day_first != month_first:
        return "dmy" if day_first > month_first else "mdy"
    # Where dates are written with points, the day comes first.
    return "dmy" if day_first and matches(keys, r"^\d\d?\.").any() else None


def from_typed(cells: Cells) -> Array:
    moments = pc.cast(cells, pa.timestamp("ms", getattr(cells.type, "tz", None)), safe=False)
    return numbers.cast(pc.cast(moments, pa.int64())) / (1000 * SECONDS_PER_DAY)


def from_serial(values: Array) -> Array:
    """Days from a spreadsheet's serial numbers, or from seconds or milliseconds since 1970."""
    days: Array = np.select(
        [(values > 1e11) & (values < 1e13), (values > 1e8) & (values < 1e10)],
        [values / (1000 * SECONDS_PER_DAY), values / SECONDS_PER_DAY],
        np.where((values > 3000) & (values < 100_000), values - _SPREADSHEET_EPOCH, np.nan),
    )
    return days


def _read(text: Cells, shape: str) -> Array:
    found = pc.extract_regex(text, f"^{shape}{_TIME}$")
    fits = flags(pc.is_valid(found))
    days = np.full(len(text), np.nan)
    if not fits.any():
        return days
    parts = dict(zip(found.type.names, found.filter(fits).flatten(), strict=True))

    def number(part: str, default: int = 0) -> Array:
        cells = parts.get(part, pa.repeat("", int(fits.sum())))
        return numbers.cast(pc.if_else(pc.equal(cells, ""), str(default), cells))

    year, day = number("year"), number("day", 1)
    year = np.where(year < 100, year + np.where(year < 50, 2000, 1900), year)
    if "name" in parts:
        month = pc.index_in(parts["name"], pa.array(_MONTHS)).to_numpy() + 1
    else:
        month = number("month")
    months = ((year - 1970) * 12 + month - 1).astype(np.int64) + np.array([[0], [1]])
    start, end = months.astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
    hour, minute = number("hour"), number("minute")
    is_real = (month >= 1) & (month <= 12) & (day >= 1) & (day <= end - start)
    is_real &= (hour <= 24) & (minute < 60)
    afternoon = flags(pc.equal(parts["half"], "pm"))
    hour = np.where(flags(pc.equal(parts["half"], "")), hour, hour % 12 + 12 * afternoon)
    zone = number("zone")
    zone_minutes = 60 * zone + np.copysign(number("zone_minute"), zone)
    seconds = 60 * (60 * hour + minute - zone_minutes) + number("second")
    days[fits] = np.where(is_real, start + day - 1 + seconds / SECONDS_PER_DAY, np.nan)
    return days
