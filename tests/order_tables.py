"""Customers and their orders, and shortcuts for adding a related table."""

import numpy as np
import pandas as pd

from engine.base.progress import Monitor
from engine.tables.preparation.apply import prepare
from engine.tables.preparation.related.files import read_related
from engine.tables.preparation.related.planning import Request, make_plan
from engine.tables.preparation.related.steps import Relate
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

START = np.datetime64("2023-01-01")


def shop(n_customers=300, seed=0, orders_each=12):
    """Who leaves follows in part from earlier orders. Only those who stay have later ones."""
    random = np.random.default_rng(seed)
    keys = np.array([f"C{seed}-{number:06d}" for number in range(n_customers)], dtype=object)
    as_of = random.integers(300, 400, n_customers)
    keenness, wealth, fading = random.normal(size=(3, n_customers))
    chance = 1 / (1 + np.exp(keenness + 0.7 * wealth - 0.8 * fading))
    leaves = random.random(n_customers) < chance
    everyone = np.arange(n_customers)
    earlier = np.repeat(everyone, random.poisson(orders_each * np.exp(keenness / 2) / 1.13))
    ages = 1 + 299 * random.random(len(earlier)) ** np.exp(-fading[earlier] / 2)
    later = np.repeat(everyone, np.where(leaves, 0, 2))
    days = np.append(as_of[earlier] - ages, as_of[later] + random.integers(0, 40, len(later)))
    who = np.append(earlier, later)
    orders = pd.DataFrame(
        {
            "customer": keys[who],
            "order_date": START + days.astype(int),
            "amount": np.exp(3 + wealth[who] / 2 + random.normal(0, 0.6, len(who))).round(2),
            "items": random.integers(1, 6, len(who)),
            "channel": pd.Categorical.from_codes(
                random.integers(0, 4, len(who)), ["web", "shop", "phone", "app"]
            ),
        }
    )
    customers = pd.DataFrame(
        {
            "customer": keys,
            "snapshot": START + as_of,
            "age": random.integers(18, 80, n_customers),
            "left": np.where(leaves, "yes", "no"),
        }
    )
    return customers, orders.sort_values("order_date", kind="stable", ignore_index=True)


def source_of(content, name):
    """Of a frame or of text, as a CSV file."""
    text = content if isinstance(content, str) else content.to_csv(index=False)
    return Source(name, text=text)


def related_to(main, related, name="orders.csv", **request):
    """The main table with the related one's columns."""
    monitor = Monitor()
    if isinstance(main, str | pd.DataFrame):
        main = read_table(source_of(main, "customers.csv"))
    source = related if isinstance(related, Source) else source_of(related, name)
    planned = make_plan(main, read_related(source, main, monitor), Request(**request), monitor)
    return prepare(main, [*main.steps, Relate.of(planned, monitor)], monitor)


def cells_of(column):
    """Numbers with NaN for a gap, or else categories with None."""
    if not column.is_coded:
        return column.values
    return np.array([*column.keys.to_pylist(), None], dtype=object)[column.values]
