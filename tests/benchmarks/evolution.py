"""The evolutionary classifier: the suite, the article's two tables, and speed beside pymoo."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import suite
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, RepeatedStratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import EvolutionSettings, MethodName, TrainSettings
from engine.evaluation.folds import Fold, FoldPlan
from engine.evolution.classifier import EvolutionClassifier
from engine.evolution.fold_searches import published_searches
from engine.evolution.groups import core_attributes
from engine.inference.scoring import score_table
from engine.learners.data import TrainingData
from engine.parallel.threads import one_thread_per_task
from engine.tables.table import Source

SECONDS = 10
SMALL_TABLE_ROWS = 2000
REPEATS = 2
# The article runs each group 8 and 5 times; one run keeps this benchmark to minutes.
ARTICLE = {"Liver": EvolutionSettings(100, runs=1), "Hepatitis": EvolutionSettings(30, runs=1)}
PYMOO = """
import json, sys, time
import numpy as np
from threadpoolctl import threadpool_limits
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.core.problem import ElementwiseProblem
from pymoo.core.repair import Repair
from pymoo.operators.crossover.pntx import SinglePointCrossover
from pymoo.operators.mutation.pm import PM
from pymoo.operators.sampling.rnd import IntegerRandomSampling
from pymoo.optimize import minimize
data = np.load(sys.argv[1])
x, y = data["x"].astype(float), data["y"]

def decode(genes):
    members = np.eye(100)[genes]
    sizes = members.sum(axis=0)
    centres = members.T @ x / np.maximum(sizes, 1)[:, None]
    squared = (centres**2).sum(axis=1) - 2 * x @ centres.T + np.where(sizes, 0, np.inf)
    return centres, (members.T @ np.eye(2)[y]).argmax(axis=1), squared

class Unmix(Repair):
    def _do(self, problem, population, **_):
        population = population.round().astype(int)
        for genes in population:
            _, labels, squared = decode(genes)
            wrong = labels[genes] != y
            genes[wrong] = np.where(labels == y[wrong, None], squared[wrong], np.inf).argmin(axis=1)
        return population

class Clustering(ElementwiseProblem):
    def _evaluate(self, genes, out, **_):
        centres, labels, squared = decode(genes)
        errors = (labels[squared.argmin(axis=1)] != y).sum()
        out["F"] = [errors, np.linalg.norm(x - centres[genes], axis=1).sum()]

search = NSGA2(100, IntegerRandomSampling(), crossover=SinglePointCrossover(prob=0.8),
               mutation=PM(prob=0.2), repair=Unmix(), eliminate_duplicates=False)
with threadpool_limits(1):
    started = time.perf_counter()
    done = minimize(Clustering(n_var=len(y), n_obj=2, xl=0, xu=99), search, ("n_gen", 100), seed=0)
