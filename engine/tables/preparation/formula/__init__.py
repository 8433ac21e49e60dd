"""Formulas: SQL's scalar expressions, parsed by sqlglot and evaluated on Arrow."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.tables.cells import Cells
from engine.tables.preparation.computed import values_of
from engine.tables.table import Table

MAX_LENGTH = 2000
_KERNELS = {
    "add": "add", "sub": "subtract", "mul": "multiply", "div": "divide", "eq": "equal",
    "neq": "not_equal", "gt": "greater", "gte": "greater_equal", "lt": "less",
    "lte": "less_equal", "and": "and_kleene", "or": "or_kleene", "not": "invert", "neg": "negate",
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Evaluated:
    # One for each row: numbers, booleans, text or timestamps, with null for a gap.
    values: Cells
    # The columns that the formula names, as the table spells them.
    reads: tuple[str, ...]


def check_formula(text: str) -> None:
    """Raises InputError unless it is a formula within the limits, whatever the table."""
    _parse(text)


def evaluate(text: str, table: Table, monitor: Monitor) -> Evaluated:
    """Whether this raises InputError, and the values' type, depend on the columns' kinds alone."""
    reads: dict[str, None] = {}

    def value(node: Any) -> Any:
        monitor.check()
        if node.key == "paren":
            return value(node.this)
        if node.key == "column":
            column = table.column(node.name)
            reads[column.name] = None
            return values_of(column)
        if node.key == "literal":
            return pa.scalar(node.this if node.is_string else float(node.this))
        if node.key == "div":
            top, bottom = value(node.this), value(node.expression)
            return pc.divide(top, pc.if_else(pc.equal(bottom, 0.0), None, bottom))
        return pc.call_function(_KERNELS[node.key], [*map(value, node.iter_expressions())])

    try:
        found = value(_parse(text))
    except (KeyError, RecursionError, pa.ArrowException):
        raise _refusal(text) from None
    if isinstance(found, pa.Scalar):
        found = pa.repeat(found, table.rows)
    return Evaluated(found, tuple(reads))


def _parse(text: str) -> Any:
    import sqlglot

    if len(text) > MAX_LENGTH:
        raise _refusal(text)
    try:
        return sqlglot.parse_one(text)
    except (sqlglot.errors.SqlglotError, RecursionError):
        raise _refusal(text) from None


def _refusal(text: str) -> InputError:
    return InputError(tr("“{formula}” cannot be worked out.", formula=text[:60]))
