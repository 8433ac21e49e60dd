"""Sharing one training run's time among the choice of columns and the methods."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import numpy as np

from engine.ensemble.classifier import EnsembleClassifier, Entry
from engine.evaluation.folds import FOLDS
from engine.evolution.classifier import EvolutionClassifier, Evolved
from engine.learners.method import Course, Outcome
from engine.progress import Event, Leaderboard, Monitor, Standing, Stopped
from engine.roughset import classifier as rules
from engine.roughset import selection
from engine.settings import ColumnChoice, MethodName, TrainSettings
from engine.tables.audit import Problem
from engine.threads import usable_cores

# The shares of the time that may go to a reduct that is optional, to one that was asked for, and
# to rules that are only for comparison.
OPTIONAL_REDUCT_SHARE = 0.12
REDUCT_SHARE = 0.3
RULES_SHARE = 0.03


def fold_count(problem: Problem, settings: TrainSettings) -> int:
    """With time to spare, more folds let each member of the ensemble learn from more rows."""
    work = len(problem.rows) * (len(problem.inputs) + 20) * max(1, len(problem.classes) / 2)
    is_ensemble = (
        settings.method in (MethodName.AUTO, MethodName.ENSEMBLE) and not settings.published
    )
    has_time = settings.seconds >= 10 and work <= 20_000 * settings.seconds
    return 8 if is_ensemble and has_time else FOLDS


class Run:
    """After `learn`, `outcome` is the model to deliver and `course` has the columns it may use."""

    outcome: Outcome

    def __init__(
        self,
        course: Course,
        search: selection.Search,
        settings: TrainSettings,
        monitor: Monitor,
        deadline: float,
    ) -> None:
        self.course = course
        self.compared: tuple[Standing, ...] = ()
        self.record: tuple[Entry, ...] = ()
        self.evolved: Evolved | None = None
        self._search, self._settings = search, settings
        self._monitor, self._deadline = monitor, deadline
        self._cores = usable_cores(settings.cores)

    def learn(self, tune: bool = True, resume: Evolved | None = None) -> None:
        settings = self._settings
        has_choice = settings.columns is not ColumnChoice.ALL and len(self.course.every_feature) > 1
        evolves = settings.method is MethodName.EVOLUTION
        is_forced = settings.columns is ColumnChoice.REDUCT or (settings.published and not evolves)
        if resume is not None:
            self.course = replace(self.course, allowed=resume.allowed)
        elif has_choice and is_forced:
            self._use(
                selection.reducts_within(
                    self.course, self._search, self._monitor, self._cores, REDUCT_SHARE * self._left
                )
            )
        if evolves:
            # It learns its own column weights, so an optional reduct has nothing to add.
            self._evolve(resume)
            return
        may_reduce = (
            has_choice
            and not is_forced
            and self._affords(
                selection.expected_seconds(self.course, self._cores), OPTIONAL_REDUCT_SHARE
            )
        )
        if settings.method is MethodName.RULES:
            if may_reduce:
                self._reduce_if_free()
            self.outcome = self._learn_rules(self._deadline)
            return
        compares = settings.method is MethodName.AUTO and not settings.published
        compares = compares and self._affords(
            rules.expected_seconds(self.course, self._cores), RULES_SHARE
        )
        if not (may_reduce or compares):
            self._learn_ensemble(self._monitor, tune=tune)
            return
        # The steps before the ensemble take a moment, and Stop must find a model even then.
        self._learn_ensemble(
            self._without(lambda event: not isinstance(event, Leaderboard)), max_members=1
        )
        first = self.course, self.outcome, self.record
        with suppress(Stopped):
            if may_reduce:
                self._reduce_if_free()
            if compares:
                deadline = time.perf_counter() + 2 * RULES_SHARE * self._left
                self.compared = self._learn_rules(deadline).members
            # The ensemble starts by making the first model again, which is no news.
            self._learn_ensemble(
                self._without(
                    lambda event: isinstance(event, Leaderboard) and len(event.members) <= 2
                ),
                tune=tune,
            )
        if len(self.record) <= 1 and self._monitor.stopped:
            self.course, self.outcome, self.record = first

    @property
    def _left(self) -> float:
        return self._deadline - time.perf_counter()

    def _affords(self, seconds: float, share: float) -> bool:
        return seconds <= share * self._left

    def _without(self, is_unwanted: Callable[[Event], bool]) -> Monitor:
        def relay(event: Event) -> None:
            if not is_unwanted(event):
                self._monitor.report(event)

        return self._monitor.for_step(relay)

    def _use(self, reducts: list[list[int]]) -> None:
        self.course = replace(self.course, allowed=tuple(np.sort(features) for features in reducts))

    def _reduce_if_free(self) -> None:
        with self._given_up_after(2 * OPTIONAL_REDUCT_SHARE * self._left) as step:
            found = selection.select(self.course, self._search, step, self._cores, curve=False)
            if found.costs_nothing:
                self._use([*found.features_of_fold, found.features])

    @contextmanager
    def _given_up_after(self, seconds: float) -> Iterator[Monitor]:
        step = self._monitor.for_step()
        timer = threading.Timer(max(0, seconds), step.stop)
        timer.start()
        try:
            yield step
        except Stopped:
            self._monitor.check()
        finally:
            timer.cancel()

    def _evolve(self, resume: Evolved | None) -> None:
        self._monitor.begin("Evolving")
        settings = self._settings
        method = EvolutionClassifier(
            settings.seconds,
            self._cores,
            settings.seed,
            settings.published,
            settings.evolution,
            resume,
        )
        self.outcome = method.learn(self.course, self._monitor, self._deadline)
        self.evolved = method.evolved_

    def _learn_rules(self, deadline: float) -> Outcome:
        self._monitor.begin("Learning rules")
        method = rules.RuleClassifier(cores=self._cores, cutting=self._search.cutting)
        return method.learn(self.course, self._monitor, deadline)

    def _learn_ensemble(self, monitor: Monitor, **options: int) -> None:
        self._monitor.begin("Training")
        settings = self._settings
        method = EnsembleClassifier(
            settings.seconds, self._cores, settings.seed, settings.published
        )
        self.outcome = method.set_params(**options).learn(self.course, monitor, self._deadline)
        self.record = method.record_
