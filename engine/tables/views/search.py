"""Finding plain text in cells, whatever its case."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.tables.cells import (
    SLICE_CELLS,
    Cells,
    as_text,
    flags,
    in_one_piece,
    is_ascii,
    raw,
)

_IN_NUMBERS, _IN_TIMES = set("0123456789+-.einfa"), set("0123456789+-.: z")


def folded(text: str) -> str:
    """By Arrow's rules, which differ from Python's for a few letters."""
    lowered: str = pc.utf8_lower(text.encode(errors="replace").decode()).as_py()
    return lowered


def containing(cells: Cells, text: str, monitor: Monitor, rows: Array | None = None) -> Array:
    """For each of the `rows`, which ascend, whether its cell holds the text."""
    rows, text = np.arange(len(cells)) if rows is None else rows, folded(text)
    if isinstance(cells, pa.DictionaryArray):
        in_values = np.append(containing(cells.dictionary, text, monitor), False)
        found: Array = in_values[pc.fill_null(cells.indices.cast(pa.int64()), -1).to_numpy()[rows]]
        return found
    found = np.zeros(len(rows), bool)
    if not _may_spell(cells.type, text):
        return found
    for start in range(0, len(rows), SLICE_CELLS):
        monitor.check()
        some = rows[start : start + SLICE_CELLS]
        piece = in_one_piece(cells.slice(some[0], some[-1] - some[0] + 1))
        piece = as_text(piece if len(piece) == len(some) else piece.take(some - some[0]))
        piece = pc.ascii_lower(piece) if is_ascii(piece) else pc.utf8_lower(piece)
        # One pass over the bytes rules out most pieces, far sooner than a search cell by cell.
        if text.encode() in raw(piece)[0].tobytes():
            found[start : start + len(some)] = flags(pc.match_substring(piece, text))
    return found


def _may_spell(kind: pa.DataType, text: str) -> bool:
    """Spelling numbers and dates is the slow part of a search, and of no use for a word."""
    if pa.types.is_floating(kind):
        return set(text) <= _IN_NUMBERS and (not text.isalpha() or text in "-inf nan e")
    if pa.types.is_integer(kind) or pa.types.is_decimal(kind) or pa.types.is_temporal(kind):
        return set(text) <= _IN_TIMES
    return True
