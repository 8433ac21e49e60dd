"""Previewing a step on a million rows, against the same expression in pandas."""

import argparse
import time
from dataclasses import replace

import numpy as np
import pandas as pd

from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.tables.preparation.preview import preview
from engine.tables.preparation.steps import Derive, Filter
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

DERIVED = {
    "debt / income": lambda f: f.debt / f.income,
    "(debt + 100) * 12 / income": lambda f: (f.debt + 100) * 12 / f.income,
    "LN(income + 1)": lambda f: np.log(f.income + 1),
    "ROUND(debt / income, 2)": lambda f: (f.debt / f.income).round(2),
    "COALESCE(income, 0)": lambda f: f.income.fillna(0),
    "IF(debt > income, debt, 0)": lambda f: f.debt.where(f.debt > f.income, 0),
    "debt > income": lambda f: f.debt > f.income,
    "IF(debt > 900, 'high', 'low')": lambda f: np.where(f.debt > 900, "high", "low"),
    "closed - opened": lambda f: (f.closed - f.opened) / pd.Timedelta(days=1),
    "YEAR(opened)": lambda f: f.opened.dt.year,
    "WEEKDAY(opened)": lambda f: f.opened.dt.day_of_week + 1,
    "opened + 30": lambda f: f.opened + pd.Timedelta(days=30),
    "UPPER(town)": lambda f: f.town.str.upper(),
    "LEFT(town, 6)": lambda f: f.town.str[:6],
    "LENGTH(town)": lambda f: f.town.str.len(),
    "CONTAINS(town, '12')": lambda f: f.town.str.contains("12", case=False),
    "town || '/' || grade": lambda f: f.town + "/" + f.grade,
}
FILTERS = {
    "income > 0": lambda f: f.income > 0,
    "income > 0 AND grade IN ('a', 'b')": lambda f: (f.income > 0) & f.grade.isin(["a", "b"]),
    "grade = 'a'": lambda f: f.grade == "a",
    "opened >= '2020-01-01'": lambda f: f.opened >= "2020-01-01",
}


def loans(rows):
    random = np.random.default_rng(0)
    opened = pd.Timestamp("2015-01-01") + pd.to_timedelta(random.integers(3000, size=rows), "D")
    return pd.DataFrame(
        {
            "debt": random.gamma(2, 500, rows),
            "income": np.where(random.random(rows) < 0.05, np.nan, random.gamma(3, 900, rows)),
            "opened": opened,
            "closed": opened + pd.to_timedelta(random.integers(900, size=rows), "D"),
            "town": random.choice([f"Town {number}" for number in range(500)], rows),
            "grade": random.choice(list("abcde"), rows),
        }
    )


def milliseconds(work, *args):
    def once():
        start = time.process_time()
        work(*args)
        return 1000 * (time.process_time() - start)

    return min(once() for _ in range(7))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    frame = loans(parser.parse_args().rows)
    table = read_table(Source("loans", frame=frame), ReadOptions())

    def again(step):
        preview(table, [], step, Monitor())

    def first(step):
        """On columns of which nothing is remembered."""
        preview(replace(table, columns=tuple(map(replace, table.columns))), [], step, Monitor())

    cases = [
        (Derive("new", f), f, lambda own=own: frame.assign(new=own)) for f, own in DERIVED.items()
    ]
    cases += [(Filter(f), f"where {f}", lambda own=own: frame[own]) for f, own in FILTERS.items()]
    print(
        f"{'CPU milliseconds':42} {'pandas':>7} {'first':>7} {'ratio':>6} {'again':>7} {'ratio':>6}"
    )
    for step, label, peer in cases:
        theirs, cold, warm = (
            milliseconds(peer),
            milliseconds(first, step),
            milliseconds(again, step),
        )
        print(
            f"{label:42} {theirs:7.1f} {cold:7.1f} {cold / theirs:6.1f} {warm:7.1f} "
            f"{warm / theirs:6.1f}"
        )


if __name__ == "__main__":
    main()
