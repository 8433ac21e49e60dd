"""Computed cells as columns, so that they are sorted and filtered as the user's own are."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.settings import Kind
from engine.tables.cells import Cells, as_text, factorise, in_one_piece
from engine.tables.column import Column, Format
from engine.tables.reading.values import numbers, units


def are_numbers(cells: Cells) -> bool:
    if isinstance(cells, np.ndarray):
        return cells.dtype.kind in "iuf"
    return bool(pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type))


def column_of(name: str, cells: Cells, unit: str = "") -> Column:
    """`cells` are Arrow's or NumPy's. Empty text is a gap."""
    cells = in_one_piece(pa.array(cells) if isinstance(cells, np.ndarray) else cells)
    if are_numbers(cells):
        return Column(name, Format(Kind.NUMBER, unit=unit), cells, numbers.cast(cells))
    text = as_text(cells)
    codes, labels = factorise(pc.if_else(pc.equal(text, ""), None, text))
    coded = pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), labels)
    return Column(name, Format(Kind.CATEGORY), coded, codes, labels)


def percentages_of(name: str, shares: Array) -> Column:
    """Fractions that are shown as 12.3%, and so are searched and filtered in percent."""
    # Rounded so that 0.07 is 7 and not 7.000000000000001.
    values = (100 * shares.astype(np.float64)).round(13)
    codes, tenths = factorise(pa.array(values.round(1), from_pandas=True))
    texts = pa.array([f"{tenth:.1f}%" for tenth in tenths.to_pylist()], pa.string())
    shown = pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), texts)
    return Column(name, Format(Kind.NUMBER, unit=units.PERCENT), shown, values)
