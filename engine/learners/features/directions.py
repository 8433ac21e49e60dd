"""Carrying the features' directions through a transform, to the columns that a learner sees."""

import numpy as np

from engine.base.arrays import Array
from engine.learners.features.transforms import (
    Binned,
    CellEncoding,
    Chained,
    Indicators,
    Joined,
    Picked,
    PiecewiseLinear,
    Plain,
    Projected,
    Ratios,
    Scaled,
    Standardised,
    Sums,
    TargetEncoding,
    Transform,
)


def column_directions(transform: Transform, directions: Array) -> Array:
    """(n_columns,), from `directions`, which is (n_features,).

    A model that is monotone in the columns as these say is monotone in the features. Raises
    ValueError for a transform of which that cannot be promised.
    """
    match transform:
        case Plain() | Binned() | Scaled() | Standardised() | PiecewiseLinear():
            return np.asarray(directions[transform.features])
        case Joined():
            return np.concatenate([column_directions(part, directions) for part in transform.parts])
        case Picked():
            return np.asarray(column_directions(transform.source, directions)[transform.columns])
        case Chained():
            inner = column_directions(transform.first, directions)
            return column_directions(transform.second, inner)
        case Indicators():
            # A gap has no place in the order, so its flag is free.
            read = directions[transform.features[~np.isnan(transform.codes)]]
        case TargetEncoding() | CellEncoding():
            read = directions[transform.features]
        case Ratios():
            read = directions[np.append(transform.numerators, transform.denominators)]
        case Sums():
            read = directions[np.append(transform.left, transform.right)]
        case Projected():
            read = column_directions(transform.source, directions)
        case _:
            read = directions
    if read.any():
        raise ValueError("a transform would not keep to a column's direction")
    width = transform.apply(np.zeros((1, len(directions)), dtype=np.float32)).shape[1]
    return np.zeros(width, dtype=directions.dtype)
