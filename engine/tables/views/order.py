"""The order in which a person expects to find text: case and accents aside, and 9 before 10."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.tables.cells import Cells, by_slices, in_one_piece, is_ascii, raw, replace
from engine.tables.reading.values import numbers

_ZERO, _NINE = ord("0"), ord("9")


def natural_ranks(text: Cells, monitor: Monitor | None = None) -> Array:
    """A number for each cell to sort it by, which is equal for ties. `text` has no nulls."""
    text = in_one_piece(text)
    # A failed cast is slow, so a few cells are tried first.
    if numbers.as_they_stand(text[:20]) is not None:
        values = numbers.as_they_stand(text)
        # Longer numbers lose digits in a float.
        if values is not None and (np.abs(values) < 1e15).all():
            return values
    keys = by_slices(_natural_keys, text, monitor or Monitor())
    ranks: Array = pc.rank(keys, tiebreaker="min").to_numpy().astype(np.float64)
    return ranks


def _natural_keys(text: Cells) -> Cells:
    """Each run of digits becomes “0”, its length, then its digits without leading zeros."""
    if not is_ascii(text):
        text = replace(pc.utf8_normalize(text, "NFKD"), "[\u0300-\u036f]", "")
    data, bounds = raw(pc.utf8_lower(pc.utf8_trim_whitespace(text)))
    is_digit = np.concatenate([[False], (data >= _ZERO) & (data <= _NINE), [False]])
    # Whether the bytes on either side of each of the len(data) + 1 places are in one run.
    is_joined = is_digit[:-1] & is_digit[1:]
    is_joined[bounds] = False
    starts = np.flatnonzero(is_digit[1:] & ~is_joined)
    ends = np.flatnonzero(is_digit[:-1] & ~is_joined)
    firsts, padded = starts.copy(), np.flatnonzero(data[starts] == _ZERO)
    is_kept = np.ones(len(data), bool)
    while len(padded := padded[firsts[padded] + 1 < ends[padded]]):
        is_kept[firsts[padded]] = False
        firsts[padded] += 1
        padded = padded[data[firsts[padded]] == _ZERO]
    marks = np.column_stack([np.full(len(starts), _ZERO), np.minimum(ends - firsts, 255)]).ravel()
    places = np.repeat(starts, 2)
    keys = np.insert(data, places, marks)[np.insert(is_kept, places, True)]
    growth = np.concatenate([[0], np.cumsum(2 - (firsts - starts))])
    offsets = (bounds + growth[starts.searchsorted(bounds)]).astype(np.int64)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(keys)]
    return pa.Array.from_buffers(pa.large_binary(), len(text), buffers)
