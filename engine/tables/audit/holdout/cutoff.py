"""Choosing the rows after a date. No label is read."""

import math
import re
from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import HoldoutSpec, Kind, Role
from engine.tables.audit.holdout.parts import HeldRows
from engine.tables.audit.row_times import days_of, may_be_time, row_times
from engine.tables.column import Column, Convention, Hints, spell
from engine.tables.limits import MIN_ROWS
from engine.tables.notices import counted, quoted
from engine.tables.reading.values.date_column import read_dates
from engine.tables.table import Table

_YEAR = r"(?P<year>(?:19|20)\d\d)"
# Periods that the reader of dates does not know, and how many months each lasts.
_PERIODS = {
    rf"{_YEAR}(?P<part>)年?": 12,
    rf"{_YEAR}\W?q(?P<part>[1-4])": 3,
    rf"q(?P<part>[1-4])\W?{_YEAR}": 3,
    rf"{_YEAR}(?P<part>0[1-9]|1[0-2])": 1,
}
_MILLISECONDS_A_DAY = 86_400_000
_SAMPLE_ROWS = 20_000


def date_columns(table: Table, roles: Mapping[str, Role]) -> list[Column]:
    """Those by which rows can be cut. `roles` hold at least the target's."""
    return [
        column
        for column in table.columns
        if roles.get(column.name) is not Role.TARGET
        and (roles.get(column.name) is Role.TIME or may_be_time(column))
    ]


def _likeliest(dates: list[Column], roles: Mapping[str, Role]) -> list[Column]:
    """The one that was named as the time, or else those that may say when a row happened."""
    named = [column for column in dates if roles.get(column.name) is Role.TIME]
    used = [column for column in dates if roles.get(column.name) is not Role.IGNORED]
    rows = np.arange(len(dates[0].values))
    zeros = np.zeros_like(rows)
    return named or [
        each.column for each in row_times(used, rows, zeros) or row_times(dates, rows, zeros)
    ]


def usual_cut(
    table: Table, roles: Mapping[str, Role], name: str | None, share: float
) -> HoldoutSpec:
    """A cut to offer, with about `share` of the rows after it. The table must have dates."""
    dates = date_columns(table, roles)
    column = table.column(name) if name else (_likeliest(dates, roles) or dates)[0]
    some = spread(table.rows, _SAMPLE_ROWS)
    days = days_of(column, some)
    times = column.values[some] if days is None else days
    times = times[~np.isnan(times)]
    # The last period must be left to follow the cut.
    earlier = times[times < times.max(initial=-np.inf)]
    cut = min(np.quantile(times, 1 - share, method="lower"), earlier.max()) if len(earlier) else 0
    after = f"{cut:.15g}" if days is None else spell(np.floor(cut), Kind.DATE)
    return HoldoutSpec(after=after, column=column.name)


def time_column(table: Table, roles: Mapping[str, Role]) -> Column:
    dates = date_columns(table, roles)
    if not dates:
        raise InputError(
            tr(
                "No column holds dates, so the final test cannot be the rows after one; name a "
                "column as the time order (--time), or set a share aside (--holdout)."
            )
        )
    if len(likeliest := _likeliest(dates, roles)) == 1:
        return likeliest[0]
    raise InputError(
        tr(
            "Choose the column that dates the rows for the final test (--holdout-after COL=DATE) "
            "from {names}.",
            names=quoted((column.name for column in dates), 8),
        )
    )


def times_of(column: Column) -> Array:
    """Days since 1970 or, for numbers that are no dates, those numbers."""
    days = days_of(column, np.arange(len(column.values)))
    if days is None and column.is_coded:
        raise InputError(
            tr(
                "“{name}” is neither dates nor numbers, so it cannot give the time order.",
                name=column.name,
            )
        )
    return column.values if days is None else days


def rows_after(column: Column, text: str) -> HeldRows:
    """A day, a month, a quarter or a year counts to its end."""
    if column.doubt:
        raise InputError(column.doubt)
    times, text = times_of(column), text.strip()
    is_dated = days_of(column, np.arange(len(times))) is not None
    if is_dated:
        last, after = _last_moment(column, text)
        is_later = np.round(times * _MILLISECONDS_A_DAY) > last
    else:
        is_later, after = times > _number(column, text), text
    later, known = int(is_later.sum()), times[~np.isnan(times)]
    if not len(known):
        raise InputError(tr("“{name}” is empty, so it dates no row.", name=column.name))
    if min(later, len(known) - later) < MIN_ROWS:
        kind = Kind.DATE if is_dated else Kind.NUMBER
        raise InputError(
            tr(
                "A cut after {date} leaves {before} for training and {later} for the final test, "
                "and each needs {needed}; “{name}” runs from {first} to {last}.",
                date=after,
                before=counted(len(known) - later, "row"),
                later=f"{later:,}",
                needed=MIN_ROWS,
                name=column.name,
                first=spell(known.min(), kind),
                last=spell(known.max(), kind),
            )
        )
    return HeldRows(np.flatnonzero(is_later), column=column.name, after=after)


def _number(column: Column, text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(
            tr(
                "“{name}” holds numbers rather than dates, so give a number to cut it after, not "
                "{text}.",
                name=column.name,
                text=quoted([text]),
            )
        )
    return value


def _last_moment(column: Column, text: str) -> tuple[int, str]:
    """The last millisecond since 1970 that `text` covers, and that day or time in ISO form."""
    end = _end_of_period(text.lower())
    if end is None:
        start = np.datetime64(round(_days(column, text) * _MILLISECONDS_A_DAY), "ms")
        if ":" in text:
            spelled = np.datetime_as_string(start, "auto").replace("T", " ")
            return int(start.astype(np.int64)), spelled if ":" in spelled else f"{spelled} 00:00"
        is_month = len(re.findall(r"\d+|[a-z]{3,}", text.lower())) == 2
        end = start.astype("datetime64[M]" if is_month else "datetime64[D]") + 1
    last = end.astype("datetime64[ms]") - 1
    return int(last.astype(np.int64)), str(last.astype("datetime64[D]"))


def _end_of_period(text: str) -> np.datetime64 | None:
    for pattern, months in _PERIODS.items():
        if found := re.fullmatch(pattern, text):
            since_1970 = 12 * (int(found["year"]) - 1970) + months * int(found["part"] or 1)
            return np.datetime64(since_1970, "M")
    return None


def _days(column: Column, text: str) -> float:
    """Read as one of the column's own cells would be."""
    own = column.format if column.kind is Kind.DATE else None
    hints = Hints(own, date_order=Convention(trained=column.format.date_order))
    read = read_dates(column.name, pa.array([text], pa.string()), hints, Monitor())
    if read.doubt:
        raise InputError(
            tr(
                "The final test's date {text} could have the day or the month first; write the "
                "year first, as in 2024-12-31.",
                text=quoted([text]),
            )
        )
    if np.isnan(read.values[0]):
        raise InputError(
            tr(
                "The final test's date {text} is no date; write it as in 2024-12-31.",
                text=quoted([text]),
            )
        )
    return float(read.values[0])
