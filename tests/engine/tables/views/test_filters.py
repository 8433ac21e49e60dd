"""The ends of a range as a person types them, and the values on offer."""

import numpy as np
import pyarrow as pa
import pytest

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.tables.views import filters
from engine.tables.views.columns import column_of
from engine.tables.views.filters import RangeFilter, extremes, value_counts

TABLE = """weight;price;seen
500 g;1.200,50;2024-03-30 23:59:59
1,5 kg;3,25;2024-03-31 00:00:00
2 kg;20.000,00;2024-03-31 23:59:59
3 kg;7,00;2024-04-01 00:00:00
"""


def test_ends_are_read_as_the_columns_cells_are(read):
    table, rows = read(TABLE), np.arange(4)
    for name, low, high, kept in (
        ("weight", "500 g", "1500 g", [0, 1]),
        ("price", "7", "1.200,5", [0, 3]),
        ("seen", "2024-03-31", "2024-03-31", [1, 2]),
        ("seen", "2024-03-31 23:59", "2024", [2, 3]),
    ):
        found = RangeFilter(low, high).keeps(table.column(name), rows, Monitor())
        assert rows[found].tolist() == kept, name
    assert extremes(table.column("price"), rows) == ("3,25", "20.000")
    for name, low, high, message in (
        ("price", "cheap", "", "not a number"),
        ("weight", "3 km", "", "not a number"),
        ("seen", "2024-13-45", "", "not a date"),
        ("price", "5", "4", "ends before"),
    ):
        with pytest.raises(InputError, match=message):
            RangeFilter(low, high).ends(table.column(name))


def test_the_commonest_values_are_offered_in_order(monkeypatch):
    monkeypatch.setattr(filters, "MOST_LISTED", 2)
    column = column_of("a", pa.array(["b10", "b10", "b10", "b9", "b9", "b1", "c", None, "b2"]))
    found = value_counts(column, np.arange(8), "B", Monitor())
    assert (list(found.counts.items()), found.n_unlisted) == ([("b9", 2), ("b10", 3)], 1)
