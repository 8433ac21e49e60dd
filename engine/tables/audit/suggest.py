"""Guessing which column the user wants to predict."""

import re

import numpy as np

from engine.base.arrays import spread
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
    """The file's own choice, else a column with few values: named like a target, or at an end.

    A table with no such column gets a measurement.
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

    best = max(range(len(table.columns)), key=merit)
    if merit(best)[0]:
        return table.columns[best]
    last = table.columns[-1]
    return last if _has_classes(last) else _likeliest_number(table) or last


def _has_classes(column: Column) -> bool:
    if is_measurement(column) or not 2 <= column.distinct <= MAX_CLASSES:
        return False
    return not are_mostly_single(np.unique(column.present, return_counts=True)[1])


def _likeliest_number(table: Table) -> Column | None:
    """Named like an outcome, or else the last that is not a numbering or mostly empty."""
    some = spread(table.rows, 2000)

    def merit(column: Column) -> tuple[bool, bool, bool, bool, bool]:
        values, words = column.values[some][~column.gaps[some]], name_words(column.name)
        is_serial = numbers.all_whole(values) and bool((values[1:] > values[:-1]).all())
        return (
            len(np.unique(values)) > 1,
            bool(_TARGET_NAMES.fullmatch(column.name.lower())),
            not (is_serial or any(_NUMBERING_WORDS.fullmatch(word) for word in words[-1:])),
            column.missing < table.rows / 4,
            len(words) <= 3 and any(_AMOUNT_WORDS.fullmatch(word) for word in words),
        )

    from_last = (column for column in reversed(table.columns) if column.kind is Kind.NUMBER)
    return max(from_last, key=merit, default=None)
