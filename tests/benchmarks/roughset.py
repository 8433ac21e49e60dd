"""Reducts and rules: the article's Dry Bean sample, the suite, and speed beside scikit-rough."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import shapes
import suite
from sklearn.feature_selection import mutual_info_classif
from sklearn.tree import DecisionTreeClassifier

from engine import study
from engine.base.settings import ColumnChoice, MethodName, ReduceSettings, TrainSettings
from engine.evaluation.scores import ScoredTargets
from engine.inference.scoring import score_table
from engine.roughset.decision_table import DecisionTable
from engine.roughset.evidence import Cost, Trial, Verdict
from engine.roughset.reducts import greedy_reduct, rows_to_keep
from engine.tables.encoding.encoders import encode
from engine.tables.table import Source

CLAIM_SECONDS = 10
ARENA_CLASS_TASKS = (
    "bank_customer_churn", "coupon", "ecommerce_shipping", "fitness_club", "student_dropout",
)  # fmt: skip
SCIKIT_ROUGH = """
import json, sys, time
import numpy as np
from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic as search
from skrough.disorder_measures import gini_impurity
data = np.load(sys.argv[1])
x, y = data["x"].astype(np.int64), data["y"]
search(x[:500], y[:500], gini_impurity, epsilon=0.0)  # compiles
times = []
for _ in range(2):
    started = time.perf_counter()
    found = search(x, y, gini_impurity, epsilon=0.0)
    times.append(time.perf_counter() - started)
