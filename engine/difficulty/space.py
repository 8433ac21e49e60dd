"""Rows as points: every column scaled to [0, 1], so that distances treat them alike."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, first_positions
from engine.learners.data import TrainingData
from engine.tables.audit.copies import equal_rows

MAX_ROWS = 15_000
# Rarer levels of a category share the origin.
MAX_LEVELS = 30
_DISTANCE_WORK = 1.5e10
_GROUP_ROWS = 20


@dataclass(frozen=True, eq=False)
class Space:
    # Positions among the training rows, shuffled so that the file's order cannot break ties.
    rows: Array
    points: Array
    labels: Array
    n_classes: int
    # The features as encoded, their numbers of levels, and the feature behind each axis.
    values: Array
    levels: Array
    feature_of_axis: Array
    # Each row's group. Rows of one group never count as each other's neighbours.
    group_ids: Array | None

    @staticmethod
    def of(data: TrainingData, rows: Array, features: Array) -> "Space":
        levels = data.features.levels[features]
        widths = np.where(levels > 2, np.minimum(levels, MAX_LEVELS), 1)
        rows = np.random.default_rng(0).permutation(rows)
        group_ids = None
        if data.plan.groups is not None:
            rows, group_ids = _thinned(data, rows)
        count = int(min(MAX_ROWS, (_DISTANCE_WORK / widths.sum()) ** 0.5))
        rows, group_ids = rows[:count], None if group_ids is None else group_ids[:count]
        values = data.features.matrix[rows][:, features]
        points = _points(values, levels, widths)
        axes = np.repeat(np.arange(len(features)), widths)
        return Space(
            rows, points, data.labels[rows], data.n_classes, values, levels, axes, group_ids
        )


def _thinned(data: TrainingData, rows: Array) -> tuple[Array, Array | None]:
    """One of each set of copies, and no more of a group than a neighbour search can step over."""
    assert data.plan.groups is not None
    groups, labels = data.plan.groups[rows], data.labels[rows]
    copies = equal_rows([*data.features.matrix[rows].T, labels, groups], np.arange(len(rows)))
    kept = first_positions(copies, copies.max() + 1)
    # A copy with another label is a true conflict. Any other relative is no neighbour at all, or
    # only those of another class would be left.
    inputs = equal_rows([*data.features.matrix[rows[kept]].T, groups[kept]], np.arange(len(kept)))
    are_copies = np.bincount(inputs)[inputs] == np.bincount(groups[kept])[groups[kept]]
    keys = groups[kept] * data.n_classes + labels[kept] * are_copies
    _, group_ids = np.unique(keys, return_inverse=True)
    order = np.argsort(group_ids, kind="stable")
    places = np.empty(len(group_ids), dtype=np.int64)
    places[order] = np.arange(len(group_ids)) - group_ids[order].searchsorted(group_ids[order])
    is_kept = places < max(_GROUP_ROWS, 1500 // (group_ids.max() + 1))
    return rows[kept[is_kept]], group_ids[is_kept] if places.any() else None


def _points(values: Array, levels: Array, widths: Array) -> Array:
    """A gap in a quantity stands at the median. Two different categories are 1 apart."""
    ranked = np.sort(values, axis=0)
    last = np.maximum(np.count_nonzero(~np.isnan(values), axis=0) - 1, 0)
    low, median, high = (
        np.nan_to_num(ranked[place, np.arange(len(levels))]) for place in (0, last // 2, last)
    )
    scaled = (np.where(np.isnan(values), median, values) - low) / np.where(
        high > low, high - low, 1
    )
    points = np.repeat(scaled, widths, axis=1)
    for feature in np.flatnonzero(widths > 1):
        start, width = widths[:feature].sum(), widths[feature]
        points[:, start : start + width] = (values[:, [feature]] == np.arange(width)) * 0.5**0.5
    return points.astype(np.float32)
