"""The range around a predicted number."""

import numpy as np

from engine.base.arrays import Array
from engine.export.graph import Bins, Constant, Gather, Node, Op, apply
from engine.export.lowering.dispatch import lower, lowers
from engine.training.error_scale import ErrorScale
from engine.training.intervals import PredictionIntervals


def bounds(intervals: PredictionIntervals, matrix: Node, predictions: Node) -> tuple[Node, Node]:
    """Low and high, as `PredictionIntervals.bounds` gives them."""
    quantiles, support = intervals.quantiles, intervals.quantiles.support
    scales = lower(intervals.scale, matrix, predictions)
    below, above = (
        _interpolated(predictions, quantiles.knots, side)
        for side in quantiles.reaches @ _mixture(intervals.coverage, quantiles.coverages)
    )
    low = (predictions - scales * below).clip(support.low, support.high)
    high = (predictions + scales * above).clip(support.low, support.high)
    if support.is_whole:
        nearest = apply(Op.ROUND, predictions)
        low = (apply(Op.FLOOR, low * -1) * -1).clip(None, nearest)
        high = apply(Op.FLOOR, high).clip(nearest, None)
    # Adding zero makes -0.0 positive.
    return low.clip(None, predictions) + 0, high.clip(predictions, None) + 0


@lowers(ErrorScale)
def _error_scale(scale: ErrorScale, matrix: Node, predictions: Node) -> Node:
    return _interpolated(predictions, scale.knots, scale.sizes) * lower(scale.factor, matrix)


def _mixture(value: float, knots: Array) -> Array:
    """Each knot's weight in a linear interpolation at `value`."""
    return np.array([np.interp(value, knots, unit) for unit in np.eye(len(knots))])


def _interpolated(values: Node, knots: Array, heights: Array) -> Node:
    """As `np.interp`: linear between the knots, and level beyond them."""
    if len(knots) == 1:
        return Constant(heights.astype(np.float64))
    spans = np.diff(knots)
    slopes = np.divide(np.diff(heights), spans, out=np.zeros(len(spans)), where=spans > 0)
    # Where each piece starts, its height there and its slope. The last row is that of a gap.
    pieces = np.column_stack([knots, heights, np.append(slopes, 0)])
    table = np.vstack([[knots[0], heights[0], 0], pieces, np.zeros(3)])
    piece = Gather(Bins(values, knots.astype(np.float64)), table)
    return (values - piece.take([0])) * piece.take([2]) + piece.take([1])