print(json.dumps((time.perf_counter() - started) / done.algorithm.evaluator.n_eval))
"""


def article_tables(given):
    """Inputs and labels as the article uses them; 1 is its positive class."""
    liver = pd.read_csv(given.data / "papers/bupa.data", header=None).drop_duplicates()
    hepatitis = pd.read_csv(
        given.data / "papers/hepatitis.data", header=None, na_values="?"
    ).dropna()
    return {
        "Liver": (liver.iloc[:, :6].to_numpy(float), (liver[6] == 1).to_numpy(int)),
        "Hepatitis": (hepatitis.iloc[:, 1:].to_numpy(float), (hepatitis[0] == 1).to_numpy(int)),
    }


def neighbours_accuracy(train, test):
    both = pd.get_dummies(pd.concat([train, test]).iloc[:, :-1]).to_numpy(dtype=float)
    inputs, labels = both[: len(train)], train.iloc[:, -1].to_numpy(dtype=str)
    steps = make_pipeline(SimpleImputer(), MinMaxScaler(), KNeighborsClassifier(weights="distance"))
    grid = {
        "minmaxscaler": [MinMaxScaler(), StandardScaler()],
        "kneighborsclassifier__n_neighbors": [1, 3, 7, 15, 31],
    }
    # Tuned on up to 5,000 rows, then fitted on all.
    best = GridSearchCV(steps, grid, cv=3).fit(inputs[:5000], labels[:5000]).best_estimator_
    return best.fit(inputs, labels).score(both[len(train) :], test.iloc[:, -1].to_numpy(dtype=str))


def on_suite(given):
    names, rows, is_small = suite.suite_paths(given.data), [], []
    for frame in map(suite.load, names.values()):
        train, test = suite.split(frame)
        model = study.train(
            suite.problem_of(train), TrainSettings(MethodName.EVOLUTION, SECONDS)
        ).model
        accuracies = (
            score_table(model, Source("test", frame=test)).summary.accuracy,
            neighbours_accuracy(train, test),
            suite.lightgbm_accuracy(train, test, list(train.columns[:-1])),
        )
        rows.append(100 * np.array([model.predictor.size / len(train), *accuracies]))
        is_small.append(len(frame) < SMALL_TABLE_ROWS)
    suite.print_suite(
        ("Prototypes per 100 rows", "Evolution", "Tuned k-NN", "LightGBM"), names, rows
    )
    print("Means of the small tables:", np.mean(np.array(rows)[is_small], axis=0).round(2))


def ten_fold(inputs, labels, **options):
    """Mean accuracy over repeated ten-fold plans, which the method takes as its own."""
    splits, accuracies = list(folds().split(inputs, labels)), []
    for repeat in range(REPEATS):
        tenths = tuple(Fold(*pair) for pair in splits[10 * repeat : 10 * repeat + 10])
        data = replace(
            TrainingData.of(inputs, labels),
            plan=FoldPlan(len(labels), tenths, "stratified"),
            positive=1,
        )
        with one_thread_per_task():
            outcome = EvolutionClassifier(**options).learn(data, Monitor(), np.inf)
        accuracies.append(data.assess(outcome.oof_predictions).accuracy)
    return np.mean(accuracies)


def folds():
    return RepeatedStratifiedKFold(n_splits=10, n_repeats=REPEATS, random_state=0)


def article(given):
    others = {
        "Naive Bayes": GaussianNB(),
        "Decision tree": DecisionTreeClassifier(criterion="entropy", random_state=0),
        "Network": MLPClassifier(20, solver="lbfgs", alpha=1, random_state=0),
        "k-NN": KNeighborsClassifier(),
        "SVM": SVC(),
        "Bagging": BaggingClassifier(random_state=0),
        "Boosting": AdaBoostClassifier(random_state=0),
    }
    columns = []
    for name, (inputs, labels) in article_tables(given).items():
        scores = [
            ten_fold(inputs, labels, published=True, settings=ARTICLE[name]),
            ten_fold(inputs, labels),
            *(
                cross_val_score(
                    make_pipeline(StandardScaler(), m), inputs, labels, cv=folds()
                ).mean()
                for m in others.values()
            ),
            np.bincount(labels).max() / len(labels),
        ]
        core = ", ".join(map(str, core_attributes(inputs, labels) + 1))
        columns.append([core, *(f"{score:.1%}" for score in scores)])
    names = ["Core", "Evolution as published", "Evolution by default", *others, "Largest class"]
    suite.print_table(("", *ARTICLE), zip(names, *columns, strict=True))


def speed(given):
    data = TrainingData.of(*article_tables(given)["Liver"])
    fold = Fold(np.random.default_rng(0).permutation(341)[:307], np.arange(0))
    search = published_searches(
        data, fold, data.every_feature, (0,), (), ARTICLE["Liver"]
    ).searches[0]
    with one_thread_per_task():
        started = time.perf_counter()
        for _ in range(100):
            search.step()
        ours = (time.perf_counter() - started) / 100 / ARTICLE["Liver"].population
    with tempfile.TemporaryDirectory() as folder:
        np.savez(
            Path(folder, "table.npz"), x=search.clusterings.points, y=search.clusterings.labels
        )
        theirs = suite.ask_peer(given.peer_python, PYMOO, Path(folder, "table.npz"))
    print(f"Each: Discern {ours * 1e6:.0f} µs, pymoo {theirs * 1e6:.0f} µs: {theirs / ours:.1f}×.")


if __name__ == "__main__":
    given, parts = suite.arguments(__doc__, ["on_suite", "article", "speed"])
    for part in parts:
        globals()[part](given)
