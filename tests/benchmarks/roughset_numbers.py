"""Reducts and rules for a number: tables whose relevant columns are known, and real ones."""

import numpy as np
import pandas as pd
import suite
from lightgbm import LGBMRegressor
from sklearn.datasets import make_friedman1
from sklearn.tree import DecisionTreeRegressor

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import (
    ColumnChoice,
    MethodName,
    Metric,
    TargetSpec,
    TaskKind,
    TrainSettings,
)
from engine.roughset.evidence import Verdict
from engine.roughset.induction import learn_rules
from engine.roughset.reduction import search_for
from engine.tables.audit.problem import audit
from engine.tables.encoding.encoders import encode
from engine.tables.reading.reader import read_table
from engine.tables.table import Source

UNASKED_SECONDS = 12


def problem_of(frame):
    """A grade is a number too, and the test rows are drawn at random and not from a later time."""
    target_spec = TargetSpec(frame.columns[-1], task=TaskKind.NUMBER, finds_time_order=False)
    return audit(read_table(Source("table", frame=frame)), target_spec)


def framed(matrix, target):
    return pd.DataFrame(matrix.round(4)).add_prefix("x").assign(y=target)


def generated(seed, rows=2000):
    """By name: a table, and how many of its first columns matter."""
    random = np.random.default_rng(seed)
    x, noise, luck = random.normal(size=(rows, 20)), random.normal(size=rows), random.random(rows)
    a, b, c = x.T[:3]
    claims = (luck < 0.3 / (1 + np.exp(1 - 1.5 * a))) * np.exp(7 + 0.8 * b + 0.5 * noise)
    return {
        "Friedman 1": (framed(*make_friedman1(rows, 20, noise=1, random_state=seed)), 5),
        "Product of two": (framed(x, a * b + 0.5 * noise), 2),
        "Signs of three": (framed(x, np.sign(a * b * c) + 0.5 * noise), 3),
        "Mostly zero": (framed(x, claims), 2),
        "Only in the top range": (framed(x, a + (a > 1) * np.abs(b) + 0.3 * noise), 2),
        "Only in the low range": (framed(x, np.exp(1.5 * a + 0.3 * noise) + (a < 0) * (b > 0)), 2),
        "Only in the tail": (framed(x, a + 0.3 * noise + (luck < 0.05) * (b > 0) * 20), 2),
        "Many weak columns": (framed(x, a + 0.15 * x[:, 1:].sum(axis=1) + noise), 20),
    }


def reduced(frame, metric=None):
    return study.reduce(problem_of(frame), metric=metric, cores=1, rules=False).reduction


def known(given, seeds=range(3)):
    found = {}
    for seed in seeds:
        for name, (frame, n_relevant) in generated(seed).items():
            reduction = reduced(frame)
            n_kept = len(set(reduction.reduct) & set(frame.columns[:n_relevant]))
            each = f"{n_kept}/{n_relevant} + {len(reduction.reduct) - n_kept}, {reduction.verdict}"
            found.setdefault(name, []).append(each)
    print("Relevant columns kept + others kept, and the verdict:")
    rows = [(name, *each) for name, each in found.items()]
    suite.print_table(("Table", *(f"Seed {seed}" for seed in seeds)), rows)


def real_tables(given):
    for name, path in suite.numeric_paths(given.data).items():
        yield name, *suite.load_split(path, numeric=True)


def lightgbm_rmse(train, test, columns):
    """On the encoded columns, since a date as text would be a category to it."""
    encoders, data = study.prepare(problem_of(train), cores=1)
    used = np.flatnonzero([encoders[at].name in columns for at in data.features.sources])
    categories = np.flatnonzero(data.features.levels[used]).tolist()
    model = LGBMRegressor(verbosity=-1, n_jobs=1)
    model.fit(data.features.matrix[:, used], data.labels, categorical_feature=categories)
    predictions = model.booster_.predict(encoded(train, test, encoders)[:, used])
    return suite.score_numbers(predictions, test)["rmse"]


