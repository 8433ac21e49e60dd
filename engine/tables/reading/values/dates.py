"""Dates in the usual spellings, as days since 1970.

strptime is no use here: Qt sets the process locale, and month names would follow it.
"""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.cells import Cells, flags, is_text, matches, replace, sample
from engine.tables.reading.values import numbers
from engine.tables.reading.values.zones import OFFSETS

SECONDS_PER_DAY = 86_400
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_WEEKDAY = r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]? "
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_ZONE = "|".join(OFFSETS)
_TIME = (
    r"(?:(?:,? |t|:|,? at | - )(?P<hour>\d+):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    rf" ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<zone_name>{_ZONE})? ?"
    r"(?:(?P<zone>[+-]\d\d?):?(?P<zone_minute>\d\d)?)?)?"
)
# Brokers write the day of booking, then the day from which it counts.
AS_OF = r" (?i:as of) .*\d.*$"
# JavaScript and Java repeat the offset as a name.
_ZONE_IN_BRACKETS = r"([+-]\d\d:?\d\d) ?[(\[][^()\[\]]+[)\]]$"
# As C and Unix write it: Feb 4 20:23:20 EST 2021
_YEAR_AFTER_TIME = r"^([a-z]{3} \d\d?) (\d\d?:\d\d.*) (\d{4})$"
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
_ISO = r"^[12]\d{3}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?$"
_ORDERED = {
    "dmy": rf"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.]{_YEAR}",
    "mdy": rf"(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.]{_YEAR}",
    "ymd": r"(?P<year>\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
}
_UP_TO_12, _PAST_12 = "0?[1-9]|1[0-2]", r"1[3-9]|2\d|3[01]"
_SPREADSHEET_EPOCH = 25_569


def tidied(text: Cells) -> Cells:
    """In lower case and without the weekday; a time of day alone is put on the first day."""
    text = replace(pc.utf8_lower(text), rf"{_WEEKDAY}|{AS_OF}|{_ZONE_IN_BRACKETS}", r"\1")
    if matches(text, _YEAR_AFTER_TIME).any():
        text = replace(text, _YEAR_AFTER_TIME, r"\1 \3 \2")
    return replace(text, r"^(\d+:\d\d)", r"1970-01-01 \1")


def are_six_digits(text: Cells) -> bool:
    """Whether most `tidied` cells are dates such as 930705."""
    return bool(len(text)) and matches(text, r"^\d{6}(?: |$)").mean() >= 0.5


def with_dashes(text: Cells) -> Cells:
    """930705 as 93-07-05. A spreadsheet drops the zeros with which such a date may begin."""
    padded = replace(replace(text, r"^(\d{3,5})$", r"000\1"), r"^0+(\d{6})$", r"\1")
    return replace(padded, r"^(\d\d)(\d\d)(\d\d)( |$)", r"\1-\2-\3\4")


def from_iso(cells: Cells) -> Array | None:
    """The quick way, if every filled cell is as 2024-01-31 or 2024-01-31 09:30:00."""
    if not is_text(cells) or not matches(sample(cells, 50), _ISO).all():
        return None
    try:
        moments = numbers.cast(cells.cast(pa.timestamp("s")).cast(pa.int64()))
    except pa.ArrowInvalid:
        return None
    whole = np.floor(moments / SECONDS_PER_DAY)
    days: Array = whole + (moments - whole * SECONDS_PER_DAY) / SECONDS_PER_DAY
    return days


def may_be_date(cell: str) -> bool:
    """A quick test that every date passes. A word and a number are one only as in “Mar 21”."""
    if re.fullmatch(r"[A-Za-z]+[ -]\d\d", cell):
        return cell[:3].lower() in _MONTHS
    return bool(re.search(r"\d\d\W|\W\d\d|\d{4}", cell))


def looks_dated(keys: Cells) -> Array:
    shapes = "|".join((*_UNMISTAKABLE, _ORDERED["dmy"]))
    dated: Array = matches(tidied(keys), f"^(?:{shapes}){_TIME}$")
    # 1.2.10 is a version or a section number.
    return dated & ~matches(keys, r"^(?:\d\.\d\d?|\d\d\.\d)\.\d\d$")


