"""The corrected network beside its parts, the PCA network, LightGBM and a scikit-learn build."""

import time
import warnings

import numpy as np
import pandas as pd
import suite
from lightgbm import LGBMClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, f1_score, roc_auc_score
from sklearn.neural_network import MLPClassifier

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import MethodName, Metric, TrainSettings
from engine.correction import parts
from engine.correction.feature_split import split_features
from engine.experiments.correction import compare_correction
from engine.inference.scoring import matched, score_table
from engine.learners.features.builder import FeatureSet
from engine.learners.scheduler import FoldScheduler
from engine.parallel.threads import in_parallel, one_thread_per_task
from engine.tables.encoding.encoders import encode
from engine.tables.reading.reader import read_table
from engine.tables.table import Source
from engine.training import delivery

MIXED = ("credit-g", "telco-churn", "LoanStats3a_16cols", "adult", "bank-additional-full")
TIMED_ROWS = 5000


def predictions(model, test):
    scored = score_table(model, Source("test", frame=test))
    return np.array(model.classes)[scored.predicted], scored.probabilities


def pca_network(problem, model, test):
    _, data = study.prepare(problem)
    maker = parts.PartMaker(
        data, FoldScheduler(data, Monitor(), time.perf_counter() + 30, None), False, 0
    )
    with one_thread_per_task():
        member = maker.make(
            parts.network_config("", FeatureSet.COMPONENTS, parts.shape_of(data), False), 0.9
        )
    table = read_table(Source("test", frame=test), expected=model.expected)
    matrix = encode(model.encoders, matched(model, table), np.arange(len(test))).matrix
    return np.array(model.classes)[member.bag.predict(matrix).argmax(axis=1)]


def lightgbm(train, test):
    both = pd.concat([train, test]).iloc[:, :-1]
    both = both.set_axis(range(both.shape[1]), axis=1)
    both = both.astype(dict.fromkeys(both.select_dtypes(exclude="number"), "category"))
    model = LGBMClassifier(verbosity=-1).fit(both[: len(train)], train.iloc[:, -1])
    return model.predict(both[len(train) :]), model.predict_proba(both[len(train) :])


def quality(paths):
    rows = []
    for name in MIXED:
        frame, splits = suite.load(paths[name]), []
        for seed in range(5 if len(frame) < 10_000 else 1):
            train, test = suite.split(frame, seed)
            problem, truth = suite.problem_of(train), test.iloc[:, -1]
            result = study.train(problem, TrainSettings(MethodName.CORRECTION))
            models = [
                delivery.choose(problem, result, each.name).model for each in result.candidates
            ]
            named = [predictions(model, test)[0] for model in models]
            whole = max(models, key=lambda model: len(model.columns_used))
            named += [pca_network(problem, whole, test), lightgbm(train, test)[0]]
            f1 = [f1_score(truth, each, average="macro") for each in named[:-1]]
            splits.append(
                [*f1, max(f1[1:3]), np.mean(named[0] == truth), np.mean(named[-1] == truth)]
            )
        rows.append(100 * np.mean(splits, axis=0))
    headings = "F1", "Network", "Forest", "PCA network", "Better part", "Accuracy", "LightGBM's"
    suite.print_suite(headings, MIXED, rows)


def loans(paths):
    train, test = suite.split(suite.load(paths["LoanStats3a_16cols"]))
    settings = TrainSettings(MethodName.CORRECTION, metric=Metric.BALANCED_ACCURACY)
    named, chances = predictions(study.train(suite.problem_of(train), settings).model, test)
    truth = test.iloc[:, -1]
    own, theirs = (roc_auc_score(truth, each[:, 1]) for each in (chances, lightgbm(train, test)[1]))
    balanced = balanced_accuracy_score(truth, named)
    print(f"Loans: AUC {own:.4f}, LightGBM's {theirs:.4f}; balanced accuracy {balanced:.4f}.\n")


def from_scikit_learn(data):
    """The published architecture on the same folds, with a referee that reads no scored label."""
    feature_split, labels = split_features(data.features), data.labels
    flags, numbers = (
        data.feature_builder(np.array(side))
        .fold_data(style, {}, *[np.arange(len(labels))] * 2, 0)[1]
        .inputs
        for side, style in (
            (feature_split.network, FeatureSet.SCALED),
            (feature_split.forest, FeatureSet.FILLED),
        )
    )
    predicted = np.empty_like(labels)

    def run(fold):
        network = MLPClassifier((100, 200, 100), solver="lbfgs", random_state=0)
        first = network.fit(flags[fold.train], labels[fold.train]).predict(flags[fold.test])
        forest = RandomForestClassifier(random_state=0).fit(numbers[fold.train], labels[fold.train])
        disputed = np.flatnonzero(first != forest.predict(numbers[fold.test]))
        hidden, truth = flags[fold.test[disputed]], labels[fold.test[disputed]]
        for weights, bias in zip(network.coefs_[:-1], network.intercepts_, strict=False):
            hidden = np.maximum(hidden @ weights + bias, 0)
        for part in range(4):
            own = np.arange(len(disputed)) % 4 == part
            if own.any() and len(set(truth[~own])) > 1:
                referee = LogisticRegression(l1_ratio=1, solver="liblinear").fit(
                    hidden[~own], truth[~own]
                )
                first[disputed[own]] = referee.predict(hidden[own])
        predicted[fold.test] = first

    with one_thread_per_task():
        in_parallel(run, data.plan.folds)
    return predicted


def speed(paths):
    warnings.simplefilter("ignore")
    rows = []
    for name in MIXED:
        frame = suite.load(paths[name])
        problem = suite.problem_of(frame.sample(min(TIMED_ROWS, len(frame)), random_state=0))
        _, data = study.prepare(problem)
        theirs, predicted = suite.timed(lambda data=data: from_scikit_learn(data), 1)
        row = [theirs, 100 * f1_score(data.labels, predicted, average="macro")]
        for published in (False, True):
            result = study.train(problem, TrainSettings(MethodName.CORRECTION, published=published))
            own = f1_score(data.labels, result.scores.predicted, average="macro")
            row += [theirs / result.seconds, 100 * own]
        rows.append(row)
    headings = "scikit-learn, s", "F1", "Default: × as fast", "F1", "Published: × as fast", "F1"
    suite.print_suite(headings, MIXED, rows)


def article(given):
    """Its comparison on its loans, each model with the threshold that suits F1."""
    problem = suite.problem_of(suite.load(suite.suite_paths(given.data)["LoanStats3a_16cols"]))
    published, default = (
        compare_correction(problem, TrainSettings(metric=Metric.F1, published=way)).models
        for way in (True, False)
    )
    rows = [(a.name, f"{a.f1:.3f}", f"{b.f1:.3f}") for a, b in zip(published, default, strict=True)]
    suite.print_table(("F1 for Charged Off", "As published", "By default"), rows)


if __name__ == "__main__":
    given, chosen = suite.arguments(__doc__, ["quality", "loans", "speed"])
    for part in chosen:
        globals()[part](suite.suite_paths(given.data))
