"""Which columns may say when each row happened. A date of birth does not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.settings import Kind
from engine.tables.column import Column
from engine.tables.labels import name_words

YEAR_DAYS = 365.25
_SAMPLE_ROWS = 5000
_YEARS = 1900, 2100
# People and buildings are spread over more years than this, and few records are.
_LONGEST_YEARS = 20
_MOST_QUARTERS = 800
_QUARTER = re.compile(r"(?:q([1-4])\W?)?((?:19|20)\d\d)(?:\W?q([1-4]))?")
_ORIGIN = re.compile(
    r"\b(birth\w*|born|d ?o ?b|yob|built|founded|geburt\w*|naissance|nacimiento)\b|出生|生日|建成"
)  # not translated: in a column's name
_PLAIN_NAME = re.compile(
    r"((fiscal|calendar|survey|report\w*) )?(date|time|timestamp|datetime|day|month|quarter|period"
    r"|year|yr|fy|year ?month|yyyymm|日期|时间|年|年份|年度|年月|月份|季度)"
)  # not translated: a column's name


@dataclass(frozen=True, eq=False)
class RowTime:
    column: Column
    # A bare year in rows of any order may be an age, such as a car's, which explains a trend in
    # the classes as well as the passing of time does.
    may_be_age: bool


def row_times(columns: Sequence[Column], rows: Array, labels: Array) -> list[RowTime]:
    """The likeliest first: one that the rows are sorted by, or else the one of the fewest days."""
    some = spread(len(rows), _SAMPLE_ROWS)
    rows, labels = rows[some], labels[some]
    found: list[tuple[Column, Array, bool]] = []
    for column in columns:
        days = days_of(column, rows)
        if days is None or not _is_known_for_every_class(days, labels):
            continue
        name, is_sorted = " ".join(name_words(column.name)), _is_sorted(days)
        is_like_a_record = column.kind is not Kind.NUMBER and _span(days) <= (
            _LONGEST_YEARS * YEAR_DAYS
        )
        if not _ORIGIN.search(name) and (
            is_sorted or is_like_a_record or _PLAIN_NAME.fullmatch(name)
        ):
            found.append((column, days, is_sorted))
    found = [each for each in found if each[2]] or found
    found.sort(key=lambda each: _span(each[1]))
    return [
        RowTime(column, not is_sorted and _are_years(days))
        for at, (column, days, is_sorted) in enumerate(found)
        if not any(_is_origin(days, other) for _, other, _ in found[:at])
    ]


def may_be_time(column: Column) -> bool:
    return days_of(column, spread(len(column.values), _SAMPLE_ROWS)) is not None


def days_of(column: Column, rows: Array) -> Array | None:
    """Days since 1970, from dates or from periods such as 2024, 202403 and 2024-Q1."""
    if column.kind is Kind.DATE:
        days: Array = column.values[rows]
        return days
    months = _quarters(column, rows) if column.is_coded else _numbered_months(column, rows)
    if months is None:
        return None
    whole = np.nan_to_num(months - 1970 * 12).astype(np.int64).astype("datetime64[M]")
    return np.where(np.isnan(months), np.nan, whole.astype("datetime64[D]").astype(np.int64))


def _quarters(column: Column, rows: Array) -> Array | None:
    """The month in which each row's quarter starts, counted from the year 0."""
    if len(column.labels) > _MOST_QUARTERS:
        return None
    months = []
    for label in column.labels:
        found = _QUARTER.fullmatch(label.as_py().lower())
        if not found or not (quarter := found[1] or found[3]):
            return None
        months.append(12 * int(found[2]) + 3 * (int(quarter) - 1))
    of_rows: Array = np.array([*months, np.nan])[column.values[rows]]
    return of_rows


def _numbered_months(column: Column, rows: Array) -> Array | None:
    """The month of each number such as 2024 or 202403, counted from the year 0."""
    # The first value rules out nearly every column of a wide table.
    if column.values[0] < _YEARS[0] or column.values[0] % 1 > 0:
        return None
    values = column.values[rows]
    years, months = np.divmod(values, 100) if (values > _YEARS[1]).any() else (values, 1)
    is_odd = (years < _YEARS[0]) | (years > _YEARS[1]) | (months < 1) | (months > 12)
    counted: Array = 12 * years + months - 1
    return None if (is_odd | (values % 1 > 0)).any() or np.isnan(values).all() else counted


def _are_years(days: Array) -> bool:
    dates = days[~np.isnan(days)].astype("datetime64[D]")
    return bool((dates == dates.astype("datetime64[Y]")).all())


def _is_known_for_every_class(days: Array, labels: Array) -> bool:
    """A date that one outcome mostly lacks belongs to the outcome, and would leave it unscored."""
    is_dated, sizes = ~np.isnan(days), np.bincount(labels)
    dated = np.bincount(labels, is_dated)
    expected = is_dated.mean() * sizes
    return bool(is_dated.mean() >= 0.5 and (dated >= 0.75 * expected - np.sqrt(sizes)).all())


def _span(days: Array) -> float:
    low, high = np.nanquantile(days, [0.02, 0.98])
    return float(high - low)


def _is_sorted(days: Array) -> bool:
    """Up or down. It may start again now and then, as in a table by shop and date."""
    steps = np.diff(days[~np.isnan(days)])
    up, down = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return bool(up + down and min(up, down) <= 0.1 * (up + down))


def _is_origin(days: Array, other: Array) -> bool:
    """Whether `days` come before `other` and reach further back, as a sign-up does an order."""
    return _span(days) > 1.25 * _span(other) and bool(np.mean(days > other) < 0.05)
