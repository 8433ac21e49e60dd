"""The scorecard's test AUC beside the ensemble's and OptBinning's, and its speed.

python tests/benchmarks/scorecard.py DATA --peer-python PYTHON [--only PART] [--seconds 30]
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from suite import TUNING_TABLES, ask_peer, load_split, print_table, problem_of, split, timed

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import ColumnChoice, MethodName, TrainSettings
from engine.inference.scoring import matched
from engine.tables.encoding.encoders import encode
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

# Every table of two classes that has both numbers and categories.
TABLES = (
    "papers/hepatitis.data", "suite/credit-g.csv", "arena/fitness_club.train.csv",
    "suite/telco-churn.csv", "arena/bank_customer_churn.train.csv",
    "arena/ecommerce_shipping.train.csv", "arena/coupon.train.csv",
    "papers/LoanStats3a_16cols.csv", "suite/bank-additional-full.csv", "suite/adult.csv",
)  # fmt: skip
TUNED_ON = (*TUNING_TABLES, "bank-additional-full")
SHAPES = ((1000, 20), (30_000, 20), (1_000_000, 20), (2000, 5000), (10_000, 5000))
# As in OptBinning's tutorial, with every column and no option set.
OPTBINNING = """
import json, sys
import pandas as pd
from optbinning import BinningProcess, Scorecard
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

train, test = (pd.read_csv(p, keep_default_na=False, na_values=[""]) for p in sys.argv[1:])
*names, target = train.columns
words = [name for name in names if not pd.api.types.is_numeric_dtype(train[name])]
train, test = (each.astype(dict.fromkeys(words, object)) for each in (train, test))
card = Scorecard(BinningProcess(names, categorical_variables=words), LogisticRegression())
positive = train[target].iloc[0]
card.fit(train[names], (train[target] == positive).astype(int))
print(json.dumps(roc_auc_score(test[target] == positive, card.predict_proba(test[names])[:, 1])))
"""


def parts_of(path):
    if path.suffix != ".data":
        return load_split(path)
    frame = pd.read_csv(path, header=None, na_values="?").add_prefix("x")
    return split(frame.iloc[:, 1:].assign(y=frame.x0.astype(str)))


def auc_of(model, test):
    table = read_table(Source("test", frame=test), expected=model.expected)
    rows = np.arange(len(test))
    matrix = encode(model.encoders, matched(model, table), rows, monitor=Monitor()).matrix
    truth = test.iloc[:, -1].astype(str) == model.classes[1]
    return roc_auc_score(truth, model.predictor.predict(matrix)[:, 1])


def peer_auc(python, train, test):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("train.csv", "test.csv")]
        for frame, path in zip((train, test), paths, strict=True):
            frame.to_csv(path, index=False)
        return ask_peer(python, OPTBINNING, *paths)


def additive_auc(train, test):
    """Of boosted trees on one column each, with every column: about the best that a sum can do."""
    both = pd.concat([train, test]).iloc[:, :-1]
    both = both.astype(dict.fromkeys(both.select_dtypes(exclude="number"), "category"))
    both = both.drop(columns=[n for n in both.select_dtypes("category") if both[n].nunique() > 255])
    model = HistGradientBoostingClassifier(
        max_iter=300, max_leaf_nodes=4, interaction_cst="no_interactions", early_stopping=True,
        n_iter_no_change=30, random_state=0,
    ).fit(both[: len(train)], train.iloc[:, -1])  # fmt: skip
    return roc_auc_score(test.iloc[:, -1], model.predict_proba(both[len(train) :])[:, 1])


def accuracy(given):
    names, rows = [], []
    for path in (given.data / each for each in TABLES):
        train, test = parts_of(path)
        problem, name = problem_of(train), path.name.partition(".")[0]
        card = study.train(problem, TrainSettings(MethodName.SCORECARD)).model
        ensemble = study.train(problem, TrainSettings(MethodName.ENSEMBLE, given.seconds)).model
        own, best = auc_of(card, test), auc_of(ensemble, test)
        peer = peer_auc(given.peer_python, train, test)
        names.append(name + " (tuned on)" * (name in TUNED_ON))
        rows.append(
            (len(card.columns_used), own, best, peer, additive_auc(train, test), best - own)
        )
    headings = "Columns", "Scorecard", "Ensemble", "OptBinning", "Best sum", "Under ensemble"
    lines = zip([*names, "Mean"], [*rows, np.mean(rows, axis=0)], strict=True)
    print_table(
        ("Table", *headings),
        [(name, f"{row[0]:.3g}", *(f"{each:.4f}" for each in row[1:])) for name, row in lines],
    )


def speed(_):
    rows, random = [], np.random.default_rng(0)
    for n_rows, width in SHAPES:
        values = random.standard_normal((n_rows, width), dtype=np.float32)
        is_bad = values[:, :10].sum(axis=1) / 2 + random.logistic(size=n_rows) > 2
        frame = pd.DataFrame(values).add_prefix("x").assign(y=np.where(is_bad, "bad", "good"))
        problem = problem_of(frame)
        settings = TrainSettings(MethodName.SCORECARD, columns=ColumnChoice.ALL)
        seconds, result = timed(lambda: study.train(problem, settings), 1)  # noqa: B023
        found = len({f"x{at}" for at in range(10)} & set(result.model.columns_used))
        rows.append((f"{n_rows:,} × {width:,}", f"{seconds:.1f}", found))
    print_table(("Rows × columns", "Seconds", "Of the 10 columns that matter"), rows)


if __name__ == "__main__":
    parts = {"accuracy": accuracy, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds suite/, arena/ and papers/")
    parser.add_argument("--peer-python", default=sys.executable, help="a Python with the peers")
    parser.add_argument("--only", choices=parts, action="append", help="run just this part")
    parser.add_argument("--seconds", type=float, default=5, help="the ensemble's time on a table")
    given = parser.parse_args()
    for part in given.only or parts:
        parts[part](given)
