"""Reading, auditing and encoding tables of several shapes, and copying a file piece by piece."""

import argparse
import multiprocessing
import resource
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import suite

from engine.base.progress import Monitor
from engine.base.settings import TargetSpec
from engine.tables.audit.problem import audit
from engine.tables.encoding.encoders import encode, fit_encoders
from engine.tables.reading.pieces import read_pieces
from engine.tables.reading.reader import read_table
from engine.tables.table import Source
from engine.tables.writing.writer import table_writer

MIXED = {"numbers": 15, "wholes": 7, "categories": 7}
SHAPES = {
    "100,000 × 30": {"rows": 100_000, **MIXED},
    "1,000,000 × 30": {"rows": 1_000_000, **MIXED},
    "200 × 5,000": {"rows": 200, "numbers": 4999},
    "200,000 × 11, 50,000 values": {
        "rows": 200_000,
        "numbers": 8,
        "categories": 2,
        "levels": 50_000,
    },
    "100,000 × 30, 100 classes": {"rows": 100_000, **MIXED, "classes": 100},
}


def save(path, rows, numbers, wholes=0, categories=0, levels=12, classes=2):
    random = np.random.default_rng(0)
    words = pa.array([f"level {n}" for n in range(max(levels, classes))])
    columns = [
        *(random.normal(50, 20, rows).round(4) for _ in range(numbers)),
        *(random.integers(1000, size=rows) for _ in range(wholes)),
        *(words.take(random.integers(levels, size=rows)) for _ in range(categories)),
        words.take(random.integers(classes, size=rows)),
    ]
    table = pa.table(columns, [*(f"x{n}" for n in range(len(columns) - 1)), "y"])
    options = pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none")
    pyarrow.csv.write_csv(table, path, options)


def alone(work, *arguments, **keywords):
    """In a process of its own, so that its peak memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments, **keywords).result()


def peak():
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB"


class Watch(Monitor):
    """Notes each chance to stop, and each turn that a ticking thread gets."""

    def __init__(self):
        super().__init__()
        self.checks, self.ticks = [time.perf_counter()], []
        threading.Thread(target=self._tick, daemon=True).start()

    def _tick(self):
        while not self.stopped:
            self.ticks.append(time.perf_counter())
            time.sleep(0.002)

    def check(self):
        self.checks.append(time.perf_counter())

    def longest(self):
        self.check()
        self.stop()
        return [f"{np.diff(times).max() * 1000:.0f} ms" for times in (self.ticks, self.checks)]


def beside_pandas(path):
    theirs, _ = suite.timed(lambda: pd.read_csv(path))
    ours, _ = suite.timed(lambda: audit(read_table(Source.file(path))).require_ready())
    return f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}"


def prepare(path):
    watch = Watch()
    reading, problem = suite.timed(
        lambda: audit(read_table(Source.file(path), monitor=watch), TargetSpec("y"), watch), 1
    )
    inputs, rows = problem.inputs, problem.rows
    fitting, encoders = suite.timed(lambda: fit_encoders(inputs, rows, watch), 1)
    encoding, _ = suite.timed(lambda: encode(encoders, inputs, rows, monitor=watch), 1)
    waits = watch.longest()
    one, _ = suite.timed(lambda: encode(encoders, inputs, rows[:1]), 5)
    return f"{reading:.2f} s", f"{fitting + encoding:.2f} s", f"{one * 1000:.2f} ms", peak(), *waits


def copy(path):
    started, writing = time.perf_counter(), 0.0
    with table_writer(path.with_name("copy.csv"), [f"x{n}" for n in range(30)]) as write:
        for piece in read_pieces(Source.file(path)):
            before = time.perf_counter()
            write([column.cells for column in piece.columns])
            writing += time.perf_counter() - before
        reading = time.perf_counter() - started - writing
    return f"{path.stat().st_size / 1e6:,.0f} MB", f"{reading:.1f} s", f"{writing:.1f} s", peak()


def pandas(path):
    rows = []
    for name, shape in (
        ("29 decimals", {"numbers": 29}),
        ("15 decimals, 7 whole, 7 categories", MIXED),
    ):
        alone(save, path, 1_000_000, **shape)
        rows.append((name, *alone(beside_pandas, path)))
    suite.print_table(("Inputs", "Discern", "pandas", "Ratio"), rows)


def shapes(path):
    rows = []
    for name, shape in SHAPES.items():
        alone(save, path, **shape)
        rows.append((name, *alone(prepare, path)))
    headings = (
        "Table",
        "Read, audit",
        "Encode",
        "One row",
        "Peak",
        "Longest pause",
        "Slowest Stop",
    )
    suite.print_table(headings, rows)


def pieces(path):
    part, rows = path.with_name("part.csv"), []
    alone(save, part, 100_000, **MIXED)
    header, _, body = part.read_bytes().partition(b"\n")
    for parts in (5, 50):
        with path.open("wb") as file:
            file.writelines([header + b"\n", *[body] * parts])
        rows.append((f"{parts * 100_000:,}", *alone(copy, path)))
    suite.print_table(("Rows", "File", "Read", "Write", "Peak"), rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (pandas, shapes, pieces)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    for name in parser.parse_args().only or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder, "table.csv"))
