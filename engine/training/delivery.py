"""Which of a run's models is delivered, and how it decides. Nothing is trained here."""

from dataclasses import replace

import numpy as np

from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.settings import Policy
from engine.evaluation.band import Bands
from engine.evaluation.comparison import compare
from engine.evaluation.scores import assess
from engine.evolution.cases import typical_cases
from engine.evolution.prototypes import PrototypeEnsemble
from engine.tables.audit.problem import Problem
from engine.tables.labels import find
from engine.training.result import CandidateModel, Result


def check_policy(policy: Policy, positive: int | None) -> None:
    if policy.sets_threshold and positive is None:
        raise InputError(tr("A threshold or costs need a target with two classes."))


def decide_by(result: Result, policy: Policy) -> Result:
    check_policy(policy, result.targets.positive)
    scores = assess(result.oof_predictions, result.targets, result.settings.metric, policy)
    least = 0.0
    if policy.decided < 1:
        least = (
            Bands(result.oof_predictions, scores, result.targets)
            .at(policy.decided)
            .least_confidence
        )
    model = replace(
        result.model,
        class_weights=scores.class_weights,
        accuracy=scores.accuracy,
        accuracy_interval=scores.accuracy_interval,
        policy=policy,
        least_confidence=least,
    )
    return replace(result, model=model, scores=scores)


def choose(problem: Problem, result: Result, name: str) -> Result:
    """The result with another of its contenders delivered."""
    names = [candidate.name for candidate in result.candidates]
    return _deliver(problem, result, result.candidates[find(name, names, marked("model called"))])


def pick(problem: Problem, result: Result, position: int) -> Result:
    """The result with another model from its evolution's front delivered, and scored."""
    evolved = result.evolved
    if evolved is None or not 0 <= position < len(evolved.options):
        raise InputError(tr("There is no such model on the front."))
    option, metric = evolved.options[position], result.settings.metric
    picked = replace(
        result.candidates[0], predictor=option.model, oof_predictions=option.oof_predictions
    )
    scores = assess(option.oof_predictions, result.targets, metric)
    first = replace(
        result.leaderboard[0],
        score=scores.score,
        accuracy=scores.accuracy,
        log_loss=scores.log_loss,
    )
    result = replace(
        result,
        leaderboard=(first,),
        evolved=replace(evolved, chosen=position, is_picked=True),
        candidates=(picked,),
        comparison=compare({picked.name: picked.oof_predictions}, result.targets, metric),
    )
    return _deliver(problem, result, picked)


def _deliver(problem: Problem, result: Result, candidate: CandidateModel) -> Result:
    model = replace(
        result.model,
        method=candidate.name,
        predictor=candidate.predictor,
        columns_used=candidate.columns_used,
    )
    cases = None
    if isinstance(model.predictor, PrototypeEnsemble):
        cases = typical_cases(model.predictor, model.encoders, problem, set(model.columns_used))
    delivered = replace(result, model=model, oof_predictions=candidate.oof_predictions, cases=cases)
    return decide_by(delivered, model.policy)


def are_identical(first: Result, second: Result) -> bool:
    return first.model.method == second.model.method and np.array_equal(
        first.oof_predictions, second.oof_predictions
    )
