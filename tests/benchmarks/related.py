"""Summarising customers' orders beside Featuretools: time, memory, and the model that follows.

Each runs in a process of its own, from the two CSV files to a table of summaries in memory.
Featuretools runs twice: with each customer's as-of date as a cutoff time, and at its fastest, with
the later orders removed by hand so that it needs none.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

HERE = Path(__file__).parent
ORDERS_EACH = 49


def clocks():
    return np.array([time.perf_counter(), time.process_time()])


def write_tables(folder, n_customers, one_date):
    from order_tables import shop

    customers, orders = shop(n_customers, orders_each=ORDERS_EACH)
    if one_date:
        shift = customers.snapshot.max() - customers.snapshot
        orders["order_date"] += orders.customer.map(shift.set_axis(customers.customer))
        customers["snapshot"] += shift
    customers.to_csv(folder / "customers.csv", index=False)
    orders.to_csv(folder / "orders.csv", index=False)
    return {"orders": len(orders)}


def by_discern(folder):
    from order_tables import cells_of, related_to

    from engine.tables.reading.reader import read_table
    from engine.tables.table import Source

    started = clocks()
    main = read_table(Source.file(folder / "customers.csv"))
    table = related_to(main, Source.file(folder / "orders.csv"), key="customer", as_of="snapshot")
    seconds = clocks() - started
    return seconds, pd.DataFrame({c.name: cells_of(c) for c in table.columns[len(main.columns) :]})


def by_featuretools(folder, has_cutoffs=True):
    import featuretools

    started = clocks()
    customers = pd.read_csv(folder / "customers.csv", parse_dates=["snapshot"])
    orders = pd.read_csv(folder / "orders.csv", parse_dates=["order_date"])
    # Whole-number keys and given types spare it time.
    orders["customer"] = pd.Index(customers.customer).get_indexer(orders.customer)
    customers["customer"] = range(len(customers))
    cutoffs = customers[["customer", "snapshot"]].rename(columns={"snapshot": "time"})
    if not has_cutoffs:
        orders = orders[orders.order_date < customers.snapshot.to_numpy()[orders.customer]]
    tables = featuretools.EntitySet()
    tables.add_dataframe(customers[["customer"]].copy(), "customers", index="customer")
    tables.add_dataframe(
        orders.assign(order=range(len(orders))),
        "orders",
        index="order",
        time_index="order_date",
        logical_types={"channel": "Categorical", "items": "Integer", "amount": "Double"},
    )
    tables.add_relationship("customers", "customer", "orders", "customer")
    summaries, _ = featuretools.dfs(
        entityset=tables,
        target_dataframe_name="customers",
        cutoff_time=cutoffs if has_cutoffs else None,
        include_cutoff_time=False,
    )
    return clocks() - started, summaries.sort_index().reset_index(drop=True)


def summarise(folder, name):
    seconds, summaries = SUMMARISERS[name](folder)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    summaries.to_csv(folder / f"{name}.csv", index=False)
    return {"seconds": seconds.tolist(), "megabytes": megabytes}


def auc_of(folder, name):
    """Of LightGBM with its defaults, on the same five folds for each set of summaries."""
    from lightgbm import LGBMClassifier
    from sklearn.model_selection import cross_val_score

    summaries = pd.read_csv(folder / f"{name}.csv")
    texts = summaries.select_dtypes(exclude=["number", "bool"]).columns
    summaries = summaries.astype(dict.fromkeys(texts, "category"))
    summaries.columns = [f"x{at}" for at in range(summaries.shape[1])]
    labels = pd.read_csv(folder / "customers.csv").left == "yes"
    scores = cross_val_score(LGBMClassifier(verbose=-1), summaries, labels, scoring="roc_auc")
    return summaries.shape[1], scores.mean()


SUMMARISERS = {
    "Discern": by_discern,
    "Featuretools": by_featuretools,
    "Featuretools without cutoffs": lambda folder: by_featuretools(folder, has_cutoffs=False),
}


def in_a_process(python, folder, job):
    line = [python, "-W", "ignore", __file__, *sys.argv[1:], "--job", job, "--folder", folder]
    return json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)


def compare(given, folder):
    import suite

    n_orders, lines = in_a_process(sys.executable, folder, "tables")["orders"], []
    for name in given.only or SUMMARISERS:
        found = in_a_process(sys.executable if name == "Discern" else given.peer, folder, name)
        lines.append(
            (name, *(f"{each:.1f}" for each in found["seconds"]), f"{found['megabytes']:,.0f}")
        )
    # Last, since a child's peak memory starts from its parent's.
    scores = [auc_of(folder, name) for name, *_ in lines]
    size = f"{n_orders:,} orders, {given.customers:,} customers"
    suite.print_table(
        (size, "Seconds", "CPU seconds", "MB", "Columns", "AUC"),
        [(*line, str(n), f"{auc:.4f}") for line, (n, auc) in zip(lines, scores, strict=True)],
    )


if __name__ == "__main__":
    sys.path += [str(HERE.parent), str(HERE.parents[1])]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--customers", type=int, default=100_000)
    parser.add_argument("--one-date", action="store_true", help="the same as-of date for all")
    parser.add_argument("--peer", default=sys.executable, help="a Python that has Featuretools")
    parser.add_argument("--only", action="append", choices=SUMMARISERS)
    parser.add_argument("--job", help=argparse.SUPPRESS)
    parser.add_argument("--folder", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.job == "tables":
        print(json.dumps(write_tables(given.folder, given.customers, given.one_date)))
    elif given.job:
        print(json.dumps(summarise(given.folder, given.job)))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            compare(given, Path(scratch))
