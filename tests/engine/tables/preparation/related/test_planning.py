import numpy as np
import pandas as pd
import pytest
from order_tables import cells_of, related_to, shop, source_of

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.tables.preparation.related.inspection import inspect_related
from engine.tables.preparation.related.plan import MAX_SUMMARIES
from engine.tables.preparation.related.planning import Request
from engine.tables.reading.reader import read_table

CUSTOMERS, ORDERS = shop(40)
EPOCH = pd.Timestamp("1970-01-01")


def earlier_counts():
    both = ORDERS.merge(CUSTOMERS)
    counts = (both.order_date < both.snapshot).groupby(both.customer).sum()
    return counts.reindex(CUSTOMERS.customer, fill_value=0).tolist()


@pytest.mark.parametrize(
    "written",
    [
        lambda dates: dates,
        lambda dates: dates.dt.strftime("%d/%m/%Y"),
        lambda dates: dates.dt.strftime("%Y%m%d"),
        lambda dates: (dates - EPOCH).dt.days * 86_400,
        lambda dates: (dates - EPOCH).dt.days + 25_569,
    ],
)
def test_dates_in_any_form_need_an_as_of_date_and_then_obey_it(written):
    orders = ORDERS.assign(order_date=written(ORDERS.order_date))
    with pytest.raises(InputError, match=r"dates in “order_date”.*--as-of COL.*--as-of none"):
        related_to(CUSTOMERS, orders)
    table = related_to(CUSTOMERS, orders, as_of="snapshot")
    assert table.column("orders: count").values.tolist() == earlier_counts()


def test_six_digit_dates_are_read_in_both_tables():
    loans = "account,date\n1,930705\n2,940101\n"
    moves = "account,date\n1,930704\n1,930705\n1,921231\n2,931231\n"
    table = related_to(loans, moves, "moves.csv", key="account", as_of="date")
    assert table.column("moves: count").values.tolist() == [2, 1]


def test_every_row_counts_only_when_that_is_asked_for():
    counts = related_to(CUSTOMERS, ORDERS, as_of="none").column("orders: count").values
    assert counts.sum() == len(ORDERS)


def test_one_date_serves_for_all_rows():
    counts = related_to(CUSTOMERS, ORDERS, as_of="2023-06-01").column("orders: count").values
    assert counts.sum() == (ORDERS.order_date < "2023-06-01").sum()


@pytest.mark.parametrize(
    ("request_", "said"),
    [
        ({"as_of": "snapshot"}, "dates in “order_date”, “sent”; name the one"),
        ({"as_of": "left", "dated": "sent"}, "“left” in “customers.csv” does not hold dates"),
        ({"as_of": "age", "dated": "sent"}, "“age” in “customers.csv” does not hold dates"),
        ({"as_of": "snapshot", "dated": "channel"}, "does not hold dates"),
        ({"as_of": "1/2/2024"}, "as 2024-01-31"),
        ({"as_of": "2020-01-01", "dated": "sent"}, "No matching row .* before 2020-01-01"),
        ({"key": "client"}, "no column “client”"),
        ({"key": "age"}, "In “orders.csv”: There is no column “age”"),
    ],
)
def test_a_bad_request_gets_one_sentence(request_, said):
    with pytest.raises(InputError, match=said):
        related_to(CUSTOMERS, ORDERS.assign(sent=ORDERS.order_date), **request_)


def test_lookups_chain_and_agree_with_a_left_join():
    random = np.random.default_rng(0)
    main = pd.DataFrame({"shop_id": random.integers(0, 25, 60), "x": random.random(60)})
    shops = pd.DataFrame({"shop_id": range(20), "town_id": random.integers(0, 5, 20)})
    towns = pd.DataFrame({"town_id": range(5), "region": ["n", "s", "e", "w", "n"]})
    twice = pd.concat([shops, shops[:1]])
    table = related_to(related_to(main, twice, "shops.csv"), towns, "towns.csv")
    expected = main.merge(shops, how="left").merge(towns, how="left")
    np.testing.assert_array_equal(table.column("shops: town_id").values, expected.town_id)
    regions = [each or "" for each in cells_of(table.column("towns: region"))]
    assert regions == expected.region.fillna("").tolist()
    assert f"{expected.town_id.count()} of 60 rows have a match" in table.notices[0].text


def test_what_would_only_tell_the_row_or_the_date_is_left_out_and_named():
    orders = ORDERS.assign(
        order_id=range(len(ORDERS)), week=(ORDERS.order_date - EPOCH).dt.days // 7, shop="main"
    )
    table = related_to(CUSTOMERS, orders, as_of="snapshot")
    assert table.names == related_to(CUSTOMERS, ORDERS, as_of="snapshot").names
    assert "“order_id”, “week”, “shop”" in table.notices[-1].text


def test_a_wide_table_gets_the_most_basic_summaries_of_every_column():
    wide = ORDERS.assign(**{f"cost {n}": ORDERS.amount + n / 7 for n in range(15)})
    table = related_to(CUSTOMERS, wide, as_of="snapshot")
    assert len(table.columns) == CUSTOMERS.shape[1] + MAX_SUMMARIES
    assert {f"orders: mean cost {n}" for n in range(15)} <= set(table.names)


def test_an_inspection_suggests_the_key_and_the_dates_but_leaves_the_as_of_date_open():
    main = read_table(source_of(CUSTOMERS.rename(columns={"customer": "id"}), "customers.csv"))
    orders = ORDERS[ORDERS.customer.isin(CUSTOMERS.customer[:30])]
    found = inspect_related(source_of(orders, "orders.csv"), main, Monitor())
    assert found.request == Request("id", "customer", "order_date")
    assert found.keys[0].matched_share == orders.customer.nunique() / 40
    assert found.needs_as_of and found.as_of_columns == ("snapshot",)
