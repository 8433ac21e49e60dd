"""Whether the parts of an opened file are all for its kind of target, and hold usable numbers."""

from dataclasses import replace

import numpy as np

from engine.base.settings import TaskKind
from engine.evaluation.scores import ClassificationScores, RegressionScores, ScoredTargets
from engine.storage.kept_runs import KeptRun
from engine.storage.model_consistency import are_finite, are_ranges
from engine.storage.project import ProjectState
from engine.tables.audit.problem import Problem
from engine.training.history import PastRun
from engine.training.result import Result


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
        and are_ranges(result.oof_intervals, len(truth))
        and result.oof_scales is not None
        and result.oof_scales.shape == truth.shape
        and bool((np.isfinite(result.oof_scales) & (result.oof_scales > 0)).all())
        and all(are_finite([row.score, row.gap, row.p_value, *row.interval]) for row in compared)
        and all(are_finite([row.score, row.loss]) for row in result.leaderboard)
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


def _has_sound_weights(targets: ScoredTargets) -> bool:
    own = targets.sample_weight
    return own is None or bool(
        own.shape == targets.truth.shape and (own > 0).all() and np.isclose(own.mean(), 1)
    )


def _are_possible(scores: RegressionScores) -> bool:
    errors = scores.rmse, scores.mae, scores.baseline_rmse, scores.baseline_mae
    return are_finite([scores.score, scores.r2, *errors]) and min(errors) >= 0 and scores.r2 <= 1
