"""Whether the parts of an opened file are all for its kind of target, and hold usable numbers."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass, replace

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import TaskKind
from engine.ensemble.model import Blend, Ensemble, WeightedMean
from engine.evaluation.links import AffineLink, LogLink, Softmax
from engine.evaluation.scores import ClassificationScores, RegressionScores, ScoredTargets
from engine.learners.predictors.forest import Forest
from engine.storage.kept_runs import KeptRun
from engine.storage.project import ProjectState
from engine.tables.audit.problem import Problem
from engine.training.history import PastRun
from engine.training.model import Model
from engine.training.registry import PLUGINS
from engine.training.result import Result
from engine.training.suitability import can_learn


def is_model_consistent(model: Model, predictions: Array) -> bool:
    """`predictions`, (n_rows, n_outputs), are the model's for encoded rows of zeros."""
    task, matrix = model.labelling.task, np.zeros((len(predictions), model.width), np.float32)
    if not all(_is_sound(part, task) for part in _parts_of((model.predictor, model.intervals))):
        return False
    if model.expectation and model.expectation.lead.metric.task is not task:
        return False
    if model.intervals is None:
        return not model.is_number and model.accuracy is not None
    model.intervals.check(model.width)
    return (
        model.is_number
        and not model.classes
        and model.accuracy is None
        and model.decision_rule is None
        and _are_ranges(model.intervals.bounds(matrix, predictions), len(matrix))
    )


def is_result_consistent(result: Result) -> bool:
    scores, truth, task = result.scores, result.targets.truth, result.model.labelling.task
    compared = [row for rows in result.comparisons.values() for row in rows]
    accuracies = [row.accuracy for row in compared] + [row.accuracy for row in result.leaderboard]
    if not (
        scores.metric.task is (result.settings.metric or scores.metric).task is task
        and all((accuracy is None) == result.model.is_number for accuracy in accuracies)
        and all(len(row.interval) == 2 for row in compared)
        and truth.shape == result.targets.folds.shape == result.scored_rows.shape
        and (result.targets.sample_weight is None) == (result.model.weight_column is None)
        and all(_has_sound_weights(each.targets) for each in (result, result.final_test) if each)
    ):
        return False
    if isinstance(scores, ClassificationScores):
        return (
            task is TaskKind.CLASSES
            and result.oof_intervals is result.oof_scales is None
            and scores.confusion.shape == (len(result.model.classes),) * 2
            and scores.predicted.shape == truth.shape
        )
    return (
        task is TaskKind.NUMBER
        and _are_possible(scores)
        and truth.dtype == np.float64
        and bool(np.isfinite(truth).all())
        and result.targets.positive is None
        and result.oof_intervals is not None
        and _are_ranges(result.oof_intervals, len(truth))
        and result.oof_scales is not None
        and result.oof_scales.shape == truth.shape
        and bool((np.isfinite(result.oof_scales) & (result.oof_scales > 0)).all())
        and all(_are_finite([row.score, row.gap, row.p_value, *row.interval]) for row in compared)
        and all(_are_finite([row.score, row.loss]) for row in result.leaderboard)
    )


def is_history_consistent(state: ProjectState) -> bool:
    lines, kept = {run.number: run for run in state.history}, [run.number for run in state.kept]
    current = {run.number for run in state.history if run.is_current}
    return (
        all(map(_is_past_run_consistent, state.history))
        and [run.number for run in state.history] == sorted(lines)
        and len(current) <= (state.result is not None)
        and len(kept) == len(set(kept) & (lines.keys() - current))
        and all(
            lines[run.number].target == run.record.result.model.labelling.target
            for run in state.kept
        )
    )


def as_checked(run: KeptRun, problem: Problem) -> ProjectState:
    """A kept run on the project's table, for the checks that the current run gets.

    Auditing the table for each run would make opening slow, so that waits until it is restored.
    """
    result = run.record.result
    if not run.has_same_cells:
        # It is never restored, so nothing follows its positions in a table.
        result = replace(result, scored_rows=np.zeros_like(result.scored_rows), outputs=())
    return ProjectState(replace(problem, labelling=result.model.labelling), result=result)


def _is_past_run_consistent(run: PastRun) -> bool:
    own, others = (run.accuracy, run.log_loss), (run.rmse, run.mae)
    if run.metric.task is TaskKind.NUMBER:
        own, others = others, own
    return None not in own and others == (None, None)


def _parts_of(value: object) -> Iterator[object]:
    """A stored object, and all those within it."""
    if isinstance(value, tuple):
        for item in value:
            yield from _parts_of(item)
    elif is_dataclass(value):
        yield value
        yield from _parts_of(tuple(getattr(value, field.name) for field in fields(value)))


def _is_sound(part: object, task: TaskKind) -> bool:
    """Scoring a few rows does not show these faults, since a link's bounds can hide them."""
    match part:
        case Softmax() | Blend() | Forest(link=None):
            return task is TaskKind.CLASSES
        case AffineLink(deviation=scale) | LogLink(mean=scale):
            bounds = [bound for bound in (part.low, part.high) if bound is not None]
            return (
                task is TaskKind.NUMBER
                and _are_finite([part.mean, scale, *bounds])
                and scale > 0
                and bounds == sorted(bounds)
            )
        case Ensemble(bags=bags, blend=WeightedMean(weights=weights) as blend):
            return weights.shape == (len(bags),) and _are_finite(
                [blend.slope, blend.offset, *weights]
            )
    owners = (plugin for plugin in PLUGINS.values() if isinstance(part, plugin.predictor_type))
    return all(can_learn(plugin, task) for plugin in owners)


def _has_sound_weights(targets: ScoredTargets) -> bool:
    own = targets.sample_weight
    return own is None or bool(
        own.shape == targets.truth.shape and (own > 0).all() and np.isclose(own.mean(), 1)
    )


def _are_possible(scores: RegressionScores) -> bool:
    errors = scores.rmse, scores.mae, scores.baseline_rmse, scores.baseline_mae
    return _are_finite([scores.score, scores.r2, *errors]) and min(errors) >= 0 and scores.r2 <= 1


def _are_ranges(bounds: Array, n_rows: int) -> bool:
    return bounds.shape == (n_rows, 2) and bool(
        np.isfinite(bounds).all() and (bounds[:, 0] <= bounds[:, 1]).all()
    )


def _are_finite(values: Iterable[float]) -> bool:
    return all(map(math.isfinite, values))
