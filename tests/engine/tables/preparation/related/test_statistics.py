import numpy as np
import pandas as pd
import pytest
from order_tables import START, cells_of, related_to, shop

from engine.tables.preparation.related import history
from engine.tables.preparation.related.plan import Statistic as Of

DAY = pd.Timedelta(days=1)


def messy_tables(seed):
    """Several as-of dates a key, unknown keys, gaps everywhere, ties, and times of day."""
    random = np.random.default_rng(seed)

    def moments(count):
        hours = 24 * random.integers(0, 200, count) + seed % 2 * random.integers(0, 24, count)
        return pd.Series(START + hours.astype("timedelta64[h]"))

    def holed(frame):
        return frame.mask(random.random(frame.shape) < 0.06)

    main = pd.DataFrame({"customer": random.integers(0, 14, 20), "snapshot": moments(20)})
    orders = pd.DataFrame(
        {
            "customer": random.integers(1, 16, 400),
            "placed": moments(400),
            "amount": random.normal(50, 40, 400).round(2),
            "channel": random.choice(["web", "shop", "app"], 400),
        }
    )
    return holed(main).assign(age=40), holed(orders)


def by_brute_force(summary, rows, as_of):
    """`rows` are those that count for one main row, in time order."""

    def window(back):
        end = as_of - back * summary.days * DAY
        return rows[(rows.known >= end - summary.days * DAY) & (rows.known < end)]

    own = window(0) if summary.days else rows
    cells = own[summary.column or "customer"]
    return {
        Of.COUNT: lambda: len(own),
        Of.TOTAL: cells.sum,
        Of.MEAN: cells.mean,
        Of.HIGHEST: cells.max,
        Of.LOWEST: cells.min,
        Of.SPREAD: cells.std,
        Of.COUNT_TREND: lambda: len(own) - len(window(1)),
        Of.TOTAL_TREND: lambda: cells.sum() - window(1)[summary.column].sum(),
        Of.DISTINCT: cells.nunique,
        Of.COMMONEST: lambda: min(cells.mode(), default=None),
        Of.SHARE: lambda: (cells.dropna() == summary.value).mean(),
        Of.LATEST: lambda: cells.iloc[-1] if len(cells) else None,
        Of.DAYS_SINCE_FIRST: lambda: (as_of - cells.iloc[0]) / DAY if len(cells) else None,
        Of.DAYS_SINCE_LAST: lambda: (as_of - cells.iloc[-1]) / DAY if len(cells) else None,
    }[summary.statistic]()


@pytest.mark.parametrize("seed", range(4))
def test_every_summary_agrees_with_pandas(seed, monkeypatch):
    monkeypatch.setattr(history, "BLOCK_ROWS", 100 if seed < 2 else 10_000)
    main, orders = messy_tables(seed)
    table = related_to(main, orders, key="customer", as_of="snapshot")
    summaries = table.steps[0].plan.summaries
    assert table.rows == len(main) and {each.statistic for each in summaries} == set(Of)
    is_midnight = orders.placed == orders.placed.dt.normalize()
    orders["known"] = orders.placed + pd.to_timedelta(86_399 * is_midnight, "s")
    orders = orders.sort_values("known", kind="stable")
    for row, (key, as_of, _) in enumerate(main.itertuples(index=False)):
        rows = orders[(orders.customer == key) & (orders.known < as_of)]
        is_usable = pd.notna(key) and pd.notna(as_of)
        for summary in summaries:
            expected = by_brute_force(summary, rows, as_of) if is_usable else None
            found = cells_of(table.column(summary.name))[row]
            is_same = pd.isna(found) if pd.isna(expected) else found == pytest.approx(expected)
            assert is_same, (summary.name, row, found, expected)


def test_later_rows_change_neither_the_columns_nor_a_value():
    customers, orders = shop(60)
    as_of = orders.customer.map(customers.set_index("customer").snapshot)
    is_later = orders.order_date >= as_of
    assert (orders.order_date == as_of).any()
    spoiled = orders.assign(
        amount=orders.amount.mask(is_later, 1e15),
        channel=orders.channel.astype(str).mask(is_later, "winback"),
    )
    first, second = (
        related_to(customers, each, as_of="snapshot") for each in (orders[~is_later], spoiled)
    )
    assert first.names == second.names
    for one, other in zip(first.columns, second.columns, strict=True):
        np.testing.assert_array_equal(cells_of(one), cells_of(other))


def test_a_second_date_counts_once_it_has_passed_and_what_goes_with_it_is_left_out():
    customers, orders = shop(80)
    is_returned = np.arange(len(orders)) % 4 == 0
    orders["returned"] = (orders.order_date + 60 * DAY).where(is_returned)
    orders["refund"] = orders.amount.where(is_returned, 0)
    table = related_to(customers, orders, dated="order_date", as_of="snapshot")
    both = orders.merge(customers)
    passed = (both.returned < both.snapshot).groupby(both.customer).sum()
    expected = passed.reindex(customers.customer, fill_value=0)
    np.testing.assert_array_equal(table.column("orders: count with returned").values, expected)
    assert not [name for name in table.names if "refund" in name]


def test_a_row_for_a_month_counts_only_when_the_month_is_over():
    main = "id,day\n1,2024-02-15\n1,2024-03-01\n1,2024-01-31\n"
    usage = "id,month,calls\n1,2024-01,1\n1,2024-02,10\n1,2024-03,100\n1,,1000\n"
    table = related_to(main, usage, "usage.csv", key="id", as_of="day")
    assert table.column("usage: total calls").values.tolist() == [1, 11, 0]


def test_clocks_in_two_zones_are_compared_as_moments():
    main = "id,at\n1,2024-03-01T10:00:00+00:00\n2,2024-03-01T10:00:00+00:00\n"
    calls = "id,when\n1,2024-03-01T09:00:00-05:00\n2,2024-03-01T04:00:00-05:00\n"
    calls += "2,2024-03-01T03:00:00-05:00\n"
    table = related_to(main, calls, "calls.csv", key="id", as_of="at")
    assert table.column("calls: count").values.tolist() == [0, 2]
    assert table.column("calls: days since last when").values[1] == pytest.approx(1 / 24)
