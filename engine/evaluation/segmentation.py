"""Cutting rows into segments by one column: its categories, round bands or periods."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count, pairwise

import numpy as np

from engine.base.arrays import Array, even_cuts
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.settings import Kind
from engine.tables.amount_text import amount
from engine.tables.audit.row_times import days_of
from engine.tables.audit.target import natural_order
from engine.tables.column import Column
from engine.tables.encoding.rarity import MIN_PEOPLE, People
from engine.tables.headings import is_named_as_id
from engine.tables.labels import find, locate
from engine.tables.table import Table

_MOST_CATEGORIES = 60
# A number with no more different values than this has a segment for each.
_FEW_VALUES = 24
_MOST_PERIODS, _ROWS_A_PERIOD = 36, 50
_LAST_YEAR = 9999


class Period(StrEnum):
    DAY = marked("day")
    WEEK = marked("week")
    MONTH = marked("month")
    QUARTER = marked("quarter")
    YEAR = marked("year")


_MONTHS = {Period.MONTH: 1, Period.QUARTER: 3, Period.YEAR: 12}


@dataclass(frozen=True, eq=False)
class Segmentation:
    """Pooled categories, and then gaps, come last."""

    # (n_rows,): positions in `names`.
    codes: Array
    names: tuple[str, ...]
    # So many of the first segments follow one another, as bands and periods do.
    n_ordered: int = 0
    # Of bands: where each but the first begins.
    cuts: tuple[str, ...] = ()
    period: Period | None = None
    # Of periods: each one's first day, in days since 1970.
    days: tuple[float, ...] = ()

    def take(self, rows: Array) -> "Segmentation":
        return replace(self, codes=self.codes[rows])

    def span_name(self, first: int, last: int) -> str:
        """The name of the segments from `first` to `last` together."""
        if first == last:
            return self.names[first]
        if self.cuts:
            return _band_name(self.cuts, first, last)
        return tr("{low} to {high}", low=self.names[first], high=self.names[last])


def column_and_period(table: Table, text: str) -> tuple[Column, Period | None]:
    """Reads "region" or "opened:quarter". A column's own name may hold a colon."""
    name, _, period = text.rpartition(":")
    if not name or locate([text], table.names)[0] is not None:
        return table.column(text), None
    column, periods = table.column(name.strip()), list(Period)
    return column, periods[find(period.strip(), [p.value for p in periods], marked("period"))]


def usual_column(table: Table, target: str) -> str:
    """One to start with: the first of a few categories or, failing that, of dates or numbers."""

    def order(column: Column) -> tuple[bool, bool, bool]:
        has_few = column.is_coded and 2 <= column.distinct <= _FEW_VALUES
        is_poor = column.is_coded or is_named_as_id(column.name)
        return not has_few, column.kind is not Kind.DATE, is_poor

    others = [column for column in table.columns if column.name != target]
    return min(others or table.columns, key=order).name


def segment_rows(
    column: Column,
    rows: Array,
    period: Period | None = None,
    n_bands: int = 6,
    people: People | None = None,
) -> Segmentation:
    """A category is rare if it has few rows or, where they are given, few `people`."""
    days = days_of(column, rows)
    if period and days is None:
        raise InputError(tr("“{name}” holds no dates, so it has no periods.", name=column.name))
    values = column.values[rows]
    # A number such as 1985 may be anything, whereas 202403 is a month.
    is_year = column.kind is Kind.NUMBER and not (values > _LAST_YEAR).any()
    is_filled = ~column.gaps[rows]
    if not is_filled.any():
        found = Segmentation(np.empty(0, dtype=np.intp), ())
    elif days is not None and (period or not is_year):
        found = _periods(days[is_filled], period)
    elif column.is_coded:
        sizes = (people or People(len(rows))).count_values(column, rows)[0]
        found = _categories(column, values[is_filled], sizes)
    else:
        found = _bands(column, values[is_filled], n_bands)
    if is_filled.all():
        return found
    codes = np.full(len(rows), len(found.names))
    codes[is_filled] = found.codes
    return replace(found, codes=codes, names=(*found.names, tr("(no value)")))


def _categories(column: Column, codes: Array, sizes: Array) -> Segmentation:
    commonest = np.argsort(-sizes, kind="stable")[:_MOST_CATEGORIES]
    kept = commonest[sizes[commonest] >= MIN_PEOPLE]
    # One category is no pool.
    if np.count_nonzero(sizes) == len(kept) + 1:
        kept = np.flatnonzero(sizes)
    keys = column.keys.take(kept).to_pylist()
    kept = kept[sorted(range(len(kept)), key=lambda at: natural_order(keys[at]))]
    places = np.full(len(sizes), len(kept))
    places[kept] = np.arange(len(kept))
    names = column.labels.take(kept).to_pylist()
    if pooled := np.count_nonzero(sizes) - len(kept):
        names.append(tr("({count:,} rarer values)", count=pooled))
    return Segmentation(places[codes], tuple(names))


