"""Transforms. A tree may split on their last bit, so each step rounds as the original does."""

import numpy as np

from engine.export.graph import Bins, Gather, Node, Op, apply, concat, product, total, where
from engine.export.lowering.dispatch import lower, lowers
from engine.learners.features import transforms


@lowers(transforms.Joined)
def _joined(part: transforms.Joined, matrix: Node) -> Node:
    return concat([lower(each, matrix) for each in part.parts])


@lowers(transforms.Picked)
def _picked(part: transforms.Picked, matrix: Node) -> Node:
    return lower(part.source, matrix).take(part.columns)


@lowers(transforms.Chained)
def _chained(part: transforms.Chained, matrix: Node) -> Node:
    return lower(part.second, lower(part.first, matrix))


@lowers(transforms.Plain)
def _plain(part: transforms.Plain, matrix: Node) -> Node:
    values = matrix.take(part.features)
    return values if part.gap is None else values.filled(part.gap)


@lowers(transforms.Scaled)
def _scaled(part: transforms.Scaled, matrix: Node) -> Node:
    centred = (matrix.take(part.features) - part.centres).single()
    values = (centred * part.scales).single().clip(-1e6, 1e6)
    return (values / apply(Op.SQRT, values * values / 9 + 1)).filled(0)


@lowers(transforms.Standardised)
def _standardised(part: transforms.Standardised, matrix: Node) -> Node:
    values = matrix.take(part.features).clip(part.lows, part.highs).single()
    return ((values - part.centres).single() * part.scales).single().filled(0)


@lowers(transforms.PiecewiseLinear)
def _piecewise_linear(part: transforms.PiecewiseLinear, matrix: Node) -> Node:
    values = matrix.take(part.features).clip(part.lows, part.highs).single()
    return (((values - part.lows).single() / (part.highs - part.lows)).single() - 0.5).filled(0)


@lowers(transforms.Indicators)
def _indicators(part: transforms.Indicators, matrix: Node) -> Node:
    is_gap = np.isnan(part.codes)
    codes = matrix.take(part.features[~is_gap]).equals(part.codes[~is_gap])
    gaps = matrix.take(part.features[is_gap]).is_nan()
    places = np.argsort(np.argsort(is_gap, kind="stable"))
    return concat([codes.single(), gaps.single()]).take(places)


@lowers(transforms.Ratios)
def _ratios(part: transforms.Ratios, matrix: Node) -> Node:
    top, bottom = matrix.take(part.numerators), matrix.take(part.denominators)
    return top / (apply(Op.ABS, top) + apply(Op.ABS, bottom) + 1e-30)


@lowers(transforms.Sums)
def _sums(part: transforms.Sums, matrix: Node) -> Node:
    return matrix.take(part.right) * part.factors + matrix.take(part.left)


@lowers(transforms.TargetEncoding)
def _target_encoding(part: transforms.TargetEncoding, matrix: Node) -> Node:
    terms, stride = [], 1
    for feature, levels in zip(part.features[::-1], part.levels[::-1].tolist(), strict=True):
        codes = matrix.take([feature]).double().filled(levels).clip(None, levels)
        terms.append(codes * stride if stride > 1 else codes)
        stride *= levels + 1
    return Gather(total(terms), part.table)


@lowers(transforms.Binned)
def _binned(part: transforms.Binned, matrix: Node) -> Node:
    columns = zip(part.features.tolist(), part.cuts, strict=True)
    return concat([Bins(matrix.take([feature]).single(), cuts) for feature, cuts in columns])


@lowers(transforms.CellEncoding)
def _cell_encoding(part: transforms.CellEncoding, matrix: Node) -> Node:
    strides = np.cumprod(part.sizes, dtype=np.float64) / part.sizes
    keys = product(matrix.take(part.features), strides[:, None])
    places = Bins(keys, part.keys[1:])
    # With a last row for the bin of gaps, which no key is in.
    known, table = (np.pad(each, ((0, 1), (0, 0))) for each in (part.keys[:, None], part.table))
    return where(Gather(places, known).equals(keys), Gather(places, table), 0)


@lowers(transforms.Cosines)
def _cosines(part: transforms.Cosines, matrix: Node) -> Node:
    angles = (matrix.take(part.features) * part.frequencies).single() + part.phases
    return apply(Op.COS, angles.single())


@lowers(transforms.Projected)
def _projected(part: transforms.Projected, matrix: Node) -> Node:
    return (product(lower(part.source, matrix), part.weights).single() + part.offsets).single()


@lowers(transforms.Rectified)
def _rectified(part: transforms.Rectified, matrix: Node) -> Node:
    return lower(part.source, matrix).clip(0, None)


@lowers(transforms.FourierFeatures)
def _fourier_features(part: transforms.FourierFeatures, matrix: Node) -> Node:
    phases = lower(part.phases, matrix)
    return concat([apply(Op.COS, phases), apply(Op.SIN, phases)]) * float(phases.width**-0.5)
