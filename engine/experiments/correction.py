"""The correction article's comparison: the corrected network beside the usual models."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from engine import study
from engine.base import clock
from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.model_names import NAMES
from engine.base.progress import Monitor, Stopped
from engine.base.settings import TrainSettings
from engine.correction import parts
from engine.correction.classifier import CorrectionClassifier, unlimited_seconds
from engine.correction.feature_split import FeatureSplit, feature_split_for
from engine.correction.scoring import NAME
from engine.evaluation.metrics import f1
from engine.experiments.findings import Listing, require_classes, with_mark
from engine.learners import configs
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.method import Shortfall
from engine.learners.scheduler import FoldScheduler
from engine.learners.training import LearnerConfig
from engine.learners.workload import FULLY_TRAINED
from engine.parallel.executor import current_executor
from engine.parallel.threads import one_thread_per_task
from engine.tables.audit.problem import Problem

UNRETRAINED = NAMES["corrected_network_layer_not_retrained"]
# The corrected network with and without its retrained layer, its two parts, and six rivals.
_N_MODELS = 10
# Half as much time again allows for a wrong estimate.
_MARGIN = 1.5


@dataclass(frozen=True)
class AlternativeScore:
    name: str
    # The positive class's F1 if there is one, and the mean over the classes.
    f1: float
    macro_f1: float
    accuracy: float
    seconds: float
    # The accuracy on the rows that the network and the forest dispute; None if there are none.
    disputed_accuracy: float | None
    cut_short: bool


@dataclass(frozen=True)
class CorrectionComparison:
    models: tuple[AlternativeScore, ...]
    # The class whose F1 is shown; None for the mean over the classes.
    positive: str | None

    @property
    def cut_short(self) -> tuple[Shortfall, ...]:
        done = sum(not model.cut_short for model in self.models)
        return (Shortfall(FULLY_TRAINED, done, _N_MODELS),) if done < _N_MODELS else ()

    @property
    def remarks(self) -> list[str]:
        return [tr("F1 here is for “{label}”.", label=self.positive)] if self.positive else []

    def listing(self) -> Listing:
        headings = [tr("Model"), "F1", tr("Macro F1"), tr("Accuracy"), tr("On disputes")]
        return [*headings, tr("Published (loans)"), tr("Time")], [
            [
                with_mark(model.name, model.cut_short),
                f"{model.f1:.4f}",
                f"{model.macro_f1:.4f}",
                f"{model.accuracy:.2%}",
                "" if model.disputed_accuracy is None else f"{model.disputed_accuracy:.1%}",
                published_finding(model.name),
                f"{model.seconds:.1f} s",
            ]
            for model in self.models
        ]


def published_finding(name: str) -> str:
    """What the article's text says of a model. Its exact figures are in tables and plots."""
    if name == NAME:
        return tr("The best")
    if name == UNRETRAINED:
        return tr("Mostly under 20% on disputes")
    return "" if name in (parts.NETWORK, parts.FOREST) else tr("F1 over 0.8")


def seconds_needed(problem: Problem, settings: TrainSettings, monitor: Monitor) -> float:
    return sum(_step_seconds(*_prepare(problem, settings, monitor), settings))


def compare_correction(
    problem: Problem, settings: TrainSettings, monitor: Monitor | None = None
) -> CorrectionComparison:
    """The models share any time limit by their costs. Stop keeps those that are finished."""
    monitor, deadline = monitor or Monitor(), clock.now() + (settings.seconds or math.inf)
    models: list[AlternativeScore] = []
    with one_thread_per_task():
        data, split = _prepare(problem, settings, monitor)
        with suppress(Stopped):
            models.extend(_scores(data, split, settings, monitor, deadline))
    if not models:
        monitor.check()
    positive = None if data.positive is None else problem.classes[data.positive]
    return CorrectionComparison(tuple(models), positive)


