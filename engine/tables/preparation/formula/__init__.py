"""Formulas: SQL's scalar expressions, parsed by sqlglot and worked out on whole columns.

`parsing` makes a syntax tree, `binding` reduces that to the operations of `expression`, and
`evaluation` computes those. Nothing in a formula is ever run as code.
"""

from dataclasses import dataclass

from engine.base.progress import Monitor
from engine.tables.cells import Cells
from engine.tables.preparation.formula.binding import bind
from engine.tables.preparation.formula.evaluation import values_for
from engine.tables.preparation.formula.parsing import parse
from engine.tables.table import Table


@dataclass(frozen=True, eq=False)
class Evaluated:
    # One for each row: numbers, booleans, text or timestamps. A gap is null or, of numbers, NaN.
    values: Cells
    # The columns that the formula names, as the table spells them.
    reads: tuple[str, ...]


def check_formula(text: str) -> None:
    """Raises FormulaError unless it is a formula within the limits, whatever the table."""
    parse(text)


def evaluate(text: str, table: Table, monitor: Monitor) -> Evaluated:
    """The values' type, and whether this raises FormulaError, depend on the columns' kinds alone.

    It raises InputError for too much text.
    """
    formula = bind(text, {column.name: column.format for column in table.columns})
    return Evaluated(values_for(formula, table, monitor), formula.reads)