def parse(text: Cells, order: str, first_year: int) -> Array:
    """Of `tidied` cells, as cells × 2: the clock time in days, and minutes ahead of UTC.

    The first is NaN where a cell is not a date, and the second where it names no zone.
    """
    found = np.full((len(text), 2), np.nan)
    for shape in (*_UNMISTAKABLE, _COMPACT, _ORDERED[order]):
        unread = np.flatnonzero(np.isnan(found[:, 0]))
        if len(unread):
            # Telling which cells have a shape is far quicker than taking them apart.
            unread = unread[matches(text.take(unread), rf"^{shape}(?:[^\d]|$)")]
        if len(unread):
            found[unread] = _read(text.take(unread), shape, first_year)
    return found


def short_years(text: Cells, order: str) -> Array:
    """The years of those `tidied` cells that give theirs in two digits."""
    text = text.filter(~matches(text, r"\d{4}"))
    days = parse(text, order, 2000)[:, 0] if len(text) else np.empty(0)
    years = days[np.isfinite(days)].astype("datetime64[D]").astype("datetime64[Y]")
    return (years.astype(np.int64) + 1970) % 100


def order_proofs(text: Cells) -> Counter[str]:
    """How many `tidied` cells can be read only with the day first, and only with the month."""
    orders = {"dmy": (_PAST_12, _UP_TO_12), "mdy": (_UP_TO_12, _PAST_12)}
    counts = {order: int(_start_with(text, *parts).sum()) for order, parts in orders.items()}
    return +Counter(counts)


def are_two_way(text: Cells) -> Array:
    """Which `tidied` cells are another date under the other order."""
    same = "|".join(f"0?{number}[-/.]0?{number}" for number in range(1, 13))
    either: Array = _start_with(text, _UP_TO_12, _UP_TO_12) & ~matches(text, f"^(?:{same})[-/.]")
    return either


def _start_with(text: Cells, first: str, second: str) -> Array:
    return matches(text, rf"^(?:{first})[-/.](?:{second})[-/.]\d\d")


def usual_order(text: Cells) -> str | None:
    """Where dates are written with points, the day comes first."""
    return "dmy" if matches(text, r"^\d\d?\.\d\d?\.").any() else None


def from_typed(cells: Cells) -> Array:
    """In UTC, if the cells have a zone."""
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


def _read(text: Cells, shape: str, first_year: int) -> Array:
    found = pc.extract_regex(text, f"^{shape}{_TIME}$")
    fits = flags(pc.is_valid(found))
    days = np.full((len(text), 2), np.nan)
    if not fits.any():
        return days
    parts = dict(zip(found.type.names, found.filter(fits).flatten(), strict=True))

    def number(part: str, default: int = 0) -> Array:
        cells = parts.get(part, pa.repeat("", int(fits.sum())))
        return numbers.cast(pc.if_else(pc.equal(cells, ""), str(default), cells))

    year, day = number("year"), number("day", 1)
    year = np.where(year < 100, first_year + (year - first_year) % 100, year)
    if "name" in parts:
        month = pc.index_in(parts["name"], pa.array(_MONTHS)).to_numpy() + 1
    else:
        month = number("month")
    months = ((year - 1970) * 12 + month - 1).astype(np.int64) + np.array([[0], [1]])
    start, end = months.astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
    hour, minute = number("hour"), number("minute")
    is_real = (month >= 1) & (month <= 12) & (day >= 1) & (day <= end - start)
    # A time alone may be a length of time.
    is_real &= ((hour <= 24) | (start + day == 1)) & (minute < 60)
    afternoon = flags(pc.equal(parts["half"], "p"))
    hour = np.where(flags(pc.equal(parts["half"], "")), hour, hour % 12 + 12 * afternoon)
    seconds = 60 * (60 * hour + minute) + number("second")
    days[fits, 0] = np.where(is_real, start + day - 1 + seconds / SECONDS_PER_DAY, np.nan)
    named = pc.index_in(parts["zone_name"], pa.array(list(OFFSETS)))
    hours = np.append(list(OFFSETS.values()), np.nan)[pc.fill_null(named, -1).to_numpy()]
    zone = number("zone")
    stated = 60 * zone + np.copysign(number("zone_minute"), zone)
    days[fits, 1] = np.where(flags(pc.equal(parts["zone"], "")), 60 * hours, stated)
    return days
