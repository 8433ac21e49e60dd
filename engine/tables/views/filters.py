"""Conditions on one column, and what there is to choose from in setting one."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.column import Column, Convention, Hints, spell
from engine.tables.labels import is_among
from engine.tables.notices import quoted
from engine.tables.reading.values import numbers
from engine.tables.reading.values.interpret import interpret
from engine.tables.views.order import natural_ranks
from engine.tables.views.search import containing

MOST_LISTED = 500
_ISO_DATE = re.compile(r"\d{4}(-\d\d(-\d\d([ T]\d\d:\d\d(:\d\d)?)?)?)?")
_EPOCH, _DAY = np.datetime64(0, "s"), np.timedelta64(1, "D")
# In days. Dates are floats, so their ends are moved back by a little more than a rounding error.
_INSTANT = 1e-9


@dataclass(frozen=True)
class ValueFilter:
    """For categories and text. As it stands, it keeps every row."""

    # Whether a value is kept, unless it is one of the `exceptions`.
    keeps_others: bool = True
    exceptions: frozenset[str] = frozenset()
    # What a value must contain.
    text: str = ""
    keeps_gaps: bool = True

    def keeps(self, column: Column, rows: Array, monitor: Monitor) -> Array:
        is_kept = is_among(column.labels, self.exceptions) != self.keeps_others
        if self.text:
            is_kept &= containing(column.labels, self.text, monitor)
        # A gap's code is -1.
        found: Array = np.append(is_kept, self.keeps_gaps)[column.values[rows]]
        return found


@dataclass(frozen=True)
class RangeFilter:
    """For numbers and dates, with the ends as they were typed. Both ends are in the range."""

    low: str = ""
    high: str = ""
    keeps_values: bool = True
    keeps_gaps: bool = True

    def ends(self, column: Column) -> tuple[float, float]:
        low = _span(self.low, column)[0] if self.low else -math.inf
        high = _span(self.high, column)[1] if self.high else math.inf
        if low > high:
            raise InputError(tr("The range ends before it starts."))
        return low, high

    def keeps(self, column: Column, rows: Array, monitor: Monitor) -> Array:
        values, (low, high) = column.values[rows], self.ends(column)
        is_within = (values >= low) & (values <= high) & self.keeps_values
        found: Array = is_within | (np.isnan(values) & self.keeps_gaps)
        return found


Filter = ValueFilter | RangeFilter


def _span(text: str, column: Column) -> tuple[float, float]:
    """The least and greatest value that the text names: 2024 as a date is all of that year."""
    if column.kind is Kind.NUMBER:
        mark = column.format.decimal or "."
        value = float(numbers.Numerals.of(pa.array([text])).values(mark, is_strict=False)[0])
        value = _as_a_cell(text, column) if math.isnan(value) else value
        if math.isnan(value):
            raise InputError(tr("{text} is not a number for this column.", text=quoted([text])))
        # A conversion of units may leave a cell a rounding error off what was typed.
        return value - abs(value) * 4e-16, value + abs(value) * 4e-16
    if _ISO_DATE.fullmatch(text):
        with suppress(ValueError):
            start = np.datetime64(text)
            first, after = (float((each - _EPOCH) / _DAY) for each in (start, start + 1))
            return first - _INSTANT, after - _INSTANT
    if math.isnan(value := _as_a_cell(text, column)):
        raise InputError(tr("{text} is not a date such as 2024-03-31.", text=quoted([text])))
    return value - _INSTANT, value + (_INSTANT if ":" in text else 1 - _INSTANT)


def _as_a_cell(text: str, column: Column) -> float:
    """What the text would mean in one of the column's cells, such as $1.2M or 31/03/2024."""
    known = replace(column.format, sizes=None, codebook=None)
    hints = Hints(known, Convention(known.decimal), Convention(known.date_order), is_firm=True)
    read = interpret(column.name, pa.array([text]), column.kind, hints, Monitor())
    return math.nan if read.doubt else float(read.values[0])


def extremes(column: Column, rows: Array) -> tuple[str, str]:
    """The least and greatest value in these rows, as they could be typed into a `RangeFilter`."""
    values = column.values[rows]
    values = values[np.isfinite(values)]
    if not len(values):
        return "", ""
    marks = str.maketrans(".,", ",." if column.format.decimal == "," else ".,")
    low, high = (spell(end, column.kind).translate(marks) for end in (values.min(), values.max()))
    return low, high


@dataclass(frozen=True)
class ValueCounts:
    # The commonest values, in natural order, each with its number of rows.
    counts: dict[str, int]
    n_unlisted: int


def value_counts(column: Column, rows: Array, text: str, monitor: Monitor) -> ValueCounts:
    """Of the values in these rows that contain the text."""
    counts = np.bincount(column.values[rows] + 1, minlength=len(column.labels) + 1)[1:]
    codes = np.flatnonzero(counts)
    if text:
        codes = codes[containing(column.labels, text, monitor, codes)]
    listed = codes[np.argsort(-counts[codes], kind="stable")[:MOST_LISTED]]
    listed = listed[np.argsort(natural_ranks(column.labels.take(listed)), kind="stable")]
    pairs = zip(column.labels.take(listed).to_pylist(), counts[listed].tolist(), strict=True)
    return ValueCounts(dict(pairs), len(codes) - len(listed))
