"""Parquet, with what pandas and Discern's projects keep in its metadata."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet

from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.tables.cells import Codebook, Sheet, is_text
from engine.tables.limits import check_bytes, check_shape, piece_bytes
from engine.tables.reading.formats.blocks import Blocks, gathered
from engine.tables.reading.formats.typed import typed_sheet

_MOST_BATCH_ROWS = 1 << 16
_DAMAGED = marked("The Parquet file is damaged, truncated or encrypted.")
_KEY = b"discern"
_UNNAMED_INDEX = "__index_level_"
# The positions that a filter leaves may be this many times as widely spread as the rows are many.
_MOST_THINNING = 100


def declaring_field(
    name: str,
    arrow_type: Any,
    codebook: Codebook | None = None,
    is_share: bool = False,
    has_types: bool = True,
) -> Any:
    """A field from which a sheet's `codebooks`, `shares` and `has_types` are read back."""
    declared: dict[str, Any] = {"is_share": is_share, "has_types": has_types, "codebook": None}
    if codebook is not None:
        declared["codebook"] = [dict(codebook.labels), codebook.gaps, codebook.gap_range]
    return pa.field(name, arrow_type, metadata={_KEY: json.dumps(declared)})


def parquet_sheets(content: Blocks) -> Iterator[Sheet]:
    try:
        # Unbuffered, a whole row group is read at once, and one group may be the whole file.
        file = pyarrow.parquet.ParquetFile(content.file, buffer_size=1 << 16)
        about, schema = file.metadata, file.schema_arrow
        size = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
        check_shape(about.num_rows if content.is_kept else 0, about.num_columns)
        check_bytes(size if content.is_kept else 0)
        weight, least_row = piece_bytes(about.num_columns), 8 * max(1, about.num_columns)
        step = weight // max(least_row, size // max(1, about.num_rows))
        ranges, stored = _index(schema, about.num_rows)
        kept = _kept(file, stored)
        names = [*ranges, *kept.values()]
        declared = _declarations({at: schema.field(i) for at, i in enumerate(kept, len(ranges))})
        batches = file.iter_batches(min(step + 1, _MOST_BATCH_ROWS))
        rows = 0
        for run, is_last in gathered(batches, lambda b: max(b.nbytes, len(b) * least_row), weight):
            content.monitor.check()
            table = pa.Table.from_batches(run, schema)
            positions = np.arange(rows, rows + len(table))
            index = [pa.array(span.start + span.step * positions) for span in ranges.values()]
            rows += len(table)
            sheet = typed_sheet(names, [*index, *(table.column(at) for at in kept)])
            for cells in filter(is_text, sheet.columns):
                # The reader does not check that text is UTF-8.
                cells.validate(full=True)
            yield replace(sheet, **declared, is_last=is_last, done=rows / max(1, about.num_rows))
    except (pa.ArrowException, OSError, UnicodeError, OverflowError):
        raise InputError(tr(_DAMAGED)) from None


def _index(schema: Any, rows: int) -> tuple[dict[str, range], list[str]]:
    """The levels of a pandas index: named ranges, which are only described, and stored fields."""
    try:
        levels = (schema.pandas_metadata or {}).get("index_columns", [])
        ranges = {
            str(level["name"]): range(level["start"], level["stop"], level["step"])
            for level in levels
            if not isinstance(level, str) and level["name"] is not None
        }
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError(tr(_DAMAGED)) from None
    # A program that filters the rows may copy the description unchanged.
    whole = {name: span for name, span in ranges.items() if len(span) == rows}
    return whole, [level for level in levels if isinstance(level, str)]


def _kept(file: Any, index: list[str]) -> dict[int, str]:
    """The fields to show, with their names. The index leads, as it does in pandas' CSV files."""
    leading, others = {}, {}
    for at, field in enumerate(file.schema_arrow):
        if field.name.startswith(_UNNAMED_INDEX) and _KEY not in (field.metadata or {}):
            if not (pa.types.is_integer(field.type) and _holds_positions(file, field.name)):
                leading[at] = ""
        elif field.name in index:
            leading[at] = field.name
        else:
            others[at] = field.name
    return leading | others


def _holds_positions(file: Any, name: str) -> bool:
    """Whether whole numbers count from about 0, as rows do after sorting or filtering."""
    ends = [pc.min_max(batch.column(0)).as_py() for batch in file.iter_batches(columns=[name])]
    found = [end for pair in ends for end in pair.values() if end is not None] or [0]
    least, spread = min(found), max(found) - min(found)
    return bool(0 <= least <= spread <= _MOST_THINNING * file.metadata.num_rows)


def _declarations(fields: dict[int, Any]) -> dict[str, Any]:
    """What `declaring_field` wrote, as fields of a sheet."""
    codebooks, shares, has_types = {}, set(), True
    for at, field in fields.items():
        if _KEY not in (field.metadata or {}):
            continue
        try:
            declared = json.loads(field.metadata[_KEY])
        except (ValueError, RecursionError):
            raise InputError(tr(_DAMAGED)) from None
        match declared:
            case {"is_share": bool(is_share), "has_types": bool(is_typed), "codebook": codebook}:
                has_types &= is_typed
                if is_share:
                    shares.add(at)
                if codebook is not None:
                    codebooks[at] = _codebook(codebook)
            case _:
                raise InputError(tr(_DAMAGED))
    return {"codebooks": codebooks, "shares": frozenset(shares), "has_types": has_types}


def _codebook(stored: object) -> Codebook:
    match stored:
        case [dict(labels), list(gaps), ([] | [int() | float(), int() | float()]) as ends] if all(
            isinstance(text, str) for text in (*labels.values(), *gaps)
        ) and (not ends or ends[0] <= ends[1]):
            return Codebook(labels, tuple(gaps), tuple(map(float, ends)))
    raise InputError(tr(_DAMAGED))
