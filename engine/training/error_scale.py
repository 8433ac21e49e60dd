"""How large a row's error is likely to be, learned from out-of-fold errors.

Only the ratios between rows matter: conformal calibration sets the level afterwards.
"""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, even_cuts, spread
from engine.base.schema import stored
from engine.evaluation.links import LogLink
from engine.learners.features.transforms import Indicators, Joined, PiecewiseLinear
from engine.learners.predictors.bag import FoldModel
from engine.learners.predictors.network import Network

_MAX_KNOTS = 10
_KNOT_ROWS = 8
# Penalties, in rows, on the first and second differences of the curve's logarithm, and on the
# power of the prediction that it follows.
_SLOPE_PENALTY, _BEND_PENALTY, _POWER_PENALTY = 10.0, 10.0, 2.0
# The curve goes on rising beyond its outer knots, for this many times the span between them.
_REACH = 100
# The terms: each quantity in so many pieces, and so many of a column's commonest categories.
_PIECES, _CATEGORIES = 4, 12
_MAX_TERMS = 32
# In rows.
_RIDGE = 30.0
# A term's t statistic must reach this share of the largest by chance, √(2 log n_terms).
_LEAST_T = 0.8
# Where a row's errors are twice as large, the mean width at a given coverage is least if its range
# is about 2^0.6 times as wide (1 - 1/z² for normal errors, with z = 1.645).
_ELASTICITY = 0.6
_MAX_FACTOR = 4.0
_SAMPLE_CELLS = 2_000_000


@stored("error_scale")
@dataclass(frozen=True, eq=False)
class ErrorScale:
    """A curve along the prediction, times a factor that is log-additive in the features."""

    # Both (n_knots,). The curve is linear between its knots, and level beyond them.
    knots: Array
    sizes: Array
    factor: FoldModel

    def predict(self, matrix: Array, predictions: Array) -> Array:
        """(n_rows,), from encoded rows and their predictions, (n_rows,)."""
        sizes = np.interp(predictions, self.knots, self.sizes)
        scales: Array = sizes * self.factor.predict(matrix)[:, 0]
        return scales

    def check(self, width: int) -> None:
        self.factor.check(width, 1)
        if not (
            self.sizes.shape == self.knots.shape
            and are_knots(self.knots)
            and (np.isfinite(self.sizes) & (self.sizes > 0)).all()
        ):
            raise ValueError("the scale of the errors is malformed")


def are_knots(values: Array) -> bool:
    is_list = values.ndim == 1 and len(values) > 0
    return bool(is_list and np.isfinite(values).all() and (np.diff(values) >= 0).all())


def bin_predictions(predictions: Array, count: int) -> tuple[Array, Array]:
    """Each row's bin, of at most `count` that are about equally full, and the bins' means."""
    bins = even_cuts(predictions, count).searchsorted(predictions, "right")
    # Ties can leave a bin with few rows. It joins the one below or, if it is first, above.
    is_full = np.bincount(bins) >= len(bins) / count / 2
    bins = np.maximum(np.cumsum(is_full) - 1, 0)[bins]
    return bins, np.maximum.accumulate(np.bincount(bins, predictions) / np.bincount(bins))


