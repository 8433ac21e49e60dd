"""The one reader behind the preview, training and scoring."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import pyarrow as pa

from engine.base.errors import InputError, NoRows
from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.settings import LAYOUT_OPTIONS, Kind, ReadOptions
from engine.parallel.threads import in_parallel
from engine.tables.cells import Sheet
from engine.tables.column import Column, Convention, Format, Hints
from engine.tables.labels import find, keys_of, locate
from engine.tables.limits import check_shape, cores_for
from engine.tables.notices import Notice, Topic
from engine.tables.reading.formats.dispatch import file_sheets, read_sheet, whole
from engine.tables.reading.formats.typed import from_frame
from engine.tables.reading.layout import lay_out
from engine.tables.reading.values.codebooks import combined
from engine.tables.reading.values.interpret import interpret
from engine.tables.reading.values.survey import Survey, survey
from engine.tables.table import Expected, Source, Table, unique_names

Choice = TypeVar("Choice")
_UNKNOWN = Format(Kind.NUMBER)


def read_table(
    source: Source,
    options: ReadOptions | None = None,
    monitor: Monitor | None = None,
    expected: Expected | None = None,
) -> Table:
    options, monitor, expected = (
        options or ReadOptions(),
        monitor or Monitor(),
        expected or Expected(),
    )
    monitor.begin(tr("Reading {name}", name=source.name))
    if source.frame is not None:
        sheet = from_frame(source.frame)
    elif source.data is not None:
        sheet = read_sheet(source.data, options, monitor)
    elif source.path is not None:
        sheet = whole(
            file_sheets(
                source.path,
                options,
                monitor,
                expected.sought,
                is_kept=True,
                usual_encoding=expected.encoding,
            )
        )
    else:
        pasted = (source.text or "").encode(errors="replace")
        sheet = read_sheet(pasted, replace(options, encoding="utf-8"), monitor)
    return table_of(source, sheet, options, expected, monitor)


def table_of(
    source: Source, sheet: Sheet, options: ReadOptions, expected: Expected, monitor: Monitor
) -> Table:
    """The table in a sheet that is a whole file."""
    monitor.check()
    if sheet.names is None:
        sheet = lay_out(sheet, options, expected.names, expected.keeps_rows)
    if not sheet.rows:
        raise NoRows(tr("The table has no rows of data."), sheet.names or ())
    check_shape(sheet.rows, len(sheet.columns))
    monitor.begin(tr("Working out each column's kind"))
    table, _ = interpret_sheet(source, sheet, options, expected, monitor)
    # Arrow keeps what it frees for its own use, but training allocates through NumPy and LightGBM.
    pa.default_memory_pool().release_unused()
    return table


def _names(sheet: Sheet, expected: Expected) -> list[str]:
    if sheet.guessed.header_row == 0 and expected.names:
        # Without names only position identifies a column, and new rows may lack the target.
        unlabelled = [name for name in expected.names if name != expected.target]
        for names in (list(expected.names), unlabelled):
            if len(names) == len(sheet.columns) and names[0].startswith("column_"):
                return names
        raise InputError(
            tr(
                "The table has no header row, so its {count} columns cannot be matched to the "
                "{trained} that the model was trained on.",
                count=len(sheet.columns),
                trained=len(expected.names),
            )
        )
    return unique_names([" ".join(name.split()) for name in sheet.names or ()])


def interpret_sheet(
    source: Source,
    sheet: Sheet,
    options: ReadOptions,
    expected: Expected,
    monitor: Monitor,
    earlier: Sequence[Survey] = (),
) -> tuple[Table, list[Survey]]:
    """Also returns what is now known of each column, to be the next piece's `earlier`."""
    names = _names(sheet, expected)
    gaps = tuple(keys_of((*options.gaps, *expected.gaps)))
    places = locate(list(expected.formats), names)
    pairs = zip(places, expected.formats.values(), strict=True)
    trained = {at: how for at, how in pairs if at is not None}

    def by_position(choices: Mapping[str, Choice]) -> dict[int, Choice]:
        found = zip(locate(list(choices), names), choices.items(), strict=True)
        return {
            find(name, names, marked("column")) if at is None else at: each
            for at, (name, each) in found
        }

    units, cases = by_position(options.units), by_position(options.match_case)
    firm_kinds = {**sheet.kinds, **{at: how.kind for at, how in trained.items()}}
    firm_kinds |= dict.fromkeys(units, Kind.NUMBER) | by_position(options.kinds)
    trained = {at: how for at, how in trained.items() if how.kind is firm_kinds[at]}
    positions = range(len(names))

    def look(index: int) -> Survey:
        monitor.check()
        found = survey(names[index], sheet.columns[index], gaps, sheet.codebooks.get(index))
        return earlier[index].completed_by(found) if earlier else found

    surveys = in_parallel(look, positions, cores_for(sheet.rows))
    decimal = _shown("decimal", surveys, trained)
    date_order = _shown("date_order", surveys, trained)
    # Semicolons are what spreadsheets write where the comma is the decimal mark.
    is_open = sheet.guessed.delimiter == ";" or any(found.decimal == "," for found in surveys)
    usual = None if is_open else "."

    def read(index: int) -> Column:
        monitor.check()
        before, found = trained.get(index, _UNKNOWN), surveys[index]
        hints = Hints(
            trained.get(index),
            Convention(options.decimal, before.decimal, found.decimal or decimal),
            Convention(options.date_order, before.date_order, found.date_order or date_order),
            gaps,
            units.get(index),
            cases.get(index),
            combined(before.codebook, sheet.codebooks.get(index)),
            is_share=index in sheet.shares,
            must_ask=usual is None,
            is_firm=index in firm_kinds,
        )
        kind = firm_kinds.get(index, found.kind)
        column = interpret(names[index], sheet.columns[index], kind, hints, monitor)
        if not (sheet.has_types or hints.is_share):
            return column
        original = sheet.originals.get(index)
        return replace(
            column, original=original, is_share=hints.is_share, has_types=sheet.has_types
        )

    columns = in_parallel(read, positions, cores_for(sheet.rows))
    notices = list(sheet.notices)
    for index, column in enumerate(columns):
        if index in trained:
            columns[index] = column = _compared(column, trained[index], options)
        if column.doubt:
            notices.append(Notice(Topic.AMBIGUOUS, column.doubt, column.name))
        notices += column.notices
    found = replace(
        options,
        **{name: getattr(sheet.guessed, name) for name in LAYOUT_OPTIONS},
        decimal=options.decimal
        or decimal
        or _unanimous(
            [c.format.decimal for c in columns if c.is_two_way and not c.doubt] or [usual]
        ),
        date_order=options.date_order or _unanimous(c.format.date_order for c in columns),
    )
    roles = {names[index]: role for index, role in sheet.roles.items()}
    table = Table(
        source, tuple(columns), found, sheet.sheets, roles, tuple(notices), sheet.note_rows
    )
    return table, surveys


