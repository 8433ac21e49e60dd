"""Looking at some of a sheet's rows before anything is known about them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.cells import Cells, flags, in_one_piece, matches, take
from engine.tables.labels import NUMBER_GAPS, is_among, plain
from engine.tables.reading.values import amounts, dates

HEAD_ROWS = 200
_TYPICAL_ROWS = 10
# Words that people type where a number is lacking.
# not translated: cells
_NO_NUMBER = (
    *NUMBER_GAPS,
    "unknown",
    "refused",
    "tbd",
    "tbc",
    "pending",
    "not known",
    "not available",
)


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
        numeric = amounts.looks_numeric(keys) | dates.looks_dated(keys)
        if len(rows) >= _TYPICAL_ROWS:
            # Over plain numbers, “100+” and “30 days” are headings.
            worded = (numeric & matches(keys, r"[a-df-z<>]|\+$")).reshape(len(columns), -1)
            numeric &= ~(worded & (worded.sum(axis=1, keepdims=True) <= 2)).ravel()
        parts = (
            keys.to_numpy(zero_copy_only=False),
            flags(pc.not_equal(keys, "")),
            numeric,
            ~numeric & ~is_among(keys, _NO_NUMBER),
        )
        return Block(*(part.reshape(len(columns), len(rows)).T for part in parts))

    def __getitem__(self, part: Any) -> "Block":
        return Block(self.text[part], self.filled[part], self.numeric[part], self.wordy[part])

    def __len__(self) -> int:
        return len(self.text)

    def mostly_numeric(self) -> Array:
        """For each column, judged on the later rows, which titles and headers do not reach."""
        later = self[min(len(self) // 2, HEAD_ROWS // 4) :]
        result: Array = later.numeric.sum(axis=0) > later.wordy.sum(axis=0)
        return result


def row_of(columns: Sequence[Cells], row: int) -> list[str | None]:
    return [column[int(row)].as_py() for column in columns]


def as_typed(columns: Sequence[Cells], row: int) -> str:
    return " ".join(list(filter(None, row_of(columns, row)))[:10])


def is_blank(cells: Cells) -> Array:
    return flags(pc.fill_null(pc.or_(pc.equal(cells, ""), pc.utf8_is_space(cells)), True))


def is_empty(cells: Cells) -> bool:
    return bool(is_blank(cells.slice(0, 50)).all() and is_blank(cells).all())


def blank_rows(columns: Sequence[Cells]) -> Array:
    rows = np.flatnonzero(is_blank(columns[-1])) if columns else np.empty(0, dtype=np.int64)
    for column in columns[:-1]:
        if len(rows) and column.null_count < len(column):
            rows = rows[is_blank(take(column, rows))]
    return rows


def without(rows: Array, unwanted: Array) -> Array:
    return rows[~np.isin(rows, unwanted)] if len(unwanted) else rows
