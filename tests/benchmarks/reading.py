"""Reading and auditing a clean 1,000,000 × 30 CSV, beside a plain pandas.read_csv."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import suite

from engine.tables.audit import audit
from engine.tables.table import Source, read_table

ROWS = 1_000_000


def table(numbers, wholes, categories):
    random = np.random.default_rng(0)
    words = pa.array([f"level {n}" for n in range(12)])
    columns = [
        *(random.normal(50, 20, ROWS).round(4) for _ in range(numbers)),
        *(random.integers(1000, size=ROWS) for _ in range(wholes)),
        *(words.take(random.integers(12, size=ROWS)) for _ in range(categories)),
        words.take(random.integers(2, size=ROWS)),
    ]
    return pa.table(columns, [f"x{n}" for n in range(len(columns))])


def compare(path):
    theirs, _ = suite.timed(lambda: pd.read_csv(path))
    ours, _ = suite.timed(lambda: audit(read_table(Source.file(path))).require_ready())
    return f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}"


if __name__ == "__main__":
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, shape in (
            ("29 decimals", (29, 0, 0)),
            ("15 decimals, 7 whole, 7 categories", (15, 7, 7)),
        ):
            options = pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none")
            pyarrow.csv.write_csv(table(*shape), Path(folder, "table.csv"), options)
            rows.append((name, *compare(Path(folder, "table.csv"))))
    suite.print_table(("Inputs", "Discern", "pandas", "Ratio"), rows)
