"""How often a weak segment is found where there is none and where one was planted; how quickly."""

import argparse
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import suite

sys.path.append(str(Path(__file__).parents[1]))

from segment_tables import EVEN, SHAPES, WEAK, even_table, grouped_table, overlap, weak_table

from engine.inference.segments import breakdown_by
from engine.inference.weak_segments import weak_segments


def false_alarms(seeds):
    makers = {name: partial(even_table, name) for name in EVEN}
    makers["Groups of 20"] = partial(grouped_table, is_number=False)
    makers["Groups of 20, a number"] = partial(grouped_table, is_number=True)
    lines = [
        (name, *(sum(bool(weak_segments(make(s, n))) for s in seeds) for n in (300, 2000, 10_000)))
        for name, make in makers.items()
    ]
    for name in ("Two classes", "Prices"):
        alarms = sum(bool(weak_segments(even_table(name, s, 2000, 500))) for s in seeds[::4])
        lines.append((f"{name}, 500 columns", "", f"{alarms} of {len(seeds[::4])}", ""))
    suite.print_table((f"False alarms in {len(seeds)}", "300 rows", "2,000", "10,000"), lines)


def power(seeds):
    def outcomes(name, shape, n_rows):
        """Whether the first finding shares over half its rows with the planted; the others."""
        for seed in seeds:
            held_out, is_weak = weak_table(name, shape, seed, n_rows)
            found = weak_segments(held_out)
            yield bool(found) and overlap(found[0], is_weak) > 0.5, len(found) > 1

    lines, n_extra = [], 0
    for name in WEAK:
        cells = np.array([[list(outcomes(name, s, n)) for n in (2000, 10_000)] for s in SHAPES])
        lines.append((name, *(f"{a} / {b}" for a, b in cells[..., 0].sum(axis=2))))
        n_extra += cells[..., 1].sum()
    suite.print_table((f"Found in {len(seeds)}, at 2,000 / 10,000 rows", *SHAPES), lines)
    print(f"{n_extra} of {len(WEAK) * cells[..., 1].size} tables had a second finding.\n")


def timing(seeds):
    lines = []
    for name, n_rows, n_columns in (
        ("Random labels, unseen", 100_000, 30),
        ("Random labels, a class of 10%", 100_000, 30),
        ("Four classes, random labels", 100_000, 30),
        ("Prices, 2.5 times the noise", 100_000, 30),
        ("Random labels, unseen", 100_000, 500),
    ):
        held_out = weak_table(name, "10%: a category", seeds[0], n_rows, n_columns - 2)[0]
        seconds = []
        for work in (weak_segments, partial(breakdown_by, text="x0")):
            start = time.process_time()
            work(held_out)
            seconds.append(f"{time.process_time() - start:.2f}")
        lines.append((name, f"{n_rows:,} × {n_columns}", *seconds))
    suite.print_table(("Table", "Size", "Search (s)", "One column's figures (s)"), lines)


def main():
    parts = {part.__name__: part for part in (false_alarms, power, timing)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--tables", type=int, default=10, help="for each cell")
    parser.add_argument("--seed", type=int, default=1000)
    given = parser.parse_args()
    parts[given.part](range(given.seed, given.seed + given.tables))


if __name__ == "__main__":
    main()
