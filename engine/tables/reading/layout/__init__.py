"""Finding the table in a sheet: its header, and the titles, notes and totals around it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from engine.base.arrays import Array
from engine.base.errors import InputError, NoRows
from engine.base.language import marked, tr
from engine.base.settings import ReadOptions
from engine.tables.cells import (
    Cells,
    Sheet,
    among,
    flags,
    joined,
    matches,
    take,
    with_columns,
    with_rows,
)
from engine.tables.reading.layout import notes, totals
from engine.tables.reading.layout.block import (
    HEAD_ROWS,
    Block,
    blank_rows,
    is_blank,
    is_empty,
    row_of,
    without,
)
from engine.tables.reading.layout.header import MOST_LEVELS, Header, find_header
from engine.tables.reading.layout.marks import COMMENT, PREAMBLE_ROWS, has_number, preamble_length
from engine.tables.reading.layout.names import names_in
from engine.tables.reading.layout.skipped import SkippedRows
from engine.tables.reading.mixed import with_types

JUDGED_COLUMNS = 100
_NO_ROWS = marked("The table has a header but no rows of data.")


def lay_out(sheet: Sheet, options: ReadOptions, expected: Sequence[str], keeps_rows: bool) -> Sheet:
    """Name the columns and keep the rows of data. `expected` are names known to a model.

    With `keeps_rows`, the other rows below the header stay too, and are listed in `note_rows`.
    """
    return next(lay_out_pieces(iter([sheet]), lambda: iter([sheet]), options, expected, keeps_rows))


def lay_out_pieces(
    sheets: Iterator[Sheet],
    again: Callable[[], Iterator[Sheet]],
    options: ReadOptions,
    expected: Sequence[str],
    keeps_rows: bool,
) -> Iterator[Sheet]:
    """The same for a file in pieces, of which the last has the notices.

    `again` reads the file anew. It is called only for what one piece cannot show: whether a
    column stays empty to the end, and whether an unlabelled last row is the sum of all the others.
    """
    first = _opening(sheets, options)
    unused = _never(_has_no_cell, range(len(first.columns)), first, again)
    layout = _Layout(first, unused, again, options, expected, keeps_rows)
    keeps_places = not layout.header and len(expected) == len(first.columns)
    unnamed = [at for at, name in enumerate(layout.names) if not name and not keeps_places]
    bodies = layout.bodies(chain(iter([first]), sheets))
    del first
    dropped = None
    for body in bodies:
        if dropped is None:
            dropped = unused.intersection(unnamed)
            dropped |= _never(is_empty, set(unnamed) - unused, body, layout.bodies_again)
        kept = [at for at in range(len(body.columns)) if at not in dropped]
        yield with_types(with_columns(replace(body, names=layout.names), kept))


def _opening(sheets: Iterator[Sheet], options: ReadOptions) -> Sheet:
    """As many pieces as it takes to hold the titles, the header and the rows that are judged."""
    enough = max(options.header_row or 0, PREAMBLE_ROWS) + HEAD_ROWS
    first = next(sheets)
    while not first.is_last and len(_filled_rows(first)) < enough:
        first = joined([first, next(sheets)])
    return first


def _filled_rows(sheet: Sheet) -> Array:
    return np.delete(np.arange(sheet.rows), blank_rows(sheet.columns))


def _has_no_cell(cells: Cells) -> bool:
    return bool(cells.null_count == len(cells))


def _never(
    is_void: Callable[[Cells], bool],
    positions: Iterable[int],
    first: Sheet,
    again: Callable[[], Iterator[Sheet]],
) -> set[int]:
    """The columns that are void in every piece."""
    void = {at for at in positions if is_void(first.columns[at])}
    for sheet in again() if void and not first.is_last else ():
        if not (void := {at for at in void if is_void(sheet.columns[at])}):
            break
    return void


def _judged(positions: list[int]) -> list[int]:
    is_narrow = len(positions) <= JUDGED_COLUMNS
    return positions if is_narrow else [*positions[: JUDGED_COLUMNS - 5], *positions[-5:]]


def _header(
    columns: Sequence[Cells], rows: Array, options: ReadOptions, expected: Sequence[str]
) -> tuple[Header, Block]:
    """Its positions among `rows`, which are those that are not blank, and the first rows below."""
    if (given := options.header_row) is not None:
        if given > len(rows):
            raise InputError(tr("The header cannot be row {row}: the table is shorter.", row=given))
        below = Block.of(columns, rows[given : given + HEAD_ROWS])
        return Header(range(max(0, given - 1), given), given), below
    some = [take(cells, rows[:PREAMBLE_ROWS]) for cells in columns]
    widths = np.sum([~is_blank(cells) for cells in some], axis=0)
    widths[matches(some[0], f"^{COMMENT}")] = 1
    top = max(0, preamble_length(widths, lambda row: has_number(row_of(some, row))) - MOST_LEVELS)
    head = Block.of(columns, rows[top : top + HEAD_ROWS])
    found = find_header(head, expected)
    if top and not found.rows and (widths[:top] > 1).any():
        # Without a header to end them, narrow rows are only sparse ones.
        top, head = 0, Block.of(columns, rows[:HEAD_ROWS])
        found = find_header(head, expected)
    moved = range(found.rows.start + top, found.rows.stop + top) if found.rows else found.rows
    return replace(found, rows=moved, start=found.start + top), head[
        found.start + found.has_units :
    ]


class _Layout:
    """What a file's first rows show, by which the rows of all its pieces are judged."""

    def __init__(
        self,
        first: Sheet,
        unused: set[int],
        again: Callable[[], Iterator[Sheet]],
        options: ReadOptions,
        expected: Sequence[str],
        keeps_rows: bool,
    ) -> None:
        self._again, self._options, self._keeps_rows = again, options, keeps_rows
        rows = _filled_rows(first)
        if not len(rows):
            raise InputError(tr("The table is empty."))
        used = [at for at in range(len(first.columns)) if at not in unused]
        judged = _judged(used)
        found, block = _header([first.columns[at] for at in judged], rows, options, expected)
        start = found.start + (found.has_units and not keeps_rows)
        header, body = rows[list(found.rows)], rows[start:]
        self._start = int(rows[start - 1]) + 1 if start else 0
        if not len(header) and len(body):
            self._start = int(body[0])
        self._header_row = found.rows.stop
        self._titles = without(rows[:start], header)
        self._units = body[: int(found.has_units and keeps_rows)]
        self.header = [row_of(first.columns, row) for row in header]
        self.names = names_in(first, header, body) if len(header) else [""] * len(first.columns)
        head = body[len(self._units) :][: len(block)]
        # Columns with no name and next to no cells lie beside the table.
        self._outside = [
            at
            for at in used
            if self.header
            and not self.names[at]
            and (~is_blank(take(first.columns[at], head))).sum() < len(head) / 5
        ]
        self._judged = [at for at in judged if at not in self._outside]
        self._judges = None
        if len(self._judged) > 1 and len(head) and not options.keep_notes:
            columns = [first.columns[at] for at in self._judged]
            block = block[:, np.isin(judged, self._judged)]
            self._judges = notes.Remarks(block, columns, head), totals.Totals(block, columns, head)

    def bodies(self, sheets: Iterator[Sheet], only_data: bool = False) -> Iterator[Sheet]:
        """The table's rows, in all columns. The first of `sheets` is the opening."""
        skipped, held, given = SkippedRows(), None, 0
        # Where the rows below the header start, and those of them that are yet to be given out.
        top = start = self._start
        units = self._units
        for sheet in sheets:
            if held is None:
                skipped.skip(sheet.columns, self._titles)
            else:
                sheet = joined([held, sheet])
            filled = _filled_rows(sheet)
            filled = filled[filled.searchsorted(top) :]
            strays, noted = self._notes(sheet, filled, units, start, given)
            data = without(filled, noted)
            data = data[data.searchsorted(start) :]
            # The last rows wait for the next piece, since they could be closing totals.
            waiting = data[-totals.FOOTER_ROWS :]
            end = sheet.rows if sheet.is_last else int(waiting[0]) if len(waiting) else start
            rows = data = data[: data.searchsorted(end)]
            noted = noted[(noted >= start) & (noted < end)]
            if self._keeps_rows and not only_data:
                rows = _all_rows(sheet, start, end, data, without(noted, strays))
            skipped.skip(sheet.columns, noted[~np.isin(noted, rows)] if len(noted) else noted)
            skipped.keep(sheet, data)
            if len(rows):
                given += 1
                yield replace(
                    with_rows(replace(sheet, note_rows=frozenset(noted.tolist())), rows),
                    guessed=replace(sheet.guessed, header_row=self._header_row),
                    notices=[*sheet.notices, *skipped.notices()] if sheet.is_last else [],
                )
            elif sheet.is_last:
                raise NoRows(tr(_NO_ROWS), self.names)
            if not sheet.is_last:
                # Some rows that were given out stay, to judge the next by.
                seen = without(filled[: filled.searchsorted(end)], noted)[-2 * HEAD_ROWS :]
                cut = int(seen[0]) if len(seen) else top
                held = with_rows(sheet, np.arange(cut, sheet.rows))
                top, start, units = 0, end - cut, units[units >= cut] - cut

    def bodies_again(self, only_data: bool = False) -> Iterator[Sheet]:
        sheets = self._again()
        return self.bodies(chain([_opening(sheets, self._options)], sheets), only_data)

    def _notes(
        self, sheet: Sheet, body: Array, units: Array, start: int, pieces_before: int
    ) -> tuple[Array, Array]:
        """The rows with nothing inside the table, and all that are not data."""

        def earlier(summed: Array) -> Array:
            sums = np.zeros((len(summed), 2))
            for piece in islice(self.bodies_again(True), pieces_before) if pieces_before else ():
                sums += [totals.sum_and_count(piece.columns[self._judged[at]]) for at in summed]
            return sums.T

        if self._options.keep_notes:
            return body[:0], body[:0]
        strays = notes.strays(sheet.columns, self._outside)
        found = [strays, units, np.fromiter(sheet.note_rows, np.int64)]
        found += [notes.repeats(level, sheet.columns, body) for level in self.header]
        if self._judges:
            remarks, sums = self._judges
            columns = [sheet.columns[at] for at in self._judged]
            found.append(remarks.among(columns, body, sheet.short_rows))
            found.append(sums.subtotals(columns, without(body, np.hstack(found))))
            if sheet.is_last:
                rest = without(body, np.hstack(found))
                found.append(sums.closing(columns, rest, start, sheet.short_rows, earlier))
        return strays, np.unique(np.hstack(found))


def _all_rows(sheet: Sheet, start: int, end: int, data: Array, noted: Array) -> Array:
    """Data, notes and blank rows. In a workbook, blank rows below the data were never written."""
    if sheet.has_types and len(data) + len(noted):
        end = int(data[-1]) + 1 if len(data) else start
    rows = np.append(np.arange(start, end), noted[noted >= end])
    # A line of mere spaces is as good as an empty one.
    short = rows[among(rows, sheet.short_rows)]
    first = take(sheet.columns[0], short)
    spaces = short[flags(first.is_valid()) & np.isin(short, blank_rows(sheet.columns))]
    return without(rows, spaces)
