"""A sample of the rows, laid out on a plane."""

from dataclasses import dataclass

import numpy as np
from sklearn.utils.extmath import randomized_svd

from engine.base.arrays import Array
from engine.difficulty.measures import Findings
from engine.difficulty.space import Space

MAP_ROWS = 2500


@dataclass(frozen=True, eq=False)
class RowMap:
    """Rows on the plane of the two principal axes, each named by its heaviest columns."""

    rows: Array
    places: Array
    labels: Array
    on_boundary: Array
    inconsistent: Array
    axis_columns: tuple[tuple[str, ...], ...]
    # The share of the rows' variance that lies in the plane.
    explained: float
    # Whether the labels are the ranges of a number.
    is_ordered: bool


def map_rows(
    space: Space, found: Findings, table_rows: Array, column_of_feature: list[str], is_ordered: bool
) -> RowMap:
    plotted = slice(MAP_ROWS)
    points = space.points[plotted] - space.points[plotted].mean(axis=0)
    if is_ordered:
        # Equal variances, or one category would squeeze the rows into clumps that show no slope.
        variances = np.bincount(space.feature_of_axis, points.var(axis=0))
        points /= np.sqrt(np.where(variances > 0, variances, 1))[space.feature_of_axis]
    # A second axis of zeros lets a one-column table be drawn like any other.
    points = np.pad(points, ((0, 0), (0, 1)))
    _, lengths, axes = randomized_svd(points, 2, random_state=0)
    axis_columns = []
    for axis in axes:
        weights = np.bincount(space.feature_of_axis, axis[:-1] ** 2)
        heaviest = (column_of_feature[at] for at in np.argsort(-weights)[:2] if weights[at] > 1e-6)
        axis_columns.append(tuple(dict.fromkeys(heaviest)))
    return RowMap(
        table_rows[space.rows[plotted]],
        points @ axes.T,
        space.labels[plotted],
        found.on_boundary[plotted],
        found.inconsistent[plotted],
        tuple(axis_columns),
        min(1.0, float(lengths @ lengths / total)) if (total := (points**2).sum()) else 1.0,
        is_ordered,
    )
