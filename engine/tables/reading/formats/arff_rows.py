"""The rows of an ARFF file, dense or sparse, as columns of text."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.tables.cells import Cells, flags, matches, may_hold, raw, replace
from engine.tables.limits import check_shape

# A quotation mark opens a value only at its start, and the sign in a bare 50% opens no comment.
_QUOTED_OR_COMMENT = re.compile(
    rb"""('(?<![^\s,{]')[^'\\\n]*(?:\\.[^'\\\n]*)*'"""
    rb"""|"(?<![^\s,{]")[^"\\\n]*(?:\\.[^"\\\n]*)*\""""
    rb"""|%(?!(?<=\d%)[ \t]*(?:[,}\n]|\Z)).*)"""
)
_ESCAPE = re.compile(r"\\(?:([0-3][0-7]{2}|[0-7]{1,2})|u((?![dD][89a-fA-F])[0-9a-fA-F]{4})|(.))")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
# Holds a quoted value's place while the rows are split.
_PLACE = b"\0"
_STEP_BYTES = 1 << 20
_STEP_CELLS = 1 << 22


class _DamagedRow(Exception):
    def __init__(self, row: int) -> None:
        self.row = row


def read_rows(
    data: bytes, start: int, omitted: Sequence[str | None], monitor: Monitor
) -> tuple[list[Cells], bool]:
    """The columns, and whether any row has a weight. `omitted` fills out a sparse row."""
    width, rows, has_weights = len(omitted), 0, False
    defaults = pa.array(omitted, pa.string())
    chunks: list[list[Cells]] = [[] for _ in omitted]
    while start < len(data):
        monitor.check()
        # Each column has a fixed cost in each step, so a wide file takes longer steps.
        end = data.find(b"\n", start + max(_STEP_BYTES, 2000 * width)) + 1 or len(data)
        lines, strings = _lines(data[start:end])
        check_shape(rows + len(lines), width)
        try:
            lines, weights = _without_weights(lines)
            tokens, bounds, is_sparse = _tokens(lines, strings, width)
            pool, step = pa.concat_arrays([tokens, defaults]), max(1, _STEP_CELLS // width)
            for first in range(0, len(lines), step):
                monitor.check()
                some = np.arange(first, min(first + step, len(lines)))
                cells = pool.take(_places(tokens, bounds, is_sparse, some, width).ravel())
                for at, column in enumerate(chunks):
                    column.append(cells.slice(at * len(some), len(some)))
        except _DamagedRow as damage:
            raise InputError(
                tr(
                    "The ARFF file is damaged or truncated at row {row}, which does not fit its "
                    "{count} attributes.",
                    row=f"{rows + damage.row + 1:,}",
                    count=width,
                )
            ) from None
        start, rows, has_weights = end, rows + len(lines), has_weights or bool((weights != 1).any())
    return [pa.chunked_array(column, pa.string()) for column in chunks], has_weights


def unescaped(text: str) -> str:
    """Backslash escapes as in Java."""

    def character(escape: re.Match[str]) -> str:
        octal, hexadecimal, other = escape.groups()
        if other:
            return _CONTROLS.get(other, other)
        return chr(int(octal, 8) if octal else int(hexadecimal, 16))

    return _ESCAPE.sub(character, text)


def _refuse(rows: Array) -> None:
    if len(rows):
        raise _DamagedRow(int(rows.min()))


def _lines(data: bytes) -> tuple[Cells, Cells]:
    """The rows with no comments and with places for their quoted values, and those values."""
    parts = _QUOTED_OR_COMMENT.split(data) if any(mark in data for mark in b"'\"%") else [data]
    found = parts[1::2]
    strings = pa.array([part[1:-1] for part in found if part[:1] != b"%"], pa.string())
    if may_hold(strings, b"\\"):
        strings = pa.array(map(unescaped, strings.to_pylist()), pa.string())
    parts[1::2] = [b"" if part[:1] == b"%" else _PLACE for part in found]
    lines = pc.ascii_trim_whitespace(pa.array(b"".join(parts).split(b"\n"), pa.string()))
    return lines.filter(pc.not_equal(lines, "")), strings


def _without_weights(lines: Cells) -> tuple[Cells, Array]:
    """A weight follows the row's values, in braces."""
    rows = np.flatnonzero(flags(pc.ends_with(lines, "}")))
    rows = rows[matches(lines.take(rows), r".\{\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*\}$")]
    halves = pc.split_pattern(lines.take(rows), "{", max_splits=1, reverse=True).flatten()
    weights = pc.ascii_trim(halves[1::2], "} \t\v\f").cast(pa.float64()).to_numpy()
    return _with(lines, rows, pc.ascii_rtrim(halves[::2], ", \t")), weights


def _with(cells: Cells, places: Array, replacements: Cells) -> Cells:
    if not len(places):
        return cells
    order = np.arange(len(cells))
    order[places] = len(cells) + np.arange(len(places))
    return pa.concat_arrays([cells, replacements]).take(order)


def _tokens(lines: Cells, strings: Cells, width: int) -> tuple[Cells, Array, Array]:
    """All the values and sparse indices in order, each row's bounds, and which rows are sparse."""
    is_sparse = flags(pc.starts_with(lines, "{"))
    _refuse(np.flatnonzero(is_sparse & ~flags(pc.ends_with(lines, "}"))))
    split = pc.split_pattern(lines, ",")
    # Spaces part values too, but are kept inside them where the commas alone give a whole row.
    loose = np.flatnonzero(is_sparse | (np.diff(split.offsets) != width))
    spaced = replace(pc.ascii_trim(lines.take(loose), "{}, \t"), r"[\s,]+", ",")
    split = _with(split, loose, pc.split_pattern(spaced, ","))
    bounds, tokens = split.offsets.to_numpy(), split.flatten()
    _refuse(np.flatnonzero(~is_sparse & (np.diff(bounds) != width)))
    if may_hold(tokens, b" \t"):
        tokens = pc.ascii_trim_whitespace(tokens)
    if may_hold(tokens, b"'\"\0"):
        places = np.flatnonzero(flags(pc.equal(tokens, _PLACE.decode())))
        _refuse(_rows_of(matches(tokens, r"""^['"]|.\x00|\x00."""), bounds))
        _refuse(np.zeros(int(len(places) != len(strings))))
    else:
        places = np.empty(0, np.int64)
    # Only a bare question mark is a gap, so the quoted values return after this.
    return _with(_with_gaps(tokens), places, strings), bounds, is_sparse


def _with_gaps(tokens: Cells) -> Cells:
    """Null for ? and for nothing. Done on the bytes, which spares a search and a copy."""
    data, ends = raw(tokens)
    sizes = np.diff(ends)
    is_value = (sizes > 1) | ((sizes == 1) & (np.append(data, np.uint8(0))[ends[:-1]] != ord("?")))
    if is_value.all():
        return tokens
    buffers = (np.packbits(is_value, bitorder="little"), ends, data)
    return pa.Array.from_buffers(pa.string(), len(tokens), [*map(pa.py_buffer, buffers)])


def _rows_of(is_chosen: Array, bounds: Array) -> Array:
    rows: Array = bounds.searchsorted(np.flatnonzero(is_chosen), "right") - 1
    return rows


def _places(tokens: Cells, bounds: Array, is_sparse: Array, rows: Array, width: int) -> Array:
    """Shape (width, rows): each cell's place among the tokens, or among the defaults after them."""
    columns = np.arange(width, dtype=np.int32)[:, None]
    places: Array = columns + np.where(is_sparse[rows], len(tokens), bounds[rows])
    sparse = rows[is_sparse[rows]]
    counts = bounds[sparse + 1] - bounds[sparse]
    # The row {} has one token, which is null.
    is_empty = (counts == 1) & flags(tokens.take(bounds[sparse]).is_null())
    _refuse(sparse[(counts % 2 == 1) & ~is_empty])
    pairs = counts // 2
    owners = np.repeat(sparse, pairs)
    keys = bounds[owners] + 2 * (np.arange(len(owners)) - np.repeat(pairs.cumsum() - pairs, pairs))
    digits = tokens.take(keys)
    _refuse(
        owners[~flags(pc.and_(pc.ascii_is_decimal(digits), pc.less(pc.utf8_length(digits), 9)))]
    )
    indices = digits.cast(pa.int32()).to_numpy()
    _refuse(owners[indices >= width])
    places[indices, owners - rows[0]] = keys + 1
    return places
