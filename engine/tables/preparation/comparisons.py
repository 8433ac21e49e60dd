"""From a column, a comparison and a value, as a form has them, to a filter's formula."""

import math
from enum import Enum

from engine.base.errors import InputError
from engine.base.language import marked
from engine.base.settings import Kind
from engine.tables.column import Column, spell
from engine.tables.preparation.formula.tokens import spell_name, spell_text
from engine.tables.preparation.tidying import typed_column

_CODED, _NUMBER, _DATE = (Kind.CATEGORY, Kind.TEXT), (Kind.NUMBER,), (Kind.DATE,)


class Comparison(Enum):
    """In the order that a form offers them."""

    MORE = marked("is more than"), "{0} > {1}", _NUMBER
    AT_LEAST = marked("is at least"), "{0} >= {1}", _NUMBER
    LESS = marked("is less than"), "{0} < {1}", _NUMBER
    AT_MOST = marked("is at most"), "{0} <= {1}", _NUMBER
    SINCE = marked("is on or after"), "{0} >= {1}", _DATE
    BEFORE = marked("is before"), "{0} < {1}", _DATE
    EQUAL = marked("is"), "{0} = {1}", _CODED + _NUMBER
    UNEQUAL = marked("is not"), "{0} <> {1}", _CODED + _NUMBER
    # not translated: SQL
    CONTAINS = marked("contains"), "CONTAINS({0}, {1})", _CODED
    # not translated: SQL
    FILLED = marked("has a value"), "{0} IS NOT NULL", tuple(Kind)
    # not translated: SQL
    MISSING = marked("is missing"), "{0} IS NULL", tuple(Kind)

    def __init__(self, words: str, pattern: str, kinds: tuple[Kind, ...]) -> None:
        self.words, self.pattern, self.kinds = words, pattern, kinds
        self.has_value = "{1}" in pattern


def comparisons_for(column: Column) -> list[Comparison]:
    return [each for each in Comparison if column.kind in each.kinds]


def condition_text(column: Column, comparison: Comparison, value: str) -> str:
    text = comparison.pattern.format(spell_name(column.name), _literal(column, value))
    if comparison is Comparison.UNEQUAL and column.missing:
        # To a person a gap is not the value, while in SQL the comparison is unknown.
        # not translated: SQL
        return f"({text} OR {condition_text(column, Comparison.MISSING, '')})"
    return text


def _literal(column: Column, value: str) -> str:
    """Read as the column's cells are. What cannot be stays text, for the formula to refuse."""
    if column.is_coded or not value:
        return spell_text(value)
    try:
        found = float(typed_column(column.name, column.format, [value]).values[0])
    except InputError:
        found = math.nan
    if math.isnan(found):
        return spell_text(value)
    return spell_text(spell(found, Kind.DATE)) if column.kind is Kind.DATE else f"{found:.15g}"
