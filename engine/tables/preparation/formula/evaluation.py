"""Working an expression out on a table's rows."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.tables.cells import Cells, as_text, factorise, in_one_piece
from engine.tables.column import Column
from engine.tables.labels import with_zeros
from engine.tables.preparation.formula import texts
from engine.tables.preparation.formula.binding import Formula
from engine.tables.preparation.formula.expression import Expr, Op, Type
from engine.tables.preparation.formula.kernels import END_MOMENT, FIRST_MOMENT, compute
from engine.tables.table import Table

# The most values that are held at once. A long formula takes fewer rows at a time.
_BLOCK_VALUES = 30_000_000
# With more operations on numbers than this, it pays to take rows that fit the processor's cache.
_FEW_OPERATIONS, _CACHED_ROWS = 3, 32_768
# These cannot tell one spelling of a category from another.
_BY_KEY = Op.TEXT_AMONG, Op.TEXT_EQUAL, Op.TEXT_LESS, Op.IS_NULL
# Kept while a column lives, since a formula is previewed at each pause in typing.
_SPELLINGS: WeakKeyDictionary[Column, tuple[Array, Cells]] = WeakKeyDictionary()


def values_for(formula: Formula, table: Table, monitor: Monitor) -> Cells:
    """Whatever depends on one column of text alone is worked out on its distinct values."""
    root, budget = formula.expr, texts.TextBudget()
    parts = list(root.parts())
    columns = {name: table.column(name) for name in root.columns}
    spelled = {
        arg.value
        for part in parts
        for arg in (part.args if part.op not in _BY_KEY else ())
        if arg.op is Op.COLUMN
    } | ({root.value} if root.op is Op.COLUMN else set())
    coded = {
        name: _spellings(column) if name in spelled else _categories(column)
        for name, column in columns.items()
        if column.is_coded
    }

    # The constants, and the parts that have a value for each distinct text.
    short: dict[Expr, Any] = {}
    for part in parts:
        if len(part.columns) <= 1 and part.columns.issubset(coded):
            monitor.check()
            args = [short[arg] for arg in part.args]
            is_column = part.op is Op.COLUMN
            short[part] = coded[part.value][1] if is_column else compute(part, args, budget)

    def in_rows(part: Expr, rows: slice) -> Any:
        if not part.columns:
            return short[part]
        places = coded[next(iter(part.columns))][0][rows]
        if part.type is Type.TEXT:
            return texts.take(short[part], places, budget)
        return short[part].take(places)

    def block(rows: slice) -> Any:
        found: dict[Expr, Any] = {}
        for part in parts:
            monitor.check()
            if part.op is Op.COLUMN and part not in short:
                found[part] = columns[part.value].values[rows].astype(np.float64, copy=False)
            elif part not in short:
                found |= {a: in_rows(a, rows) for a in part.args if a not in found}
                found[part] = compute(part, [found[arg] for arg in part.args], budget)
        return found[root]

    if root in short:
        places = coded[next(iter(root.columns))][0] if root.columns else np.zeros(table.rows, int)
        if root.type is Type.TEXT:
            return texts.take(short[root], places, budget)
        return _as_arrow([short[root].take(places)], formula.type)
    step, long = _BLOCK_VALUES // len(parts), [p for p in parts if p.args and p not in short]
    if len(long) > _FEW_OPERATIONS and all(a.type is not Type.TEXT for p in long for a in p.args):
        step = min(step, _CACHED_ROWS)
    starts = range(0, max(1, table.rows), step)
    return _as_arrow([block(slice(at, at + step)) for at in starts], formula.type)


def _after_a_gap(distinct: Cells) -> Cells:
    return pa.concat_arrays([pa.nulls(1, pa.string()), in_one_piece(distinct).cast(pa.string())])


def _categories(column: Column) -> tuple[Array, Cells]:
    """Each row's place among some texts, the first of which is a gap."""
    return np.add(column.values, 1, dtype=np.intp), _after_a_gap(column.labels)


def _spellings(column: Column) -> tuple[Array, Cells]:
    """The same for each row's own spelling, since a category's label depends on the other rows."""
    if column not in _SPELLINGS:
        codes, distinct = factorise(column.shown)
        places = np.add(codes, 1, dtype=np.int32)
        places[column.gaps] = 0
        text = with_zeros(pc.utf8_trim_whitespace(as_text(distinct)), column.format.digits)
        _SPELLINGS[column] = places, _after_a_gap(text)
    return _SPELLINGS[column]


def _as_arrow(blocks: Sequence[Any], kind: Type) -> Cells:
    if kind is Type.TEXT:
        return pa.concat_arrays(blocks) if len(blocks) > 1 else blocks[0]
    values = np.concatenate(blocks) if len(blocks) > 1 else blocks[0]

    def bits(flags: Array) -> Any:
        return pa.py_buffer(np.packbits(flags, bitorder="little"))

    if kind is Type.CONDITION:
        return pa.Array.from_buffers(pa.bool_(), len(values), [bits(values != 0), bits(values > 0)])
    if kind is not Type.DATE:
        return pa.array(values)
    is_date = (values >= FIRST_MOMENT) & (values < END_MOMENT)
    moments = pa.py_buffer(np.where(is_date, values, 0).astype(np.int64))
    return pa.Array.from_buffers(pa.timestamp("ms"), len(values), [bits(is_date), moments])
