"""The .discern file: a table, its settings and its result. docs/files.md describes the format."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from engine.base.files import Watched
from engine.base.language import marked
from engine.base.progress import Monitor
from engine.base.settings import MAX_FOLDS, MIN_FOLDS, SCORECARD_PARAMETERS, MethodName
from engine.evaluation.comparison import compared_metrics
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ClassificationScores
from engine.storage import model_file
from engine.storage.completion import from_version_1, from_version_2, with_number_audited
from engine.storage.concealment import conceal
from engine.storage.consistency import as_checked, is_history_consistent, is_result_consistent
from engine.storage.container import FileFormat
from engine.storage.kept_runs import pack_runs, unpack_runs
from engine.storage.project import Project, ProjectState, pack, unpack
from engine.tables.audit.target import Labelling
from engine.tables.limits import MAX_ROWS
from engine.training.references import with_references
from engine.training.registry import PLUGINS, lead_method
from engine.training.result import FinalPredictions, Trace
from engine.training.suitability import suited_settings, suits

PROJECTS = FileFormat(
    "project",
    marked("“{name}” is damaged, or is not a Discern project."),
    Project,
)


def save_project(
    state: ProjectState, path: Path, monitor: Monitor | None = None, watched: Watched | None = None
) -> None:
    monitor = monitor or Monitor()
    project = replace(pack(state, monitor), kept=pack_runs(state.kept, monitor))
    PROJECTS.save(project, path, monitor, watched)


def open_project(path: Path, monitor: Monitor | None = None) -> ProjectState:
    def try_out(project: Project, version: int) -> ProjectState:
        state = unpack(project, monitor or Monitor())
        if version < 3 and state.problem.is_number:
            state = with_number_audited(state, monitor or Monitor())
        state = replace(state, settings=suited_settings(state.settings, state.problem))
        kept = unpack_runs(project.kept, path.stat().st_size, monitor or Monitor())
        if not is_history_consistent(state := replace(state, kept=kept)):
            raise ValueError("the lines of the history do not fit its runs")
        for run in kept:
            (monitor or Monitor()).check()
            check_result(as_checked(run, state.problem))
        used = (state.settings, state.result.settings) if state.result else (state.settings,)
        if any(each.folds not in (None, *range(MIN_FOLDS, MAX_FOLDS + 1)) for each in used):
            raise ValueError("there cannot be so many folds")
        for name, (least, most, _) in SCORECARD_PARAMETERS.items():
            if not all(least <= getattr(each.scorecard, name) <= most for each in used):
                raise ValueError("a scorecard cannot have this scale")
        if state.result is None:
            return state
        if version == 1:
            state = from_version_1(state, state.result)
        _check(state.as_trained)
        check_final_test(state.as_trained)
        if version == 2:
            state = from_version_2(state)
        _check_comparisons(state)
        if version < 3:
            assert state.result is not None
            result = with_references(state.as_trained.problem, state.result)
            return conceal(replace(state, result=result))
        return state

    return PROJECTS.load(path, try_out)


def check_result(state: ProjectState) -> None:
    """Raises ValueError unless the state's result is sound, and fits its problem."""
    _check(state)
    _check_comparisons(state)


def _check(state: ProjectState) -> None:
    """Everything that the window will index with is in range."""
    assert state.result is not None
    result, model, targets = state.result, state.result.model, state.result.targets
    rows, n_outputs = len(result.scored_rows), model.labelling.n_outputs
    options = result.front.options if result.front else ()
    model_file.try_out(model)
    for predictor in {*(c.predictor for c in result.candidates), *(o.model for o in options)}:
        model_file.try_out(replace(model, predictor=predictor, profiles=(), background=None))
    all_oof_predictions = (
        result.oof_predictions,
        *(c.oof_predictions for c in result.candidates),
        *(o.oof_predictions for o in options),
    )
    indices = [(result.scored_rows, state.problem.table.rows)]
    if isinstance(result.scores, ClassificationScores):
        indices += [(targets.truth, n_outputs), (result.scores.predicted, n_outputs)]
    for plugin, output in product(PLUGINS.values(), (*result.outputs, result.model_description)):
        indices += plugin.index_ranges(output, state.problem, rows)
    if not (
        model.classes == state.problem.classes
        and model.labelling.task is state.problem.task
        and is_result_consistent(result)
        and (not result.final_test or _is_final_test_sound(result.final_test, model.labelling))
        and suits(result.settings.method, state.problem.task)
        and result.scheme in ("stratified", "grouped", "time")
        and result.leaderboard
        and (result.trace is None or _can_replay(result.trace, result.settings.method))
        and all(
            each.shape == (rows, n_outputs) and np.isfinite(each).all()
            for each in all_oof_predictions
        )
        and all(
            each.dtype.kind in "iu" and ((each >= 0) & (each < end)).all() for each, end in indices
        )
    ):
        raise ValueError("the result does not fit the table")


def _is_final_test_sound(found: FinalPredictions, labelling: Labelling) -> bool:
    targets, truth = found.targets, found.targets.truth
    groups = targets.folds if targets.groups is None else targets.groups
    arrays = [(found.predictions, labelling.n_outputs)]
    arrays += [] if found.bounds is None else [(found.bounds, 2)]
    return bool(
        truth.shape == groups.shape == targets.folds.shape == (len(truth),)
        and all(a.shape == (len(truth), width) and np.isfinite(a).all() for a, width in arrays)
        and (found.bounds is not None) == (truth.dtype.kind == "f") == labelling.is_number
        and labelling.is_known(truth).all()
        and (labelling.is_number or truth.max() < labelling.n_outputs)
        and targets.positive == labelling.positive
        and groups.dtype.kind in "iu"
        and 0 <= groups.min() <= groups.max() < MAX_ROWS
    )


def check_final_test(state: ProjectState) -> None:
    found, holdout = state.result and state.result.final_test, state.problem.holdout
    if (found or holdout) and not (
        found and holdout and np.array_equal(found.targets.truth, holdout.labels)
    ):
        raise ValueError("the final test does not fit its rows")


def _check_comparisons(state: ProjectState) -> None:
    assert state.result is not None
    result = state.result
    names = {result.model.method, *(candidate.name for candidate in result.candidates)}
    metrics = compared_metrics(result.scores.metric, result.model.labelling.n_outputs)
    pairs = [*product(names, metrics), *((SCORERS[metric].baseline, metric) for metric in metrics)]
    if not all(result.compared(name, metric) for name, metric in pairs):
        raise ValueError("a model is missing from a comparison")


def _can_replay(trace: Trace, method: MethodName) -> bool:
    return lead_method(method) in trace.records and all(
        isinstance(record, PLUGINS[MethodName(name)].record_type)
        for name, record in trace.records.items()
    )
