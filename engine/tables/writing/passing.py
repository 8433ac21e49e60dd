"""A column's cells as an export should hold them: as they came in, and with their types."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.settings import Kind
from engine.tables.cells import Cells, as_text, flags, in_one_piece, is_text, matches, replace
from engine.tables.column import Column, Format
from engine.tables.labels import NUMBER_GAPS, is_among, plain
from engine.tables.notices import Topic
from engine.tables.reading.values import dates, numbers, units

# A number would not come back so: +49 151, 007, 12E3, or more digits than a spreadsheet keeps.
_CODE = r"^\+|^-?0\d|[eE]\d|^-?\d{16,}$"
_MOST_DECIMALS = 9
# Whole dates, with no zone or fraction of a second for a workbook to lose.
_TIME = r"(?:[ T]\d\d?:\d\d(?::\d\d)?)?$"
_YEAR_FIRST, _YEAR_LAST = r"\d{4}[-/]\d\d?[-/]\d\d?", r"\d\d?[-/.]\d\d?[-/.]\d{4}"


def passed_on(
    column: Column, path: Path, learned: Format | None = None, rows: Array | None = None
) -> Cells:
    """`learned` is the format of a model that reads the column, and must read the export alike."""
    suffix, cells = path.suffix.lower(), column.shown
    has_mixed_types = column.original is not None and pa.types.is_union(column.original.type)
    if column.original is not None and suffix == (".xlsx" if has_mixed_types else ".parquet"):
        cells = column.original
    cells = cells if rows is None else cells.take(rows)
    if suffix not in (".xlsx", ".parquet"):
        if column.is_share and learned and learned.unit != units.FRACTION and not is_text(cells):
            points = pc.round(pc.multiply(cells, 100.0), 10)
            return replace(_in_text(points, learned.decimal or "."), "$", "%")
        return _in_text(cells, ",") if learned and learned.decimal == "," else cells
    may_be_numbers = learned or has_mixed_types or not column.has_types
    if is_text(cells) and column.kind is Kind.NUMBER and may_be_numbers:
        return _with_numbers(column, in_one_piece(cells), bool(learned), suffix == ".xlsx")
    if suffix == ".xlsx" and is_text(cells) and column.kind is Kind.DATE and not column.has_types:
        days = column.values if rows is None else column.values[rows]
        return _with_dates(in_one_piece(cells), days, bool(learned and not column.doubt))
    if suffix == ".xlsx" and learned and learned.zone and getattr(cells.type, "tz", None):
        # A workbook holds only what the clock shows.
        return cells.cast(pa.timestamp(cells.type.unit, learned.zone))
    return cells


def _in_text(cells: Cells, decimal: str) -> Cells:
    if not (pa.types.is_floating(cells.type) or pa.types.is_decimal(cells.type)):
        return cells
    return pc.replace_substring(as_text(cells), ".", decimal)


def _with_numbers(column: Column, text: Cells, is_input: bool, may_mix: bool) -> Cells:
    """Plain numerals as numbers, unless that would lose something that was typed."""
    mark = column.format.decimal or "."
    values = numbers.as_they_stand(text) if mark == "." else None
    if values is None:
        numerals = numbers.Numerals.of(pc.utf8_trim_whitespace(text))
        values = numerals.values(mark, is_strict=False)
    is_number = np.isfinite(values)
    is_word = ~is_number & flags(pc.is_valid(text))
    numerals = pc.utf8_trim_whitespace(text.filter(is_number))
    decimals = _padded_decimals(numerals, mark) if may_mix or not is_input else 0
    is_guess = column.doubt or any(notice.topic is Topic.AMBIGUOUS for notice in column.notices)
    if not is_input and (is_guess or decimals is None or matches(numerals, _CODE).any()):
        return text
    is_whole = numbers.all_whole(values) and not (np.abs(values) >= 1e15).any()
    typed = pa.array(values, mask=~is_number)
    if decimals and may_mix and not (np.abs(values) >= 1e15).any():
        typed = typed.cast(pa.decimal128(15 + decimals, decimals))
    elif is_whole and not matches(numerals, f"[{mark}]").any():
        typed = typed.cast(pa.int64())
    if not is_word.any():
        return typed
    if may_mix:
        return pa.UnionArray.from_sparse(pa.array(is_word.astype(np.int8)), [typed, text])
    return typed if is_among(plain(text.filter(is_word)), NUMBER_GAPS).all() else text


def _with_dates(text: Cells, days: Array, knows_order: bool) -> Cells:
    """Plain dates as dates. Only a model's record settles which of 03/04 is the day."""
    shapes = f"{_YEAR_FIRST}|{_YEAR_LAST}" if knows_order else _YEAR_FIRST
    is_date = matches(text, f"^(?:{shapes}){_TIME}") & np.isfinite(days)
    seconds = np.round(np.where(is_date, days, 0) * dates.SECONDS_PER_DAY).astype(np.int64)
    typed = pa.array(seconds, pa.timestamp("s"), mask=~is_date)
    is_word = ~is_date & flags(pc.is_valid(text))
    if not is_word.any():
        return typed
    if not is_date.any():
        return text
    return pa.UnionArray.from_sparse(pa.array(is_word.astype(np.int8)), [typed, text])


def _padded_decimals(numerals: Cells, mark: str) -> int | None:
    """How many decimals closing zeros pad every numeral to, or 0. None for 1.10 beside 1.1."""
    if not matches(numerals, rf"[{mark}]\d+0$").any():
        return 0
    places = pc.find_substring(numerals, mark)
    counts = pc.unique(
        pc.subtract(pc.binary_length(numerals), places).filter(pc.greater(places, -1))
    )
    return min(counts[0].as_py() - 1, _MOST_DECIMALS) if len(counts) == 1 else None
