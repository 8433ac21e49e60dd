"""The pipeline from a table and settings to results. The window and the commands both call it."""

import math
import platform
from dataclasses import dataclass, replace

import lightgbm
import numpy as np
import pyarrow as pa
import scipy
import sklearn

from engine import __version__
from engine.base import clock
from engine.base.errors import InputError, explain
from engine.base.language import tr
from engine.base.progress import Leaderboard, Monitor
from engine.base.settings import (
    Discretiser,
    MethodName,
    Metric,
    Policy,
    ReduceSettings,
    TrainSettings,
)
from engine.difficulty import diagnosis
from engine.evaluation import comparison
from engine.evaluation.folds import FOLDS, plan_folds
from engine.evaluation.lead import check_aim, lead_metric
from engine.evaluation.profiles import profile_columns
from engine.evaluation.regression import Regression
from engine.evaluation.tasks import Classification
from engine.inference import final_test
from engine.learners import costs
from engine.learners.data import TrainingData, directions_of
from engine.learners.method import MethodResult
from engine.learners.plugin import Resumable, RunContext
from engine.parallel.memory import release_memory
from engine.parallel.threads import one_thread_per_task
from engine.roughset import selection as reduct_method
from engine.roughset.induction import learn_rules
from engine.roughset.reduction import Reduction, describe, search_for
from engine.roughset.wording import WordedRule, word_rules
from engine.tables.audit.number_target import format_with_sizes
from engine.tables.audit.problem import Problem
from engine.tables.encoding.encoders import ColumnEncoder, encode, fit_encoders
from engine.tables.encoding.rarity import People
from engine.tables.subset import column_subset
from engine.training import delivery
from engine.training.model import Model
from engine.training.policy_checks import check_policy
from engine.training.registry import PLUGINS, lead_method
from engine.training.result import CandidateModel, Result, Trace
from engine.training.run import Run
from engine.training.sources import source_formats
from engine.training.suitability import check_method

VERSIONS = (
    f"Discern {__version__}",
    f"{platform.python_implementation()} {platform.python_version()}",
    f"{platform.system()} {platform.machine()}",
    *(f"{module.__name__} {module.__version__}" for module in (lightgbm, np, pa, scipy, sklearn)),
)

# The most of a run's time that is kept back for scoring its final test.
_FINAL_TEST_SHARE = 0.2
# Kept back for profiling the finished model's scores, which takes longer the more it has grown.
_REFERENCES_SHARE, _REFERENCES_SECONDS = 0.03, 2.0


@dataclass(frozen=True, eq=False)
class Reduced:
    reduction: Reduction
    rules: tuple[WordedRule, ...]


def prepare(
    problem: Problem,
    seed: int = 0,
    metric: Metric | None = None,
    cores: int | None = None,
    folds: int = FOLDS,
    monitor: Monitor | None = None,
    encoders: tuple[ColumnEncoder, ...] = (),
    are_folds_firm: bool = False,
) -> tuple[tuple[ColumnEncoder, ...], TrainingData]:
    problem.require_ready()
    check_aim(metric, problem.task)
    release_memory(len(problem.rows))
    people = People.of(problem.table.columns, problem.rows, problem.groups)
    encoders = encoders or tuple(
        # A date's month and weekday go round, so a date with a direction does without them.
        replace(encoder, terms=()) if encoder.name in problem.directions else encoder
        for encoder in fit_encoders(problem.inputs, problem.rows, monitor, people)
    )
    features = encode(encoders, problem.inputs, problem.rows, cores, monitor=monitor)
    sample_weight, positive = problem.sample_weight, problem.labelling.positive
    lead = lead_metric(metric, problem.labels, problem.task, sample_weight)
    task = (
        Regression.of(problem.labels, is_absolute=lead is Metric.MAE)
        if problem.is_number
        else Classification(len(problem.classes))
    )
    forward = problem.time_order.plan if problem.time_order else None
    strata = task.strata(problem.labels)
    plan = plan_folds(strata, seed, problem.groups, problem.times, folds, forward, are_folds_firm)
    return encoders, TrainingData(
        features,
        problem.labels,
        task,
        plan,
        lead,
        positive,
        people=people,
        sample_weight=sample_weight,
    )


