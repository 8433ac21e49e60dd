"""Reading a related table: for the first time, again as it was in training, and from a project."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa

from engine.base.errors import InputError, NoRows
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind, ReadOptions
from engine.tables.cells import as_text, matches, sample
from engine.tables.column import Column, Convention, Format, Hints
from engine.tables.labels import keys_of, locate, name_words
from engine.tables.notices import quoted
from engine.tables.packing import packed_cells
from engine.tables.preparation.computed import values_of
from engine.tables.preparation.further_files import in_file, naming
from engine.tables.preparation.related.plan import Plan
from engine.tables.reading.reader import read_table
from engine.tables.reading.values.interpret import interpret
from engine.tables.reading.values.survey import READABLE_SHARE
from engine.tables.subset import column_subset
from engine.tables.table import Expected, Source, Table

_MONTH, _DAY = "(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
_DIGITS = (
    rf"(?:19|20)?\d\d{_MONTH}{_DAY}",
    rf"{_DAY}{_MONTH}\d\d",
    rf"{_MONTH}{_DAY}\d\d",
)
_DATE_WORDS = re.compile(r"dat(?:e|um)\b|\b(?:date)?time(?:stamp)?\b|\b(?:at|on|ts)$|日期|时间")
# So many different numbers do not all look like dates by chance.
_ENOUGH_DATES = 50
# Seconds or milliseconds since 1970, and a spreadsheet's days since 1900: 1985 to 2036 or so.
_EPOCH = r"(?:[5-9]\d{8}|1\d{9}|2[01]\d{8})(?:\d{3})?(?:\.\d+)?"
_SERIAL = r"[34]\d{4}(?:\.\d+)?"


def read_related(source: Source, main: Table, monitor: Monitor, sheet: str | None = None) -> Table:
    table = _read(source, ReadOptions(sheet=sheet, gaps=main.options.gaps), monitor, Expected())
    columns = (reread(c, Kind.DATE, table) if holds_dates(c) else c for c in table.columns)
    return replace(table, columns=tuple(_settled(c, table, main.options) for c in columns))


def _settled(column: Column, table: Table, usual: ReadOptions) -> Column:
    """What its own cells leave open, such as the order of day and month, is as in `usual`."""
    if not column.doubt:
        return column
    decimal, order = Convention(usual.decimal), Convention(usual.date_order)
    hints = Hints(column.format, decimal, order, _gaps(table), must_ask=True, is_firm=True)
    again = interpret(column.name, column.cells, column.kind, hints)
    return column if again.doubt else again


def _read(source: Source, options: ReadOptions, monitor: Monitor, expected: Expected) -> Table:
    with naming(source.name):
        try:
            return read_table(source, options, monitor, expected)
        except NoRows as error:
            if not expected.names or None in locate(expected.names, error.names):
                raise
            return _without_rows(source, options, expected)


def _without_rows(source: Source, options: ReadOptions, expected: Expected) -> Table:
    """New customers may have no orders yet."""
    gap, columns = pa.nulls(1, pa.string()), []
    for name in expected.names:
        how = expected.formats.get(name, Format(Kind.CATEGORY))
        column = interpret(name, gap, how.kind, Hints(how, is_firm=True))
        columns.append(column_subset(column, np.arange(0)))
    return Table(source, tuple(columns), options, (), {}, ())


def _gaps(table: Table) -> tuple[str, ...]:
    return tuple(keys_of(table.options.gaps))


def holds_dates(column: Column) -> bool:
    """Dates that pass for numbers would let later rows in without a question being asked."""
    if column.kind not in (Kind.NUMBER, Kind.CATEGORY):
        return False
    some = as_text(sample(column.cells, 500)).drop_null().unique()
    is_named = bool(_DATE_WORDS.search(" ".join(name_words(column.name))))
    if not len(some) or not (is_named or len(some) >= _ENOUGH_DATES):
        return False
    shapes = (*_DIGITS, _EPOCH, _SERIAL) if is_named else _DIGITS
    least = READABLE_SHARE if is_named else 1
    return any(matches(some, rf"^{shape}(?: \d\d?:.*)?$").mean() >= least for shape in shapes)


def reread(column: Column, kind: Kind, table: Table, how: Format | None = None) -> Column:
    """The same cells as another kind, or in the format `how`."""
    order = Convention(trained=how.date_order if how else table.options.date_order)
    hints = Hints(how, date_order=order, gaps=_gaps(table), is_firm=True)
    return interpret(column.name, column.cells, kind, hints)


def as_dates(column: Column, table: Table, trained: Format | None = None) -> Column:
    """A column that is named as a date is read as one, or refused. New rows may all lack it."""
    dates = column if column.kind is Kind.DATE else reread(column, Kind.DATE, table, trained)
    if dates.doubt:
        raise in_file(table.source.name, dates.doubt)
    filled = table.rows - column.missing
    n_dates = table.rows - dates.missing
    if trained is None:
        is_wrong = not n_dates or n_dates < READABLE_SHARE * filled
    else:
        is_wrong = column.kind is not Kind.DATE and filled > 0 and not n_dates
    if is_wrong:
        cells = as_text(sample(column.cells, 3)).to_pylist()
        raise InputError(
            tr(
                "“{name}” in “{file}” does not hold dates, but {cells}.",
                name=column.name,
                file=table.source.name,
                cells=quoted(cells) or tr("nothing"),
            )
        )
    return dates


def not_a_day(text: str) -> InputError:
    return InputError(
        tr("Write the as-of date (--as-of) as 2024-01-31, not {text}.", text=quoted([text]))
    )


def parse_day(text: str) -> float | None:
    """Days since 1970 of a date that is written year first, as 2024-01-31."""
    if not re.match(r"\d{4}[-/.]\d\d?[-/.]\d", text.strip()):
        return None
    day = interpret("", pa.array([text]), Kind.DATE, Hints(is_firm=True)).values[0]
    return None if np.isnan(day) else float(day)


def read_as_planned(source: Source, plan: Plan, usual: ReadOptions, monitor: Monitor) -> Table:
    """Only the plan's columns, under the names and with the conventions that they had."""
    wanted = plan.related_columns
    expected = Expected(tuple(wanted), "", plan.formats, plan.gaps)
    table = _read(source, ReadOptions(gaps=plan.gaps), monitor, expected)
    if plan.sheet in table.sheets and table.options.sheet != plan.sheet:
        table = _read(source, ReadOptions(sheet=plan.sheet, gaps=plan.gaps), monitor, expected)
    places = locate(wanted, table.names)
    if absent := [name for name, at in zip(wanted, places, strict=True) if at is None]:
        raise InputError(
            tr(
                "“{file}” lacks {names}, which the related table “{name}” had in training.",
                file=source.name,
                names=quoted(absent, 8),
                name=plan.name,
            )
        )
    columns = [_settled(table.columns[at], table, usual) for at in places if at is not None]
    if doubts := [c.doubt for c in columns[not plan.has_date_keys :] if c.doubt]:
        raise in_file(source.name, doubts[0])
    named = (replace(column, name=name) for column, name in zip(columns, wanted, strict=True))
    return replace(table, columns=tuple(named))


def packed(related: Table, plan: Plan, monitor: Monitor) -> bytes:
    """The plan's columns, for a project to hold. Dates are kept as they were understood."""
    columns = [related.column(name) for name in plan.related_columns]
    typed = (
        replace(c, cells=values_of(c)) if c.kind is Kind.DATE and c.name in plan.formats else c
        for c in columns
    )
    phase = tr("Reading {name}", name=related.source.name)
    return bytes(packed_cells(replace(related, columns=tuple(typed)), monitor, phase))
