"""Which of a run's models is delivered, and how it decides or what ranges it gives."""

from dataclasses import replace

import numpy as np

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.settings import Policy
from engine.evaluation.band import Bands
from engine.evaluation.comparison import compare_all
from engine.evaluation.decision import weights_at
from engine.evaluation.profit import ProfitCurve, ProfitPlan
from engine.evaluation.scores import (
    ClassificationScores,
    assess,
    assess_classes,
    assess_decision,
)
from engine.parallel.threads import one_thread_per_task
from engine.tables.audit.problem import Problem
from engine.tables.encoding.encoders import Features, encode
from engine.tables.labels import find
from engine.training import intervals
from engine.training.conformal import Support
from engine.training.model import DecisionRule, Model
from engine.training.policy_checks import check_policy, success_label
from engine.training.predicting import method_of
from engine.training.references import lead_score, with_references
from engine.training.registry import PLUGINS
from engine.training.result import CandidateModel, Result

# Class weights must stay finite and above 0, even for a cut that takes every row or none.
_LEAST_THRESHOLD = 1e-15


def decide_by(result: Result, policy: Policy, table_rows: int | None = None) -> Result:
    """A campaign that names no size of list is for `table_rows`, or else for the scored rows."""
    labelling, plan, scores = result.model.labelling, None, None
    check_policy(policy, labelling)
    if campaign := policy.campaign:
        label = success_label(campaign, labelling)
        size = campaign.list_size or table_rows or len(result.scored_rows)
        curve = ProfitCurve(result.oof_predictions, result.targets, campaign, label, size)
        plan, is_contacted = curve.fit()
        if policy.best_cut and policy.threshold is None:
            scores = _scores_at_cut(result, plan, is_contacted)
    if labelling.is_number:
        result = _with_coverage(result, policy)
    else:
        metric = result.scores.metric
        scores = scores or assess_classes(result.oof_predictions, result.targets, metric, policy)
        # The plan holds the campaign.
        result = _with_rule(result, replace(policy, campaign=None), scores)
    model = replace(result.model, profit_plan=plan)
    if model.expectation:
        model = replace(model, expectation=replace(model.expectation, lead=lead_score(result)))
    return replace(result, model=model)


def _with_coverage(result: Result, policy: Policy) -> Result:
    assert result.model.intervals is not None and result.oof_scales is not None
    ranges, predictions = result.model.intervals.at(policy.coverage), result.oof_predictions
    bounds = intervals.cross_fitted_bounds(ranges, predictions, result.oof_scales, result.targets)
    return replace(
        result,
        model=replace(result.model, intervals=ranges),
        scores=assess(predictions, result.targets, result.scores.metric),
        oof_intervals=bounds,
    )


def _scores_at_cut(result: Result, plan: ProfitPlan, is_contacted: Array) -> ClassificationScores:
    assert plan.label is not None
    threshold = float(not plan.best.contacted) if plan.threshold is None else plan.threshold
    weights = weights_at(min(max(threshold, _LEAST_THRESHOLD), 1 - _LEAST_THRESHOLD), plan.label)
    predicted = np.where(is_contacted, plan.label, 1 - plan.label)
    return assess_decision(
        result.oof_predictions, result.targets, result.scores.metric, weights, predicted
    )


def _with_rule(result: Result, policy: Policy, scores: ClassificationScores) -> Result:
    rule = DecisionRule(policy, scores.class_weights)
    if policy.decided < 1:
        bands = Bands(result.oof_predictions, rule.class_weights, scores.predicted, result.targets)
        rule = replace(rule, least_confidence=bands.at(policy.decided).least_confidence)
    is_needed = policy != Policy() or (rule.class_weights != 1).any()
    model = replace(
        result.model,
        accuracy=scores.accuracy,
        accuracy_interval=scores.accuracy_interval,
        decision_rule=rule if is_needed else None,
    )
    return replace(result, model=model, scores=scores)


def choose(
    problem: Problem,
    result: Result,
    name: str,
    policy: Policy | None = None,
    features: Features | None = None,
) -> Result:
    """The result with another of its candidates delivered, by default under the same policy.

    `features` are the problem's rows, if they are at hand encoded.
    """
    names = [candidate.name for candidate in result.candidates]
    candidate = result.candidates[find(name, names, marked("model called"))]
    policy, result = policy or result.model.policy, _deliver(problem, result, candidate)
    if problem.is_number:
        result = _with_intervals(problem, result, features)
    return with_references(problem, decide_by(result, policy, problem.table.rows))


def _with_intervals(problem: Problem, result: Result, features: Features | None) -> Result:
    model, used = result.model, set(result.model.columns_used)
    if features is None:
        inputs = [column if column.name in used else None for column in problem.inputs]
        features = encode(model.encoders, inputs, result.scored_rows, result.settings.cores)
    elif len(result.scored_rows) < len(problem.rows):
        is_scored = np.isin(problem.rows, result.scored_rows)
        features = replace(features, matrix=features.matrix[is_scored])
    is_used = np.array([encoder.name in used for encoder in model.encoders])
    with one_thread_per_task():
        ranges, scales = intervals.fit_intervals(
            features,
            np.flatnonzero(is_used[features.sources]),
            result.oof_predictions,
            result.targets,
            Support.of(problem.labels),
        )
    return replace(result, model=replace(model, intervals=ranges), oof_scales=scales)


def pick(problem: Problem, result: Result, position: int) -> Result:
    """The result with another model from its front delivered, and scored."""
    front = result.front
    if front is None or not 0 <= position < len(front.options):
        raise InputError(tr("There is no such model on the front."))
    option, metric = front.options[position], result.scores.metric
    picked = replace(
        result.candidates[0], predictor=option.model, oof_predictions=option.oof_predictions
    )
    scores = assess_classes(option.oof_predictions, result.targets, metric)
    first = replace(
        result.leaderboard[0],
        score=scores.score,
        accuracy=scores.accuracy,
        loss=scores.log_loss,
    )
    result = replace(
        result.with_output(replace(front, chosen=position, is_picked=True)),
        leaderboard=(first,),
        candidates=(picked,),
        comparisons=compare_all({picked.name: picked.oof_predictions}, result.targets, metric),
    )
    return choose(problem, result, picked.name)


def _deliver(problem: Problem, result: Result, candidate: CandidateModel) -> Result:
    model = replace(
        result.model,
        method=candidate.name,
        predictor=candidate.predictor,
        columns_used=candidate.columns_used,
        expectation=None,
    )
    return replace(
        result,
        model=model,
        oof_predictions=candidate.oof_predictions,
        model_description=describe_model(problem, model),
    )


def describe_model(problem: Problem, model: Model) -> object | None:
    method = method_of(model.predictor)
    return method and PLUGINS[method].describe_model(
        model.predictor, problem, model.encoders, model.columns_used
    )


def are_identical(first: Result, second: Result) -> bool:
    return first.model.method == second.model.method and np.array_equal(
        first.oof_predictions, second.oof_predictions
    )
