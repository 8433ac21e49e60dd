import numpy as np
import pandas as pd
from helpers import contents, mixed_frame

from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.reading.reader import read_table
from engine.tables.stacking import stack_tables
from engine.tables.subset import table_subset
from engine.tables.table import Source


def table_of(frame):
    return read_table(Source("t", text=frame.to_csv(index=False)))


def take_rows(table, rows):
    return table_subset(table, rows, Monitor())


def test_rows_of_several_pieces_are_as_if_read_together():
    frame = mixed_frame(90).astype({"a": object})
    frame.loc[:44, "colour"] = frame.colour[:45].replace({"red": "pink", "blue": None})
    frame.loc[[3, 50], "a"] = "oops"
    first, second = np.arange(1, 45, 2), np.arange(5, 45, 3)
    parts = take_rows(table_of(frame[:45]), first), take_rows(table_of(frame[45:]), second)
    stacked = stack_tables([parts[0], take_rows(parts[0], first[:0]), parts[1]])
    wanted = frame.iloc[[*first, *(45 + second)]]
    assert contents(stacked)[1:] == contents(table_of(wanted))[1:]
    assert stacked.column("a").unreadable.tolist() == [1, len(first)]
    assert stacked.column("colour").distinct == wanted.colour.nunique()


def test_a_column_that_changes_its_kind_becomes_categories():
    pieces = [table_of(pd.DataFrame({"n": [1, 2], "code": c})) for c in ([7, 8], ["x", "y"])]
    column = stack_tables(pieces).column("code")
    assert (column.kind, column.shown.to_pylist()) == (Kind.CATEGORY, ["7", "8", "x", "y"])
