"""A worksheet's columns, in which each cell has a type of its own.

Such a column is a sparse Arrow union, with one field for each type that occurs in it.
"""

import dataclasses
import datetime
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.tables.cells import Cells, Sheet, as_text, flags, matches, replace

_FIELDS: dict[type, tuple[str, Any]] = {
    str: ("text", pa.string()),
    float: ("number", pa.float64()),
    int: ("number", pa.float64()),
    bool: ("truth", pa.bool_()),
    datetime.date: ("date", pa.date32()),
    datetime.datetime: ("moment", pa.timestamp("us")),
    datetime.time: ("time", pa.time64("us")),
    datetime.timedelta: ("duration", pa.duration("us")),
}
EXACT_WHOLE = 2**53
# A length of time over a day, in a format for times of day, comes as a date early in 1900.
_DAY_ZERO, _LAST_DAY = datetime.datetime(1899, 12, 31), datetime.datetime(1900, 3, 1)
_DECIMAL_COMMA = r"\d,(?:\d\d?|\d{4,})(?:[^\d.,]|$)"

# The cells of each type, null in the rows that have another.
Fields = dict[str, Cells]


def by_type(values: Sequence[Any]) -> Fields:
    present = {_FIELDS[kind] for kind in set(map(type, values)) - {type(None)}}
    if len(present) < 2:
        name, arrow_type = present.pop() if present else _FIELDS[str]
        return {name: pa.array(values, arrow_type)}
    fields = {}
    for field in present:
        kinds = {kind for kind in _FIELDS if _FIELDS[kind] == field}
        fields[field[0]] = pa.array([v if type(v) in kinds else None for v in values], field[1])
    return fields


def union_of(batches: Sequence[Fields]) -> Cells:
    """One column from consecutive batches of its rows."""
    sizes = [len(next(iter(batch.values()))) for batch in batches]
    fields = {
        name: pa.concat_arrays(
            batch[name] if name in batch else pa.nulls(size, arrow_type)
            for batch, size in zip(batches, sizes, strict=True)
        )
        for name, arrow_type in dict(_FIELDS.values()).items()
        if any(name in batch for batch in batches)
    }
    if "text" in fields:
        fields["text"] = pc.if_else(pc.equal(fields["text"], ""), None, fields["text"])
    return _union(fields)


def spelled(union: Cells) -> Cells:
    """The cells as a CSV file would hold them."""
    return as_one_text(_fields(union))


def with_types(sheet: Sheet) -> Sheet:
    """For rows of data: a column of one type gets that type, and only the others stay unions."""
    columns, originals = list(sheet.columns), {}
    for at, union in sheet.originals.items():
        fields = _reconciled(_fields(union))
        if len(fields) == 1:
            (columns[at],) = fields.values()
        else:
            columns[at], originals[at] = as_one_text(fields, unmistakably=True), _union(fields)
    return dataclasses.replace(sheet, columns=columns, originals=originals)


def _union(fields: Fields) -> Cells:
    arrays = list(fields.values())
    codes = np.zeros(len(arrays[0]), np.int8)
    for code, cells in enumerate(arrays):
        codes[flags(cells.is_valid())] = code
    return pa.UnionArray.from_sparse(pa.array(codes), arrays, list(fields))


def _fields(union: Cells) -> Fields:
    fields = {field.name: union.field(at) for at, field in enumerate(union.type)}
    used = {name: cells for name, cells in fields.items() if cells.null_count < len(cells)}
    return used or {"text": pa.nulls(len(union), pa.string())}


def _reconciled(fields: Fields) -> Fields:
    """Types that a spreadsheet tells apart only by a cell's value become one."""

    def move(source: str, target: str, cells: Cells) -> None:
        del fields[source]
        fields[target] = pc.coalesce(fields[target], cells) if target in fields else cells

    if "date" in fields and fields.keys() & {"moment", "time"}:
        move("date", "moment", fields["date"].cast(pa.timestamp("us")))
    if {"time", "moment"} <= fields.keys() and pc.max(fields["moment"]).as_py() < _LAST_DAY:
        move("moment", "duration", pc.subtract(fields["moment"], _DAY_ZERO))
    if {"time", "duration"} <= fields.keys():
        move("time", "duration", fields["time"].cast(pa.int64()).cast(pa.duration("us")))
    if "number" in fields and pc.all(is_whole(fields["number"])).as_py():
        fields["number"] = fields["number"].cast(pa.int64())
    if len(fields) > 1 and "text" in fields and pc.all(pc.utf8_is_space(fields["text"])).as_py():
        del fields["text"]
    return fields


def is_whole(values: Cells) -> Cells:
    return pc.and_(pc.equal(pc.floor(values), values), pc.less(pc.abs(values), EXACT_WHOLE))


def as_one_text(fields: Fields, unmistakably: bool = False) -> Cells:
    texts = {name: _as_text(cells) for name, cells in fields.items()}
    if unmistakably and "number" in texts:
        # 1.234 could be taken for thousands, and a point would not be read among decimal commas.
        number = replace(texts["number"], r"^(-?[1-9]\d{0,2}\.\d{3})$", r"\10")
        has_commas = "text" in texts and matches(texts["text"], _DECIMAL_COMMA).any()
        texts["number"] = pc.replace_substring(number, ".", ",") if has_commas else number
    return pc.coalesce(*texts.values())


def _as_text(cells: Cells) -> Cells:
    if pa.types.is_floating(cells.type):
        # Arrow would give a long whole number an exponent.
        are_whole = is_whole(cells)
        whole = pc.if_else(are_whole, cells, None).cast(pa.int64())
        return pc.coalesce(as_text(whole), as_text(pc.if_else(are_whole, None, cells)))
    if pa.types.is_boolean(cells.type):
        return pc.if_else(cells, "True", "False")  # not translated: cells
    return as_text(cells)