def _bands(column: Column, values: Array, n_bands: int) -> Segmentation:
    def text(value: float) -> str:
        if column.format.unit:
            return amount(value, column.format, 10, is_exact=True)
        # A year has no thousands mark.
        return f"{value:z,.15g}" if abs(value) > _LAST_YEAR else f"{value:z.12g}"

    ranked = np.sort(values)
    distinct = ranked[np.append(True, ranked[1:] != ranked[:-1])]
    if len(distinct) <= _FEW_VALUES:
        names = tuple(map(text, distinct.tolist()))
        return Segmentation(distinct.searchsorted(values), names, len(names))
    cuts = _round_cuts(ranked, n_bands)
    texts, ends = tuple(map(text, cuts.tolist())), [0, *ranked.searchsorted(cuts), len(ranked)]
    names = tuple(
        text(ranked[start]) if ranked[start] == ranked[end - 1] else _band_name(texts, at, at)
        for at, (start, end) in enumerate(pairwise(ends))
    )
    return Segmentation(cuts.searchsorted(values, "right"), names, len(names), texts)


def _band_name(cuts: tuple[str, ...], first: int, last: int) -> str:
    if first == 0:
        return tr("under {high}", high=cuts[last]) if last < len(cuts) else tr("any value")
    if last == len(cuts):
        return tr("{low} or more", low=cuts[first - 1])
    return tr("{low} to under {high}", low=cuts[first - 1], high=cuts[last])


def _round_cuts(ranked: Array, n_bands: int) -> Array:
    """Even cuts, each moved by up to a third of a band's rows to reach a round number."""
    reach, cuts = len(ranked) // (3 * n_bands), []
    for at in ranked.searchsorted(even_cuts(ranked, n_bands)).tolist():
        low, high = ranked[max(0, at - 1 - reach)], ranked[min(len(ranked) - 1, at + reach)]
        # A least value that fills a band, such as zero, keeps it to itself.
        high = ranked[at] if ranked[at - 1] == ranked[0] else high
        cuts.append(_roundest(float(low), float(high)))
    return np.array(cuts)[np.unique(ranked.searchsorted(cuts), return_index=True)[1]]


def _roundest(low: float, high: float) -> float:
    """The number above `low`, and at most `high`, that has the fewest digits."""
    if low < 0 <= high:
        return 0.0
    for power in count(math.ceil(math.log10(min(high - low, 1e300))), -1):
        if 10.0**power < max(abs(high) * 1e-12, 1e-300):
            break
        for step in (10.0**power, 10.0**power / 2):
            if low < (found := float(f"{math.floor(high / step + 1e-9) * step:.14g}")) <= high:
                return found
    return high


def _periods(days: Array, period: Period | None) -> Segmentation:
    distinct, codes = np.unique(np.floor(days).astype(np.int64), return_inverse=True)
    if period is None:
        counts = {each: len(np.unique(_first_days(distinct, each))) for each in Period}
        most = np.clip(len(days) // _ROWS_A_PERIOD, 6, _MOST_PERIODS)
        fitting = max((n for n in counts.values() if n <= most), default=counts[Period.YEAR])
        # The longest of those that cut alike: the first days of months are months.
        period = next(each for each in reversed(Period) if counts[each] == fitting)
    starts, places = np.unique(_first_days(distinct, period), return_inverse=True)
    names = tuple(_period_name(day, period) for day in starts.tolist())
    return Segmentation(places[codes], names, len(names), (), period, tuple(starts.tolist()))


def _first_days(days: Array, period: Period) -> Array:
    if period not in _MONTHS:
        # Weeks begin on Monday, and day 0 was a Thursday.
        return days - (days + 3) % 7 if period is Period.WEEK else days
    months = days.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)
    first: Array = (months - months % _MONTHS[period]).astype("datetime64[M]")
    return first.astype("datetime64[D]").astype(np.int64)


def _period_name(first_day: int, period: Period) -> str:
    date = str(np.datetime64(first_day, "D"))
    year, month, _ = date.rsplit("-", 2)
    match period:
        case Period.YEAR:
            return year
        case Period.QUARTER:
            return f"{year}-Q{(int(month) + 2) // 3}"
        case Period.MONTH:
            return f"{year}-{month}"
        case Period.WEEK:
            return tr("week of {date}", date=date)
    return date
