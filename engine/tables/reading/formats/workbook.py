"""Excel and OpenDocument workbooks."""

import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any
from xml.etree.ElementTree import ParseError

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.tables.cells import Cells, Sheet
from engine.tables.labels import find
from engine.tables.limits import check_shape
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.reading import mixed
from engine.tables.reading.formats.blocks import stoppable
from engine.tables.reading.formats.xlsx import Markup, read_markup
from engine.tables.reading.layout.block import blank_rows

_PROTECTED = marked("The workbook is password-protected; save a copy without a password.")
_JUDGED_ROWS = 200
_BATCH_CELLS = 100_000


def read_workbook(
    data: bytes, sheet_name: str | None, monitor: Monitor, sought: Sequence[str]
) -> Sheet:
    """Unless a sheet is named, one with the `sought` column names is preferred."""
    names, sheets, markup = stoppable(lambda: _load(data, sheet_name, monitor), monitor)
    heads = {
        name: sheet.to_python(nrows=_JUDGED_ROWS) for name, sheet in sheets.items() if sheet.height
    }
    if not heads:
        raise InputError(tr("The workbook is empty."))
    sizes = {name: _table_size(rows, sheets[name].height) for name, rows in heads.items()}
    hits = {
        name: max(len(set(sought).intersection(filter(None, row))) for row in rows[:20])
        for name, rows in heads.items()
    }
    fitting = [name for name in heads if hits[name] == max(hits.values())]
    largest = max(sizes[name] for name in fitting)
    # The first table, unless it is a mere summary or legend of a far larger one.
    chosen = next(
        name for name in fitting if sizes[name] >= largest / 5 or _is_figures(heads[name])
    )
    check_shape(sheets[chosen].height, sheets[chosen].width)
    sheet = _worksheet(sheets[chosen], markup.get(chosen, Markup()), monitor)
    if others := [name for name, size in sizes.items() if size >= 20 and name != chosen]:
        text = tr(
            "Read the sheet “{name}”; the workbook also has {others} (--sheet).",
            name=chosen,
            others=quoted(others),
        )
        sheet.notices.append(Notice(Topic.OTHER_SHEETS, text))
    return replace(sheet, guessed=ReadOptions(sheet=chosen), sheets=names)


def _load(
    data: bytes, sheet_name: str | None, monitor: Monitor
) -> tuple[tuple[str, ...], dict[str, Any], dict[str, Markup]]:
    """The names of all the worksheets, and the one that is named or else the visible ones."""
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            listed = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            names = tuple(sheet.name for sheet in listed)
            if sheet_name is None:
                wanted = [s.name for s in listed if s.visible == SheetVisibleEnum.Visible]
            else:
                wanted = [names[find(sheet_name, names, marked("sheet"))]]
            markup = read_markup(data, wanted, monitor)
            sheets = {}
            for name in wanted:
                monitor.check()
                sheets[name], markup[name] = _opened(book, name, markup.get(name))
    except PasswordError:
        raise InputError(tr(_PROTECTED)) from None
    except (CalamineError, ParseError) as error:
        # Given bytes, calamine reports an encrypted workbook as one of no known format.
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(tr(_PROTECTED)) from None
        if "limit exceeded" in str(error):
            raise InputError(
                tr("A sheet spans too many cells; delete any that lie far outside the table.")
            ) from None
        raise InputError(tr("The workbook is damaged, truncated or password-protected.")) from None
    return names, sheets, markup


def _opened(book: CalamineWorkbook, name: str, markup: Markup | None) -> tuple[Any, Markup]:
    if markup:
        source = CalamineWorkbook.from_filelike(markup.compact) if markup.compact else book
        return source.get_sheet_by_name(name, load_merged_cells=False), markup
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), Markup()
    return sheet, Markup(merged=sheet.merged_cell_ranges)


def _worksheet(source: Any, markup: Markup, monitor: Monitor) -> Sheet:
    """The cells as text, by which the table is found, and as they are."""
    top, left = source.start
    # Calamine's rows start at the top of the sheet, but at the first column that is used.
    rows, batches = islice(source.iter_rows(empty_as_none=True), top, None), []
    # A few rows at a time, since as Python objects they take several times the memory.
    while some := list(islice(rows, max(50, _BATCH_CELLS // source.width))):
        monitor.check()
        batches.append([mixed.by_type(cells) for cells in zip(*some, strict=True)])
    originals = [mixed.union_of(parts) for parts in zip(*batches, strict=True)]
    del batches
    columns = []
    for cells in originals:
        monitor.check()
        columns.append(mixed.spelled(cells))
    merged = [
        (first_row - top, last_row - top, first - left, last - left)
        for (first_row, first), (last_row, last) in markup.merged
        if first_row >= top and 0 <= first - left < len(columns)
    ]
    for at, origins in _merged_down(columns, merged).items():
        columns[at], originals[at] = columns[at].take(origins), originals[at].take(origins)
    notices = []
    if markup.unsaved:
        text = tr(
            "The workbook has no saved values for its formulas, such as the one in {cell}; open "
            "it in a spreadsheet program and save it again.",
            cell=markup.unsaved,
        )
        notices.append(Notice(Topic.UNREADABLE_CELLS, text))
    return Sheet(
        columns,
        notices=notices,
        shares=frozenset(at - left for at in markup.shares),
        has_types=True,
        originals=dict(enumerate(originals)),
        spans=tuple((row, first, last) for row, _, first, last in merged if last > first),
    )


def _merged_down(
    columns: list[Cells], merged: Sequence[tuple[int, int, int, int]]
) -> dict[int, Array]:
    """For each column with cells merged downwards, the row that holds each row's value."""
    rows = np.arange(len(columns[0]))
    origins: dict[int, Array] = defaultdict(rows.copy)
    for first_row, last_row, column, _ in merged:
        if last_row > first_row:
            origins[column][first_row : last_row + 1] = first_row
    # A row with nothing of its own is only the lower part of a tall one.
    blank = blank_rows(columns) if origins else rows[:0]
    for origin in origins.values():
        origin[blank] = blank
    return origins


def _table_size(head: list[list[Any]], height: int) -> float:
    """About how many cells belong to a table. Notes have few cells a row, or long ones."""
    short = [sum(0 < len(str(cell)) <= 40 for cell in row) for row in head]
    return sum(count if count > 1 else 0.01 for count in short) * height / len(head)


def _is_figures(head: list[list[Any]]) -> bool:
    numeric = [isinstance(cell, float | int) for row in head for cell in row]
    return len(head) > 30 and len(head[0]) > 4 and sum(numeric) > len(numeric) / 2
