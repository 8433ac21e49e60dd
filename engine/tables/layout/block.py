"""Looking at some of a sheet's rows before anything is known about them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.arrays import Array
from engine.tables import dates, numbers
from engine.tables.cells import Cells, flags, in_one_piece, take
from engine.tables.labels import NUMBER_GAPS, is_among, plain

HEAD_ROWS = 200


@dataclass(frozen=True)
class Block:
    """Some rows' cells in plain spelling, with what each looks like."""

    text: Array
    filled: Array
    numeric: Array
    wordy: Array

    @staticmethod
    def of(columns: Sequence[Cells], rows: Array) -> "Block":
        pieces = [in_one_piece(take(column, rows)) for column in columns]
        keys = plain(pc.fill_null(pa.concat_arrays(pieces), ""))
        numeric = numbers.looks_numeric(keys) | dates.looks_dated(keys)
        parts = (
            keys.to_numpy(zero_copy_only=False),
            flags(pc.not_equal(keys, "")),
            numeric,
            ~numeric & ~is_among(keys, NUMBER_GAPS),
        )
        return Block(*(part.reshape(len(columns), len(rows)).T for part in parts))


def as_typed(columns: Sequence[Cells], row: int) -> str:
    return " ".join(column[row].as_py() or "" for column in columns[:10])


def is_blank(cells: Cells) -> Array:
    return ~flags(pc.not_equal(pc.utf8_trim_whitespace(cells), ""))


def is_empty(cells: Cells) -> bool:
    return bool(is_blank(cells.slice(0, 50)).all() and is_blank(cells).all())


def blank_rows(columns: Sequence[Cells]) -> Array:
    rows = np.flatnonzero(is_blank(columns[-1])) if columns else np.empty(0, dtype=np.int64)
    for column in columns[:-1]:
        if len(rows):
            rows = rows[is_blank(take(column, rows))]
    return rows