def prepare_run(
    problem: Problem,
    settings: TrainSettings,
    monitor: Monitor,
    encoders: tuple[ColumnEncoder, ...] = (),
) -> tuple[tuple[ColumnEncoder, ...], TrainingData]:
    """With the folds that the user asked for, or else those that suit the method."""
    is_firm = settings.folds is not None
    folds = settings.folds or PLUGINS[lead_method(settings.method)].fold_count(problem, settings)
    encoders, data = prepare(
        problem, settings.seed, settings.metric, settings.cores, folds, monitor, encoders, is_firm
    )
    return encoders, replace(data, directions=directions_of(problem, encoders))


def published_reduction(problem: Problem, settings: ReduceSettings) -> ReduceSettings:
    """The article's: k-means with one interval per class, then backward elimination."""
    bins = settings.bins or len(problem.in_ranges().classes)
    return replace(settings, discretiser=Discretiser.KMEANS, bins=bins, backward=True)


def diagnose(
    problem: Problem,
    monitor: Monitor | None = None,
    *,
    published: bool = False,
    reducing: ReduceSettings | None = None,
    metric: Metric | None = None,
    seed: int = 0,
    cores: int | None = None,
) -> diagnosis.Diagnosis:
    """With `reducing`, the measures are taken again on the reduct that those settings give."""
    monitor, reduct = monitor or Monitor(), None
    with one_thread_per_task():
        encoders, data = prepare(problem, seed, metric, cores, monitor=monitor)
        if reducing is not None:
            search = search_for(reducing, encoders, data.features.sources)
            reduct = reduct_method.select(
                data.in_ranges(), search, monitor, cores, curve=False
            ).features
        names = [encoder.name for encoder in encoders]
        repeats = problem.copies.share if problem.copies else 0
        target_format = problem.target.format
        return diagnosis.diagnose(
            data, problem.rows, names, monitor, published, reduct, cores, repeats, target_format
        )


def reduce(
    problem: Problem,
    settings: ReduceSettings | None = None,
    monitor: Monitor | None = None,
    *,
    metric: Metric | None = None,
    seed: int = 0,
    cores: int | None = None,
    curve: bool = True,
    rules: bool = True,
) -> Reduced:
    monitor = monitor or Monitor()
    with one_thread_per_task():
        encoders, data = prepare(problem, seed, metric, cores, monitor=monitor)
        search = search_for(settings or ReduceSettings(), encoders, data.features.sources)
        selection = reduct_method.select(data, search, monitor, cores, curve)
        reduction = describe(data, encoders, search, selection, monitor)
        if not rules:
            return Reduced(reduction, ())
        monitor.begin(tr("Learning rules"))
        book = learn_rules(data, np.array(selection.features), selection.found.cuts, monitor)
        return Reduced(reduction, tuple(word_rules(book, data, problem, encoders)))


