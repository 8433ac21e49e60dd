"""Evolution: the suite, attribute groups, the article's tables, estimates, and speed."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import suite
from scipy.stats import sem
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.impute import SimpleImputer
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from engine import study
from engine.base.progress import Monitor, TimeLeft
from engine.base.settings import EvolutionSettings, MethodName, TrainSettings
from engine.evaluation.folds import Fold, FoldPlan
from engine.evolution.classifier import EvolutionClassifier
from engine.evolution.fold_searches import default_searches, published_searches
from engine.evolution.groups import core_attributes
from engine.inference.scoring import score_table
from engine.learners.data import TrainingData
from engine.parallel.threads import in_parallel, one_thread_per_task
from engine.roughset.decision_table import DecisionTable, Discretisation
from engine.roughset.ranking import rank
from engine.roughset.reducts import greedy_reduct, rows_to_keep
from engine.tables.table import Source

SECONDS = 10
SMALL_TABLE_ROWS = 2000
ARENA_TABLES = (
    "bank_customer_churn", "coupon", "ecommerce_shipping", "fitness_club", "student_dropout",
)  # fmt: skip
GROUP_ROWS, GROUP_GENERATIONS = 3000, 10
ESTIMATED_GENERATIONS = {"glass": 200, "diabetes": 40, "sonar": 12, "car": 80}
ARTICLE = {"Liver": EvolutionSettings(100, runs=8), "Hepatitis": EvolutionSettings(30, runs=5)}
ARTICLE_ACCURACY = {"Liver": 0.7412, "Hepatitis": 0.9}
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


def reduct_groups(data, rows, tolerance):
    """Three reducts: the first that is found, and two that each bar one of its non-core columns."""
    monitor, every = Monitor(), data.every_feature.tolist()
    table = DecisionTable.of(data, rows, Discretisation().cuts(data, rows, monitor), monitor)
    needed, ranked = rows_to_keep(table, every, tolerance), rank(table, every, (), monitor)

    def reduct(barred=None):
        kept = [feature for feature in every if feature != barred]
        leads = [feature for feature in ranked.order[: ranked.sure] if feature != barred]
        return greedy_reduct(table, kept, needed, leads=leads)

    first = reduct()
    spare = [f for f in first if rows_to_keep(table, [e for e in every if e != f], 0) >= needed]
    found = [first, *map(reduct, spare[::-1][:2])]
    return [np.sort(each) for each in (found * 3)[:3]]


def groups(given):
    """The default's searches with every column, and held to reducts, for as many generations."""
    paths = suite.suite_paths(given.data)
    paths |= {name: given.data / f"arena/{name}.train.csv" for name in ARENA_TABLES}

    def votes(data, fold, allowed, number):
        found = default_searches(data, fold, allowed, (0,), ())
        search = found.searches[number]
        for _ in range(GROUP_GENERATIONS):
            search.step()
        return search.at(-1).votes(found.test_inputs, data.n_classes)

    def scores(truth, each_group):
        shares = np.mean(each_group, axis=0)
        aucs = [roc_auc_score(truth == label, shares[:, label]) for label in np.unique(truth)]
        return 100 * np.mean(shares.argmax(axis=1) == truth), 100 * np.mean(aucs)

    rows = []
    for frame in map(suite.load, paths.values()):
        frame = frame.sample(min(len(frame), GROUP_ROWS), random_state=0, ignore_index=True)
        with one_thread_per_task():
            _, data = study.prepare(suite.problem_of(frame))
            order = np.random.default_rng(0).permutation(len(data.labels))
            fold = Fold(*map(np.sort, np.split(order, [len(order) * 6 // 10])))
            whole = [votes(data, fold, data.every_feature, number) for number in range(3)]
            exact, rough = (
                [votes(data, fold, allowed, number) for number, allowed in enumerate(reducts)]
                for reducts in (reduct_groups(data, fold.train, each) for each in (0, 0.05))
            )
        variants = whole, exact, rough, [exact[0], *whole[1:]]
        rows.append(np.transpose([scores(data.labels[fold.test], each) for each in variants]))
    headings = "Every column", "Three reducts", "Three within 5%", "One reduct of three"
    for measure, table in zip(("Accuracy", "AUC"), np.swapaxes(rows, 0, 1), strict=True):
        print(measure)
        suite.print_suite(headings, paths, table)
        gains = table[:, 1:] - table[:, :1]
        print("Better on", (gains > 0).sum(axis=0), "and worse on", (gains < 0).sum(axis=0))
        print("Standard errors of the mean gains:", sem(gains).round(2))


def estimates(given):
    """What a published run says that it needs, against what it takes."""
    paths, rows = suite.suite_paths(given.data), []
    for name, generations in ESTIMATED_GENERATIONS.items():
        events, evolution = [], EvolutionSettings(runs=1, generations=generations)
        settings = TrainSettings(MethodName.EVOLUTION, published=True, evolution=evolution)
        problem = suite.problem_of(suite.load(paths[name]))
        took = study.train(problem, settings, Monitor(events.append)).seconds
        said = next(event.seconds for event in events if isinstance(event, TimeLeft))
        rows.append((name, f"{said:.1f}", f"{took:.1f}", f"{said / took:.2f}"))
    suite.print_table(("Table", "Said (s)", "Took (s)", "Ratio"), rows)


def folds():
    return StratifiedKFold(10, shuffle=True, random_state=0)


def in_ten_folds(inputs, labels):
    plan = FoldPlan(
        len(labels), tuple(Fold(*pair) for pair in folds().split(inputs, labels)), "stratified"
    )
    return replace(TrainingData.of(inputs, labels), plan=plan, positive=1)


def default_accuracy(data):
    with one_thread_per_task():
        result = EvolutionClassifier().learn(data, Monitor(), np.inf)
    return data.assess(result.oof_predictions).accuracy


def published_accuracies(data, settings):
    """With the article's own centres, on training and held-out rows; then of the saved model."""

    def hits(number):
        fold = data.plan.folds[number]
        found = published_searches(data, fold, data.every_feature, (0, number), (), settings)
        for search in found.searches:
            for _ in range(settings.runs * settings.generations):
                search.step()
        exact = replace(found.frame, groups=tuple(search.centres(0) for search in found.searches))
        held_out = found.test_inputs, data.labels[fold.test]
        cases = (exact, found.training), (exact, held_out), (found.prototype_ensemble(0), held_out)
        return [model.decide(points).argmax(axis=1) == truth for model, (points, truth) in cases]

    with one_thread_per_task():
        of_folds = in_parallel(hits, range(len(data.plan.folds)), None)
    return [np.concatenate(each).mean() for each in zip(*of_folds, strict=True)]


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
        data = in_ten_folds(inputs, labels)
        scores = [
            ARTICLE_ACCURACY[name],
            *published_accuracies(data, ARTICLE[name]),
            default_accuracy(data),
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
    ours = "As published, on training rows", "As published", "As published and saved", "By default"
    names = ["Core", "The article's figure", *ours, *others, "Largest class"]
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
    given, parts = suite.arguments(__doc__, ["on_suite", "groups", "article", "estimates", "speed"])
    for part in parts:
        globals()[part](given)
