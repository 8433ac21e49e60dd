"""Generated tables of the sizes that Discern is timed on."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.csv


@dataclass(frozen=True)
class TableShape:
    rows: int
    columns: int
    # 0 for a number.
    classes: int = 2
    # The values of the first category, if it is to have very many.
    levels: int = 0


SHAPES = {
    "150 × 5": TableShape(150, 5, 3),
    "50,000 × 20": TableShape(50_000, 20),
    "100,000 × 30": TableShape(100_000, 30),
    "1,000,000 × 30": TableShape(1_000_000, 30),
    "200 × 5,000": TableShape(200, 5000),
    "100 classes": TableShape(20_000, 20, 100),
    "50,000 categories": TableShape(200_000, 10, levels=50_000),
    "1,000,000 × 30, a number": TableShape(1_000_000, 30, 0),
}


def table_of(shape, seed):
    """Decimals, counts and categories. The target follows a random network on a dozen of them."""
    random, columns, signals = np.random.default_rng(seed), {}, []
    for at in range(shape.columns - 1):
        if at % 5 == 4:
            levels = shape.levels if at == 4 and shape.levels else int(random.integers(3, 25))
            codes = random.integers(levels, size=shape.rows)
            cells = pa.array([f"kind {n}" for n in range(levels)]).take(codes)
            values = random.normal(size=levels)[codes]
        elif at % 5 == 3:
            values = random.normal(size=shape.rows)
            cells = pa.array(np.exp(values + 2).astype(np.int64))
        else:
            values = random.normal(size=shape.rows)
            cells = pa.array((50 + 9 * values).round(3), mask=random.random(shape.rows) < 0.01)
        columns[f"x{at}"] = cells
        signals += [values] * (at < 12)
    hidden = np.tanh(np.column_stack(signals) @ random.normal(0, 0.45, (len(signals), 24)))
    if not shape.classes:
        logs = hidden @ random.normal(0, 0.15, 24) + random.normal(0, 0.2, shape.rows)
        return pa.table({**columns, "y": (500 * np.exp(logs)).round(2)})
    scores = hidden @ random.normal(0, 0.8, (24, shape.classes))
    labels = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    return pa.table(
        {**columns, "y": pa.array([f"c{n}" for n in range(shape.classes)]).take(labels)}
    )


def write(shape, path, seed):
    pyarrow.csv.write_csv(
        table_of(shape, seed), path, pyarrow.csv.WriteOptions(quoting_style="none")
    )
    return path
