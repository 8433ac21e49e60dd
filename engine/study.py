"""The pipeline from a table and settings to results. The window and the commands both call it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Array
from engine.ensemble.classifier import EnsembleClassifier, Entry
from engine.evaluation.folds import plan_folds
from engine.evaluation.scores import Scores
from engine.learners.method import Course, Outcome
from engine.model import Model
from engine.progress import Leaderboard, Monitor, Standing, Stopped
from engine.roughset import classifier as rule_method
from engine.roughset import selection as reduct_method
from engine.roughset.induction import learn_rules
from engine.roughset.reduction import Reduction, describe, search_for
from engine.roughset.rules import RuleBook
from engine.roughset.wording import WordedRule, word_rules
from engine.settings import (
    ColumnChoice,
    Discretiser,
    MethodName,
    Metric,
    ReduceSettings,
    TrainSettings,
)
from engine.tables.audit import Problem
from engine.tables.encoding import ColumnEncoder, encode, fit_encoders
from engine.threads import one_thread_per_task, usable_cores

# The shares of a run's time that may go to looking for a reduct, and to rules for comparison.
AUTO_REDUCT_SHARE = 0.1
RULES_SHARE = 0.03


@dataclass(frozen=True, eq=False)
class Result:
    settings: TrainSettings
    model: Model
    scores: Scores
    # The delivered model first, then whatever it is made of or was compared with.
    leaderboard: tuple[Standing, ...]
    # Out-of-fold probabilities, and the positions in the table of the rows that they are for.
    held_out: Array
    scored_rows: Array
    scheme: str
    folds: int
    seconds: float
    stopped: bool
    record: tuple[Entry, ...]
    rules: tuple[WordedRule, ...]


@dataclass(frozen=True, eq=False)
class Reduced:
    reduction: Reduction
    rules: tuple[WordedRule, ...]


def prepare(
    problem: Problem, seed: int = 0, metric: Metric = Metric.LOG_LOSS, cores: int | None = None
) -> tuple[tuple[ColumnEncoder, ...], Course]:
    problem.require_ready()
    encoders = fit_encoders(problem.inputs, problem.rows)
    features = encode(encoders, problem.inputs, problem.rows, cores)
    plan = plan_folds(problem.labels, seed, problem.units, problem.times)
    classes, positive = len(problem.classes), problem.labelling.positive
    return encoders, Course(features, problem.labels, classes, plan, metric, positive)


def published_reduction(problem: Problem, settings: ReduceSettings) -> ReduceSettings:
    """The article's: k-means with one interval per class, then backward elimination."""
    bins = settings.bins or len(problem.classes)
    return replace(settings, discretiser=Discretiser.KMEANS, bins=bins, backward=True)


def reduce(
    problem: Problem,
    settings: ReduceSettings | None = None,
    monitor: Monitor | None = None,
    *,
    seed: int = 0,
    cores: int | None = None,
    curve: bool = True,
    rules: bool = True,
) -> Reduced:
    monitor = monitor or Monitor()
    with one_thread_per_task():
        encoders, course = prepare(problem, seed, cores=cores)
        search = search_for(settings or ReduceSettings(), encoders, course.features.sources)
        selection = reduct_method.select(course, search, monitor, cores, curve)
        reduction = describe(course, encoders, search, selection, monitor)
        if not rules:
            return Reduced(reduction, ())
        monitor.begin("Learning rules")
        book = learn_rules(
            course,
            np.arange(len(course.labels)),
            np.array(selection.features),
            search.cutting,
            monitor,
            carry_on=lambda _: not monitor.stopped,
        )
        monitor.check()
        return Reduced(reduction, tuple(word_rules(book, course, problem, encoders)))


