"""Finding the table in a sheet: its header, and the titles, notes and totals around it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from engine.arrays import Array
from engine.errors import InputError
from engine.language import marked, tr
from engine.settings import ReadOptions
from engine.tables.cells import Cells, Sheet, joined, take
from engine.tables.layout import notes
from engine.tables.layout.block import HEAD_ROWS, Block, blank_rows, is_empty
from engine.tables.layout.header import TITLE_ROWS, find_header, mostly_numeric, names_in
from engine.tables.layout.tally import Tally

JUDGED_COLUMNS = 100
_NO_ROWS = marked("The table has a header but no rows of data.")
# Rows wait for the next piece while they could be closing totals, or needed to judge those.
_HELD_ROWS = notes.FOOTER_ROWS + HEAD_ROWS


def lay_out(sheet: Sheet, options: ReadOptions, expected: Sequence[str], keeps_rows: bool) -> Sheet:
    """Name the columns and keep only rows of data. `expected` are names known to a model."""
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
    layout = _Layout(first, unused, again, options, expected)
    keeps_places = layout.header is None and len(expected) == len(first.columns)
    unnamed = [at for at, name in enumerate(layout.names) if not name and not keeps_places]
    bodies = layout.bodies(chain(iter([first]), sheets))
    del first
    dropped = None
    for body in bodies:
        if dropped is None:
            dropped = unused.intersection(unnamed)
            dropped |= _never(is_empty, set(unnamed) - unused, body, layout.bodies_again)
        kept = [at for at in range(len(body.columns)) if at not in dropped]
        names, columns = [layout.names[at] for at in kept], [body.columns[at] for at in kept]
        yield replace(body, names=names, columns=columns)


def _opening(sheets: Iterator[Sheet], options: ReadOptions) -> Sheet:
    """As many pieces as it takes to hold the titles, the header and the rows that are judged."""
    enough = max(options.header_row or 0, TITLE_ROWS + 2) + HEAD_ROWS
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


def _rows_of(sheet: Sheet, rows: Array) -> Sheet:
    is_unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    columns = [
        cells.slice(int(rows[0]), len(rows)) if is_unbroken else take(cells, rows)
        for cells in sheet.columns
    ]
    short = np.flatnonzero(np.isin(rows, np.fromiter(sheet.short_rows, np.int64)))
    return replace(sheet, columns=columns, short_rows=frozenset(short.tolist()))


class _Layout:
    """What a file's first rows show, by which the rows of all its pieces are judged."""

    def __init__(
        self,
        first: Sheet,
        unused: set[int],
        again: Callable[[], Iterator[Sheet]],
        options: ReadOptions,
        expected: Sequence[str],
    ) -> None:
        self._again, self._options = again, options
        rows = _filled_rows(first)
        if not len(rows):
            raise InputError(tr("The table is empty."))
        used = self._used = [at for at in range(len(first.columns)) if at not in unused]
        is_narrow = len(used) <= JUDGED_COLUMNS
        self._judged = used if is_narrow else [*used[: JUDGED_COLUMNS - 5], *used[-5:]]
        head = Block.of([first.columns[at] for at in self._judged], rows[:HEAD_ROWS])
        self._numeric = mostly_numeric(head)
        if options.header_row is None:
            header, start = find_header(head, self._numeric, expected)
        elif options.header_row > len(rows):
            raise InputError(
                tr("The header cannot be row {row}: the table is shorter.", row=options.header_row)
            )
        else:
            header, start = (
                options.header_row - 1 if options.header_row else None,
                options.header_row,
            )
        body = rows[start:]
        if not len(body):
            raise InputError(tr(_NO_ROWS))
        self._start = int(body[0])
        self._header_row = 0 if header is None else header + 1
        self._titles = rows[:start] if header is None else np.delete(rows[:start], header)
        self._spaces = notes.usual_spaces([first.columns[at] for at in used], body)
        self.header: list[str | None] | None = None
        self.names = [""] * len(first.columns)
        if header is not None:
            self.header = [cells[int(rows[header])].as_py() for cells in first.columns]
            self.names = names_in(first, int(rows[header]), body)

    def bodies(self, sheets: Iterator[Sheet]) -> Iterator[Sheet]:
        """The rows of data, in all columns. The first of `sheets` is the opening."""
        tally, held, given = Tally(), None, 0
        for sheet in sheets:
            if held is None:
                start = self._start
                tally.skip([sheet.columns[at] for at in self._used], self._titles)
            else:
                start, sheet = 0, joined([held, sheet])
            body = _filled_rows(sheet)
            body = body[body.searchsorted(start) :]
            if not self._options.keep_notes:
                skipped = self._notes(sheet, body, start, given)
                tally.skip([sheet.columns[at] for at in self._used], skipped)
                body = _without(body, skipped)
            if not sheet.is_last:
                held, body = _rows_of(sheet, body[-_HELD_ROWS:]), body[:-_HELD_ROWS]
                if not len(body):
                    continue
            elif not len(body):
                raise InputError(tr(_NO_ROWS))
            tally.keep(sheet, body)
            given += 1
            yield replace(
                _rows_of(sheet, body),
                guessed=replace(sheet.guessed, header_row=self._header_row),
                notices=[*sheet.notices, *tally.notices()] if sheet.is_last else [],
            )

    def bodies_again(self) -> Iterator[Sheet]:
        sheets = self._again()
        return self.bodies(chain([_opening(sheets, self._options)], sheets))

    def _notes(self, sheet: Sheet, body: Array, start: int, pieces_before: int) -> Array:
        def earlier(summed: Array) -> Array:
            sums = np.zeros(len(summed))
            for piece in islice(self.bodies_again(), pieces_before) if pieces_before else ():
                sums += [notes.sum_of(piece.columns[self._judged[at]]) for at in summed]
            return sums

        if len(self._used) < 2:
            return body[:0]
        used = [sheet.columns[at] for at in self._used]
        found = notes.remarks(used, body, self._numeric[0], self._spaces)
        if self.header is not None:
            found = np.union1d(found, notes.repeats(self.header, sheet.columns, start))
        if sheet.is_last:
            judged, rest = [sheet.columns[at] for at in self._judged], _without(body, found)
            totals = notes.closing_totals(judged, rest, self._numeric, sheet.short_rows, earlier)
            found = np.union1d(found, totals)
        return found


def _without(rows: Array, unwanted: Array) -> Array:
    return rows[~np.isin(rows, unwanted)] if len(unwanted) else rows
