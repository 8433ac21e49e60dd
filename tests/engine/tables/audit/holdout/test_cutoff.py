"""The rows after a date, however it is written."""

import pandas as pd
import pytest
from helpers import mixed_frame, problem_of

from engine.base.errors import InputError
from engine.base.settings import HoldoutSpec, Role
from engine.tables.audit.holdout.cutoff import rows_after, time_column, usual_cut
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

MOMENTS = pd.Series(pd.date_range("2023-10-01", "2024-09-30", freq="12h"))


def table_of(**columns):
    return read_table(Source("frame", frame=pd.DataFrame(columns)))


@pytest.fixture(scope="module")
def when():
    return table_of(when=MOMENTS).columns[0]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("2024-03-05", "2024-03-06"),
        ("5 March 2024", "2024-03-06"),
        ("13/03/2024", "2024-03-14"),
        ("20240305", "2024-03-06"),
        ("2024-03-05 00:00", "2024-03-05 12:00"),
        ("2024-03-05T12:00:00", "2024-03-06"),
        ("2024-02", "2024-03-01"),
        ("Feb 2024", "2024-03-01"),
        ("202402", "2024-03-01"),
        ("2024-Q1", "2024-04-01"),
        ("2023", "2024-01-01"),
    ],
)
def test_a_period_counts_to_its_end_and_is_spelled_so_as_to_mean_the_same(when, text, first):
    held = rows_after(when, text)
    assert held.test.tolist() == MOMENTS.index[first <= MOMENTS].tolist()
    assert rows_after(when, held.after).test.tolist() == held.test.tolist()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("03/04/2024", "day or the month first"),
        ("2024-02-30", "no date"),
        ("soon", "no date"),
        ("2025-01-01", "runs from 2023-10-01 to 2024-09-30"),
        ("2023-10-02", "leaves 4 rows for training"),
    ],
)
def test_a_date_that_will_not_do(when, text, words):
    with pytest.raises(InputError, match=words):
        rows_after(when, text)


def test_a_date_is_read_in_the_order_of_its_column_and_a_number_as_a_number():
    table = table_of(when=MOMENTS.dt.strftime("%m/%d/%Y"), week=MOMENTS.index // 14)
    assert rows_after(table.column("when"), "03/04/2024").after == "2024-03-04"
    assert rows_after(table.column("week"), "39").test[0] == 560
    with pytest.raises(InputError, match="give a number"):
        rows_after(table.column("week"), "2024-03-04")


def test_the_column_is_the_named_one_or_the_only_likely_one():
    table = table_of(born=MOMENTS, ordered=MOMENTS, shipped=MOMENTS + pd.Timedelta(days=2))
    assert time_column(table, {"shipped": Role.TIME}).name == "shipped"
    assert time_column(table, {"shipped": Role.IGNORED}).name == "ordered"
    with pytest.raises(InputError, match="“ordered”, “shipped”"):
        time_column(table, {})
    with pytest.raises(InputError, match="No column holds dates"):
        time_column(table_of(a=range(20)), {})


def test_the_cut_on_offer_leaves_the_last_of_a_few_periods():
    table = table_of(year=[2021] * 30 + [2022] * 30 + [2023] * 40)
    assert len(rows_after(table.columns[0], usual_cut(table, {}, None, 0.2).after).test) == 40


def test_undated_rows_are_trained_on_and_said_to_be():
    frame = mixed_frame(100).assign(when=MOMENTS[:100].mask(lambda each: each.index % 25 == 24))
    problem = problem_of(frame, holdout=HoldoutSpec(after="2023-11-04"))
    assert (len(problem.rows), len(problem.holdout.rows)) == (72, 28)
    assert any("4 rows with no “when”" in notice.text for notice in problem.notices)