print(json.dumps([min(times), len(found[0].attrs)]))
"""


def default_reduct(problem):
    return study.reduce(problem, ReduceSettings(), rules=False).reduction


def article_sample(beans, seed):
    four = beans[beans.Class.isin(["BARBUNYA", "BOMBAY", "CALI", "SEKER"])]
    return four.groupby("Class").sample(522, random_state=seed)


def beans(given):
    table, rows = suite.load(suite.suite_paths(given.data)["Dry_Bean_Dataset"]), []
    for seed in range(5):
        problem = suite.problem_of(article_sample(table, seed))
        found = default_reduct(problem)
        published = study.train(problem, TrainSettings(published=True))
        rows.append(
            (
                len(found.reduct),
                100 * found.accuracy,
                100 * found.full_accuracy,
                len(published.model.columns_used),
                100 * published.scores.accuracy,
            )
        )
    headings = (
        "Default reduct",
        "Its accuracy",
        "All 16 columns",
        "Published reduct",
        "Published ensemble",
    )
    suite.print_table(headings, [np.mean(rows, axis=0).round(2)])


def reduct_scores(frame, seed):
    train, test = suite.split(frame, seed)
    columns = list(train.columns[:-1])
    reduct = default_reduct(suite.problem_of(train)).reduct
    some = train.sample(min(len(train), 5000), random_state=0)
    codes = some[columns].rank(method="dense").fillna(0).astype(int)
    is_discrete = (codes.max() <= 50).to_numpy()
    information = mutual_info_classif(
        codes, some.iloc[:, -1], discrete_features=is_discrete, random_state=0
    )
    best = {columns[at] for at in np.argsort(-information)[: len(reduct)]}
    # In the table's order, since the order of columns alone moves LightGBM's score.
    choices = ([name for name in columns if name in kept] for kept in (columns, reduct, best))
    return 100 * (1 - len(reduct) / len(columns)), *(
        100 * suite.lightgbm_accuracy(train, test, each) for each in choices
    )


def reducts(given):
    names, rows = suite.suite_paths(given.data), []
    for frame in map(suite.load, names.values()):
        # One split of a small table is too noisy to show half a point.
        splits = 5 if len(frame) <= 1000 else 1
        rows.append(np.mean([reduct_scores(frame, seed) for seed in range(splits)], axis=0))
    suite.print_suite(("Dropped %", "All columns", "Reduct", "Mutual information"), names, rows)


def claim_tables(data):
    """By name, training and test rows: the suite's tables, then the arena's class tasks."""
    for name, path in suite.suite_paths(data).items():
        yield name, lambda path=path: suite.split(suite.load(path))
    for name in ARENA_CLASS_TASKS:
        paths = [data / "arena" / f"{name}.{part}.csv" for part in ("train", "test")]
        yield name, lambda paths=paths: tuple(map(suite.load, paths))


def delivered_trial(train, test, metric):
    """What the ensemble that Run delivers scores on the test rows."""
    problem = suite.problem_of(train)
    model = study.train(
        problem, TrainSettings(MethodName.ENSEMBLE, CLAIM_SECONDS, metric, ColumnChoice.ALL)
    ).model
    both = suite.problem_of(pd.concat([train, test], ignore_index=True))
    columns = [both.table.column(encoder.name) for encoder in model.encoders]
    is_test = both.rows >= len(train)
    matrix = encode(model.encoders, columns, both.rows[is_test]).matrix
    order = [problem.classes.index(name) for name in both.classes]
    truth = both.labels[is_test]
    targets = ScoredTargets(truth, np.arange(len(truth)) % 5, None, both.labelling.positive)
    return Trial(model.predictor.predict(matrix)[:, order], targets, metric)


def claims(given):
    """Each verdict beside what the delivered model loses on rows that neither has seen."""
    rows, claimed = [], []
    for name, load in claim_tables(given.data):
        train, test = load()
        found = default_reduct(suite.problem_of(train))
        said, kept = found.costs[0], [name for name in train.columns[:-1] if name in found.reduct]
        row = [name, f"{len(kept)} of {len(found.columns)}", said.metric, found.verdict]
        row += [f"{said.loss:.4f}", f"{said.most:.4f}", ""]
        if len(kept) < len(found.columns):
            few, full = (
                delivered_trial(train[names], test[names], said.metric)
                for names in ([*kept, train.columns[-1]], train.columns)
            )
            real = Cost.of(few, full)
            row[-1] = f"{real.loss:.4f} ± {real.loss - real.least:.4f}"
            claimed += [real] * (found.verdict is Verdict.AS_GOOD)
        print(*row, file=sys.stderr)
        rows.append(row)
    suite.print_table(
        ("Table", "Kept", "Measure", "Verdict", "Cost stated", "At most", "Cost on test rows"), rows
    )
    if claimed:
        print(
            f"Of {len(claimed)} claims to do as well, {sum(c.loss > c.allowed for c in claimed)} "
            f"lose more than is allowed, and {sum(c.least > c.allowed for c in claimed)} surely. "
            f"The mean loss is {np.mean([c.loss for c in claimed]):.4f}."
        )


def shapes_speed(given):
    """Processor seconds on one core, with the table already read."""
    rows = []
    for name in ("200 × 5,000", "100 classes"):
        problem = suite.problem_of(shapes.table_of(shapes.SHAPES[name], 2).to_pandas())
        started = time.process_time()
        study.reduce(problem, cores=1)
        rows.append((name, f"{time.process_time() - started:.1f}"))
    suite.print_table(("Table", "Seconds"), rows)


def rules(given):
    names, rows = suite.suite_paths(given.data), []
    for path in names.values():
        train, test = suite.split(suite.load(path))
        result = study.train(
            suite.problem_of(train), TrainSettings(MethodName.RULES, columns=ColumnChoice.ALL)
        )
        accuracy = score_table(result.model, Source("test", frame=test)).summary.accuracy
        both = pd.get_dummies(pd.concat([train, test]).iloc[:, :-1]).to_numpy(dtype=float)
        tree = DecisionTreeClassifier(max_leaf_nodes=30, random_state=0).fit(
            both[: len(train)], train.iloc[:, -1]
        )
        rows.append(
            (
                len(result.rules),
                100 * accuracy,
                100 * tree.score(both[len(train) :], test.iloc[:, -1]),
            )
        )
    suite.print_suite(("Rules", "Their accuracy", "30-leaf tree"), names, rows)


def speed(given):
    def drawn(rows):
        random = np.random.default_rng(0)
        codes = random.integers(4, size=(50, rows), dtype=np.uint8)
        labels = (codes[:6].sum(axis=0) + random.normal(size=rows) > 9).astype(np.int64)
        return DecisionTable(codes, np.full(50, 5), labels, 2)

    def search(table):
        return greedy_reduct(table, range(50), rows_to_keep(table, range(50), 0))

    tables = {rows: drawn(rows) for rows in (20_000, 200_000, 2_000_000)}
    ours = {rows: suite.timed(lambda table=table: search(table)) for rows, table in tables.items()}
    with tempfile.TemporaryDirectory() as folder:
        np.savez(Path(folder, "table.npz"), x=tables[200_000].codes.T, y=tables[200_000].labels)
        seconds, size = suite.ask_peer(given.peer_python, SCIKIT_ROUGH, Path(folder, "table.npz"))
    rows = [("Discern", f"{n:,}", f"{took:.3f}", len(found)) for n, (took, found) in ours.items()]
    suite.print_table(
        ("Search", "Rows", "Seconds", "Columns"),
        [*rows, ("scikit-rough", "200,000", f"{seconds:.3f}", size)],
    )
    print(f"At 200,000 × 50, Discern is {seconds / ours[200_000][0]:.1f}× as fast.")


if __name__ == "__main__":
    given, parts = suite.arguments(
        __doc__, ["beans", "reducts", "claims", "rules", "speed", "shapes_speed"]
    )
    for part in parts:
        globals()[part](given)
