"""Cutting delimited text only between rows, though a quoted cell may hold line breaks."""

from collections.abc import Iterable, Iterator

import numpy as np

from engine.base.errors import InputError
from engine.base.language import tr
from engine.tables.reading.formats.quotes import JUDGED_LINES, QuoteMender

_LONGEST_ROW = 16 << 20
_TAIL_BYTES = 1 << 14


def endless_row() -> InputError:
    return InputError(tr("A row of the file never ends: a quotation mark is probably left open."))


def whole_rows(blocks: Iterable[bytes], before_cell: str, quotes: QuoteMender) -> Iterator[bytes]:
    """The text, mended and cut at the ends of rows. A cell can start after any of `before_cell`."""
    unfinished, starts = b"", f"{before_cell}\r\n".encode()
    for block in blocks:
        data = unfinished + block
        end = last_row_end(data, starts)
        is_stuck = data.count(b"\n", end) + data.count(b"\r", end) > JUDGED_LINES
        if b'"' in data and (is_stuck or not quotes.is_sound(data[:end])):
            settled, rest = quotes.mended(data, is_last=False)
            data, end = settled + rest, last_row_end(settled, starts)
        yield data[:end]
        unfinished = data[end:]
        if len(unfinished) > _LONGEST_ROW:
            raise endless_row()
    yield quotes.mended(unfinished, is_last=True)[0]


def last_row_end(data: bytes, before_cell: bytes) -> int:
    """Just past the last line break outside quotation marks, or 0. `data` starts a row.

    As the parser reads them, an even run of quotation marks changes nothing. An odd one opens or
    closes a cell if it stands where a cell can start, and anywhere else (5" pipe) leaves none open.
    """
    if b'"' not in data:
        return max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
    # The tail nearly always settles it.
    for start in sorted({max(0, len(data) - _TAIL_BYTES), 0}, reverse=True):
        text = np.frombuffer(data, np.uint8, offset=start)
        edges = np.flatnonzero(np.diff(text == ord('"'), prepend=False, append=False))
        runs = edges[::2][(edges[1::2] - edges[::2]) % 2 == 1]
        if start:
            # What stands before a run at the tail's very start is not known.
            runs = runs[runs > 0]
        closes = runs[(runs > 0) & ~np.isin(text[runs - 1], list(before_cell))]
        # Places after which no cell is open. Before the first, nothing is known.
        closed = np.append([] if start else [-1], closes)
        breaks = np.flatnonzero((text == ord("\n")) | (text == ord("\r")))
        breaks = breaks[closed.searchsorted(breaks) > 0]
        since = closed[closed.searchsorted(breaks) - 1]
        ends = breaks[(runs.searchsorted(breaks) - runs.searchsorted(since, "right")) % 2 == 0]
        if len(ends):
            return start + int(ends[-1]) + 1
    return 0
