import numpy as np
import pandas as pd
import pytest

from engine.tables.audit.row_times import days_of, row_times
from tests.helpers import problem_of

RANDOM = np.random.default_rng(0)
LABELS = np.arange(300) % 2
ORDERED = pd.Timestamp("2022-01-01") + pd.to_timedelta(RANDOM.integers(700, size=300), "D")
YEARS = RANDOM.integers(2010, 2020, 300)


def before(most_days):
    return ORDERED - pd.to_timedelta(RANDOM.integers(1, most_days, 300), "D")


def found(**columns):
    problem = problem_of(pd.DataFrame({**columns, "y": LABELS}), finds_time_order=False)
    dates = row_times(problem.table.columns, np.arange(300), LABELS)
    return {each.column.name: each.may_be_age for each in dates}


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"when": ORDERED}, {"when": False}),
        ({"when": before(25_000)}, {}),
        ({"when": before(25_000).sort_values()}, {"when": False}),
        ({"date": before(25_000)}, {"date": False}),
        ({"BirthDate": ORDERED}, {}),
        ({"joined": before(3000), "when": ORDERED}, {"when": False}),
        ({"seen": ORDERED, "when": before(3000).sort_values()[::-1]}, {"when": False}),
        ({"closed": ORDERED.where(LABELS == 1)}, {}),
        ({"when": ORDERED.where(np.arange(300) % 3 > 0)}, {"when": False}),
        ({"weight": YEARS}, {}),
        ({"year": YEARS}, {"year": True}),
        ({"wave": np.sort(YEARS)}, {"wave": False}),
    ],
)
def test_which_columns_may_be_the_time_of_a_row(columns, expected):
    assert found(**columns) == expected


@pytest.mark.parametrize(
    ("cells", "starts"),
    [
        ([2021, 1999], ["2021-01-01", "1999-01-01"]),
        ([202112, 199902], ["2021-12-01", "1999-02-01"]),
        (["2021-Q4", "Q2 1999"], ["2021-10-01", "1999-04-01"]),
        ([202113, 199902], None),
        ([2021.5, 1999], None),
        (["2021-Q4", "later"], None),
    ],
)
def test_a_period_counts_from_its_first_day(cells, starts):
    column = problem_of(pd.DataFrame({"p": cells * 20, "y": LABELS[:40]})).table.column("p")
    days = days_of(column, np.arange(2))
    assert (None if days is None else days.astype("datetime64[D]").astype(str).tolist()) == starts
