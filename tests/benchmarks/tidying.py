"""Preview each tidy step on a million rows, beside the same expression in pandas.

python tests/benchmarks/tidying.py [ROWS]
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from engine.base.progress import Monitor
from engine.tables.preparation.preview import preview
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import MarkGaps, Recode
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

REGIONS = [f"region {number}" for number in range(20)]


def invented(rows, seed):
    random = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "income": random.lognormal(10, 1, rows).round(2),
            "age": np.where(random.random(rows) < 0.05, -999, random.integers(18, 80, rows)),
            "region": random.choice(REGIONS, rows),
        }
    )


def least_ms(work):
    """By the clock and by the processor, each the least of seven."""
    times = []
    for _ in range(7):
        before = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - before[0], time.process_time() - before[1]))
    return 1000 * np.min(times, axis=0)


def main(rows, folder):
    first, second = folder / "first.csv", folder / "second.csv"
    for seed, path in enumerate((first, second)):
        invented(rows, seed).to_csv(path, index=False)
    table, frame, monitor = read_table(Source.file(first)), pd.read_csv(first), Monitor()
    names = dict.fromkeys(REGIONS[:5], "north")
    cases = {
        "group categories": (lambda: Recode("region", names), lambda: frame.region.replace(names)),
        "mark a number": (
            lambda: MarkGaps("age", ("-999",)),
            lambda: frame.age.mask(frame.age == -999),
        ),
        "mark a category": (
            lambda: MarkGaps("region", (REGIONS[0],)),
            lambda: frame.region.mask(frame.region == REGIONS[0]),
        ),
        "stack a file": (
            lambda: Stack.of(Source.file(second), table, monitor),
            lambda: pd.concat([frame, pd.read_csv(second)], ignore_index=True),
        ),
    }
    print(f"{rows:,} rows; milliseconds by the clock (and the processor)")
    for name, (step, in_pandas) in cases.items():
        own = least_ms(partial(lambda step: preview(table, (), step(), monitor), step))
        peer = least_ms(in_pandas)
        print(
            f"{name:17} Discern {own[0]:6.1f} ({own[1]:6.1f})  pandas {peer[0]:6.1f} "
            f"({peer[1]:6.1f})  ratio {own[0] / peer[0]:.2f} ({own[1] / peer[1]:.2f})"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000, Path(temporary))
