"""Interventional Shapley values of any model, by way of a surrogate that is fitted on demand.

Such values depend only on what the model says of mixtures of two rows, so the surrogate learns from
mixtures of the background's rows. Nothing here depends on the rows that are being explained.
"""

import math
import threading
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import scipy

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.evaluation.background import from_profiles
from engine.inference.surrogate import TOP_RANK, ObliviousTree, boost, shapley_table
from engine.learners.base import Predictor
from engine.parallel.threads import in_parallel, one_thread_per_task
from engine.training.model import Model

TOO_OLD = marked("This model is from an older Discern; train it again to explain it.")
_LEAST_PROBABILITY = 1e-6
_MIXTURES, _MIXTURE_CELLS = 65_536, 20_000_000
_POOL_ROWS, _POOL_CELLS = 8192, 2_000_000
_TREES = 400
# The share of mixtures with a gap or a category at random, which the background may lack.
_ODD_SHARE = 0.05
# Of a row's values beyond the background's range, the model itself is asked about so many.
_FAR_VALUES = 3


def to_scale(model: Model, outputs: Array) -> Array:
    """Numbers as they are, and probabilities as log-odds: the scale on which pushes add up."""
    values = np.asarray(outputs, np.float64)
    if model.is_number:
        return values
    return np.asarray(scipy.special.logit(values.clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)))


def from_scale(model: Model, value: float) -> float:
    return value if model.is_number else float(scipy.special.expit(value))


@dataclass(frozen=True, eq=False)
class Surrogate:
    """For one of a model's outputs."""

    base: float
    # Shape (n_players,): the positions in `model.encoders` of the columns that can push.
    columns: Array
    # Shape (n_players,): how they share what the surrogate misses, by their pushes' mean size.
    shares: Array
    # The features that the trees read. For each: its position in an encoded row, the edges of its
    # bins, and each bin's rank.
    features: list[tuple[Array, Array, Array]]
    # Each with its players, and their values of shape (n_own_players, n_leaves).
    trees: list[tuple[ObliviousTree, Array, Array]]
    # Shape (n_numeric,), for the features among them that are no categories: their positions in an
    # encoded row, their players, and the least and the greatest value in the background.
    numeric: Array
    numeric_players: Array
    lows: Array
    highs: Array
    label: int

    def shapley_values(self, model: Model, matrix: Array, totals: Array) -> Array:
        """Shape (n_rows, n_players). With the base, each row's add up to its total."""
        ranks = np.empty((len(self.features), len(matrix)), np.uint8)
        for own, (feature, edges, of_bin) in zip(ranks, self.features, strict=True):
            own[:] = of_bin[edges.searchsorted(matrix[:, feature])]
        values = _add_trees(self._beyond_range(model, matrix), self.trees, ranks)
        # Python's sum adds in one order for any number of rows, and NumPy's does not.
        values += (totals - self.base - sum(values)) * self.shares[:, None]
        return values.T

    def _beyond_range(self, model: Model, matrix: Array) -> Array:
        """What far-out values add, (n_players, n_rows): the trees are flat there, and a model
        need not be."""

        def output(rows: Array) -> Array:
            return to_scale(model, model.predictor.predict(rows)[:, self.label])

        added, own = np.zeros((len(self.columns), len(matrix))), matrix[:, self.numeric]
        clipped = own.clip(self.lows, self.highs)
        spans = np.maximum(self.highs - self.lows.astype(np.float64), np.finfo(np.float32).tiny)
        excess = np.nan_to_num(np.abs(own.astype(np.float64) - clipped) / spans)
        far = np.flatnonzero(excess.any(axis=1))
        for start in range(0, len(far), model.chunk_rows):
            rows = far[start : start + model.chunk_rows]
            trial = matrix[rows]
            before = output(trial)
            for _ in range(_FAR_VALUES):
                if not (is_left := excess[rows].any(axis=1)).any():
                    break
                rows, trial, before = rows[is_left], trial[is_left], before[is_left]
                farthest = excess[rows].argmax(axis=1)
                trial[np.arange(len(rows)), self.numeric[farthest]] = clipped[rows, farthest]
                after, excess[rows, farthest] = output(trial), 0
                added[self.numeric_players[farthest], rows] += before - after
                before = after
        return added


