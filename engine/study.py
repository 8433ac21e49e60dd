"""The pipeline from a table and settings to results. The window and the commands both call it."""

import math
import platform
import time
from dataclasses import dataclass, replace

import lightgbm
import numpy as np
import pyarrow as pa
import scipy
import sklearn

from engine import __version__
from engine.base.errors import InputError, explain
from engine.base.language import tr
from engine.base.progress import Leaderboard, Monitor, Standing
from engine.base.settings import (
    Discretiser,
    MethodName,
    Metric,
    Policy,
    ReduceSettings,
    TrainSettings,
)
from engine.correction.feature_split import sides_for
from engine.difficulty import diagnosis
from engine.ensemble.portfolio import ADDITIVE, BOOSTED, LINEAR
from engine.evaluation.comparison import compare
from engine.evaluation.folds import FOLDS, plan_folds
from engine.evaluation.profiles import profile_columns
from engine.evolution.classifier import Evolved
from engine.evolution.fold_searches import PUBLISHED_ROWS, complete_rows
from engine.learners.bagging import Bag
from engine.learners.method import Course, Outcome
from engine.parallel.threads import one_thread_per_task
from engine.roughset import selection as reduct_method
from engine.roughset.induction import learn_rules
from engine.roughset.reduction import Reduction, describe, search_for
from engine.roughset.rules import RuleBook
from engine.roughset.wording import WordedRule, word_rules
from engine.tables.audit.problem import Problem
from engine.tables.encoding.encoders import ColumnEncoder, encode, fit_encoders
from engine.tables.encoding.rarity import People
from engine.training import delivery
from engine.training.model import Model
from engine.training.result import Contender, Result
from engine.training.run import Run, Trace, fold_count

VERSIONS = (
    f"Discern {__version__}",
    f"{platform.python_implementation()} {platform.python_version()}",
    f"{platform.system()} {platform.machine()}",
    *(f"{module.__name__} {module.__version__}" for module in (lightgbm, np, pa, scipy, sklearn)),
)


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
    monitor: Monitor | None = None,
    encoders: tuple[ColumnEncoder, ...] = (),
) -> tuple[tuple[ColumnEncoder, ...], Course]:
    problem.require_ready()
    people = People.of(problem.table.columns, problem.rows, problem.units)
    encoders = encoders or fit_encoders(problem.inputs, problem.rows, monitor, people)
    features = encode(encoders, problem.inputs, problem.rows, cores, monitor=monitor)
    plan = plan_folds(problem.labels, seed, problem.units, problem.times, folds)
    classes, positive = len(problem.classes), problem.labelling.positive
    return encoders, Course(
        features, problem.labels, classes, plan, metric, positive, people=people
    )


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
        encoders, course = prepare(problem, seed, cores=cores, monitor=monitor)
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
        encoders, course = prepare(problem, seed, cores=cores, monitor=monitor)
        search = search_for(settings or ReduceSettings(), encoders, course.features.sources)
        selection = reduct_method.select(course, search, monitor, cores, curve)
        reduction = describe(course, encoders, search, selection, monitor)
        if not rules:
            return Reduced(reduction, ())
        monitor.begin(tr("Learning rules"))
        book = learn_rules(course, np.array(selection.features), search.cutting, monitor)
        return Reduced(reduction, tuple(word_rules(book, course, problem, encoders)))


def train(
    problem: Problem,
    settings: TrainSettings | None = None,
    monitor: Monitor | None = None,
    *,
    policy: Policy | None = None,
    deliver: str | None = None,
    started: float | None = None,
    tune: bool = True,
    resume: Evolved | None = None,
    trace: Trace | None = None,
    encoders: tuple[ColumnEncoder, ...] = (),
) -> Result:
    """The budget counts from `started` on the `time.perf_counter` clock, or else from now.

    The model called `deliver`, if the run makes one, is delivered in place of the recommended one.
    `resume` continues an evolution on the same problem, with the settings that it had. With a
    `trace`, the work that it records is done again, however long that takes, with the
    `encoders` that it had.
    """
    started = started or time.perf_counter()
    settings, monitor, policy = (
        settings or TrainSettings(),
        monitor or Monitor(),
        policy or Policy(),
    )
    monitor.begin(tr("Preparing the columns"))
    with one_thread_per_task():
        encoders, course = prepare(
            problem,
            settings.seed,
            settings.metric,
            settings.cores,
            fold_count(problem, settings),
            monitor,
            resume.encoders if resume else encoders,
        )
        delivery.check_policy(policy, course.positive)
        profiles = profile_columns(encoders, problem.inputs, course.features, course.labels)
        reducing = settings.reduce
        if settings.published and settings.method is not MethodName.EVOLUTION:
            reducing = published_reduction(problem, reducing)
        search = search_for(reducing, encoders, course.features.sources)
        sides = sides_for(settings.correction, encoders, course.features)
        deadline = math.inf if trace else started + settings.seconds - _closing_seconds(course)
        run = Run(course, search, sides, settings, monitor, deadline, trace)
        run.learn(tune, resume)
        result = _conclude(problem, settings, encoders, run)
        model = replace(result.model, profiles=profiles, policy=policy)
        kept = [contender.name for contender in result.contenders]
        name = deliver if deliver in kept else model.method
        result = delivery.choose(problem, replace(result, model=model), name)
    seconds = time.perf_counter() - started
    first, *others = result.leaderboard
    board = Leaderboard(seconds, replace(first, seconds=seconds), tuple(others))
    monitor.report(board)
    return replace(
        result,
        leaderboard=(board.ensemble, *others),
        seconds=seconds,
        stopped=monitor.stopped,
        # A published evolution starts a new run when it is continued, which no trace records.
        trace=None if resume and settings.published else run.trace,
    )


