"""Fitting transforms. Target encoding and screening read only a fold's training labels."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import replace
from enum import StrEnum, auto
from itertools import combinations, pairwise
from typing import Any, TypeVar

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, class_differences, spread
from engine.evaluation.metrics import share_beaten
from engine.evaluation.tasks import Task
from engine.learners.base import KEEPS_ROWS, FoldData, Settings
from engine.learners.features.crosses import bin_sources, fit_crosses
from engine.learners.features.directions import column_directions
from engine.learners.features.lazy_inputs import LAZY_ROWS, LazyInputs
from engine.learners.features.length_scales import fit_frequencies
from engine.learners.features.pairs import KEPT_PAIRS, PROBE_ROWS, useful_pairs
from engine.learners.features.target_encoding import fit_encoding
from engine.learners.features.transforms import (
    Chained,
    FourierFeatures,
    Indicators,
    Joined,
    Picked,
    PiecewiseLinear,
    Plain,
    Projected,
    Ratios,
    Scaled,
    Standardised,
    Transform,
)
from engine.tables.encoding.encoders import Features
from engine.tables.encoding.rarity import People

# A category with more levels than this is target-encoded.
FEW_LEVELS = 48
MAX_RATIOS = 45
MAX_WHITENED = 200
MAX_AXES = 12
KEPT_VARIANCE = 0.95
_LEAST_VARIANCE = 1e-9
_SAMPLE_CELLS = 400_000
_OWN_WAVE_WEIGHTS = 1_500_000

Cached = TypeVar("Cached")


class FeatureSet(StrEnum):
    CODES = auto()
    RATIOS = auto()
    CROSSES = auto()
    FILLED = auto()
    FILLED_AXES = auto()
    SCALED = auto()
    WHITENED = auto()
    RAMPS = auto()
    WAVES = auto()
    COMPONENTS = auto()
    STRAIGHT = auto()


def ramp_pieces(rows: int, quantities: int) -> int:
    return int(max(1, min(16, rows**0.3, 300 / max(1, quantities))))


class FeatureBuilder:
    """Builds each fold's data from the features in `allowed`, caching what folds can share.

    `directions` are `TrainingData.output_directions`. A feature that has one is never mixed with
    others, in a ratio, a pair or an axis.
    """

    def __init__(
        self,
        features: Features,
        labels: Array,
        task: Task,
        allowed: Array,
        groups: Array | None = None,
        directions: Array | None = None,
        sample_weight: Array | None = None,
        people: People | None = None,
    ) -> None:
        self._people = people or People(len(labels))
        self._features, self._labels, self._task, self._groups = features, labels, task, groups
        self.sample_weight, levels = sample_weight, features.levels
        self._allowed = allowed
        self._quantities = allowed[levels[allowed] == 0]
        self._directions = np.zeros_like(levels) if directions is None else directions
        # (n_quantities,)
        self._is_free = self._directions[self._quantities] == 0
        self._free = self._quantities[self._is_free]
        self._few = allowed[(levels[allowed] > 0) & (levels[allowed] <= FEW_LEVELS)]
        self._many = allowed[levels[allowed] > FEW_LEVELS]
        size = int(np.clip(_SAMPLE_CELLS / len(levels), 500, 5000))
        self._sample = features.matrix[spread(len(labels), size)]
        self._cache: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def fold_data(
        self,
        feature_set: FeatureSet,
        settings: Settings,
        train: Array,
        test: Array,
        seed: int,
        check: Callable[[], None] = lambda: None,
    ) -> tuple[Transform, FoldData]:
        labels, task = self._labels[train], self._task
        sample_weight = weighting.take(self.sample_weight, train)
        if settings.get("log"):
            task = task.on_log_scale()
        if "probe" in settings:
            shared = self._fitted_waves(settings, train, task, seed, check)
        else:
            shared = self._transform(feature_set, settings, seed)
        if settings.get("pairs") and len(self._free) >= 2:
            shared = Joined((shared, self._pairs(feature_set, train, check)))
        transform, lazy = shared, LazyInputs(shared, self._features.matrix, train, check)
        if feature_set is not FeatureSet.WAVES and (
            encodings := self._encodings(feature_set, settings, train, task, seed, check)
        ):
            parts, columns = zip(*encodings, strict=True)
            transform, lazy = Joined((shared, *parts)), replace(lazy, cross_fitted=columns)
        inputs = self._held(lazy)
        is_coded = feature_set in (FeatureSet.CODES, FeatureSet.RATIOS, FeatureSet.CROSSES)
        many_sided = np.isin(self._allowed, self._few[self._features.levels[self._few] > 2])
        is_category = np.zeros(inputs.shape[1], dtype=bool)
        if is_coded:
            is_category[: len(many_sided)] = many_sided
        if inputs.shape[1] > settings.get("screen", np.inf):
            whole = inputs[:]
            merits = np.where(is_category, np.inf, class_differences(whole, *self._classes(labels)))
            kept = np.sort(np.argsort(-merits, kind="stable")[: int(settings["screen"])])
            transform, inputs, is_category = (
                Picked(transform, kept),
                whole.take(kept, axis=1),
                is_category[kept],
            )
        categorical = tuple(np.flatnonzero(is_category).tolist())
        held_out = self._held(LazyInputs(transform, self._features.matrix, test, check))
        fold_data = FoldData(inputs, labels, held_out, task, categorical, seed, check)
        directions = self._column_directions(transform)
        people = self._people.take(train)
        return transform, replace(
            fold_data, directions=directions, sample_weight=sample_weight, people=people
        )

    def _held(self, inputs: LazyInputs) -> Array | LazyInputs:
        return inputs if len(self._labels) > LAZY_ROWS else inputs[:]

    def _encodings(
        self,
        feature_set: FeatureSet,
        settings: Settings,
        train: Array,
        task: Task,
        seed: int,
        check: Callable[[], None],
    ) -> list[tuple[Transform, Array]]:
        """The transforms that read labels, each with its cross-fitted columns for `train`."""
        if not len(self._many) and feature_set is not FeatureSet.CROSSES:
            return []
        matrix, levels = self._features.matrix, self._features.levels
        groups = train if self._groups is None else self._groups[train]
        known = self._labels[train], task, groups, weighting.take(self.sample_weight, train)
        found: list[tuple[Transform, Array]] = [
            fit_encoding(matrix[train, one], one, levels[one], *known) for one in self._many
        ]
        if feature_set is FeatureSet.CROSSES:
            sources = np.concatenate([self._few, self._many, self._free])
            binned = self._once("bins", lambda: bin_sources(self._sample, levels, sources))
            people = None if settings.get(KEEPS_ROWS) else self._people.take(train)
            rows = matrix.take(train, axis=0)
            if crosses := fit_crosses(binned, rows, *known, people, seed, check):
                parts, columns = zip(*crosses, strict=True)
                found.append((Chained(binned, Joined(parts)), np.hstack(columns)))
        return found

    def _column_directions(self, transform: Transform) -> Array | None:
        if self._is_free.all():
            return None
        directions = column_directions(transform, self._directions)
        return directions if directions.any() else None

    def _classes(self, labels: Array) -> tuple[Array, int]:
        """The labels' classes, or a number's ranges, and how many there are."""
        strata = self._task.strata(labels)
        return strata, max(self._task.n_outputs, int(strata.max()) + 1)

    def unlearned(self, most: int) -> Transform:
        """At most so many scaled columns and flags, those that vary most. No label is read."""
        transform = self._transform(FeatureSet.SCALED, {}, 0)
        variances = transform.apply(self._sample).var(axis=0)
        if len(variances) <= most:
            return transform
        return Picked(transform, np.sort(np.argsort(-variances, kind="stable")[:most]))

    def _once(self, key: Hashable, make: Callable[[], Cached]) -> Cached:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._cache:
                self._cache[key] = make()
        found: Cached = self._cache[key]
        return found

    def _transform(self, feature_set: FeatureSet, settings: Settings, seed: int) -> Transform:
        if feature_set is FeatureSet.WAVES:
            if len(self._allowed) * settings["waves"] <= _OWN_WAVE_WEIGHTS:
                return self._waves(settings, seed)
            # On a wide table the weights are large, so a member's folds share one draw of them.
            return self._once(tuple(settings.items()), lambda: self._waves(settings, 0))
        makers: dict[FeatureSet, Callable[[], Transform]] = {
            FeatureSet.CODES: lambda: Plain(self._allowed),
            FeatureSet.CROSSES: lambda: Plain(self._allowed),
            FeatureSet.RATIOS: lambda: Joined(
                (Plain(self._allowed), self._ratios(), self._main_axes())
            ),
            FeatureSet.FILLED: self._filled,
            FeatureSet.FILLED_AXES: lambda: Joined((self._filled(), self._main_axes())),
            FeatureSet.SCALED: lambda: Joined((self._scaled(), self._indicators())),
            FeatureSet.WHITENED: lambda: Joined((self._whitened(), self._indicators())),
            FeatureSet.RAMPS: lambda: Joined((self._scaled(), self._ramps(), self._indicators())),
            FeatureSet.COMPONENTS: self._components,
            FeatureSet.STRAIGHT: lambda: Joined((self._standardised(), self._indicators())),
        }
        return self._once(feature_set, makers[feature_set])

    def _ranked(self) -> Array:
        return self._once("ranked", lambda: np.sort(self._sample[:, self._quantities], axis=0))

    def _quantiles(self, shares: Array) -> Array:
        """(n_shares, n_quantities); 0 where a quantity is all gaps."""
        return _quantiles_of(self._ranked(), shares)

    def _scaled(self) -> Scaled:
        def make() -> Scaled:
            low, lower, median, upper, high = self._quantiles(np.array([0, 0.16, 0.5, 0.84, 1]))
            deviations = np.nan_to_num(self._sample[:, self._quantities] - median).astype(
                np.float64
            )
            typical = np.sqrt((deviations**2).mean(axis=0))
            widths = np.where(upper > lower, (upper - lower) / 2, typical)
            # A rare flag is a large number of deviations from its mean, but is no stronger for it.
            is_flag = ((deviations == 0) | (np.abs(deviations) == high - low)).all(axis=0)
            widths = np.where(is_flag, high - low, widths)
            scales = 1 / np.where(widths > 1e-30, widths, 1)
            return Scaled(self._quantities, median, scales.astype(np.float32))

        return self._once("scaling", make)

    def _scaled_where(self, is_wanted: Array) -> Scaled:
        every = self._scaled()
        return Scaled(every.features[is_wanted], every.centres[is_wanted], every.scales[is_wanted])

    def _standardised(self) -> Standardised:
        """Straight for as far again as the usual values reach, so that a trend can go on."""
        low, median, high = self._quantiles(np.array([0.002, 0.5, 0.998]))
        least, most = self._quantiles(np.array([0.0, 1.0]))
        reach = np.where(high > low, high / 2 - low / 2, most / 2 - least / 2)
        with np.errstate(over="ignore"):
            lows, highs = np.nan_to_num([low - 2 * reach, high + 2 * reach])
        offsets = np.nan_to_num(self._sample[:, self._quantities].clip(lows, highs) - median)
        widths = np.sqrt(np.mean(offsets.astype(np.float64) ** 2, axis=0))
        scales = (1 / np.where(widths > 1e-30, widths, 1)).astype(np.float32)
        return Standardised(self._quantities, lows, highs, median, scales)

    def _indicators(self) -> Indicators:
        pairs: list[tuple[int, float]] = []
        for feature in self._few:
            levels = int(self._features.levels[feature])
            pairs += [(feature, code) for code in range(levels == 2, levels)]
        has_gaps = np.isnan(self._sample[:, self._allowed]).any(axis=0)
        pairs += [(feature, np.nan) for feature in self._allowed[has_gaps]]
        features, codes = np.array(pairs).reshape(-1, 2).T
        return Indicators(features.astype(np.int64), codes.astype(np.float32))

    def _filled(self) -> Transform:
        """For forests: no gaps, and a flag per category."""
        ordered = np.concatenate([self._quantities, self._many])
        medians = self._quantiles(np.array([0.5]))[0]
        gap = np.concatenate([medians, self._features.levels[self._many]]).astype(np.float32)
        return Joined((Plain(ordered, gap), self._indicators()))

    def _ramps(self) -> PiecewiseLinear:
        """Each quantity in pieces between its quantiles, so that a model can bend it freely."""
        pieces = ramp_pieces(len(self._labels), len(self._quantities))
        return _ramps_of(self._sample, self._quantities, pieces)

    def _axes(self) -> tuple[Array, Array]:
        """The variances and directions of the free quantities' principal axes, once scaled."""
        values = self._scaled_where(self._is_free).apply(self._sample).astype(np.float64)
        values -= values.mean(axis=0)
        variances, axes = np.linalg.eigh(values.T @ values / len(values))
        return np.maximum(variances, 0), axes

    def _projected(self, weights: Array) -> Transform:
        source = self._scaled_where(self._is_free)
        mean = source.apply(self._sample).mean(axis=0)
        weights = weights.astype(np.float32)
        return Projected(source, weights, -mean @ weights)

    def _main_axes(self) -> Transform:
        if not 2 <= len(self._free) <= MAX_WHITENED:
            return Plain(self._quantities[:0])
        variances, axes = self._axes()
        # Collinear columns leave axes that hold only rounding error, which a tree would split on.
        is_real = variances > _LEAST_VARIANCE * variances[-1]
        return self._projected(axes[:, is_real][:, -MAX_AXES:])

    def _whitened(self) -> Transform:
        """Evens out the spread in every direction, so that faint differences can be learned."""
        if not 2 <= len(self._free) <= MAX_WHITENED:
            return self._scaled()
        variances, axes = self._axes()
        # With few rows for each column, the faintest directions are noise and must stay faint.
        floor = max(0.005, len(self._quantities) / len(self._labels))
        whitened = self._projected((axes / np.sqrt(variances + floor)) @ axes.T)
        if self._is_free.all():
            return whitened
        return Joined((whitened, self._scaled_where(~self._is_free)))

    def _components(self) -> Transform:
        """The principal components that between them hold most of the columns' variance."""
        source = self._transform(FeatureSet.SCALED, {}, 0)
        values = source.apply(self._sample)
        if not values.shape[1]:
            return source
        mean = values.mean(axis=0)
        _, sizes, axes = np.linalg.svd(values - mean, full_matrices=False)
        held = np.cumsum(sizes**2)
        weights = axes[: 1 + held.searchsorted(KEPT_VARIANCE * held[-1])].T.copy()
        return Projected(source, weights, -mean @ weights)

    def _ratios(self) -> Ratios:
        """All pairs of measurements or, of many, those that move together most."""
        low, lower, upper = self._quantiles(np.array([0, 0.25, 0.75]))
        chosen = np.flatnonzero((upper > lower) & self._is_free)[:MAX_WHITENED]
        values = self._scaled().apply(self._sample)[:, chosen]
        values -= values.mean(axis=0)
        values /= np.linalg.norm(values, axis=0) + 1e-12
        closeness = np.abs(values.T @ values) + np.outer(low[chosen] >= 0, low[chosen] >= 0)
        pairs = sorted(combinations(range(len(chosen)), 2), key=lambda pair: -closeness[pair])
        top, bottom = np.array(pairs[:MAX_RATIOS], dtype=np.int64).reshape(-1, 2).T
        return Ratios(self._quantities[chosen[top]], self._quantities[chosen[bottom]])

    def _waves(self, settings: Settings, seed: int) -> Transform:
        source = self._transform(
            FeatureSet.WHITENED if settings.get("whiten") else FeatureSet.SCALED, {}, seed
        )
        values = source.apply(self._sample[:500])
        reach = float(np.sqrt(values.var(axis=0).sum())) or 1.0
        return _waves_of(source, np.full(values.shape[1], reach), settings, seed)

    def _pairs(self, feature_set: FeatureSet, train: Array, check: Callable[[], None]) -> Transform:
        """The useful pairs of quantities: as they are for trees, and in pieces for the others."""
        rows = train[spread(len(train), PROBE_ROWS)]

        def find() -> Transform:
            # By rank, so that a few huge values do not choose for all.
            ranks = share_beaten(self._labels[rows], self._labels[rows])
            matrix = self._features.matrix[rows]
            return useful_pairs(matrix, ranks, self._allowed, self._free, check)

        pairs = self._once(rows.tobytes(), find)
        if feature_set is FeatureSet.CODES:
            return pairs
        values = pairs.apply(self._sample)
        pieces = ramp_pieces(len(self._labels), len(self._quantities) + KEPT_PAIRS)
        return Chained(pairs, _ramps_of(values, np.arange(values.shape[1]), pieces))

    def _fitted_waves(
        self, settings: Settings, train: Array, task: Task, seed: int, check: Callable[[], None]
    ) -> Transform:
        """With each column's wavelength fitted to a number, on so many rows as `probe` says."""
        source = self._transform(FeatureSet.SCALED, {}, seed)
        rows = np.random.default_rng(seed).permutation(train)[: int(settings["probe"])]
        inputs, targets = source.apply(self._features.matrix[rows]), task.encode(self._labels[rows])
        return _waves_of(source, 1 / fit_frequencies(inputs, targets[:, 0], check), settings, seed)