class ErrorScaleLearner:
    """Fits a scale to any subset of the rows. The terms read no label, so all fits share them."""

    def __init__(
        self,
        matrix: Array,
        levels: Array,
        allowed: Array,
        predictions: Array,
        errors: Array,
    ) -> None:
        """`matrix` is (n_rows, n_features), of which only the features in `allowed` are read."""
        self._predictions, self._errors = predictions, errors
        some = matrix[np.ix_(spread(len(matrix), 1000), allowed)]
        self._ramps = _ramps(some[:, levels[allowed] == 0], allowed[levels[allowed] == 0])
        self._flags = _flags(some, allowed, levels[allowed])
        n_terms = len(self._ramps.features) + len(self._flags.features)
        self._sample = spread(len(matrix), int(np.clip(_SAMPLE_CELLS / (1 + n_terms), 500, 20_000)))
        # (n_sampled, n_terms)
        self._terms = Joined((self._ramps, self._flags)).apply(matrix[self._sample])

    def fit(self, rows: Array, design_effect: float) -> ErrorScale:
        """`design_effect` rows tell as much as one independent row."""
        is_given = np.zeros(len(self._errors), dtype=bool)
        is_given[rows] = True
        is_sampled = is_given[self._sample]
        # A small block of a large table may have no sampled row, and then gets only a curve.
        rows = self._sample[is_sampled] if is_sampled.any() else rows
        errors, predictions = np.abs(self._errors[rows]), self._predictions[rows]
        # Capped, so that a wild value has little say, and kept above zero for the logarithms.
        nonzero = np.sort(errors[errors > 0]) if errors.any() else np.ones(1)
        errors = errors.clip(1e-4 * nonzero[len(nonzero) // 2], 9 * nonzero[len(nonzero) * 9 // 10])
        knots, sizes = _curve(predictions, errors, design_effect)
        # Square roots have light tails.
        roots = np.sqrt(errors / np.interp(predictions, knots, sizes))
        ratios = (roots / roots.mean()).clip(None, 5)
        terms = self._terms[is_sampled]
        return ErrorScale(knots, sizes, self._factor(terms, ratios[: len(terms)], design_effect))

    def _factor(self, terms: Array, ratios: Array, design_effect: float) -> FoldModel:
        """One scoring step of a ridge-penalised gamma regression, on the terms that stand out."""
        count = max(1, len(terms))
        means = terms.sum(axis=0) / count
        terms, excess = terms - means, (ratios - ratios.sum() / count).astype(np.float32)
        slopes, squares = excess @ terms, np.einsum("ij,ij->j", terms, terms)
        noise = design_effect * (excess @ excess) / count + 1e-12
        # Squared t statistics.
        evidence = slopes**2 / (noise * (squares + 1))
        kept = np.argsort(-evidence, kind="stable")[:_MAX_TERMS]
        kept = np.sort(kept[evidence[kept] > _LEAST_T**2 * 2 * np.log(2 + len(evidence))])
        chosen = terms[:, kept].astype(np.float64)
        gram = chosen.T @ chosen + _RIDGE * design_effect * np.eye(len(kept))
        # Doubled, since the ratios are of square roots.
        weights = 2 * _ELASTICITY * np.linalg.solve(gram, slopes[kept])
        linear = Network(
            (weights[:, None].astype(np.float32),),
            (np.array([-means[kept] @ weights], dtype=np.float32),),
            LogLink(1.0, 1 / _MAX_FACTOR, _MAX_FACTOR),
        )
        return FoldModel(self._transform(kept), linear)

    def _transform(self, terms: Array) -> Joined:
        ramps, flags, n_ramps = self._ramps, self._flags, len(self._ramps.features)
        pieces, codes = terms[terms < n_ramps], terms[terms >= n_ramps] - n_ramps
        return Joined(
            (
                PiecewiseLinear(ramps.features[pieces], ramps.lows[pieces], ramps.highs[pieces]),
                Indicators(flags.features[codes], flags.codes[codes]),
            )
        )


def _curve(predictions: Array, errors: Array, design_effect: float) -> tuple[Array, Array]:
    """Knots and the mean absolute error there: a Whittaker smoother of the bins' logarithms."""
    count = int(np.clip(len(errors) // _KNOT_ROWS, 1, _MAX_KNOTS))
    bins, knots = bin_predictions(predictions, count)
    counts = np.bincount(bins)
    logs = np.log(np.maximum(np.bincount(bins, errors) / counts, 0.01 * errors.mean()))
    weights = counts / design_effect
    slopes = np.diff(np.eye(len(knots)), axis=0)
    bends = np.diff(slopes, axis=0)
    penalty = _SLOPE_PENALTY * slopes.T @ slopes + _BEND_PENALTY * bends.T @ bends
    if knots[0] >= 0 and knots[-1] > 0:
        # An amount's errors tend to follow a power of it, so that shape is penalised little.
        powers = np.log(knots + 0.05 * knots.mean())
        pulls = penalty @ powers
        penalty -= np.outer(pulls, pulls) / (_POWER_PENALTY + powers @ pulls)
    sizes = np.exp(np.linalg.solve(np.diag(weights) + penalty, weights * logs))
    if not (span := knots[-1] - knots[0]):
        return knots, sizes
    # Errors that grow from the middle towards an end are taken to go on growing past it.
    ends = np.array([0, -1])
    middle = knots[0] / 2 + knots[-1] / 2
    rises = np.maximum(sizes[ends] - np.interp(middle, knots, sizes), 0)
    far = sizes[ends] + _REACH * np.minimum(2 * rises, span)
    return (
        np.concatenate([[knots[0] - _REACH * span], knots, [knots[-1] + _REACH * span]]),
        np.concatenate([far[:1], sizes, far[1:]]),
    )


def _ramps(values: Array, features: Array) -> PiecewiseLinear:
    """Each quantity in pieces, which end halfway between two rows' values."""
    ranked = np.sort(values, axis=0)
    last = np.maximum(np.count_nonzero(~np.isnan(ranked), axis=0) - 1, 0)
    places = (np.linspace(0.01, 0.99, _PIECES + 1)[:, None] * last).astype(np.int64)
    below, above = (
        np.take_along_axis(ranked, at, axis=0) for at in (places, np.minimum(places + 1, last))
    )
    edges = below / 2 + above / 2
    is_piece = edges[1:] > edges[:-1]
    return PiecewiseLinear(
        features[is_piece.nonzero()[1]], edges[:-1][is_piece], edges[1:][is_piece]
    )


def _flags(values: Array, features: Array, levels: Array) -> Indicators:
    """Gaps, and the commonest categories, which have the lowest codes."""
    with_gaps = features[np.isnan(values).any(axis=0)]
    columns, codes = (np.arange(_CATEGORIES) < (levels - (levels == 2))[:, None]).nonzero()
    return Indicators(
        np.concatenate([features[columns], with_gaps]),
        np.concatenate([codes, np.full(len(with_gaps), np.nan)]).astype(np.float32),
    )
