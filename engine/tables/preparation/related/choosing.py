"""Which summaries a related table gets, and their names. Only rows that count are looked at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from engine.base.arrays import Array, cross_count
from engine.base.language import marked, tr
from engine.base.settings import Kind
from engine.tables.column import Column
from engine.tables.preparation.related.plan import MAX_SUMMARIES, MAX_WINDOW_DAYS, Summary
from engine.tables.preparation.related.plan import Statistic as Of
from engine.tables.table import unique_names

_WINDOWS = (2, 7, 30, 90, 365, MAX_WINDOW_DAYS)
# A category's name goes into the model, so it takes as many keys as any value that a model holds.
MIN_KEYS = 5
_FIRST_SHARES, _MAX_SHARES, _LEAST_SHARE = 4, 10, 0.01
_LEAST_SHARE_OF_MANY = 0.05
_LONGEST_LABEL = 40
# A column that leaves so little of the doubt about whether a date is filled in goes with it.
_UNEXPLAINED = 0.2
_FEW_LEVELS = 30
_SAME_AS_DATE, _ENOUGH_ROWS = 0.99, 100

# By statistic: of all rows, and of a window.
_NAMES = {
    Of.COUNT: (marked("count"), marked("count in last {days} days")),
    Of.TOTAL: (marked("total {column}"), marked("total {column} in last {days} days")),
    Of.MEAN: (marked("mean {column}"), marked("mean {column} in last {days} days")),
    Of.HIGHEST: (marked("highest {column}"),),
    Of.LOWEST: (marked("lowest {column}"),),
    Of.SPREAD: (marked("spread of {column}"),),
    Of.COUNT_TREND: (marked("{days}-day trend in count"),),
    Of.TOTAL_TREND: (marked("{days}-day trend in total {column}"),),
    Of.DISTINCT: (marked("different {column} values"),),
    Of.COMMONEST: (marked("commonest {column}"),),
    Of.SHARE: (marked("share with {column} {value}"),),
    Of.LATEST: (marked("latest {column}"),),
    Of.DAYS_SINCE_FIRST: (marked("days since first {column}"),),
    Of.DAYS_SINCE_LAST: (marked("days since last {column}"),),
}
_DATE_NAMES = {
    Of.COUNT: (marked("count with {column}"),),
    Of.HIGHEST: (marked("last {column}"),),
    Of.LOWEST: (marked("first {column}"),),
}
# Lower tiers are made first, for every column, until the limit is reached.
Ranked = Iterator[tuple[int, Summary]]


@dataclass(frozen=True, eq=False)
class Sample:
    """Related rows that count, with their keys and how many days each is before its as-of date."""

    rows: Array
    keys: Array
    ages: Array | None


def _summary(
    statistic: Of, column: Column | None = None, days: int | None = None, code: int | None = None
) -> Summary:
    is_date = column is not None and column.kind is Kind.DATE
    phrases = (_NAMES | _DATE_NAMES if is_date else _NAMES)[statistic]
    name, label, value = column.name if column else None, "", None
    if column and code is not None:
        label, value = column.labels[code].as_py()[:_LONGEST_LABEL], column.keys[code].as_py()
    text = tr(phrases[-1 if days else 0], column=name, days=days, value=label)
    return Summary(" ".join(text.split()), statistic, name, days, value)


def named_for(table: str, summaries: Sequence[Summary]) -> tuple[Summary, ...]:
    names = unique_names([f"{table}: {summary.name}" for summary in summaries])
    return tuple(replace(each, name=name) for each, name in zip(summaries, names, strict=True))


def looked_up(columns: Sequence[Column], has_as_of: bool, all_match: bool) -> list[Summary]:
    """A date becomes its distance from the as-of date, and is a gap unless it has passed."""
    summaries = [
        Summary(tr("days since {column}", column=column.name), Of.DAYS_SINCE_LAST, column.name)
        if column.kind is Kind.DATE and has_as_of
        else Summary(column.name, Of.LATEST, column.name)
        for column in columns
    ]
    return summaries if summaries and all_match else [Summary(tr("listed"), Of.COUNT), *summaries]


def summarised(
    columns: Sequence[Column], dated: Column | None, has_as_of: bool, sample: Sample
) -> tuple[list[Summary], int]:
    """Also returns how many there would be without the limit."""
    windows = [] if sample.ages is None else _windows(sample.ages)
    ranked = list(_of_rows(dated, windows))
    for column in columns:
        if column.kind is Kind.NUMBER:
            ranked += _of_numbers(column, dated is not None, windows, sample)
        elif column.kind is Kind.DATE:
            pair = (Of.COUNT, Of.DAYS_SINCE_LAST) if has_as_of else (Of.LOWEST, Of.HIGHEST)
            ranked += [(1, _summary(statistic, column)) for statistic in pair]
        elif column.kind is Kind.CATEGORY:
            ranked += _of_categories(column, dated is not None, sample)
    kept = np.sort(np.argsort([tier for tier, _ in ranked], kind="stable")[:MAX_SUMMARIES])
    return [ranked[at][1] for at in kept], len(ranked)


def _windows(ages: Array) -> list[int]:
    """The three longest that leave out some of the history, with the middle one first."""
    span = np.quantile(ages, 0.9)
    windows = [days for days in _WINDOWS if days < span][-3:]
    return [*windows[1:2], *windows[:1], *windows[2:]]


def _of_rows(dated: Column | None, windows: list[int]) -> Ranked:
    yield 0, _summary(Of.COUNT)
    for days in sorted(windows):
        yield 0, _summary(Of.COUNT, days=days)
    for days in windows[:2]:
        yield 0, _summary(Of.COUNT_TREND, days=days)
    if dated:
        yield 0, _summary(Of.DAYS_SINCE_LAST, dated)
        yield 0, _summary(Of.DAYS_SINCE_FIRST, dated)


def _of_numbers(column: Column, is_dated: bool, windows: list[int], sample: Sample) -> Ranked:
    yield 1, _summary(Of.MEAN, column)
    yield 1, _summary(Of.TOTAL, column)
    if len(pd.unique(column.values[sample.rows])) > 2:
        yield 2, _summary(Of.HIGHEST, column)
        yield 3, _summary(Of.LOWEST, column)
        yield 3, _summary(Of.SPREAD, column)
    if is_dated:
        yield 2, _summary(Of.LATEST, column)
    for at, days in enumerate(windows):
        yield 5 if at else 2, _summary(Of.TOTAL, column, days)
    for days in windows[:1]:
        yield 4, _summary(Of.MEAN, column, days)
        yield 4, _summary(Of.TOTAL_TREND, column, days)


def _of_categories(column: Column, is_dated: bool, sample: Sample) -> Ranked:
    codes, size = column.values[sample.rows], len(column.keys)
    keys, codes = sample.keys[codes >= 0].astype(np.int64), codes[codes >= 0]
    counts = np.bincount(codes, minlength=size)
    is_shared = np.bincount(pd.unique(keys * size + codes) % size, minlength=size) >= MIN_KEYS
    n_values = np.count_nonzero(counts)
    if n_values > 2:
        yield 1, _summary(Of.DISTINCT, column)
    if 2 * counts[is_shared].sum() > len(codes):
        if n_values > 2:
            yield 1, _summary(Of.COMMONEST, column)
        if is_dated:
            yield 3, _summary(Of.LATEST, column)
    least = _LEAST_SHARE if n_values <= _FEW_LEVELS else _LEAST_SHARE_OF_MANY
    common = np.flatnonzero(is_shared & (counts >= least * len(codes))).tolist()
    common.sort(key=lambda code: (-counts[code], column.keys[code].as_py()))
    if n_values <= 2:
        # One of two shares says it all.
        yield from ((1, _summary(Of.SHARE, column, code=code)) for code in common[-1:])
        return
    for at, code in enumerate(common[:_MAX_SHARES]):
        yield 2 if at < _FIRST_SHARES else 6, _summary(Of.SHARE, column, code=code)


def restates(column: Column, date: Column, rows: Array) -> bool:
    """Whether a number only tells the date again, as a week's does. Its summaries would age."""
    if column.kind is not Kind.NUMBER:
        return False
    pair = pd.DataFrame({"own": column.values[rows], "date": date.values[rows]})
    return bool(abs(pair.corr(min_periods=_ENOUGH_ROWS).to_numpy()[0, 1]) > _SAME_AS_DATE)


def goes_with(column: Column, date: Column, rows: Array) -> bool:
    """Whether a column all but says if a date is filled in, as a refund does of a return's date."""
    is_filled, values = ~date.gaps[rows], column.values[rows]
    if column.is_coded:
        levels = pd.factorize(values)[0]
        if levels.max() >= min(_FEW_LEVELS, len(rows) // 5):
            levels = column.gaps[rows].astype(np.int64)
    else:
        levels = np.where(column.gaps[rows], 0, 1 + (values != 0))
    counts = cross_count(levels, levels.max() + 1, is_filled, 2)
    return bool(counts.min(axis=1).sum() < _UNEXPLAINED * counts.sum(axis=0).min())