def _waves_of(source: Transform, lengths: Array, settings: Settings, seed: int) -> Transform:
    random, count = np.random.default_rng(seed), int(settings["waves"])
    weights = random.standard_normal((len(lengths), count), dtype=np.float32)
    # Wavelengths from a heavy-tailed law give a Matérn kernel, which forgives a wrong width.
    freedom = settings["smoothness"]
    tails = np.sqrt(random.chisquare(freedom, count) / freedom)
    weights *= settings["frequency"] / lengths[:, None] / tails
    return FourierFeatures(Projected(source, weights, np.zeros(count, dtype=np.float32)))


def _quantiles_of(ranked: Array, shares: Array) -> Array:
    """From columns that are sorted, with their gaps last."""
    filled = np.count_nonzero(~np.isnan(ranked), axis=0)
    places = np.round(shares[:, None] * np.maximum(filled - 1, 0)).astype(np.int64)
    quantiles: Array = np.nan_to_num(np.take_along_axis(ranked, places, axis=0))
    return quantiles


def _ramps_of(sample: Array, quantities: Array, pieces: int) -> PiecewiseLinear:
    ramps = []
    if pieces > 1:
        ranked = np.sort(sample[:, quantities], axis=0)
        knots = _quantiles_of(ranked, np.linspace(0, 1, pieces + 1))
        for feature, values, edges in zip(quantities, ranked.T, knots.T, strict=True):
            edges = np.unique(edges)
            if 2 * len(edges) <= pieces:
                # Mostly one value, such as zero: the rest deserve pieces of their own.
                distinct = np.unique(values[~np.isnan(values)])
                edges = np.union1d(edges, distinct[:: max(1, len(distinct) // pieces)])
            if len(edges) > 2:
                ramps += [(feature, *piece) for piece in pairwise(edges)]
    features, lows, highs = np.array(ramps, dtype=np.float32).reshape(-1, 3).T
    return PiecewiseLinear(features.astype(np.int64), lows, highs)
