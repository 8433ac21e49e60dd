"""From a column to Arrow values, and from computed values to a column like any other."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.cells import Cells, as_text, in_one_piece, is_text
from engine.tables.column import Column, Format, Hints
from engine.tables.labels import with_zeros
from engine.tables.reading.values.categories import read_categories
from engine.tables.reading.values.dates import SECONDS_PER_DAY

# Steps that each join a text to itself would otherwise fill any memory.
MAX_TEXT_BYTES = 100_000
# The years 1 to 9999, in days since 1970.
_FIRST_DAY, _END_DAY = -719_162, 2_932_897
_MILLISECONDS_A_DAY = 1000 * SECONDS_PER_DAY


def spellings_of(column: Column) -> Cells:
    """Each row's own text, with any leading zeros that its file has lost."""
    return with_zeros(in_one_piece(as_text(column.shown)), column.format.digits)


def values_of(column: Column) -> Cells:
    """float64, timestamp[ms] or text, with null for a gap.

    Text is each row's own spelling, since a category's label depends on the other rows.
    """
    mask = column.gaps if column.missing else None
    if column.is_coded:
        text = pc.utf8_trim_whitespace(spellings_of(column))
        return text if mask is None else pc.if_else(mask, pa.scalar(None, text.type), text)
    if column.kind is Kind.DATE:
        return _timestamps(column.values)
    return _with_nulls(column.values.astype(np.float64, copy=False), mask)


def column_from(
    name: str, values: Cells, kind: Kind | None = None, monitor: Monitor | None = None
) -> Column:
    """The kind follows from the values' type alone, so that every piece of a file has the same.

    Conditions become the categories true and false. An infinity becomes a gap.
    """
    values = in_one_piece(values)
    if pa.types.is_dictionary(values.type):
        values = values.dictionary_decode()
    is_condition = pa.types.is_boolean(values.type)
    if is_text(values) or (is_condition and kind is not Kind.NUMBER):
        own = Kind.CATEGORY
    else:
        is_date = pa.types.is_timestamp(values.type) or pa.types.is_date(values.type)
        own = Kind.DATE if is_date else Kind.NUMBER
    if kind in (Kind.NUMBER, Kind.DATE) and kind is not own:
        raise InputError(
            tr("To make “{name}” numbers or dates, convert it in its formula.", name=name)
        )
    if own is Kind.CATEGORY:
        return _categories(name, values, kind or own, monitor or Monitor())
    if own is Kind.DATE:
        moments = values.cast(pa.timestamp("ms"), safe=False).cast(pa.int64())
        column = quantity_column(name, _floats(moments) / _MILLISECONDS_A_DAY, own)
    else:
        column = quantity_column(name, _floats(values), own)
    if kind in (None, own):
        return column
    return _categories(name, column.cells, kind or own, monitor or Monitor())


def quantity_column(name: str, values: Array, kind: Kind = Kind.NUMBER) -> Column:
    """Of float64 numbers, or days since 1970, with NaN for a gap."""
    if kind is Kind.DATE:
        values = np.where((values >= _FIRST_DAY) & (values < _END_DAY), values, np.nan)
        cells = _timestamps(values).cast(pa.timestamp("s"), safe=False)
        return Column(name, Format(kind, zone=""), cells, values, has_types=True)
    is_finite, gaps = np.isfinite(values), None
    if not is_finite.all():
        gaps = ~is_finite
        if np.isinf(values).any():
            values = values.copy()
            values[gaps] = np.nan
    cells = _with_nulls(values, gaps)
    return Column(name, Format(kind, unit=""), cells, values, has_types=True, is_computed=True)


def _categories(name: str, values: Cells, kind: Kind, monitor: Monitor) -> Column:
    if pa.types.is_boolean(values.type):
        return _conditions(name, values, kind)
    text = as_text(values)
    if (pc.max(pc.binary_length(text)).as_py() or 0) > MAX_TEXT_BYTES:
        raise InputError(
            tr(
                "“{name}” would hold a text over the limit of {limit} bytes.",
                name=name,
                limit=f"{MAX_TEXT_BYTES:,}",
            )
        )
    read = read_categories(name, text.cast(pa.string()), kind, Hints(matches_case=False), monitor)
    # A formula's text is never respelled, and its length may differ from piece to piece.
    how = replace(read.format, digits=0)
    return Column(name, how, read.cells, read.values, read.labels, read.keys)


def _conditions(name: str, values: Cells, kind: Kind) -> Column:
    labels = pc.unique(values).drop_null().sort()
    codes = values.cast(pa.int8()).fill_null(-1).to_numpy().astype(np.int32)
    if len(labels) == 1:
        codes = codes.clip(max=0)
    text = labels.cast(pa.string())
    return Column(name, Format(kind), values, codes, text, text, has_types=True)


def _floats(values: Cells) -> Array:
    result: Array = values.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    return result


def _with_nulls(values: Array, gaps: Array | None) -> Cells:
    """Without a copy. NumPy packs the bits many times as fast as `pa.array(mask=…)`."""
    bits = None if gaps is None else pa.py_buffer(np.packbits(~gaps, bitorder="little"))
    data = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [bits, data])


def _timestamps(days: Array) -> Cells:
    moments = np.round(np.nan_to_num(days) * _MILLISECONDS_A_DAY).astype(np.int64)
    return _with_nulls(moments, np.isnan(days)).cast(pa.timestamp("ms"))