class Explainer:
    """What a model said of the mixtures, and the surrogates that were asked for so far."""

    def __init__(self, model: Model, monitor: Monitor) -> None:
        if not model.profiles:
            raise InputError(tr(TOO_OLD))
        self._kept, self._surrogates = model.background, dict[int, Surrogate]()
        background = model.background or from_profiles(model.used_profiles, model.places)
        random, self._features = np.random.default_rng(0), background.features
        levels = [encoder.levels for encoder in model.encoders]
        self._sources = np.repeat(np.arange(len(levels)), list(map(len, levels)))[self._features]
        self._levels = np.concatenate(levels)[self._features]
        self._edges = list(map(_edges, background.values.T, self._levels))
        self._ranges = np.fmin.reduce(background.values), np.fmax.reduce(background.values)
        pool = background.draw(min(_POOL_ROWS, _POOL_CELLS // model.width), random)
        self._pool_bins, of_pool = self._bins(pool), self._outputs(model, pool, monitor)
        self._bases = of_pool.mean(axis=0, dtype=np.float64)
        n_outputs = model.labelling.n_outputs
        n_mixtures = min(_MIXTURES, _MIXTURE_CELLS // (model.width + n_outputs))
        mixtures = self._mix(pool, n_mixtures, random)
        # Shapes (n_features, n_mixtures) and (n_mixtures, n_outputs).
        self._mixture_bins = self._bins(mixtures)
        self._targets = self._outputs(model, mixtures, monitor)
        self._n_trees = math.ceil(_TREES / max(1, n_outputs / 2) ** 0.5)

    @staticmethod
    def of(model: Model, monitor: Monitor) -> "Explainer":
        """It lasts as long as the predictor, so a new threshold or coverage costs no new one."""
        with _LOCK:
            found = _EXPLAINERS.get(model.predictor)
            if found is None or found._kept is not model.background or not model.profiles:
                found = _EXPLAINERS[model.predictor] = Explainer(model, monitor)
        return found

    def surrogate(self, label: int, monitor: Monitor) -> Surrogate:
        if label not in self._surrogates:
            self._surrogates[label] = self._fit(label, monitor)
        return self._surrogates[label]

    def _mix(self, pool: Array, n_rows: int, random: np.random.Generator) -> Array:
        """Every size of coalition is as likely as any other, as in a Shapley value."""
        columns, owners = np.unique(self._sources, return_inverse=True)
        draws = random.integers(256, size=(n_rows, 1 + len(columns)), dtype=np.uint8)
        mixtures, others = pool[random.integers(len(pool), size=(2, n_rows))]
        np.copyto(mixtures, others, where=(draws[:, 1:] < draws[:, :1])[:, owners])
        if len(columns):
            rows = np.flatnonzero(random.random(n_rows) < _ODD_SHARE)
            features = random.integers(len(owners), size=len(rows))
            codes = random.integers(self._levels[features] + 1) - 1
            mixtures[rows, features] = np.where(codes < 0, np.nan, codes)
        return np.asarray(mixtures)

    def _bins(self, rows: Array) -> Array:
        most = max(map(len, self._edges), default=0)
        bins = np.empty(rows.shape[::-1], np.min_scalar_type(most))
        for own, values, edges in zip(bins, rows.T, self._edges, strict=True):
            own[:] = edges.searchsorted(values)
        return bins

    def _outputs(self, model: Model, rows: Array, monitor: Monitor) -> Array:
        def of_chunk(chunk: Array) -> Array:
            monitor.check()
            matrix = np.full((len(chunk), model.width), np.nan, np.float32)
            matrix[:, self._features] = chunk
            return to_scale(model, model.predictor.predict(matrix))

        chunks = np.split(rows, range(model.chunk_rows, len(rows), model.chunk_rows))
        with one_thread_per_task():
            return np.concatenate(in_parallel(of_chunk, chunks))

    def _fit(self, label: int, monitor: Monitor) -> Surrogate:
        targets = self._targets[:, label]
        orders = [
            _ranks(bins, len(edges) + 1, targets, n_levels > 0)
            for bins, edges, n_levels in zip(
                self._mixture_bins, self._edges, self._levels, strict=True
            )
        ]

        def ranked(bins: Array) -> Array:
            ranks = [order[own] for order, own in zip(orders, bins, strict=True)]
            return np.array(ranks, np.uint8).reshape(bins.shape)

        trees, values = boost(ranked(self._mixture_bins), targets, self._n_trees, monitor)
        read = np.unique(np.concatenate([np.empty(0, np.intp), *(t.features for t in trees)]))
        columns, pool_ranks = np.unique(self._sources[read]), ranked(self._pool_bins)
        tabulated = []
        for tree, own in zip(trees, values, strict=True):
            shares = np.bincount(tree.leaves(pool_ranks), minlength=len(own)) / pool_ranks.shape[1]
            players = columns.searchsorted(self._sources[tree.features]).tolist()
            renumbered = ObliviousTree(read.searchsorted(tree.features), tree.thresholds)
            tabulated.append((renumbered, *shapley_table(own, shares, players)))
        features = [(self._features[at], self._edges[at], orders[at]) for at in read]
        numeric = read[self._levels[read] == 0]
        lows, highs = (ends[numeric] for ends in self._ranges)
        owners = columns.searchsorted(self._sources[numeric])
        usual = _add_trees(
            np.zeros((len(columns), pool_ranks.shape[1])), tabulated, pool_ranks[read]
        )
        sizes = np.abs(usual).mean(axis=1) + np.finfo(np.float64).tiny
        return Surrogate(
            float(self._bases[label]), columns, sizes / sizes.sum(), features, tabulated,
            self._features[numeric], owners, lows, highs, label,
        )  # fmt: skip


_EXPLAINERS = WeakKeyDictionary[Predictor, Explainer]()
_LOCK = threading.Lock()


def _add_trees(
    values: Array, trees: list[tuple[ObliviousTree, Array, Array]], ranks: Array
) -> Array:
    """Adds their Shapley values to `values`, (n_players, n_rows), and returns it."""
    for tree, players, table in trees:
        leaves = tree.leaves(ranks)
        for player, of_leaf in zip(players, table, strict=True):
            values[player] += of_leaf.take(leaves)
    return values


def _edges(values: Array, n_levels: int) -> Array:
    """A bin for each category or kept value. The last edge is infinite, and gaps sort beyond it."""
    points = np.arange(n_levels) if n_levels else np.unique(values[~np.isnan(values)])
    return np.append((points[1:].astype(np.float64) + points[:-1]) / 2, np.inf).astype(np.float32)


def _ranks(bins: Array, n_bins: int, targets: Array, is_category: bool) -> Array:
    """Of each bin. Categories go by their mean target; a number's gap is put well below it."""
    if not is_category:
        return np.append(np.linspace(16, TOP_RANK, n_bins - 1), 0).astype(np.uint8)
    sums = np.bincount(bins, targets - targets.mean(), n_bins)
    order = np.argsort(sums / (np.bincount(bins, minlength=n_bins) + 1), kind="stable")
    return np.linspace(0, TOP_RANK, n_bins).astype(np.uint8)[np.argsort(order)]
