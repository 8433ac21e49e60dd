"""Guessing which column the user wants to predict."""

import re

import numpy as np

from engine.base.arrays import spread
from engine.base.settings import Kind, Role
from engine.tables.audit.target import FEW_VALUES
from engine.tables.column import Column
from engine.tables.labels import name_words
from engine.tables.table import Table

_TARGET_NAMES = re.compile(r"target|class|label|outcome|y|类别|标签")
_OUTCOME_WORDS = re.compile(
    r"target|class|label|outcome|churn(ed)?|default(ed)?|fraud|survived|diagnosis|result|response"
    r"|species|attrition|exited"
)


def suggest_target(table: Table) -> Column:
    """The file's own choice, else a column with few values: named like a target, or at an end."""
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
    return table.columns[best if merit(best)[0] else -1]
