"""A table's cells as they were saved, before any is interpreted."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array, spread
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.base.settings import Kind, ReadOptions, Role
from engine.tables.notices import Notice

# A pyarrow array or chunked array: text for delimited files, typed where the format has types.
Cells: TypeAlias = Any
SLICE_CELLS = 50_000


@stored("codebook")
@dataclass(frozen=True)
class Codebook:
    """What an SPSS or Stata file says of a column's codes, each spelled as `as_text` has it."""

    labels: Mapping[str, str] = field(default_factory=dict)
    # The codes that mean “no value”, and the least and greatest of a range of such codes.
    gaps: tuple[str, ...] = ()
    gap_range: tuple[float, ...] = ()


@dataclass
class Sheet:
    columns: list[Cells]
    # None until the layout has been worked out: the header, if any, is still among the rows.
    names: list[str] | None = None
    guessed: ReadOptions = field(default_factory=ReadOptions)
    sheets: tuple[str, ...] = ()
    notices: list[Notice] = field(default_factory=list)
    # What the format itself declares, by column position.
    kinds: dict[int, Kind] = field(default_factory=dict)
    roles: dict[int, Role] = field(default_factory=dict)
    codebooks: dict[int, Codebook] = field(default_factory=dict)
    # Columns of numbers that a workbook shows as percentages, so that 0.135 is 13.5%.
    shares: frozenset[int] = frozenset()
    # Whether cells have types in this format, so that text which looks like a number is text.
    has_types: bool = False
    # A column as the file holds it, where `columns` has it as text: lists, bytes, mixed types.
    originals: dict[int, Cells] = field(default_factory=dict)
    # Rows that look like totals, remarks or headers, and were kept because all rows are wanted.
    note_rows: frozenset[int] = frozenset()
    # Cells of a worksheet that are merged sideways: the row, and the first and last column.
    spans: tuple[tuple[int, int, int], ...] = ()
    # Rows of a delimited file with too few fields, and whether the file stops in mid-line.
    short_rows: frozenset[int] = frozenset()
    ends_abruptly: bool = False
    # A large file comes as several sheets. `done` is the share of it that has been read.
    is_last: bool = True
    done: float | None = None

    @property
    def rows(self) -> int:
        return len(self.columns[0]) if self.columns else 0


def joined(sheets: Sequence[Sheet]) -> Sheet:
    """Consecutive pieces of one file as one sheet, without copying any cell."""
    if len(sheets) == 1:
        return sheets[0]

    def chained(parts: Sequence[Cells]) -> Cells:
        return pa.chunked_array([c for part in parts for c in chunks_of(part)], parts[0].type)

    starts = accumulate((sheet.rows for sheet in sheets), initial=0)
    placed = list(zip(starts, sheets, strict=False))
    return dataclasses.replace(
        sheets[-1],
        columns=[chained(parts) for parts in zip(*(s.columns for s in sheets), strict=True)],
        originals={at: chained([s.originals[at] for s in sheets]) for at in sheets[-1].originals},
        short_rows=frozenset(start + row for start, s in placed for row in s.short_rows),
        note_rows=frozenset(start + row for start, s in placed for row in s.note_rows),
    )


def with_rows(sheet: Sheet, rows: Array) -> Sheet:
    """Only these rows, which are in ascending order."""
    is_unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)

    def cut(cells: Cells) -> Cells:
        return cells.slice(int(rows[0]), len(rows)) if is_unbroken else take(cells, rows)

    def renumbered(marked: frozenset[int]) -> frozenset[int]:
        return frozenset(np.flatnonzero(among(rows, marked)).tolist())

    return dataclasses.replace(
        sheet,
        columns=[cut(cells) for cells in sheet.columns],
        originals={at: cut(cells) for at, cells in sheet.originals.items()},
        short_rows=renumbered(sheet.short_rows),
        note_rows=renumbered(sheet.note_rows),
        spans=(),
    )


def with_columns(sheet: Sheet, kept: Sequence[int]) -> Sheet:
    """Only these columns, each with what is known of it."""

    def moved(known: Mapping[int, Any]) -> dict[int, Any]:
        return {new: known[old] for new, old in enumerate(kept) if old in known}

    return dataclasses.replace(
        sheet,
        columns=[sheet.columns[at] for at in kept],
        names=sheet.names and [sheet.names[at] for at in kept],
        kinds=moved(sheet.kinds),
        roles=moved(sheet.roles),
        codebooks=moved(sheet.codebooks),
        originals=moved(sheet.originals),
        shares=frozenset(moved(dict.fromkeys(sheet.shares))),
        spans=(),
    )


def among(rows: Array, marked: frozenset[int]) -> Array:
    return np.isin(rows, np.fromiter(marked, np.int64))


