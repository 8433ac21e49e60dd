"""Which of a run's models is delivered, and how it decides. Nothing is trained here."""

from dataclasses import replace

import numpy as np

from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.settings import Policy
from engine.evaluation.band import Bands
from engine.evaluation.comparison import compare_all
from engine.evaluation.scores import assess, assess_classes
from engine.tables.audit.problem import Problem
from engine.tables.labels import find
from engine.training.intervals import fit_intervals
from engine.training.model import DecisionRule, Model
from engine.training.references import lead_score, with_references
from engine.training.registry import plugin_of
from engine.training.result import CandidateModel, Result


def check_policy(policy: Policy, positive: int | None) -> None:
    if policy.sets_threshold and positive is None:
        raise InputError(tr("A threshold or costs need a target with two classes."))


def decide_by(result: Result, policy: Policy) -> Result:
    check_policy(policy, result.targets.positive)
    if result.model.is_number:
        intervals, bounds = fit_intervals(result.oof_predictions, result.targets, policy.coverage)
        scores = assess(result.oof_predictions, result.targets, result.scores.metric)
        model = replace(result.model, intervals=intervals)
        return replace(result, model=model, scores=scores, oof_intervals=bounds)
    scores = assess_classes(result.oof_predictions, result.targets, result.scores.metric, policy)
    rule = DecisionRule(policy, scores.class_weights)
    if policy.decided < 1:
        band = Bands(result.oof_predictions, scores, result.targets).at(policy.decided)
        rule = replace(rule, least_confidence=band.least_confidence)
    is_needed = policy != Policy() or (rule.class_weights != 1).any()
    model = replace(
        result.model,
        accuracy=scores.accuracy,
        accuracy_interval=scores.accuracy_interval,
        decision_rule=rule if is_needed else None,
    )
    result = replace(result, model=model, scores=scores)
    if model.expectation:
        model = replace(model, expectation=replace(model.expectation, lead=lead_score(result)))
    return replace(result, model=model)


def choose(problem: Problem, result: Result, name: str, policy: Policy | None = None) -> Result:
    """The result with another of its candidates delivered, by default under the same policy."""
    names = [candidate.name for candidate in result.candidates]
    candidate = result.candidates[find(name, names, marked("model called"))]
    result = decide_by(_deliver(problem, result, candidate), policy or result.model.policy)
    return with_references(problem, result)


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
    plugin = plugin_of(model.predictor)
    return plugin and plugin.describe_model(
        model.predictor, problem, model.encoders, model.columns_used
    )


def are_identical(first: Result, second: Result) -> bool:
    return first.model.method == second.model.method and np.array_equal(
        first.oof_predictions, second.oof_predictions
    )
