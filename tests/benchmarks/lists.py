"""Ranked lists: their memory as the file grows, and how honestly a training table is scored."""

import argparse
import tempfile
from pathlib import Path

import pandas as pd
import pyarrow.csv
import shapes
import suite
from scale import MAIN, measured
from sklearn.metrics import roc_auc_score

TRAIN = "train t.csv --target y --out m.dmodel --project p.discern --seconds"
COPIED_ROWS, COPIES = 20_000, (25, 75)
OWN_ROWS, FRESH_ROWS = 150_000, 50_000
# What the window does with a file, without Qt.
WINDOW = """
from pathlib import Path
from engine.storage.model_file import load_model
from engine.workspace.prediction import PredictionState
state = PredictionState()
state.use_saved(load_model(Path("m.dmodel")), Path("m.dmodel"))
state.choose_file(Path("long.csv"))
print(len(state.score().run().rows))
"""


def command(line, folder):
    return measured([MAIN, *line.split(), "--json"], folder)


def memory(folder):
    table = shapes.write(shapes.TableShape(COPIED_ROWS, 30), folder / "t.csv", seed=2)
    command(f"{TRAIN} 1", folder)
    header, body = table.read_bytes().split(b"\n", 1)
    script, lines = f"import sys; sys.path.insert(0, {str(MAIN.parent)!r}){WINDOW}", []
    for copies in COPIES:
        with (folder / "long.csv").open("wb") as file:
            file.writelines([header + b"\n", *[body] * copies])
        top = command("predict m.dmodel long.csv --out top.csv --top 500 --reasons 3", folder)
        window = measured(["-c", script], folder)
        costs = (f"{seconds:.1f} s, {megabytes:,.0f} MB" for seconds, megabytes, _ in (top, window))
        lines.append((f"{copies * COPIED_ROWS:,}", *costs, f"{window[2]:,}"))
    suite.print_table(("Rows", "--top 500 --reasons 3", "The window's list", "Rows held"), lines)


def honesty(folder):
    table = shapes.table_of(shapes.TableShape(OWN_ROWS + FRESH_ROWS, 20), seed=2)
    pyarrow.csv.write_csv(table.slice(0, OWN_ROWS), folder / "t.csv")
    pyarrow.csv.write_csv(table, folder / "all.csv")
    command(f"{TRAIN} 10", folder)
    seconds, *_ = command("predict p.discern --out own.csv", folder)
    command("predict m.dmodel all.csv --out plain.csv", folder)
    own, plain = (pd.read_csv(folder / name) for name in ("own.csv", "plain.csv"))
    parts = {
        **dict(list(own.groupby("scored_as"))),
        "training rows, by the model itself": plain[:OWN_ROWS],
        "fresh rows": plain[OWN_ROWS:],
    }
    lines = [
        (name, f"{len(rows):,}", f"{roc_auc_score(rows.y == 'c1', rows.p_c1):.4f}")
        for name, rows in parts.items()
    ]
    suite.print_table((f"Scored in {seconds:.1f} s", "Rows", "AUC"), lines)


if __name__ == "__main__":
    benchmarks = {"memory": memory, "honesty": honesty}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=benchmarks)
    with tempfile.TemporaryDirectory() as scratch:
        benchmarks[parser.parse_args().part](Path(scratch))
