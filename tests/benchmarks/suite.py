"""The benchmark suite: public tables, split the same way for every contender."""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import train_test_split

LARGE_TABLE_ROWS = 10_000
# Defaults were chosen on these tables, and confirmed on the others.
TUNING_TABLES = (
    "glass", "car", "vehicle", "ionosphere", "credit-g", "phoneme", "segment", "spambase",
    "telco-churn", "letter", "magic", "LoanStats3a_16cols",
)  # fmt: skip
# Of the tables with a number for a target.
NUMERIC_TUNING_TABLES = (
    "auto_mpg", "energy_efficiency", "ames", "medical_spend", "kin8nm", "king_county", "fiat500",
    "california",
)  # fmt: skip
PAPER_TABLES = ("Dry_Bean_Dataset.csv", "LoanStats3a_16cols.csv")


def suite_paths(data_folder):
    """Every table of the suite by name, smallest file first."""
    folder = Path(data_folder)
    paths = [*folder.glob("suite/*.csv"), *(folder / "papers" / name for name in PAPER_TABLES)]
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stat().st_size)}


def published_errors(data_folder):
    """The arena's own results, with a row for each table and method."""
    return pd.read_csv(Path(data_folder) / "arena" / "published.csv")


def numeric_paths(data_folder):
    """Every table with a number for a target, smallest file first. The arena's are its `.train`."""
    folder, published = Path(data_folder), published_errors(data_folder)
    arena = published.table[published.metric == "rmse"].unique()
    paths = [*folder.glob("regression/*.csv"), *(folder / f"arena/{n}.train.csv" for n in arena)]
    paths.sort(key=lambda path: path.stat().st_size)
    return {path.name.partition(".")[0]: path for path in paths}


def load(path, numeric=False):
    """A typed frame whose last column is the target, so that no contender wins by parsing."""
    with path.open() as file:
        separator = max(",;", key=file.readline().count)
    frame = pd.read_csv(path, sep=separator, keep_default_na=False, na_values=["", " ", "?", "n/a"])
    for name in frame.columns[:-1]:
        column = frame[name]
        if not pd.api.types.is_numeric_dtype(column) and column.dropna().str.endswith("%").all():
            frame[name] = column.str.rstrip("%").astype(float)
    target = frame.columns[-1]
    frame[target] = frame[target].astype(float if numeric else str)
    return frame


def is_numeric(frame):
    return pd.api.types.is_float_dtype(frame.iloc[:, -1])


def split(frame, seed=0):
    strata = None if is_numeric(frame) else frame.iloc[:, -1]
    train, test = train_test_split(frame, test_size=0.3, stratify=strata, random_state=seed)
    return train.reset_index(drop=True), test.reset_index(drop=True)


def load_split(path, numeric=False):
    """Training and test rows. The arena's tables come split."""
    if not path.name.endswith(".train.csv"):
        return split(load(path, numeric))
    return load(path, numeric), load(path.with_name(path.name.replace(".train", ".test")), numeric)


def score(probabilities, test):
    """Test scores of a frame with one column of probabilities per class."""
    labels = test.iloc[:, -1].to_numpy(dtype=str)
    classes = sorted(set(labels) | set(probabilities.columns))
    matrix = probabilities.reindex(columns=classes, fill_value=0.0).to_numpy(dtype=float)
    matrix = np.clip(matrix, 1e-7, None)
    matrix /= matrix.sum(axis=1, keepdims=True)
    return {
        "log_loss": float(log_loss(labels, matrix, labels=classes)),
        "auc": roc_auc_score(labels == classes[1], matrix[:, 1]) if len(classes) == 2 else None,
        "accuracy": float(np.mean(np.array(classes)[matrix.argmax(axis=1)] == labels)),
    }


def score_numbers(predictions, test):
    errors = np.asarray(predictions, dtype=float) - test.iloc[:, -1].to_numpy()
    return {"rmse": float(np.sqrt(np.mean(errors**2))), "mae": float(np.abs(errors).mean())}


def problem_of(frame):
    """Discern's audit of a frame whose last column is the target."""
    from engine.base.settings import TargetSpec
    from engine.tables.audit.problem import audit
    from engine.tables.reading.reader import read_table
    from engine.tables.table import Source

    return audit(read_table(Source("table", frame=frame)), TargetSpec(frame.columns[-1]))


def timed(work, repeats=3):
    """The least seconds of several runs, and the last run's result."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return min(times), result


def print_table(headings, rows):
    for row in (headings, ["---"] * len(headings), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()


def arguments(description, parts):
    """The command line of a benchmark made of parts that can be run alone."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds suite/ and papers/")
    parser.add_argument("--peer-python", default=sys.executable, help="a Python with the peers")
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    given = parser.parse_args()
    return given, given.only or parts


def ask_peer(python, script, *values):
    """Run a script in the peers' environment; its last line of output is JSON."""
    done = subprocess.run([python, "-c", script, *map(str, values)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr[-2000:])
    return json.loads(done.stdout.splitlines()[-1])


def lightgbm_accuracy(train, test, columns):
    """Of default LightGBM, as an outside judge."""
    from lightgbm import LGBMClassifier

    both = pd.concat([train, test])[columns].set_axis(range(len(columns)), axis=1)
    both = both.astype(dict.fromkeys(both.select_dtypes(exclude="number"), "category"))
    model = LGBMClassifier(verbosity=-1).fit(both[: len(train)], train.iloc[:, -1])
    return float(np.mean(model.predict(both[len(train) :]) == test.iloc[:, -1]))


def print_suite(headings, names, rows):
    lines = zip([*names, "Mean"], [*rows, np.mean(rows, axis=0)], strict=True)
    print_table(("Table", *headings), [(name, *(f"{v:.2f}" for v in row)) for name, row in lines])