def train(
    problem: Problem,
    settings: TrainSettings | None = None,
    monitor: Monitor | None = None,
    *,
    started: float | None = None,
    tune: bool = True,
) -> Result:
    """The budget counts from `started` on the `time.perf_counter` clock, or else from now."""
    started = started or time.perf_counter()
    settings, monitor = settings or TrainSettings(), monitor or Monitor()
    deadline, cores = started + settings.seconds, usable_cores(settings.cores)
    monitor.begin("Preparing the columns")
    with one_thread_per_task():
        encoders, course = prepare(problem, settings.seed, settings.metric, cores)
        reducing = settings.reduce
        if settings.published:
            reducing = published_reduction(problem, reducing)
        search = search_for(reducing, encoders, course.features.sources)
        course = _with_chosen_columns(course, search, settings, monitor, deadline)
        outcome, compared, record = _learn(course, search, settings, monitor, deadline, tune)
    scores = course.assess(outcome.held_out)
    used = np.unique(course.features.sources[course.allowed_in(-1)])
    book = outcome.model if isinstance(outcome.model, RuleBook) else None
    if book is not None and book.rules:
        tested = [condition.feature for rule in book.rules for condition in rule.conditions]
        used = np.unique(course.features.sources[tested])
    model = Model(
        outcome.name,
        tuple(problem.table.names),
        problem.table.options.gaps,
        problem.labelling,
        problem.target.format,
        encoders,
        tuple(encoders[index].name for index in used),
        outcome.model,
        scores.class_weights,
        scores.accuracy,
        scores.accuracy_interval,
    )
    seconds = time.perf_counter() - started
    delivered = Standing(outcome.name, scores.score, scores.accuracy, scores.log_loss, 1, seconds)
    others = tuple(s for s in (*outcome.members, *compared) if s.name != outcome.name)
    monitor.report(Leaderboard(seconds, delivered, others))
    return Result(
        settings,
        model,
        scores,
        (delivered, *others),
        outcome.held_out,
        problem.rows[course.plan.scored],
        course.plan.scheme,
        len(course.plan.folds),
        seconds,
        monitor.stopped,
        record,
        tuple(word_rules(book, course, problem, encoders)) if book else (),
    )


@contextmanager
def _until(moment: float, monitor: Monitor) -> Iterator[Monitor]:
    """A monitor that also stops at `moment`; the step that it guards is then given up."""
    step = monitor.for_step()
    timer = threading.Timer(max(0, moment - time.perf_counter()), step.stop)
    timer.start()
    try:
        yield step
    except Stopped:
        monitor.check()
    finally:
        timer.cancel()


def _with_chosen_columns(
    course: Course,
    search: reduct_method.Search,
    settings: TrainSettings,
    monitor: Monitor,
    deadline: float,
) -> Course:
    is_auto = settings.columns is ColumnChoice.AUTO and not settings.published
    if settings.columns is ColumnChoice.ALL or len(course.features.levels) < 2:
        return course
    selection, cores = None, usable_cores(settings.cores)
    if not is_auto:
        selection = reduct_method.select(course, search, monitor, cores, curve=False)
    else:
        allowed = AUTO_REDUCT_SHARE * (deadline - time.perf_counter())
        if reduct_method.expected_seconds(course, cores) <= allowed:
            with _until(time.perf_counter() + 2 * allowed, monitor) as step:
                selection = reduct_method.select(course, search, step, cores, curve=False)
    if selection is None or (is_auto and not selection.costs_nothing):
        return course
    chosen = (*selection.features_of_fold, selection.features)
    return replace(course, allowed=tuple(np.sort(features) for features in chosen))


def _learn(
    course: Course,
    search: reduct_method.Search,
    settings: TrainSettings,
    monitor: Monitor,
    deadline: float,
    tune: bool,
) -> tuple[Outcome, tuple[Standing, ...], tuple[Entry, ...]]:
    """The model to deliver, the standings of any that it was compared with, and its record."""
    seconds, cores, seed = settings.seconds, usable_cores(settings.cores), settings.seed
    rules = rule_method.RuleClassifier(seconds, cores, seed, cutting=search.cutting)
    monitor.begin("Training")
    if settings.method is MethodName.RULES:
        return rules.learn(course, monitor, deadline), (), ()
    compared: tuple[Standing, ...] = ()
    is_auto = settings.method is MethodName.AUTO and not settings.published
    if is_auto and rule_method.expected_seconds(course, cores) <= RULES_SHARE * seconds:
        compared = rules.learn(
            course, monitor, time.perf_counter() + 2 * RULES_SHARE * seconds
        ).members
    ensemble = EnsembleClassifier(seconds, cores, seed, settings.published, tune)
    return ensemble.learn(course, monitor, deadline), compared, ensemble.record_
