"""The evolution article's comparison: the published evolution beside the usual classifiers."""

import math
import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from engine import study
from engine.base import clock
from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.base.model_names import NAMES
from engine.base.progress import Monitor, Stopped
from engine.base.settings import ColumnChoice, MethodName, Metric, TrainSettings
from engine.evaluation.folds import Fold
from engine.evolution.fold_searches import PUBLISHED_ROWS, published_rows
from engine.experiments.findings import Listing, require_classes, with_mark
from engine.learners import costs
from engine.learners.configs import SCREENED
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.method import Shortfall
from engine.learners.plugin import RunContext
from engine.parallel.threads import in_parallel, one_thread_per_task
from engine.tables.audit.problem import Problem
from engine.training.registry import PLUGINS
from engine.training.run import Run

_PLUGIN = PLUGINS[MethodName.EVOLUTION]
# The evolution's accuracy by table.
PUBLISHED = {"liver_disorders": 0.7412, "hepatitis": 0.9}
_FOLDS = 10
_NEIGHBOURS = 5
_RIVALS: dict[str, Any] = {
    marked("Naive Bayes"): GaussianNB(),
    marked("Decision tree"): DecisionTreeClassifier(criterion="entropy"),
    NAMES["network"]: MLPClassifier(20, solver="lbfgs", alpha=1),
    marked("Nearest neighbours"): KNeighborsClassifier(_NEIGHBOURS),
    marked("Support vectors"): SVC(),
    marked("Bagging"): BaggingClassifier(),
    marked("Boosting"): AdaBoostClassifier(),
}
_CLASSIFIERS = marked("classifiers")


@dataclass(frozen=True)
class ClassifierScore:
    name: str
    accuracy: float
    seconds: float
    cut_short: bool = False


@dataclass(frozen=True)
class EvolutionComparison:
    # The evolution first, if it was reached.
    models: tuple[ClassifierScore, ...]
    baseline_accuracy: float
    folds: int
    learned_rows: int
    cut_short: tuple[Shortfall, ...]

    @property
    def remarks(self) -> list[str]:
        return [
            tr(
                "Scored here on all rows in {folds} folds, each learning from up to {rows:,} rows "
                "without gaps. Always naming the largest class gets {baseline:.2%}.",
                folds=self.folds,
                rows=self.learned_rows,
                baseline=self.baseline_accuracy,
            )
        ]

    def listing(self) -> Listing:
        headings = [tr("Model"), tr("Accuracy"), tr("Published (Liver)")]
        return [*headings, tr("Published (Hepatitis)"), tr("Time")], [
            [
                with_mark(model.name, model.cut_short),
                f"{model.accuracy:.2%}",
                *(f"{each:.2%}" * (model.name == _PLUGIN.name) for each in PUBLISHED.values()),
                f"{model.seconds:.1f} s",
            ]
            for model in self.models
        ]


def seconds_needed(problem: Problem, settings: TrainSettings, monitor: Monitor) -> float:
    context = _context(problem, settings, monitor)
    shape = context.data.shape(context.data.every_feature)
    rows, width = min(shape.rows, PUBLISHED_ROWS), min(shape.width(FeatureSet.SCALED), SCREENED)
    # The rivals spend most of their time in Python, so more cores hardly help them.
    per_fold = costs.evolution_rivals(rows, shape.n_test, width)
    # The evolution times a few generations, which must run as they will in the experiment.
    with one_thread_per_task():
        return _PLUGIN.published_seconds(context) + len(context.data.plan.folds) * per_fold


def compare_evolution(
    problem: Problem, settings: TrainSettings, monitor: Monitor | None = None
) -> EvolutionComparison:
    """The rivals are quick, so they go first, with at most half of any time limit."""
    monitor, limit = monitor or Monitor(), settings.seconds or math.inf
    deadline = clock.now() + limit
    models: list[ClassifierScore] = []
    cut_short: tuple[Shortfall, ...] = ()
    with one_thread_per_task():
        context = _context(problem, settings, monitor)
        data, step = context.data, monitor.for_step(seconds=limit / 2)
        with suppress(Stopped):
            models.extend(_rival(name, data, settings, step) for name in _RIVALS)
        with suppress(Stopped):
            started, run = clock.now(), Run(context, monitor, deadline)
            run.learn()
            accuracy = data.assess_classes(run.result.oof_predictions).accuracy
            cut_short, seconds = run.result.cut_short, clock.now() - started
            models.insert(0, ClassifierScore(_PLUGIN.name, accuracy, seconds, bool(cut_short)))
    if not models:
        monitor.check()
    if len(models) <= len(_RIVALS):
        cut_short += (Shortfall(_CLASSIFIERS, len(models), len(_RIVALS) + 1),)
    baseline = float(np.bincount(data.truth).max() / len(data.truth))
    rows = max(
        len(published_rows(data, fold.train, data.every_feature)) for fold in data.plan.folds
    )
    return EvolutionComparison(tuple(models), baseline, len(data.plan.folds), rows, cut_short)


def _context(problem: Problem, settings: TrainSettings, monitor: Monitor) -> RunContext:
    require_classes(problem)
    settings = replace(
        settings, method=MethodName.EVOLUTION, published=True, columns=ColumnChoice.ALL
    )
    encoders, data = study.prepare(
        problem, settings.seed, Metric.ACCURACY, settings.cores, _FOLDS, monitor
    )
    return RunContext(problem, encoders, data, settings)


def _rival(
    name: str, data: TrainingData, settings: TrainSettings, monitor: Monitor
) -> ClassifierScore:
    monitor.begin(tr(name))
    started, builder = clock.now(), data.feature_builder(data.every_feature)

    def predict(fold: Fold) -> Array:
        monitor.check()
        train = published_rows(data, fold.train, data.every_feature)
        _, own = builder.fold_data(
            FeatureSet.SCALED, {"screen": SCREENED}, train, fold.test, settings.seed, monitor.check
        )
        model = clone(_RIVALS[name])
        if "random_state" in model.get_params():
            model.set_params(random_state=settings.seed)
        try:
            predicted: Array = model.fit(own.inputs, own.labels).predict(own.test_inputs)
        except ValueError:
            # It refuses a fold with one class, too few rows, or no split that beats chance.
            return np.full(len(fold.test), np.bincount(own.labels).argmax())
        return predicted

    # A network that has not converged is still the usual one, and a constant column is harmless.
    with warnings.catch_warnings(action="ignore"):
        of_folds = in_parallel(predict, data.plan.folds, settings.cores)
    predicted = data.plan.cross_fit.predict(of_folds, lambda own, _: own)
    return ClassifierScore(name, float(np.mean(predicted == data.truth)), clock.now() - started)
