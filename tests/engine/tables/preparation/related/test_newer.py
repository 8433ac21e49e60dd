from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from order_tables import cells_of, related_to, shop, source_of

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.preparation.apply import prepare
from engine.tables.preparation.effect import StepContext
from engine.tables.preparation.related.newer import RelatedFile, pair_files
from engine.tables.reading.reader import read_table
from engine.tables.table import Source
from engine.workspace.workspace import Workspace

CUSTOMERS, ORDERS = shop(40)


@pytest.fixture(scope="module")
def trained():
    return related_to(CUSTOMERS, ORDERS, as_of="snapshot")


def made_for(step, customers, source):
    context = StepContext(Monitor(), is_scoring=True, related={"orders": source})
    effect = step.apply_to(read_table(source_of(customers, "new.csv")), context)
    return [cells_of(column) for column in effect.columns]


@pytest.mark.parametrize("row", [0, 7, 39])
def test_a_row_alone_with_its_own_orders_in_another_format_gets_the_same_bits(trained, row):
    own = ORDERS[ORDERS.customer == CUSTOMERS.customer[row]]
    source = Source("frame", frame=own[own.columns[::-1]].rename(columns=str.upper))
    made = made_for(trained.applied[0].step, CUSTOMERS[row : row + 1], source)
    for cells, name in zip(made, trained.applied[0].makes, strict=True):
        np.testing.assert_array_equal(cells, cells_of(trained.column(name))[row : row + 1])


@pytest.mark.parametrize("as_of", ["snapshot", "none"])
def test_the_cells_that_a_step_holds_give_what_the_file_gave(as_of):
    orders = ORDERS.assign(
        order_date=ORDERS.order_date.dt.strftime("%d.%m.%y 09:30+02:00"),
        amount=ORDERS.amount.map("{:.2f} €".format).str.replace(".", ","),
        store_id=ORDERS["items"] + 100,
        discount=ORDERS["items"].map("{}%".format).mask(ORDERS.amount > 40, "n/a"),
    )
    first = related_to(CUSTOMERS, orders, as_of=as_of)
    second = prepare(first.raw, [replace(first.steps[0])], Monitor())
    assert {"orders: mean amount", "orders: commonest store_id"} <= set(first.names)
    for one, other in zip(first.columns, second.columns, strict=True):
        np.testing.assert_array_equal(cells_of(one), cells_of(other), one.name)


def test_new_rows_that_lack_a_column_or_have_keys_of_another_kind_are_refused(trained):
    step, orders = trained.applied[0].step, source_of(ORDERS, "o.csv")
    for customers, source, said in [
        (CUSTOMERS.drop(columns="customer"), orders, "lacks “customer”, its key"),
        (CUSTOMERS.drop(columns="snapshot"), orders, "lacks “snapshot”"),
        (CUSTOMERS.assign(customer=range(40)), orders, "No key matches"),
        (CUSTOMERS, source_of(ORDERS.drop(columns="amount"), "o.csv"), "“o.csv” lacks “amount”"),
    ]:
        with pytest.raises(InputError, match=said):
            made_for(step, customers, source)


def test_a_lookup_that_has_grown_a_second_row_for_a_key_is_refused():
    step = related_to("id,x\n1,5\n2,6\n", "id,size\n1,10\n2,20\n", key="id").applied[0].step
    newer = source_of("id,size\n1,10\n2,20\n2,30\n", "o.csv")
    assert made_for(step, "id,x\n1,5\n", newer)[0].tolist() == [10]
    with pytest.raises(InputError, match="different rows for the key “2”"):
        made_for(step, "id,x\n2,5\n", newer)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["calls.xlsx", "Orders.csv.gz"], ["Orders.csv.gz", "calls.xlsx"]),
        (["calls 2025.csv", "new_orders.csv", "spare.csv"], ["new_orders.csv", "calls 2025.csv"]),
        (["export.csv", "calls.csv"], ["export.csv", "calls.csv"]),
        (["orders=calls.csv", "calls=orders.csv"], ["calls.csv", "orders.csv"]),
        (["orders.csv"], "also read related rows from “calls”"),
        (["a.csv", "b.csv"], "Say which file"),
        (["orders.csv", "orders.xlsx", "calls.csv"], "one file for the related table “orders”"),
    ],
)
def test_files_are_paired_with_tables_by_name(trained, given, expected):
    orders = trained.steps[0].plan
    plans = orders, replace(orders, name="calls", file="calls.csv")
    parts = (text.rpartition("=") for text in given)
    files = [RelatedFile(Source(file), name or None) for name, _, file in parts]
    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            pair_files(plans, files, plans)
    else:
        paired = pair_files(plans, files, plans)
        assert [paired[plan.name].source.name for plan in plans] == expected


def test_a_saved_project_keeps_its_summaries_and_a_kind_can_be_changed():
    path = Path(__file__).parents[4] / "fixtures" / "related-v3.discern"
    workspace = Workspace.from_project(path, Monitor())
    customers, orders = shop(150, orders_each=6)
    both = orders.merge(customers)
    earlier = both[both.order_date < both.snapshot]
    totals = earlier.groupby("customer").amount.sum().reindex(customers.customer, fill_value=0)
    problem = workspace.problem
    np.testing.assert_allclose(problem.table.column("orders: total amount").values, totals)
    workspace.revise(workspace.choices.with_kind(problem, "orders: count", Kind.CATEGORY)).run()
    assert workspace.problem.table.column("orders: count").kind is Kind.CATEGORY
