"""The benchmark suite: public tables, split the same way for every contender."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split

LARGE_TABLE_ROWS = 10_000
PAPER_TABLES = ("Dry_Bean_Dataset.csv", "LoanStats3a_16cols.csv")


def suite_paths(data_folder):
    """Every table of the suite by name, smallest file first."""
    folder = Path(data_folder)
    paths = [*folder.glob("suite/*.csv"), *(folder / "papers" / name for name in PAPER_TABLES)]
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stat().st_size)}


def load(path):
    """A typed frame whose last column is the target, so that no contender wins by parsing."""
    with path.open() as file:
        separator = max(",;", key=file.readline().count)
    frame = pd.read_csv(path, sep=separator, keep_default_na=False, na_values=["", " ", "?", "n/a"])
    for name in frame.columns[:-1]:
        column = frame[name]
        if not pd.api.types.is_numeric_dtype(column) and column.dropna().str.endswith("%").all():
            frame[name] = column.str.rstrip("%").astype(float)
    target = frame.columns[-1]
    frame[target] = frame[target].astype(str)
    return frame


def split(frame, seed=0):
    train, test = train_test_split(
        frame, test_size=0.3, stratify=frame.iloc[:, -1], random_state=seed
    )
    return train.reset_index(drop=True), test.reset_index(drop=True)


def score(probabilities, test):
    """Test scores of a frame with one column of probabilities per class."""
    labels = test.iloc[:, -1].to_numpy(dtype=str)
    classes = sorted(set(labels) | set(probabilities.columns))
    matrix = probabilities.reindex(columns=classes, fill_value=0.0).to_numpy(dtype=float)
    matrix = np.clip(matrix, 1e-7, None)
    matrix /= matrix.sum(axis=1, keepdims=True)
    return {
        "log_loss": float(log_loss(labels, matrix, labels=classes)),
        "accuracy": float(np.mean(np.array(classes)[matrix.argmax(axis=1)] == labels)),
    }
