"""Working out what older format versions did not hold."""

from dataclasses import replace

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import Role, TargetSpec
from engine.evaluation.comparison import compare_all
from engine.evaluation.profiles import profile_columns
from engine.storage.project import ProjectState
from engine.tables.audit.problem import audit
from engine.tables.encoding.encoders import encode
from engine.training import delivery
from engine.training.history import with_amended
from engine.training.registry import PLUGINS, lead_method
from engine.training.result import CandidateModel, Result


def from_version_1(state: ProjectState, result: Result) -> ProjectState:
    """The folds follow from the table and the settings, and the rest from the folds."""
    problem, settings, model = state.problem, result.settings, result.model
    n_folds = PLUGINS[lead_method(settings.method)].fold_count(problem, settings)
    _, data = study.prepare(problem, settings.seed, folds=n_folds)
    features = encode(model.encoders, problem.inputs, problem.rows)
    profiles = profile_columns(model.encoders, problem.inputs, features, problem.labels)
    result = replace(
        result,
        model=replace(model, profiles=profiles),
        targets=data.targets,
        candidates=(
            CandidateModel(
                model.method, model.predictor, result.oof_predictions, model.columns_used
            ),
        ),
        comparisons=compare_all(
            {model.method: result.oof_predictions}, data.targets, result.scores.metric
        ),
    )
    return replace(state, result=delivery.decide_by(result, model.policy))


def with_number_audited(state: ProjectState, monitor: Monitor) -> ProjectState:
    """Its target was refused as a measurement, so its columns were made inputs unchecked.

    They are left to the audit, and so is all else about the target, which no run has settled.
    """
    roles = {name: role for name, role in state.target_spec.roles.items() if role is not Role.INPUT}
    target_spec = TargetSpec(state.target_spec.target, roles=roles)
    problem = audit(state.problem.table, target_spec, monitor)
    return replace(state, problem=problem, target_spec=target_spec)


def from_version_2(state: ProjectState) -> ProjectState:
    """It has one comparison. The others are made of the models whose predictions it kept."""
    assert state.result is not None
    result = state.result
    kept = {candidate.name: candidate.oof_predictions for candidate in result.candidates}
    metric = result.scores.metric
    comparisons = compare_all(kept, result.targets, metric)
    fresh = {row.name: row for row in comparisons[metric]}
    comparisons[metric] = tuple(fresh.get(row.name, row) for row in result.comparisons[metric])
    result = replace(result, comparisons=comparisons)
    return replace(state, result=result, history=with_amended(state.history, result))
