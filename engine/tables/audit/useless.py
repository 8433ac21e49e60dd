"""Columns that say nothing."""

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.tables.column import Column

ALMOST_EMPTY = 0.98


def why_useless(column: Column, rows: Array) -> str | None:
    """Why a column cannot help on the rows that are studied, if it cannot."""
    if len(rows) == len(column.values):
        return _why(column.values, column.missing)
    reason = _why(column.values[rows], int(np.count_nonzero(column.gaps[rows])))
    if reason is None or reason == _why(column.values, column.missing):
        return reason
    return tr("among the rows with a label, {reason}", reason=reason)


def _why(values: Array, missing: int) -> str | None:
    if missing == len(values):
        return tr("it is empty")
    if missing >= ALMOST_EMPTY * len(values) and len(values) - missing < 100:
        share = min(missing / len(values), 0.999)
        return tr("it is almost empty ({share} missing)", share=f"{share:.1%}")
    if not missing and (values[:100] == values[0]).all() and (values == values[0]).all():
        return tr("it has the same value in every row")
    return None