def _shown(convention: str, surveys: Sequence[Survey], trained: Mapping[int, Format]) -> str | None:
    """The decimal mark or date order that a file proves, for its columns that prove none.

    With a model only its own columns count, and only if one of them differs from its training.
    """
    shown = {at: getattr(found, convention) for at, found in enumerate(surveys)}
    usual = {at: getattr(how, convention) for at, how in trained.items()}
    if not any(usual.values()):
        return _unanimous(shown.values())
    is_changed = any(shown[at] and shown[at] != before for at, before in usual.items())
    is_open = not all(usual[at] for at, how in trained.items() if how.kind is Kind.DATE)
    wanted = is_changed or (is_open and convention == "date_order")
    return _unanimous(shown[at] for at in usual) if wanted else None


def _compared(column: Column, trained: Format, options: ReadOptions) -> Column:
    """With a notice if the file has overridden the model's convention."""
    how, name = column.format, column.name
    if trained.decimal and not options.decimal and how.decimal != trained.decimal:
        text = tr(
            "“{name}” is read with another decimal mark than in training, as this file's cells "
            "show; if that is wrong, choose the decimal mark (--decimal).",
            name=name,
        )
    elif trained.date_order and not options.date_order and how.date_order != trained.date_order:
        text = tr(
            "“{name}” is read with another date order than in training, as this file's cells "
            "show; if that is wrong, choose the date order (--date-order).",
            name=name,
        )
    else:
        return column
    return replace(column, notices=(Notice(Topic.CONVENTION, text, name), *column.notices))


def _unanimous(votes: Iterable[str | None]) -> str | None:
    cast = set(votes) - {None}
    return cast.pop() if len(cast) == 1 else None