def _prepare(
    problem: Problem, settings: TrainSettings, monitor: Monitor
) -> tuple[TrainingData, FeatureSplit]:
    require_classes(problem)
    encoders, data = study.prepare(
        problem, settings.seed, settings.metric, settings.cores, monitor=monitor
    )
    return data, feature_split_for(settings.correction, encoders, data.features)


def _rivals(data: TrainingData, published: bool) -> list[LearnerConfig]:
    shape, components = parts.shape_of(data), FeatureSet.COMPONENTS
    return [
        configs.logistic(NAMES["logistic_regression"], FeatureSet.SCALED),
        configs.logistic(NAMES["logistic_regression_with_pca"], components),
        parts.network_config(NAMES["network"], FeatureSet.SCALED, shape, published),
        parts.network_config(NAMES["network_with_pca"], components, shape, published),
        parts.forest_config(NAMES["random_forest"], FeatureSet.FILLED, shape, published),
        parts.forest_config(NAMES["random_forest_with_pca"], components, shape, published),
    ]


def _step_seconds(data: TrainingData, split: FeatureSplit, settings: TrainSettings) -> list[float]:
    """For the corrected network, then for each rival."""
    published = settings.published
    cores = min(current_executor(settings.cores).size, len(data.plan.folds))
    rivals = [parts.core_seconds(data, each, published) for each in _rivals(data, published)]
    return [unlimited_seconds(data, split, published, cores), *(each / cores for each in rivals)]


def _scores(
    data: TrainingData,
    split: FeatureSplit,
    settings: TrainSettings,
    monitor: Monitor,
    deadline: float,
) -> Iterator[AlternativeScore]:
    costs = np.array(_step_seconds(data, split, settings))

    def share(step: int) -> float:
        """Of the time that is left: by its cost, or all that the later steps do not need."""
        left, later = max(1e-9, deadline - clock.now()), costs[step + 1 :].sum()
        by_cost = _MARGIN * costs[step] / (costs[step] + later)
        return float(min(1, max(by_cost, 1 - _MARGIN * later / left)))

    monitor.begin(tr(NAME), 0)
    method = CorrectionClassifier(
        settings.budget, settings.cores, settings.seed, settings.published, split
    )
    result = method.learn(data, monitor, clock.now() + share(0) * (deadline - clock.now()))
    if method.disputes_ is None:
        raise Stopped
    disputed = method.disputes_.rows

    def score(name: str, oof_predictions: Array, seconds: float, is_cut: bool) -> AlternativeScore:
        scores = data.assess_classes(oof_predictions)
        own, macro = f1(scores.confusion, data.positive), f1(scores.confusion, None)
        is_right = (scores.predicted == data.truth)[disputed]
        on_disputes = float(is_right.mean()) if len(disputed) else None
        return AlternativeScore(name, own, macro, scores.accuracy, seconds, on_disputes, is_cut)

    # With its own output layer the network has the last word on every dispute.
    unretrained = result.oof_predictions.copy()
    unretrained[disputed] = method.members_[0].oof_predictions[disputed]
    is_cut = any(member.is_cut_short for member in method.members_)
    yield score(NAME, result.oof_predictions, result.members[0].seconds, is_cut)
    yield score(UNRETRAINED, unretrained, result.members[0].seconds, is_cut)
    for part, member in zip(result.alternatives, method.members_, strict=True):
        yield score(part.name, part.oof_predictions, member.seconds, member.is_cut_short)

    scheduler = FoldScheduler(data, monitor, deadline, settings.cores, refits=False)
    maker = parts.PartMaker(data, scheduler, settings.published, settings.seed)
    for step, config in enumerate(_rivals(data, settings.published), 1):
        monitor.begin(tr(config.name), float(costs[:step].sum() / costs.sum()))
        if (rival := maker.make(config, share(step))) is None:
            raise scheduler.error or Stopped
        yield score(config.name, rival.oof_predictions, rival.seconds, rival.is_cut_short)
