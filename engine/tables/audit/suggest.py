"""Guessing which column the user wants to predict."""

import re

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.settings import Kind, Role
from engine.tables.audit.target import FEW_VALUES, are_mostly_single, is_measurement
from engine.tables.column import Column
from engine.tables.labels import name_words
from engine.tables.limits import MAX_CLASSES
from engine.tables.reading.values import numbers
from engine.tables.table import Table

_TARGET_NAMES = re.compile(r"target|class|label|outcome|y|类别|标签")
_OUTCOME_WORDS = re.compile(
    r"target|class|label|outcome|churn(ed)?|default(ed)?|fraud|survived|diagnosis|result|response"
    r"|species|attrition|exited"
)
_AMOUNT_WORDS = re.compile(
    r"target|outcome|response|result|price|cost|charges|sales|revenue|profit|spend|loss|claims?"
    r"|salary|wage|rent|demand|yield|价格|房价|销量|销售额"
)
_NUMBERING_WORDS = re.compile(r"id|key|index|no|number|#|code|zip|zipcode|编号")


def suggest_target(table: Table) -> Column:
    """The file's own choice, else a column that is named like a target or stands at an end.

    Where the signs are as good, a column with few values goes before a measurement.
    """
    for name, role in table.declared_roles.items():
        if role is Role.TARGET:
            return table.column(name)
    some = spread(table.rows, 2000)

    def merit(position: int) -> tuple[bool, bool, bool, bool, bool, bool, int]:
        column = table.columns[position]
        distinct = len(np.unique(column.values[some][~column.gaps[some]]))
        most = max(2, min(100 if column.is_coded else FEW_VALUES, len(some) // 2))
        words = name_words(column.name)
        return (
            column.kind in (Kind.NUMBER, Kind.CATEGORY) and 2 <= distinct <= most,
            bool(_TARGET_NAMES.fullmatch(column.name.lower())),
            len(words) <= 3 and any(_OUTCOME_WORDS.fullmatch(word) for word in words),
            position == len(table.columns) - 1 and column.missing < table.rows / 4,
            position == 0,
            column.is_coded,
            position,
        )

    merits = [merit(position) for position in range(len(table.columns))]
    has_few_values, *strong_signs, is_first, _, best = max(merits)
    if has_few_values and any(strong_signs):
        return table.columns[best]
    last, number = table.columns[-1], _likeliest_number(table)
    if not has_few_values:
        return last if _has_classes(last) else number or last
    if number and is_measurement(number) and not _is_numbering(number, some):
        is_named = _TARGET_NAMES.fullmatch(number.name.lower()) or _is_amount(number)
        # A class often stands before the measurements that describe it.
        leads_measurements = is_first and sum(each[0] for each in merits) == 1
        if is_named or (number is last and not leads_measurements):
            return number
    return table.columns[best]


def _has_classes(column: Column) -> bool:
    if is_measurement(column) or not 2 <= column.distinct <= MAX_CLASSES:
        return False
    return not are_mostly_single(np.unique(column.present, return_counts=True)[1])


def _likeliest_number(table: Table) -> Column | None:
    """Named like an outcome, or else the last that is not a numbering or mostly empty."""
    some = spread(table.rows, 2000)

    def merit(column: Column) -> tuple[bool, bool, bool, bool, bool]:
        return (
            len(np.unique(column.values[some][~column.gaps[some]])) > 1,
            bool(_TARGET_NAMES.fullmatch(column.name.lower())),
            not _is_numbering(column, some),
            column.missing < table.rows / 4,
            _is_amount(column),
        )

    from_last = (column for column in reversed(table.columns) if column.kind is Kind.NUMBER)
    return max(from_last, key=merit, default=None)


def _is_numbering(column: Column, rows: Array) -> bool:
    values = column.values[rows][~column.gaps[rows]]
    is_serial = numbers.all_whole(values) and bool((values[1:] > values[:-1]).all())
    return is_serial or any(map(_NUMBERING_WORDS.fullmatch, name_words(column.name)[-1:]))


def _is_amount(column: Column) -> bool:
    words = name_words(column.name)
    return len(words) <= 3 and any(map(_AMOUNT_WORDS.fullmatch, words))
