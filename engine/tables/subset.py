"""Some of a table's rows, as if the file had held no others."""

from dataclasses import replace

import numpy as np
import pandas as pd

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.tables.cells import Cells, among, take
from engine.tables.column import Column
from engine.tables.table import Table


def table_subset(table: Table, rows: Array, monitor: Monitor) -> Table:
    columns = []
    for column in table.columns:
        monitor.check()
        columns.append(column_subset(column, rows))
    note_rows = frozenset(np.flatnonzero(among(rows, table.note_rows)).tolist())
    outside = None if table.outside is None else table.outside[rows]
    return replace(
        table, columns=tuple(columns), note_rows=note_rows, previous=None, outside=outside
    )


def column_subset(column: Column, rows: Array) -> Column:
    """`rows` ascend. Categories are numbered afresh, so that the other rows leave no trace."""

    def cells(whole: Cells) -> Cells:
        return None if whole is None else take(whole, rows)

    def positions(whole: Array) -> Array:
        return rows.searchsorted(whole[np.isin(whole, rows)]) if len(whole) else whole

    values, labels, keys = column.values[rows], column.labels, column.keys
    if column.is_coded:
        is_filled = values >= 0
        values[is_filled], used = pd.factorize(values[is_filled])
        labels, keys = labels.take(used), keys.take(used)
    return replace(
        column,
        cells=cells(column.cells),
        values=values,
        labels=labels,
        keys=keys,
        unreadable=positions(column.unreadable),
        unsure=positions(column.unsure),
        labelled=cells(column.labelled),
        original=cells(column.original),
        source_rows=column.in_source(rows),
    )