def replay(
    problem: Problem, result: Result, monitor: Monitor | None = None, cores: int | None = None
) -> Result:
    """Train a result's model again from its trace, and deliver it as the user had chosen."""
    if result.trace is None:
        raise InputError(tr("This run left no record to replay; use “discern rerun” instead."))
    settings, monitor = replace(result.settings, cores=cores), monitor or Monitor()
    policy, encoders = result.model.policy, result.model.encoders
    again = train(problem, settings, monitor, policy=policy, trace=result.trace, encoders=encoders)
    monitor.check()
    if result.evolved and result.evolved.is_picked:
        again = delivery.pick(problem, again, result.evolved.chosen)
    return delivery.choose(problem, replace(again, stopped=result.stopped), result.model.method)


def _closing_seconds(course: Course) -> float:
    """What comparing a dozen models takes."""
    per_cell = 2.5e-6 if course.metric is Metric.AUC else 1e-7
    return 0.004 + len(course.truth) * (8e-7 + course.classes * per_cell)


def _conclude(
    problem: Problem, settings: TrainSettings, encoders: tuple[ColumnEncoder, ...], run: Run
) -> Result:
    course, outcome = run.course, run.outcome

    def contender(each: Outcome) -> Contender:
        features = course.allowed_in(-1) if each.features is None else each.features
        used = np.unique(course.features.sources[features])
        return Contender(
            each.name, each.model, each.held_out, tuple(encoders[at].name for at in used)
        )

    everyone = (outcome, *outcome.rivals)
    simple = LINEAR, ADDITIVE, BOOSTED
    kept = [o for o in everyone if not isinstance(o.model, Bag) or o.name in simple]
    contenders, scores = tuple(map(contender, kept)), course.assess(outcome.held_out)
    encoding = problem.table.options.encoding or "utf-8"
    model = Model(
        outcome.name,
        tuple(problem.table.names),
        problem.table.options.gaps,
        problem.labelling,
        problem.target.format,
        encoders,
        contenders[0].columns_used,
        outcome.model,
        scores.class_weights,
        scores.accuracy,
        scores.accuracy_interval,
        encoding=None if encoding.startswith("utf") else encoding,
    )
    left_out = 0
    if run.evolved and settings.published:
        complete = complete_rows(course, np.arange(len(course.labels)), course.allowed_in(-1))
        left_out = len(course.labels) - min(PUBLISHED_ROWS, len(complete))
    book = next((each.model for each in everyone if isinstance(each.model, RuleBook)), None)
    first = Standing(outcome.name, scores.score, scores.accuracy, scores.log_loss, 1, 0)
    return Result(
        settings,
        model,
        scores,
        (first, *(standing for standing in outcome.members if standing.name != outcome.name)),
        outcome.held_out,
        problem.rows[course.plan.scored],
        course.plan.scheme,
        len(course.plan.folds),
        seconds=0,
        stopped=False,
        failure=explain(outcome.error) if outcome.error else None,
        record=run.trace.members,
        rules=tuple(word_rules(book, course, problem, encoders)) if book else (),
        evolved=run.evolved and replace(run.evolved, encoders=encoders),
        rows_left_out=left_out,
        answers=course.answers,
        contenders=contenders,
        comparison=compare({o.name: o.held_out for o in everyone}, course.answers, course.metric),
        skipped=tuple(run.skipped),
        disputes=run.disputes,
        versions=VERSIONS,
    )
