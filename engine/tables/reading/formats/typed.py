"""Columns that have types, as in Parquet and in frames already in memory."""

from typing import Any

import pyarrow as pa

from engine.base.settings import Kind
from engine.tables.cells import Cells, Sheet, as_list, is_text

_INTERPRETED = (
    pa.types.is_integer,
    pa.types.is_floating,
    pa.types.is_decimal,
    pa.types.is_boolean,
    pa.types.is_date,
    pa.types.is_time,
    pa.types.is_timestamp,
    pa.types.is_duration,
)


def from_frame(frame: Any) -> Sheet:
    columns = []
    for _, series in frame.items():
        try:
            columns.append(pa.array(series, from_pandas=True))
        except (pa.ArrowException, OverflowError):
            columns.append(pa.array(series.map(str, na_action="ignore"), from_pandas=True))
    return typed_sheet([str(name) for name in frame.columns], columns)


def typed_sheet(names: list[str], columns: list[Cells]) -> Sheet:
    """A type that the interpreter does not know is given to it as text."""
    sheet = Sheet([], names, has_types=True)
    for position, cells in enumerate(columns):
        if pa.types.is_dictionary(cells.type):
            sheet.kinds[position] = Kind.CATEGORY
            cells = cells.cast(cells.type.value_type)
        if is_text(cells) or pa.types.is_string_view(cells.type) or pa.types.is_null(cells.type):
            cells = cells.cast(pa.string())
        elif not any(is_type(cells.type) for is_type in _INTERPRETED):
            sheet.originals[position] = cells
            cells = pa.array([_spelled(cell) for cell in as_list(cells)], pa.string())
        sheet.columns.append(cells)
    return sheet


def _spelled(cell: object) -> str | None:
    if isinstance(cell, bytes):
        # Hive and Impala save text as plain bytes.
        return cell.decode(errors="backslashreplace")
    return None if cell is None else str(cell)
