"""What a model keeps in place of training rows, for a row's reasons to be measured against."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.base.settings import Kind
from engine.evaluation.profiles import Profile
from engine.tables.encoding.encoders import ColumnEncoder
from engine.tables.encoding.rarity import MIN_PEOPLE, People

_ROWS, _CELLS = (100, 6144), 250_000
_GRID = 128
_CLUSTER_ROWS = 2 * MIN_PEOPLE
_CLUSTERED_FEATURES, _CLUSTERED_LEVELS = 40, 6
_ROWS_FROM_PROFILES = 200


@stored("background")
@dataclass(frozen=True, eq=False)
class Background:
    """Clusters of like rows. Each keeps its features' distributions, but not who had what."""

    # Shape (n_used,): the positions in an encoded row.
    features: Array
    # Shape (n_clusters,).
    sizes: Array
    # Shape (sum(sizes), n_used). Within a cluster, each feature is sorted on its own.
    values: Array

    def draw(self, n_rows: int, random: np.random.Generator) -> Array:
        """At least so many made-up rows, in which every kept value occurs equally often."""
        copies = -(-n_rows // len(self.values))
        values = np.repeat(self.values, copies, axis=0).T
        clusters = np.repeat(np.arange(len(self.sizes)), copies * self.sizes)
        order = np.argsort(clusters + random.random(values.shape), axis=1)
        return np.ascontiguousarray(np.take_along_axis(values, order, axis=1).T)

    def fits(self, features: Array) -> bool:
        return bool(
            np.array_equal(self.features, features)
            and self.features.dtype == self.sizes.dtype == np.int64
            and self.sizes.ndim == 1
            and 0 < self.sizes.min(initial=1) <= self.sizes.max(initial=0) <= _ROWS[1]
            and self.values.shape == (self.sizes.sum(), len(features))
            and self.values.dtype == np.float32
            and not np.isinf(self.values).any()
        )


def background_rows(n_features: int) -> int:
    """How many training rows a background is made from."""
    return int(np.clip(_CELLS / max(1, n_features), *_ROWS))


def summarise(matrix: Array, levels: Array, features: Array, people: People) -> Background:
    """`matrix` and `levels` are of all features. `features` are the used ones, the best first."""
    leading = features[:_CLUSTERED_FEATURES]
    clusters = _clusters(_coordinates(matrix[:, leading], levels[leading]), people)
    features = np.sort(features)
    values = np.where(levels[features] > 0, matrix[:, features], _coarsened(matrix[:, features]))
    kept = np.vstack([np.sort(values[rows], axis=0) for rows in clusters])
    return Background(features, np.array([len(rows) for rows in clusters], np.int64), kept)


def _coarsened(values: Array) -> Array:
    """Each run of at least five neighbouring values takes its median, so no extreme is kept."""
    n_runs = int(np.clip(len(values) // MIN_PEOPLE, 1, _GRID))
    runs = np.arange(len(values)) * n_runs // len(values)
    middles = (runs.searchsorted(runs) + runs.searchsorted(runs, "right") - 1) // 2
    order, coarse = np.argsort(values, axis=0, kind="stable"), np.empty_like(values)
    np.put_along_axis(coarse, order, np.take_along_axis(values, order[middles], axis=0), axis=0)
    return coarse


def _coordinates(values: Array, levels: Array) -> Array:
    """Ranks, and indicators of common categories and of gaps. Earlier features weigh more."""
    blocks = [np.zeros((len(values), 1))]
    for place, (column, n_levels) in enumerate(zip(values.T, levels, strict=True)):
        gaps, ranked = np.isnan(column), np.sort(column)
        if n_levels:
            own = column[:, None] == np.arange(min(n_levels, _CLUSTERED_LEVELS))
        else:
            ranks = ranked.searchsorted(column) + ranked.searchsorted(column, "right")
            own = ranks[:, None] / len(column)
        block = np.column_stack([own, gaps]).astype(np.float64)
        block = block[:, np.ptp(block, axis=0) > 0]
        blocks.append(block / np.sqrt((block.var(axis=0).sum() or 1) * (1 + place / 3)))
    return np.hstack(blocks)


def _clusters(points: Array, people: People) -> list[Array]:
    """Halved along their principal direction, while each half has enough rows and people."""
    waiting, clusters = [np.arange(len(points))], []
    while waiting:
        rows = waiting.pop()
        if len(rows) >= 2 * _CLUSTER_ROWS:
            centred = points[rows] - points[rows].mean(axis=0)
            along = centred[:, centred.var(axis=0).argmax()]
            for _ in range(8):
                along = centred @ (centred.T @ along)
                along /= np.abs(along).max() or 1
            ordered = rows[np.argsort(along, kind="stable")]
            cut = int(np.clip((along < 0).sum(), _CLUSTER_ROWS, len(rows) - _CLUSTER_ROWS))
            if people.count((np.arange(len(rows)) >= cut).astype(np.int64), ordered, 2)[1].all():
                waiting += [ordered[:cut], ordered[cut:]]
                continue
        clusters.append(rows)
    return clusters


def from_profiles(
    profiles: Sequence[Profile], places: Mapping[str, tuple[ColumnEncoder, slice]]
) -> Background:
    """For a model from format version 2: one cluster, in which the columns are independent."""
    shares = (np.arange(_ROWS_FROM_PROFILES) + 0.5) / _ROWS_FROM_PROFILES
    features, blocks = [np.empty(0, np.int64)], [np.empty((len(shares), 0))]
    for profile in sorted(profiles, key=lambda each: places[each.name][1].start):
        encoder, own = places[profile.name]
        features.append(np.arange(own.start, own.stop))
        blocks.append(_quantiles(profile, encoder, shares))
    values = np.sort(np.hstack(blocks), axis=0).astype(np.float32)
    return Background(np.concatenate(features), np.array([len(shares)]), values)


def _quantiles(profile: Profile, encoder: ColumnEncoder, shares: Array) -> Array:
    """Shape (n_shares, n_features)."""
    values, weights = profile.typical_values, profile.shares
    if not len(weights):
        # Of a wide table's lesser columns, only the drift bins are known.
        values = np.zeros((len(profile.counts), len(encoder.levels)))
        values[:, 0] = [*profile.edges, profile.edges.max(initial=0), np.nan]
        weights = profile.counts / max(1, profile.counts.sum())
    ends = np.cumsum(weights)
    found = values[np.minimum(ends.searchsorted(shares), len(ends) - 1)]
    known = ~np.isnan(values[:, 0])
    is_measured = encoder.format.kind in (Kind.NUMBER, Kind.DATE)
    if is_measured and known.any() and weights[known].max() < 0.2:
        # No value is common, so the column is taken to be continuous between its quantiles.
        between = np.interp(shares, (ends - weights / 2)[known], values[known, 0])
        found[:, 0] = np.where(np.isnan(found[:, 0]), np.nan, between)
    return found