def reducts(given):
    """Each verdict beside what default LightGBM loses on rows that neither has seen."""
    rows = []
    for name, train, test in real_tables(given):
        found = reduced(train)
        said, kept, columns = found.costs[0], found.reduct, list(train.columns)
        real = lightgbm_rmse(train, test, kept) / lightgbm_rmse(train, test, columns) - 1
        shares = said.loss / said.full_score, said.most / said.full_score, real
        sizes = f"{len(kept)} of {len(found.columns)}"
        rows.append((name, sizes, found.verdict, *(f"{share:+.1%}" for share in shares)))
    suite.print_table(("Table", "Kept", "Verdict", "RMSE stated", "At most", "On test rows"), rows)


def encoded(train, test, encoders):
    table = problem_of(pd.concat([train, test], ignore_index=True)).table
    columns = [table.column(encoder.name) for encoder in encoders]
    return encode(encoders, columns, len(train) + np.arange(len(test))).matrix


def rule_book(problem, metric):
    encoders, data = study.prepare(problem, metric=metric, cores=1)
    search = search_for(TrainSettings().reduce, encoders, data.features.sources)
    cuts = search.discretisation.cuts(data, data.delivered_rows, Monitor())
    return learn_rules(data, data.every_feature, cuts, Monitor()), encoders, data


def rules(given):
    """Test errors over those of a tree with a leaf for each rule and one more."""
    names, rows = [], []
    for name, train, test in real_tables(given):
        problem, row = problem_of(train), []
        for metric in (Metric.RMSE, Metric.MAE):
            book, encoders, data = rule_book(problem, metric)
            matrix = encoded(train, test, encoders)
            row.append(len(book.rules))
            error = suite.score_numbers(book.predict(matrix)[:, 0], test)[metric]
            row.append(error / suite.score_numbers(by_tree(data, book, matrix), test)[metric])
        names.append(name)
        rows.append(row)
    suite.print_suite(("Rules", "RMSE ÷ tree's", "Rules for MAE", "MAE ÷ tree's"), names, rows)


def by_tree(data, book, matrix):
    """Categories are one-hot, and for MAE each leaf gives its median."""
    both = pd.DataFrame(np.vstack([data.features.matrix, matrix]))
    both = pd.get_dummies(both, columns=np.flatnonzero(data.features.levels > 2)).to_numpy(float)
    known, new = np.split(both, [len(data.labels)])
    tree = DecisionTreeRegressor(max_leaf_nodes=max(2, len(book.rules) + 1), random_state=0)
    leaves = pd.Series(data.labels).groupby(tree.fit(known, data.labels).apply(known))
    return leaves.agg("median" if data.task.is_absolute else "mean")[tree.apply(new)]


def shuffled(given):
    n_tables = n_claims = n_rules = 0
    for _, train, _ in real_tables(given):
        train = train[:3000].copy()
        train.iloc[:, -1] = np.random.default_rng(0).permutation(train.iloc[:, -1])
        found = study.reduce(problem_of(train), cores=1)
        n_tables += 1
        n_claims += found.reduction.verdict is not Verdict.NO_SIGNAL
        n_rules += bool(found.rules)
    print(f"Of {n_tables} shuffled targets, {n_claims} get a verdict and {n_rules} a rule.\n")


def unasked(given):
    """The ensemble's test RMSE with `--columns auto` over that with `--columns all`."""
    rows = []
    for n_rows, n_columns in ((600, 10), (600, 50), (3000, 10), (3000, 50)):
        frame = framed(*make_friedman1(n_rows + 5000, n_columns, noise=1, random_state=0))
        train, test, errors = frame[:n_rows], frame[n_rows:], []
        for columns in (ColumnChoice.ALL, ColumnChoice.AUTO):
            settings = TrainSettings(MethodName.ENSEMBLE, UNASKED_SECONDS, columns=columns)
            model = study.train(problem_of(train), settings).model
            predictions = model.predictor.predict(encoded(train, test, model.encoders))
            errors.append(suite.score_numbers(predictions[:, 0], test)["rmse"])
        ratio = f"{errors[1] / errors[0]:.3f}"
        rows.append((f"{n_rows:,} × {n_columns}", len(model.columns_used), ratio))
    suite.print_table(("Friedman 1", "Columns used", "RMSE ÷ that with all"), rows)


if __name__ == "__main__":
    given, parts = suite.arguments(__doc__, ["known", "reducts", "rules", "shuffled", "unasked"])
    for part in parts:
        globals()[part](given)
