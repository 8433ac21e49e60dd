import pandas as pd
import pytest

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.tables.preparation.comparisons import Comparison, comparisons_for, condition_text
from engine.tables.preparation.formula import evaluate
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

FRAME = pd.DataFrame(
    {
        'a "sum"': [500, 1000, 1500, None],
        "end": pd.to_datetime(["2024-01-30", "2024-01-31", "2024-02-01", None]),
        "{who}": ["o'a", "no'a", "b", None],
    }
)
# As it is typed, and what it means.
VALUES = ("1,000", 1000), ("31 Jan 2024", pd.Timestamp("2024-01-31")), ("o'a", "o'a")
IN_PANDAS = {
    Comparison.MORE: pd.Series.gt,
    Comparison.AT_LEAST: pd.Series.ge,
    Comparison.LESS: pd.Series.lt,
    Comparison.AT_MOST: pd.Series.le,
    Comparison.SINCE: pd.Series.ge,
    Comparison.BEFORE: pd.Series.lt,
    Comparison.EQUAL: pd.Series.eq,
    Comparison.UNEQUAL: pd.Series.ne,
    Comparison.CONTAINS: lambda cells, value: cells.str.contains(value, na=False),
    Comparison.FILLED: lambda cells, _: cells.notna(),
    Comparison.MISSING: lambda cells, _: cells.isna(),
}


def test_every_comparison_keeps_the_rows_that_pandas_does():
    table, tried = read_table(Source("frame", frame=FRAME)), set()
    for column, (typed, value) in zip(table.columns, VALUES, strict=True):
        for comparison in comparisons_for(column):
            text = condition_text(column, comparison, typed)
            kept = evaluate(text, table, Monitor()).values.fill_null(False).to_pylist()
            assert kept == IN_PANDAS[comparison](FRAME[column.name], value).tolist(), text
            tried.add(comparison)
    assert tried == set(Comparison)


def test_a_typed_value_is_never_part_of_the_formula():
    table = read_table(Source("frame", frame=FRAME))
    with pytest.raises(InputError):
        evaluate(
            condition_text(table.columns[0], Comparison.MORE, "x' OR 'a' = 'a"), table, Monitor()
        )
