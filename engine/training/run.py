"""Sharing one training run's time among the choice of columns and the methods."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from engine.base import clock
from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.progress import CurvePoint, Event, Leaderboard, Monitor, Phase, Stopped
from engine.base.schema import stored
from engine.base.settings import ColumnChoice, MethodName, TrainSettings
from engine.correction import classifier as correction
from engine.correction.disputes import Disputes
from engine.correction.feature_split import FeatureSplit, correlated_features
from engine.ensemble.classifier import EnsembleClassifier
from engine.evaluation.folds import FOLDS
from engine.evolution import classifier as evolution
from engine.learners.data import TrainingData
from engine.learners.method import MethodResult
from engine.learners.scheduler import ReplayRecord
from engine.parallel.executor import WorkersLost, current_executor
from engine.parallel.threads import usable_cores
from engine.roughset import classifier as rules
from engine.roughset import selection
from engine.tables.audit.problem import Problem

# The shares of the time that may go to a reduct that is optional, to one that was asked for, and
# to each of the methods that an automatic run tries beside the ensemble.
OPTIONAL_REDUCT_SHARE = 0.12
REDUCT_SHARE = 0.3
EXTRA_MODEL_SHARE = 0.04


@stored("trace")
@dataclass(frozen=True, eq=False)
class Trace:
    """All that the clock decided in a run. Given back, it makes the same model again."""

    # The features of each fold and then of the delivered model, if those were not all of them.
    allowed: tuple[Array, ...] | None = None
    members: tuple[ReplayRecord, ...] = ()
    rules: int = 0
    parts: tuple[ReplayRecord, ...] = ()
    generations: tuple[int, ...] = ()


def fold_count(problem: Problem, settings: TrainSettings) -> int:
    """With time to spare, more folds let each member of the ensemble learn from more rows."""
    work = len(problem.rows) * (len(problem.inputs) + 20) * max(1, len(problem.classes) / 2)
    is_ensemble = (
        settings.method in (MethodName.AUTO, MethodName.ENSEMBLE) and not settings.published
    )
    has_time = settings.seconds >= 10 and work <= 20_000 * settings.seconds
    return 8 if is_ensemble and has_time else FOLDS


class Run:
    """After `learn`, `method_result` has the model to deliver and `data` its allowed columns."""

    method_result: MethodResult

    def __init__(
        self,
        data: TrainingData,
        search: selection.ReductSearch,
        feature_split: FeatureSplit,
        settings: TrainSettings,
        monitor: Monitor,
        deadline: float,
        replay: Trace | None = None,
    ) -> None:
        self.data, self.trace = data, Trace()
        self.evolved: evolution.Evolved | None = None
        self.disputes: Disputes | None = None
        # Methods that an automatic run had no time for.
        self.skipped: list[str] = []
        self._search, self._feature_split, self._settings = search, feature_split, settings
        self._monitor, self._deadline, self._replay = monitor, deadline, replay
        self._cores = usable_cores(settings.cores)

    def learn(self, tune: bool = True, resume: evolution.Evolved | None = None) -> None:
        method, monitor, deadline = self._settings.method, self._monitor, self._deadline
        may_reduce = False
        if settled := resume or self._replay:
            self.data = replace(self.data, allowed=settled.allowed)
        else:
            may_reduce = self._choose_columns()
        if method is MethodName.EVOLUTION:
            self.method_result = self._evolve(monitor, deadline, resume)
        elif method is MethodName.CORRECTION:
            self.method_result = self._correct(monitor, deadline)
        elif method is MethodName.RULES:
            if may_reduce:
                self._reduce_if_free()
            self.method_result = self._learn_rules(monitor, deadline)
        elif may_reduce:
            self._reduce_and_learn_ensemble(tune)
        else:
            self._learn_ensemble(monitor, self._extra_models(), tune=tune)
        self.trace = replace(self.trace, allowed=self.data.allowed)

    @property
    def _left(self) -> float:
        return self._deadline - clock.now()

    def _choose_columns(self) -> bool:
        """Apply a choice that the settings force. True if a reduct may still be tried."""
        settings, data = self._settings, self.data
        least = settings.correction.correlation
        if settings.method is MethodName.CORRECTION and least is not None:
            self._use(correlated_features(data, least))
            return False
        if settings.columns is ColumnChoice.ALL or len(data.every_feature) == 1:
            return False
        # Evolution weighs its own columns, and correction parts them between its two models.
        reduces = settings.method not in (MethodName.EVOLUTION, MethodName.CORRECTION)
        if settings.columns is ColumnChoice.REDUCT or (settings.published and reduces):
            seconds = REDUCT_SHARE * self._left
            self._use(
                selection.reducts_within(data, self._search, self._monitor, self._cores, seconds)
            )
            return False
        affordable = OPTIONAL_REDUCT_SHARE * self._left
        return reduces and selection.expected_seconds(data, self._cores) <= affordable

    def _use(self, reducts: Iterable[list[int] | Array]) -> None:
        self.data = replace(self.data, allowed=tuple(np.sort(features) for features in reducts))

    def _reduce_if_free(self) -> None:
        with self._given_up_after(2 * OPTIONAL_REDUCT_SHARE * self._left, self._monitor) as step:
            found = selection.select(self.data, self._search, step, self._cores, curve=False)
            if found.costs_nothing:
                self._use([*found.features_of_fold, found.features])

    def _reduce_and_learn_ensemble(self, tune: bool) -> None:
        # The search for a reduct takes a moment, and Stop must find a model even then.
        self._learn_ensemble(
            self._only(lambda event: isinstance(event, Leaderboard)), None, max_members=1
        )
        first = self.data, self.method_result, self.trace
        with suppress(Stopped):
            self._reduce_if_free()
            # The ensemble starts by making the first model again, which is no news.
            news = self._only(lambda e: not isinstance(e, Leaderboard) or len(e.members) > 2)
            self._learn_ensemble(news, self._extra_models(), tune=tune)
        if len(self.trace.members) <= 1 and self._monitor.stopped:
            self.data, self.method_result, self.trace = first

    def _only(self, is_wanted: Callable[[Event], bool]) -> Monitor:
        def relay(event: Event) -> None:
            if is_wanted(event):
                self._monitor.report(event)

        return self._monitor.for_step(relay)

    @contextmanager
    def _given_up_after(self, seconds: float, monitor: Monitor) -> Iterator[Monitor]:
        step = monitor.for_step()
        timer = threading.Timer(min(max(0, seconds), threading.TIMEOUT_MAX), step.stop)
        timer.start()
        try:
            yield step
        except Stopped:
            self._monitor.check()
        finally:
            timer.cancel()

    def _extra_models(self) -> Iterator[MethodResult] | None:
        settings = self._settings
        is_automatic = settings.method is MethodName.AUTO and not settings.published
        return self._other_methods() if is_automatic else None

    def _other_methods(self) -> Iterator[MethodResult]:
        replay, executor = self._replay, current_executor(self._cores).size
        quiet = self._only(lambda event: isinstance(event, Phase | CurvePoint))
        for method, learn, cores, was_run in (
            (
                rules,
                partial(self._learn_rules, fewest=max(8, self.data.n_classes)),
                self._cores,
                replay and replay.rules,
            ),
            (correction, self._correct, executor, replay and replay.parts),
            (evolution, self._evolve, executor, replay and replay.generations),
        ):
            seconds = min(EXTRA_MODEL_SHARE * self._settings.seconds, self._left / 3)
            if replay:
                seconds = np.inf if was_run else 0
            found = []
            if method.expected_seconds(self.data, cores) <= seconds:
                with (
                    suppress(Stopped, WorkersLost),
                    self._given_up_after(2 * seconds, quiet) as step,
                ):
                    found.append(learn(step, clock.now() + seconds))
            if not found:
                self.skipped.append(method.NAME)
            yield from found
        # Only an evolution that was the whole run can be continued, or picked from.
        self.evolved = None
        self._monitor.report(Phase(tr("Training")))

    def _evolve(
        self, monitor: Monitor, deadline: float, resume: evolution.Evolved | None = None
    ) -> MethodResult:
        monitor.begin(tr("Evolving"))
        settings = self._settings
        method = evolution.EvolutionClassifier(
            settings.seconds, self._cores, settings.seed, settings.published, settings.evolution
        ).set_params(resume=resume, replay=self._replay and self._replay.generations)
        method_result: MethodResult = method.learn(self.data, monitor, deadline)
        self.evolved = method.evolved_
        self.trace = replace(self.trace, generations=method.record_)
        return method_result

    def _correct(self, monitor: Monitor, deadline: float) -> MethodResult:
        monitor.begin(tr("Training the network and the forest"))
        settings, replay = self._settings, self._replay.parts if self._replay else None
        method = correction.CorrectionClassifier(
            settings.seconds,
            self._cores,
            settings.seed,
            settings.published,
            self._feature_split,
            replay,
        )
        method_result = method.learn(self.data, monitor, deadline)
        self.disputes, self.trace = method.disputes_, replace(self.trace, parts=method.record_)
        return method_result

    def _learn_rules(self, monitor: Monitor, deadline: float, fewest: int = 0) -> MethodResult:
        monitor.begin(tr("Learning rules"))
        method = rules.RuleClassifier(cores=self._cores, cutting=self._search.cutting)
        if self._replay:
            method.set_params(max_rules=self._replay.rules)
        method_result = method.learn(self.data, monitor, deadline)
        # A handful of rules, cut short by the clock, would say nothing about the method.
        if method.was_cut_short_ and method.record_ < fewest:
            raise Stopped
        self.trace = replace(self.trace, rules=method.record_)
        return method_result

    def _learn_ensemble(
        self, monitor: Monitor, extra_models: Iterable[MethodResult] | None, **options: int
    ) -> None:
        self._monitor.begin(tr("Training"))
        settings = self._settings
        method = EnsembleClassifier(
            settings.seconds, self._cores, settings.seed, settings.published
        ).set_params(replay=self._replay and self._replay.members, **options)
        self.method_result = method.learn(self.data, monitor, self._deadline, extra_models)
        self.trace = replace(self.trace, members=method.record_)