def chunks_of(cells: Cells) -> list[Cells]:
    return cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells]


def is_text(cells: Cells) -> bool:
    return bool(pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type))


def as_text(cells: Cells) -> Cells:
    if is_text(cells):
        return cells
    if pa.types.is_duration(cells.type):
        return _as_clock(cells.cast(pa.duration("us"), safe=False).cast(pa.int64()))
    text = pc.cast(cells, pa.string())
    if pa.types.is_timestamp(cells.type) or pa.types.is_time(cells.type):
        return replace(replace(text, r"\.0+(Z|[+-]\d+)?$", r"\1"), " 00:00:00$", "")
    return text


def _as_clock(microseconds: Cells) -> Cells:
    """As h:mm:ss, with hours past 24."""
    size = pc.abs(microseconds)
    hours = pc.divide(size, 3_600_000_000)
    rest = as_text(pc.subtract(size, pc.multiply(hours, 3_600_000_000)).cast(pa.time64("us")))
    signs = pc.if_else(pc.less(microseconds, 0), "-", "")
    return pc.binary_join_element_wise(signs, as_text(hours), pc.utf8_slice_codeunits(rest, 2), "")


def in_one_piece(cells: Cells) -> Cells:
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def take(cells: Cells, rows: Array) -> Cells:
    """Rows in ascending order. Unlike Arrow's own take, this never joins a column's chunks."""
    if not isinstance(cells, pa.ChunkedArray) or cells.num_chunks < 2:
        return cells.take(rows)
    pieces, start = [], 0
    for chunk in cells.chunks:
        first, last = rows.searchsorted([start, start + len(chunk)])
        if last > first:
            pieces.append(chunk.take(rows[first:last] - start))
        start += len(chunk)
    return pa.chunked_array(pieces, type=cells.type)


def by_slices(work: Callable[[Cells], Any], cells: Cells, monitor: Monitor) -> Any:
    """Work that goes cell by cell, in steps that need little memory and between which Stop acts."""
    results = []
    for start in range(0, max(1, len(cells)), SLICE_CELLS):
        monitor.check()
        results.append(work(cells.slice(start, SLICE_CELLS)))
    if len(results) == 1:
        return results[0]
    return (np.concatenate if isinstance(results[0], np.ndarray) else pa.concat_arrays)(results)


def as_list(cells: Cells) -> list[Any]:
    """In slices, since `to_pylist` holds up every other thread while it runs."""
    starts = range(0, len(cells), SLICE_CELLS)
    return [cell for start in starts for cell in cells.slice(start, SLICE_CELLS).to_pylist()]


def sample(cells: Cells, limit: int = 2000) -> Cells:
    """Filled cells from all over a column."""
    filled = cells.drop_null() if cells.null_count else cells
    return in_one_piece(take(filled, spread(len(filled), limit)) if len(filled) > limit else filled)


def flags(condition: Cells) -> Array:
    filled = pc.fill_null(condition, False) if condition.null_count else condition
    result: Array = filled.to_numpy(zero_copy_only=False)
    return result


def matches(text: Cells, pattern: str) -> Array:
    return flags(pc.match_substring_regex(text, pattern))


def raw(text: Cells) -> tuple[Array, Array]:
    """The bytes of an unchunked array of text, and the bounds of its cells among them."""
    _, bounds, data = text.buffers()
    if data is None or not len(text):
        return np.empty(0, np.uint8), np.zeros(len(text) + 1, np.int32)
    size = np.dtype(np.int64 if pa.types.is_large_string(text.type) else np.int32)
    bounds = np.frombuffer(bounds, size, len(text) + 1, text.offset * size.itemsize)
    return np.frombuffer(data, np.uint8)[bounds[0] : bounds[-1]], bounds - bounds[0]


def is_ascii(text: Cells) -> bool:
    return all(raw(chunk)[0].max(initial=0) < 0x80 for chunk in chunks_of(text))


def may_hold(text: Cells, characters: bytes) -> bool:
    """Far quicker than a search cell by cell. Arrow may leave bytes under a gap, hence “may”."""
    pieces = (raw(chunk)[0] for chunk in chunks_of(text))
    return any((data == character).any() for data in pieces for character in characters)


def replace(text: Cells, pattern: str, replacement: str) -> Cells:
    return pc.replace_substring_regex(text, pattern, replacement)


def factorise(cells: Cells) -> tuple[Array, Cells]:
    """A code per cell (-1 for none), and the distinct values in order of appearance."""
    encoded = in_one_piece(pc.dictionary_encode(cells))
    return pc.fill_null(encoded.indices, -1).to_numpy(), encoded.dictionary
