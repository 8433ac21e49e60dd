"""Held-out predictions for the rows that a run's folds left unscored.

Every fold's model may have learned from those rows, so quick boosted trees stand in for them.
"""

from dataclasses import replace

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.evaluation.folds import Fold, assign_folds
from engine.evaluation.tasks import Task
from engine.learners.configs import boosting, fit_to_time
from engine.learners.costs import FoldShape, estimate
from engine.learners.features.builder import FeatureBuilder, FeatureSet
from engine.learners.predictors.bag import FoldModel
from engine.learners.training import train_fold
from engine.parallel.speed import REFERENCE
from engine.parallel.threads import in_parallel, one_thread_per_task
from engine.tables.encoding.encoders import Features

# Each fold is cut into parts, the first of which tells the other folds' models when to stop.
_FOLDS, _PARTS = 3, 5
# For each fold, on the reference machine. Nothing is timed, so the predictions are repeatable.
_SECONDS = 4.0
_STOPPING_ROWS = 5000
_FEWEST_ROUNDS = 40
_CHUNK_ROWS = 4096


def predict_unscored(
    features: Features,
    allowed: Array,
    labels: Array,
    task: Task,
    groups: Array | None,
    times: Array | None,
    rows: Array,
    monitor: Monitor,
    directions: Array | None = None,
    sample_weight: Array | None = None,
) -> Array:
    """(len(rows), n_outputs), each from a model that saw neither the row nor its group.

    `rows` are positions in `features`, to which `labels`, `groups` and `times` run parallel.
    """
    parts = _assign_parts(task.strata(labels), groups, times)
    builder = FeatureBuilder(features, labels, task, allowed, groups, directions, sample_weight)
    predictions = np.empty((len(rows), task.n_outputs))

    def fit(fold: int) -> FoldModel:
        others = np.flatnonzero(parts // _PARTS != fold)
        is_stopping = parts[others] % _PARTS == 0
        # Too few groups leave none to spare.
        is_stopping &= is_stopping.mean() < 0.5
        train, test = others[~is_stopping], others[is_stopping]
        test = test[spread(len(test), _STOPPING_ROWS)]
        shape = FoldShape.of(len(train), len(test), task.n_outputs, features.levels[allowed])
        usual = boosting("", FeatureSet.CODES, shape)
        config = fit_to_time(usual, shape, _SECONDS, needed=True, machine=REFERENCE)
        assert config is not None
        affordable = int(_SECONDS / estimate(config, shape, REFERENCE)[1]) if len(test) else 0
        rounds = min(config.max_rounds, max(_FEWEST_ROUNDS, affordable))
        result = train_fold(
            replace(config, max_rounds=rounds),
            builder,
            Fold(train, test),
            labels,
            fold,
            out_of_time=lambda *_: monitor.stopped,
            report=lambda rounds, loss: None,
            check=monitor.check,
        )
        return min(result.kept.values(), key=lambda checkpoint: checkpoint.loss).model

    def fill(fold: int) -> None:
        model, places = fit(fold), np.flatnonzero(parts[rows] // _PARTS == fold)
        for chunk in np.split(places, range(_CHUNK_ROWS, len(places), _CHUNK_ROWS)):
            monitor.check()
            predictions[chunk] = model.predict(features.matrix[rows[chunk]])

    monitor.begin(tr("Predicting the rows that training did not hold out"))
    with one_thread_per_task():
        in_parallel(fill, np.unique(parts[rows] // _PARTS).tolist())
    return predictions


def _assign_parts(strata: Array, groups: Array | None, times: Array | None) -> Array:
    """With `times`, the folds are periods: a row's neighbours in time would flatter it."""
    count = _FOLDS * _PARTS
    _, groups = np.unique(np.arange(len(strata)) if groups is None else groups, return_inverse=True)
    if times is None:
        parts = assign_folds(strata, count, 0, groups)
        # So that even a few groups fall into different folds.
        spread_parts: Array = parts % _FOLDS * _PARTS + parts // _FOLDS
        return spread_parts
    dated = np.nan_to_num(times, nan=np.nanmin(times))
    order = np.argsort(np.bincount(groups, dated) / np.bincount(groups), kind="stable")
    part_of_group: Array = np.argsort(order) * count // len(order)
    return part_of_group[groups]