def train(
    problem: Problem,
    settings: TrainSettings | None = None,
    monitor: Monitor | None = None,
    *,
    policy: Policy | None = None,
    deliver: str | None = None,
    started: float | None = None,
    resume: Resumable | None = None,
    trace: Trace | None = None,
    encoders: tuple[ColumnEncoder, ...] = (),
) -> Result:
    """The budget counts from `started` on `clock.now`, or else from now.

    The model called `deliver`, if the run makes one, is delivered in place of the recommended one.
    `resume` continues a run on the same problem, with the settings that it had. With a
    `trace`, the work that it records is done again, however long that takes, with the
    `encoders` that it had.
    """
    started = started or clock.now()
    settings, monitor, policy = (
        settings or TrainSettings(),
        monitor or Monitor(),
        policy or Policy(),
    )
    check_method(settings.method, problem)
    plugin = PLUGINS[lead_method(settings.method)]
    monitor.begin(tr("Preparing the columns"))
    with one_thread_per_task():
        encoders, data = prepare_run(
            problem, settings, monitor, resume.encoders if resume else encoders
        )
        check_policy(policy, problem.labelling)
        profiles = profile_columns(encoders, problem.inputs, data.features, data.in_ranges().labels)
        reducing = settings.reduce
        if settings.published and plugin.uses_published_reduct:
            reducing = published_reduction(problem, reducing)
        context = RunContext(problem, encoders, data, replace(settings, reduce=reducing), resume)
        efforts = comparison.efforts(data.n_classes, data.metric)
        closing = costs.comparing(len(data.truth), data.n_classes, efforts)
        closing += min(_REFERENCES_SECONDS, _REFERENCES_SHARE * settings.budget)
        if problem.is_number:
            closing += costs.prediction_intervals(len(data.truth), len(data.every_feature))
        if problem.holdout:
            testing = costs.final_test(len(problem.holdout.rows))
            closing += min(testing, _FINAL_TEST_SHARE * settings.budget)
        deadline = math.inf if trace else started + settings.budget - closing
        run = Run(context, monitor, deadline, trace)
        run.learn()
        result = _conclude(settings, run)
        model = replace(result.model, profiles=profiles)
        kept = [candidate.name for candidate in result.candidates]
        name = deliver if deliver in kept else model.method
        result = delivery.choose(problem, replace(result, model=model), name, policy, data.features)
    # A run that was stopped still delivers a model, and so gets its test.
    result = final_test.with_final_test(problem, result, Monitor())
    seconds = clock.now() - started
    first, *others = result.leaderboard
    board = Leaderboard(seconds, replace(first, seconds=seconds), tuple(others))
    monitor.report(board)
    return replace(
        result,
        leaderboard=(board.ensemble, *others),
        seconds=seconds,
        stopped=monitor.stopped,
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
    if (front := result.front) and front.is_picked:
        again = delivery.pick(problem, again, front.chosen)
    again = replace(
        again, stopped=result.stopped, skipped=result.skipped, cut_short=result.cut_short
    )
    chosen = delivery.choose(problem, again, result.model.method)
    return final_test.with_final_test(problem, chosen, monitor, again)


def candidate_of(
    found: MethodResult, encoders: tuple[ColumnEncoder, ...], data: TrainingData
) -> CandidateModel:
    features = data.allowed_in(-1) if found.features is None else found.features
    used = np.unique(data.features.sources[features])
    return CandidateModel(
        found.name, found.model, found.oof_predictions, tuple(encoders[at].name for at in used)
    )


def _conclude(settings: TrainSettings, run: Run) -> Result:
    problem, encoders, data = run.context.problem, run.context.encoders, run.context.data
    method_result = run.result

    compared = {each.name: each for each in (method_result, *method_result.alternatives)}
    comparisons = comparison.compare_all(
        {name: each.oof_predictions for name, each in compared.items()},
        data.targets,
        data.metric,
        may_reorder=settings.method is MethodName.AUTO and not settings.published,
    )
    # A model that did better than the recommended one is worth its room, whatever its kind.
    better = comparison.better_models(comparisons)
    first = compared.pop(comparisons[data.metric][0].name)
    kept = (each for each in compared.values() if each.is_deliverable or each.name in better)
    by_hand = [each.by_hand for each in run.results.values() if each.by_hand]
    candidates = tuple(candidate_of(each, encoders, data) for each in (first, *kept, *by_hand))
    if by_hand:
        models = {each.name: each.oof_predictions for each in (first, *by_hand)}
        comparisons = comparison.with_models(comparisons, models, data.targets)
    scores = data.assess(first.oof_predictions)
    encoding, target = problem.table.options.encoding or "utf-8", problem.target
    model = Model(
        first.name,
        tuple(problem.table.raw.names),
        problem.table.options.gaps,
        problem.labelling,
        format_with_sizes(column_subset(target, problem.rows))
        if problem.is_number
        else target.format,
        encoders,
        candidates[0].columns_used,
        first.model,
        encoding=None if encoding.startswith("utf") else encoding,
        directions=problem.directions,
        steps=problem.table.applied,
        source_formats=source_formats(problem),
        weight_column=problem.weight_column,
    )
    whole = data.leaderboard_row(method_result.name, method_result.oof_predictions, 0, 1)
    members = [row for row in method_result.members if row.name != whole.name]
    return Result(
        settings,
        model,
        scores,
        (whole, *members),
        first.oof_predictions,
        problem.rows[data.plan.scored],
        data.plan.scheme,
        len(data.plan.folds),
        seconds=0,
        stopped=False,
        failure=explain(method_result.error) if method_result.error else None,
        outputs=tuple(output for each in run.results.values() for output in each.outputs),
        rows_left_out=method_result.rows_left_out,
        cut_short=method_result.cut_short,
        targets=data.targets,
        candidates=candidates,
        comparisons=comparisons,
        skipped=tuple(run.skipped),
        trace=run.trace,
        versions=VERSIONS,
        time_order=problem.time_order,
    )
