"""Sorting, filtering and searching agree with pandas."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from engine.base.progress import Monitor, Stopped
from engine.tables.views import search
from engine.tables.views.columns import column_of, percentages_of
from engine.tables.views.filters import RangeFilter, ValueFilter
from engine.tables.views.query import Query, RowView, Sort

ROWS = 200


def view_of(columns, rows):
    return RowView([lambda column=column: column for column in columns], rows)


def test_any_query_gives_the_rows_that_pandas_does(read, monkeypatch):
    monkeypatch.setattr(search, "SLICE_CELLS", 64)
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "price": rng.integers(1, 30, ROWS) * 100.0,
            "day": pd.Timestamp("2023-12-20") + pd.to_timedelta(rng.integers(0, 60, ROWS), "D"),
            "town": rng.choice(["alba", "Bern", "Oslo (1.)", "Örebro"], ROWS),
        }
    ).mask(rng.random((ROWS, 3)) < 0.1)
    typed = frame.assign(
        price=frame.price.map("${:,.0f}".format, "ignore"), day=frame.day.dt.strftime("%d/%m/%Y")
    )
    columns = read(typed.assign(n="x").to_csv(index=False)).columns[:3]
    keys = frame.assign(town=frame.town.str.replace("Ö", "o").str.lower())
    conditions = [
        (0, RangeFilter("900", "$2,000", keeps_gaps=False), frame.price.between(900, 2000)),
        (0, RangeFilter(keeps_values=False), frame.price.isna()),
        (1, RangeFilter(high="2024-01"), ~(frame.day >= "2024-02-01")),
        (1, RangeFilter("05/01/2024", keeps_gaps=False), frame.day >= "2024-01-05"),
        (2, ValueFilter(exceptions=frozenset({"Bern"})), frame.town != "Bern"),
        (2, ValueFilter(False, frozenset({"Bern"}), keeps_gaps=False), frame.town == "Bern"),
        (2, ValueFilter(text="R", keeps_gaps=False), frame.town.isin(["Bern", "Örebro"])),
    ]
    given = rng.permutation(ROWS)[:150]
    view, sizes = view_of(columns, given), set()
    for _ in range(60):
        chosen = {at: rest for at, *rest in (conditions[n] for n in rng.integers(7, size=2))}
        chosen = dict(list(chosen.items())[: rng.integers(3)])
        text = str(rng.choice(["", "", "1", "1.", "$1,", "ÖR", "r", "0"]))
        sort = Sort(int(rng.integers(3)), bool(rng.integers(2))) if rng.integers(4) else None
        kept = typed.fillna("").map(lambda cell, text=text: text.lower() in cell.lower())
        kept = np.all([kept.any(axis=1), *(mask for _, mask in chosen.values())], axis=0)
        expected = keys.iloc[given[kept[given]]]
        if sort:
            name = frame.columns[sort.column]
            expected = expected.sort_values(name, ascending=not sort.is_descending, kind="stable")
        query = Query(sort, {at: each for at, (each, _) in chosen.items()}, text)
        assert view.select(query, Monitor()).tolist() == expected.index.tolist(), query
        sizes.add(len(expected))
    assert len(sizes) > 15


def test_computed_columns_are_found_as_they_are_shown():
    columns = [
        percentages_of("p", np.array([0.07, 0.5, 0.12345, np.nan])),
        column_of("class", pa.DictionaryArray.from_arrays([1, 0, 1, 0], ["no", "Yes"])),
        column_of("review", pa.array(["", "close", "", "odd"])),
        column_of("amount", np.array([1.5, -2.0, 77.25, 3.0])),
    ]
    view = view_of(columns, range(4))
    for query, rows in (
        (Query(text="12.3%"), [2]),
        (Query(text="2345"), []),
        (Query(text="yes"), [0, 2]),
        (Query(text="77.2"), [2]),
        (Query(filters={0: RangeFilter("7", "12.5%", keeps_gaps=False)}), [0, 2]),
        (Query(Sort(0, is_descending=True)), [1, 2, 0, 3]),
        (Query(Sort(2)), [1, 3, 0, 2]),
    ):
        assert view.select(query, Monitor()).tolist() == rows, query


def test_no_rows_and_stop():
    column = column_of("a", pa.array(["x", "y"]))
    query = Query(Sort(0), {0: ValueFilter(text="x")}, "x")
    assert not len(view_of([column], range(0)).select(query, Monitor()))
    (monitor := Monitor()).stop()
    with pytest.raises(Stopped):
        view_of([column], range(2)).select(query, monitor)
