"""Rows scored a second by Discern's default model and AutoGluon's, each from file to file."""

import sys
import tempfile
from pathlib import Path

import pandas as pd
import shapes
import suite

SCORED_ROWS = 300_000
GENERATED = ("50,000 × 20", "1,000,000 × 30")
REAL = ("Dry_Bean_Dataset", "adult")
# The model is kept in memory, and the clock starts after it is loaded, as it does for Discern.
AUTOGLUON = """
import json, sys, time
from pathlib import Path
import pandas as pd
from autogluon.tabular import TabularPredictor
train, rows, folder = map(Path, sys.argv[1:])
if not folder.exists():
    table = pd.read_csv(train)
    TabularPredictor(table.columns[-1], eval_metric="log_loss", path=str(folder), verbosity=0).fit(
        table, time_limit=60
    )
predictor, times = TabularPredictor.load(str(folder)), []
predictor.persist()
for _ in range(2):
    started = time.perf_counter()
    table = pd.read_csv(rows)
    read = time.perf_counter()
    found = predictor.predict_proba(table)
    scored = time.perf_counter()
    table.join(found.add_prefix("p_")).assign(prediction=found.idxmax(axis=1)).to_csv(
        folder / "scored.csv", index=False
    )
    times.append((time.perf_counter() - started, scored - read))
print(json.dumps(min(times)))
"""


def tables(data, folder):
    """Each table's name, its file, and a file of rows to score."""
    for name in (*GENERATED, *REAL):
        path = folder / f"{name}.csv"
        if name in GENERATED:
            shapes.write(shapes.SHAPES[name], path, seed=2)
        else:
            suite.load(suite.suite_paths(data)[name]).to_csv(path, index=False)
        rows = pd.read_csv(path, nrows=SCORED_ROWS).iloc[:, :-1]
        rows.sample(SCORED_ROWS, replace=True, random_state=0).to_csv(
            folder / "rows.csv", index=False
        )
        yield name, path, folder / "rows.csv"


def discern(path, rows):
    """Seconds from file to file, and from a data frame to probabilities."""
    from engine import study
    from engine.base.progress import Monitor
    from engine.base.settings import ReadOptions, TargetSpec
    from engine.inference.scoring import score_table
    from engine.inference.streaming import score_file
    from engine.tables.audit.problem import audit
    from engine.tables.reading.reader import read_table
    from engine.tables.table import Source

    table = read_table(Source.file(path))
    model, frame = study.train(audit(table, TargetSpec(table.names[-1]))).model, pd.read_csv(rows)
    whole, _ = suite.timed(
        lambda: score_file(
            model, Source.file(rows), ReadOptions(), rows.with_stem("out"), Monitor()
        ),
        2,
    )
    return whole, suite.timed(lambda: score_table(model, Source("rows", frame=frame)), 2)[0]


if __name__ == "__main__":
    given, _ = suite.arguments(__doc__, ["all"])
    lines = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, path, rows in tables(given.data, Path(scratch)):
            theirs = suite.ask_peer(given.peer_python, AUTOGLUON, path, rows, Path(scratch, name))
            cells = []
            for own, peer in zip(discern(path, rows), theirs, strict=True):
                cells += [
                    f"{SCORED_ROWS / own:,.0f}",
                    f"{SCORED_ROWS / peer:,.0f}",
                    f"{peer / own:.1f}",
                ]
            lines.append((name, *cells))
            print(*lines[-1], file=sys.stderr)
    headings = "File to file", "AutoGluon", "Ratio", "In memory", "AutoGluon", "Ratio"
    suite.print_table(("Rows a second", *headings), lines)
