"""The pipeline from a table and settings to results. The window and the commands both call it."""

import time
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Array
from engine.difficulty import diagnosis
from engine.ensemble.classifier import Entry
from engine.errors import InputError, explain
from engine.evaluation.folds import FOLDS, plan_folds
from engine.evaluation.scores import Scores
from engine.evolution.cases import Cases, typical_cases
from engine.evolution.classifier import Evolved
from engine.evolution.colony import PUBLISHED_ROWS, complete_rows
from engine.evolution.prototypes import Committee
from engine.learners.method import Course
from engine.model import Model
from engine.progress import Leaderboard, Monitor, Standing
from engine.roughset import selection as reduct_method
from engine.roughset.induction import learn_rules
from engine.roughset.reduction import Reduction, describe, search_for
from engine.roughset.rules import RuleBook
from engine.roughset.wording import WordedRule, word_rules
from engine.run import Run, fold_count
from engine.settings import (
    Discretiser,
    MethodName,
    Metric,
    ReduceSettings,
    TrainSettings,
)
from engine.tables.audit import Problem
from engine.tables.encoding import ColumnEncoder, encode, fit_encoders
from engine.threads import one_thread_per_task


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
    # Why some model is missing from the ensemble, if one failed.
    failure: str | None
    record: tuple[Entry, ...]
    rules: tuple[WordedRule, ...]
    evolved: Evolved | None = None
    cases: Cases | None = None
    # How many labelled rows the method could not learn from.
    rows_left_out: int = 0


@dataclass(frozen=True, eq=False)
class Reduced:
    reduction: Reduction
    rules: tuple[WordedRule, ...]


def prepare(
    problem: Problem,
    seed: int = 0,
    metric: Metric = Metric.LOG_LOSS,
    cores: int | None = None,
    folds: int = FOLDS,
) -> tuple[tuple[ColumnEncoder, ...], Course]:
    problem.require_ready()
    encoders = fit_encoders(problem.inputs, problem.rows)
    features = encode(encoders, problem.inputs, problem.rows, cores)
    plan = plan_folds(problem.labels, seed, problem.units, problem.times, folds)
    classes, positive = len(problem.classes), problem.labelling.positive
    return encoders, Course(features, problem.labels, classes, plan, metric, positive)


def published_reduction(problem: Problem, settings: ReduceSettings) -> ReduceSettings:
    """The article's: k-means with one interval per class, then backward elimination."""
    bins = settings.bins or len(problem.classes)
    return replace(settings, discretiser=Discretiser.KMEANS, bins=bins, backward=True)


def diagnose(
    problem: Problem,
    monitor: Monitor | None = None,
    *,
    published: bool = False,
    reducing: ReduceSettings | None = None,
    seed: int = 0,
    cores: int | None = None,
) -> diagnosis.Diagnosis:
    """With `reducing`, the measures are taken again on the reduct that those settings give."""
    monitor, reduct = monitor or Monitor(), None
    with one_thread_per_task():
        encoders, course = prepare(problem, seed, cores=cores)
        if reducing is not None:
            search = search_for(reducing, encoders, course.features.sources)
            reduct = reduct_method.select(course, search, monitor, cores, curve=False).features
        names = [encoder.name for encoder in encoders]
        repeats = problem.copies.share if problem.copies else 0
        return diagnosis.diagnose(
            course, problem.rows, names, monitor, published, reduct, cores, repeats
        )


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
        book = learn_rules(course, np.array(selection.features), search.cutting, monitor)
        return Reduced(reduction, tuple(word_rules(book, course, problem, encoders)))


def train(
    problem: Problem,
    settings: TrainSettings | None = None,
    monitor: Monitor | None = None,
    *,
    started: float | None = None,
    tune: bool = True,
    resume: Evolved | None = None,
) -> Result:
    """The budget counts from `started` on the `time.perf_counter` clock, or else from now.

    `resume` continues an evolution on the same problem, with the settings that it had.
    """
    started = started or time.perf_counter()
    settings, monitor = settings or TrainSettings(), monitor or Monitor()
    deadline, cores = started + settings.seconds, settings.cores
    monitor.begin("Preparing the columns")
    with one_thread_per_task():
        encoders, course = prepare(
            problem, settings.seed, settings.metric, cores, fold_count(problem, settings)
        )
        reducing = settings.reduce
        if settings.published and settings.method is not MethodName.EVOLUTION:
            reducing = published_reduction(problem, reducing)
        search = search_for(reducing, encoders, course.features.sources)
        run = Run(course, search, settings, monitor, deadline)
        run.learn(tune, resume)
    course, outcome = run.course, run.outcome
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
    cases, left_out = None, 0
    if isinstance(outcome.model, Committee):
        cases = typical_cases(outcome.model, course, problem, set(model.columns_used))
        if settings.published:
            complete = complete_rows(course, np.arange(len(course.labels)), course.allowed_in(-1))
            left_out = len(course.labels) - min(PUBLISHED_ROWS, len(complete))
    seconds = time.perf_counter() - started
    delivered = Standing(outcome.name, scores.score, scores.accuracy, scores.log_loss, 1, seconds)
    others = tuple(s for s in (*outcome.members, *run.compared) if s.name != outcome.name)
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
        explain(outcome.error) if outcome.error else None,
        run.record,
        tuple(word_rules(book, course, problem, encoders)) if book else (),
        run.evolved,
        cases,
        left_out,
    )


def pick(problem: Problem, result: Result, position: int) -> Result:
    """The result with another model from its evolution's front delivered, and scored."""
    evolved, settings = result.evolved, result.settings
    if evolved is None or not 0 <= position < len(evolved.options):
        raise InputError("There is no such model on the front.")
    option = evolved.options[position]
    _, course = prepare(problem, settings.seed, settings.metric, settings.cores)
    scores = course.assess(option.held_out)
    model = replace(
        result.model,
        predictor=option.model,
        class_weights=scores.class_weights,
        accuracy=scores.accuracy,
        accuracy_interval=scores.accuracy_interval,
    )
    return replace(
        result,
        model=model,
        scores=scores,
        leaderboard=(course.standing(model.method, option.held_out, result.seconds, 1),),
        held_out=option.held_out,
        evolved=replace(evolved, chosen=position),
        cases=typical_cases(option.model, course, problem, set(model.columns_used)),
    )
