"""Rows below the header that are not data: remarks, repeated headers and closing totals."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.arrays import Array
from engine.tables import numbers
from engine.tables.cells import Cells, flags, in_one_piece, take
from engine.tables.labels import plain
from engine.tables.layout.block import HEAD_ROWS, Block, blank_rows

FOOTER_ROWS = 30
_TOTAL = re.compile(
    r"(?:(?:grand |sub ?-?)?totals?|sum|summe|gesamt|average|mean|count)\b|[合总小]计|平均"
)
# The sums of some columns over the rows of earlier pieces.
EarlierSums = Callable[[Array], Array]


def usual_spaces(used: Sequence[Cells], body: Array) -> float:
    """The most spaces in the first cell of an ordinary row."""
    head = [take(column, body[:HEAD_ROWS]) for column in used]
    ordinary = np.setdiff1d(np.arange(len(head[0])), blank_rows(head[1:]))
    return max(
        (cell.count(" ") for cell in Block.of(head[:1], ordinary).text[:, 0]), default=np.inf
    )


def remarks(used: Sequence[Cells], body: Array, among_numbers: bool, spaces: float) -> Array:
    """Rows that hold only a sentence or a ruled line, in their first cell."""
    lone = blank_rows(used[1:])
    lone = lone[np.isin(lone, body, kind="table")]
    if not len(lone):
        return lone
    block = Block.of(used[:1], lone)
    is_remark = [
        among_numbers or (not re.search(r"\w", cell) and len(cell) > 2) or cell.count(" ") > spaces
        for cell in block.text[:, 0]
    ]
    rows: Array = lone[block.wordy[:, 0] & is_remark]
    return rows


def repeats(header: Sequence[str | None], columns: Sequence[Cells], start: int) -> Array:
    """Files joined end to end repeat their header."""
    named = [(name, cells) for name, cells in zip(header, columns, strict=True) if name is not None]
    if len(named) < 2:
        return np.empty(0, dtype=np.int64)
    last_name, last = named.pop()
    rows: Array = np.flatnonzero(flags(pc.equal(last, last_name)))
    rows = rows[rows >= start]
    for name, cells in named:
        if len(rows):
            rows = rows[flags(pc.equal(take(cells, rows), name))]
    return rows


def closing_totals(
    judged: Sequence[Cells],
    body: Array,
    numeric: Array,
    short: frozenset[int],
    earlier: EarlierSums,
) -> Array:
    end = len(body)
    while end > max(1, len(body) - FOOTER_ROWS):
        row = int(body[end - 1])
        if not _is_total(judged, body[: end - 1], row, numeric, row in short, earlier):
            break
        end -= 1
    return body[end:]


def sum_of(cells: Cells) -> float:
    return float(np.nansum(_amounts(cells)))


def _amounts(cells: Cells) -> Array:
    try:
        return numbers.cast(cells)
    except pa.ArrowInvalid:
        keys = plain(in_one_piece(cells))
        return numbers.parse(numbers.bare(keys), numbers.evident_decimal(keys) or ".")


def _is_total(
    columns: Sequence[Cells],
    above: Array,
    row: int,
    numeric: Array,
    is_short: bool,
    earlier: EarlierSums,
) -> bool:
    block = Block.of(columns, np.array([row]))
    words = np.flatnonzero(block.wordy[0])
    if len(words) > 1 and not is_short:
        return False
    if len(words):
        column = int(words[0])
        label = block.text[0, column]
        if not (_TOTAL.match(label) or label.endswith(":")):
            return False
        if (Block.of([columns[column]], above[-HEAD_ROWS:]).text == label).any():
            return False
        if numeric[column] or not block.filled.all() or _TOTAL.fullmatch(label.rstrip(": ")):
            return True
    elif block.filled[0, ~numeric].any() or len(above) < 5:
        return False
    return _adds_up(columns, above, row, np.flatnonzero(block.numeric[0] & numeric)[:3], earlier)


def _adds_up(
    columns: Sequence[Cells], above: Array, row: int, summed: Array, earlier: EarlierSums
) -> bool:
    totals = [_amounts(columns[index].slice(row, 1))[0] for index in summed]
    # A sum stands above its terms, which settles most rows without reading them all.
    terms = (_amounts(take(columns[index], above[-HEAD_ROWS:])) for index in summed)
    if not totals or not all(
        abs(total) > np.nanmax(np.abs(some), initial=0)
        for total, some in zip(totals, terms, strict=True)
    ):
        return False
    sums = earlier(summed) + [sum_of(take(columns[index], above)) for index in summed]
    return bool(np.allclose(totals, sums, rtol=1e-3))
