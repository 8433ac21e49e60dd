"""What a model remembers of each column: enough to notice drift, and to try other values."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, class_differences, cross_count, spread
from engine.base.schema import stored
from engine.base.settings import Kind
from engine.tables.column import Column
from engine.tables.encoding.encoders import ColumnEncoder, Features

# Close together in the tails, where a column that is mostly zero keeps its other values.
_QUANTILES = np.array([0.01, 0.06, 0.17, 0.33, 0.5, 0.67, 0.83, 0.94, 0.99])
_WEIGHTS = np.diff(np.concatenate([[0], (_QUANTILES[1:] + _QUANTILES[:-1]) / 2, [1]]))
_DECILES = np.arange(1, 10) / 10
_N_TYPICAL = 12
_SPELLINGS = 60
_DRIFT_CATEGORIES = 20
_SAMPLE_CELLS = 1_000_000
# So many of the most telling columns get typical values, and so can be explained.
EXPLAINED_COLUMNS = 60


@stored("profile", typical_values="stand_ins")
@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    # The training rows in each interval of the column's first feature and, last, those with a gap.
    edges: Array
    counts: Array
    # Typical values, as rows of the column's features, and the share of rows that each stands for.
    typical_values: Array
    shares: Array
    # The commonest categories, as they were typed.
    spellings: tuple[str, ...] = ()


def count_bins(values: Array, edges: Array) -> Array:
    bins = np.where(np.isnan(values), len(edges) + 1, edges.searchsorted(values))
    return np.bincount(bins, minlength=len(edges) + 2)


def profile_columns(
    encoders: Sequence[ColumnEncoder], columns: Sequence[Column], features: Features, labels: Array
) -> tuple[Profile, ...]:
    """Those whose values differ most between the classes, or a number's ranges, come first."""
    some = spread(len(labels), int(np.clip(_SAMPLE_CELLS / len(features.levels), 1000, 20_000)))
    sample, starts = features.matrix[some], features.sources.searchsorted(range(len(encoders) + 1))
    merits = class_differences(sample, labels[some], int(labels.max()) + 1)
    for feature in np.flatnonzero(features.levels > 2):
        merits[feature] = _association(sample[:, feature], labels[some])
    order = np.argsort(-np.maximum.reduceat(merits, starts[:-1]), kind="stable")
    ranked = np.sort(sample[:, starts[:-1]], axis=0)
    filled = np.count_nonzero(~np.isnan(ranked), axis=0)
    places = (_DECILES[:, None] * np.maximum(filled - 1, 0)).astype(np.int64)
    deciles = np.nan_to_num(np.take_along_axis(ranked, places, axis=0)).T
    profiles = []
    for place, at in enumerate(order):
        encoder, own = encoders[at], slice(starts[at], starts[at + 1])
        is_category = encoder.format.kind is Kind.CATEGORY
        edges = np.unique(deciles[at])
        if is_category:
            edges = np.arange(min(len(encoder.terms), _DRIFT_CATEGORIES), dtype=np.float32)
        typical_values, shares = np.empty((0, own.stop - own.start), np.float32), np.empty(0)
        if place < EXPLAINED_COLUMNS:
            typical_values, shares = _typical_values(encoder, sample[:, own], merits[own])
        spellings: tuple[str, ...] = ()
        if is_category and len(shares):
            spellings = encoder.spellings(columns[at], range(min(encoder.levels[0], _SPELLINGS)))
        counts = count_bins(ranked[:, at], edges)
        profiles.append(Profile(encoder.name, edges, counts, typical_values, shares, spellings))
    return tuple(profiles)


def _association(codes: Array, labels: Array) -> float:
    """For categories, whose codes are in no order: the mean square contingency, less chance's."""
    pooled = np.fmin(codes, _DRIFT_CATEGORIES).astype(np.int64)
    counts = cross_count(pooled, _DRIFT_CATEGORIES + 1, labels, int(labels.max()) + 1)
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0) / len(labels))
    by_chance = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return float(((counts - expected) ** 2 / expected).sum() - by_chance) / len(labels)


def _typical_values(encoder: ColumnEncoder, block: Array, merits: Array) -> tuple[Array, Array]:
    gaps = np.isnan(block[:, 0])
    filled = block[~gaps]
    if encoder.format.kind is Kind.TEXT:
        # A text of the usual length with none of the words, then with each telling word alone.
        words = 1 + np.argsort(-merits[1:], kind="stable")[: _N_TYPICAL - 1]
        rows = np.zeros((len(words) + 1, block.shape[1]), dtype=np.float32)
        rows[:, 0], rows[1 + np.arange(len(words)), words] = np.median(block[:, 0]), 1
        shares = np.append(np.mean(~block[:, words].any(axis=1)), block[:, words].mean(axis=0))
    elif not len(filled):
        rows, shares = filled, np.empty(0)
    elif encoder.format.kind is Kind.CATEGORY:
        counts = np.bincount(filled[:, 0].astype(np.int64))[:_SPELLINGS]
        codes = np.sort(np.argsort(-counts, kind="stable")[:_N_TYPICAL])
        rows, shares = codes.astype(np.float32)[:, None], counts[codes] / len(block)
    else:
        ascending = np.argsort(filled[:, 0], kind="stable")
        rows = filled[ascending[np.round(_QUANTILES * (len(filled) - 1)).astype(np.int64)]]
        _, first, same = np.unique(rows[:, 0], return_index=True, return_inverse=True)
        rows, shares = rows[first], np.bincount(same, _WEIGHTS) * len(filled) / len(block)
    if gaps.mean() >= 0.02:
        rows, shares = np.vstack([rows, block[gaps][:1]]), np.append(shares, gaps.mean())
    return rows, shares / max(shares.sum(), 1e-12)
