"""Discretised rows, and what rough-set theory says about a set of their columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import entr

from engine.base.arrays import Array, cross_count, spread
from engine.base.progress import Monitor
from engine.base.settings import Discretiser
from engine.learners.data import TrainingData
from engine.learners.discretise import MAX_POINTS, automatic_bins, find_cuts

_CUT_ROWS = 20_000
_KMEANS_CELLS = 4_000_000
_BATCH_CELLS = 100_000


@dataclass(frozen=True)
class Discretisation:
    method: Discretiser = Discretiser.KMEANS
    bins: int | None = None
    by_hand: Mapping[int, Array] = field(default_factory=dict)

    def cuts(self, data: TrainingData, rows: Array, monitor: Monitor) -> list[Array]:
        """Per feature, learned from `rows` alone. Categories have none."""
        some, levels = rows[spread(len(rows), _CUT_ROWS)], data.features.levels
        ranged = data.in_ranges()
        columns, labels = data.features.matrix[some].T, ranged.labels[some]
        automatic = automatic_bins(len(some), None if data.is_number else data.n_classes)
        bins, few = (self.bins, 0) if self.bins else automatic
        # k-means takes time in the square of the points, so a wide table gets fewer.
        points = min(MAX_POINTS, max(8 * bins, int((_KMEANS_CELLS / len(levels)) ** 0.5)))
        cuts = [np.empty(0, dtype=np.float32)] * len(levels)
        quantities, step = np.flatnonzero(levels == 0), 1 + _BATCH_CELLS // (len(some) + points**2)
        for start in range(0, len(quantities), step):
            monitor.check()
            batch = quantities[start : start + step]
            found = find_cuts(
                columns[batch], labels, ranged.n_classes, self.method, bins, points, few
            )
            for feature, edges in zip(batch, found, strict=True):
                cuts[feature] = edges
        return [self.by_hand.get(feature, edges) for feature, edges in enumerate(cuts)]


@dataclass(frozen=True)
class Approximation:
    """A class's rows, the rows that are certainly in it, and those that possibly are."""

    rows: int
    lower: int
    upper: int


@dataclass(frozen=True, eq=False)
class DecisionTable:
    """`codes` is (n_attributes, n_rows). A gap is a value of its own, the last of its attribute."""

    codes: Array
    sizes: Array
    labels: Array
    n_classes: int
    # Of a target that is a number, its values. The labels are then its ranges.
    values: Array | None = None

    @staticmethod
    def of(data: TrainingData, rows: Array, cuts: list[Array], monitor: Monitor) -> "DecisionTable":
        levels = data.features.levels
        sizes = np.where(levels > 0, levels, [len(edges) + 1 for edges in cuts]) + 1
        codes = np.empty((len(levels), len(rows)), dtype=np.min_scalar_type(sizes.max()))
        step = max(64, 500_000 // len(levels))
        padded = np.full((max(map(len, cuts)), len(levels), 1), np.inf, dtype=np.float32)
        for feature, edges in enumerate(cuts):
            padded[: len(edges), feature, 0] = edges
        for start in range(0, len(rows), step):
            monitor.check()
            values = data.features.matrix[rows[start : start + step]].T.copy()
            block = np.zeros(values.shape, dtype=codes.dtype)
            for edges in padded:
                block += values >= edges
            block[levels > 0] = np.nan_to_num(values[levels > 0])
            codes[:, start : start + step] = np.where(np.isnan(values), sizes[:, None] - 1, block)
        ranged, numbers = data.in_ranges(), data.labels[rows] if data.is_number else None
        return DecisionTable(codes, sizes, ranged.labels[rows], ranged.n_classes, numbers)

    def take(self, rows: Array) -> "DecisionTable":
        codes, values = self.codes.take(rows, axis=1), self.values
        values = None if values is None else values[rows]
        return replace(self, codes=codes, labels=self.labels[rows], values=values)

    @cached_property
    def _salts(self) -> Array:
        return (
            np.random.default_rng(0).integers(1 << 63, size=len(self.sizes), dtype=np.uint64) * 2
            + 1
        )

    def fingerprint(self, attributes: Iterable[int]) -> Array:
        """Equal for rows that agree on the attributes. It is a sum, so one can be taken out."""
        total = np.zeros(len(self.labels), dtype=np.uint64)
        for attribute in attributes:
            total += self.codes[attribute] * self._salts[attribute]
        return total

    def blocks(self, attributes: Iterable[int]) -> Array:
        return renumber(self.fingerprint(attributes))

    def positive_rows(self, fingerprint: Array) -> int:
        """With the label in the low bits, one sort finds the mixed blocks."""
        bits = np.uint64(self.n_classes.bit_length())
        keys = fingerprint >> bits << bits
        keys |= self.labels.astype(np.uint64)
        keys.sort()
        changes = keys[1:] ^ keys[:-1]
        starts_block = changes >> bits > 0
        clashes = np.flatnonzero((changes > 0) & ~starts_block)
        if not len(clashes):
            return len(keys)
        blocks = keys[clashes] >> bits << bits
        blocks = blocks[np.append(True, blocks[1:] != blocks[:-1])]
        ends = keys.searchsorted(blocks | (np.uint64(1) << bits) - np.uint64(1), "right")
        return len(keys) - int((ends - keys.searchsorted(blocks)).sum())

    def dependency(self, attributes: Iterable[int]) -> float:
        return self.positive_rows(self.fingerprint(attributes)) / len(self.labels)

    def significance(self, attributes: Iterable[int], among: Iterable[int]) -> dict[int, float]:
        """The dependency that the set `among` loses without each of `attributes`."""
        whole = self.fingerprint(among)
        positive = self.positive_rows(whole)
        return {
            attribute: (positive - self.positive_rows(whole - self.fingerprint([attribute])))
            / len(self.labels)
            for attribute in attributes
        }

    def approximations(self, attributes: Iterable[int]) -> list[Approximation]:
        blocks = self.blocks(attributes)
        sizes = np.bincount(blocks)
        certain = np.bincount(self.labels[~is_mixed(blocks, self.labels)], minlength=self.n_classes)
        touched = pd.unique(blocks * self.n_classes + self.labels)
        possible = np.bincount(
            touched % self.n_classes, sizes[touched // self.n_classes], self.n_classes
        )
        members = np.bincount(self.labels, minlength=self.n_classes)
        return [
            Approximation(*map(int, row)) for row in zip(members, certain, possible, strict=True)
        ]

    def shared_information(self, attribute: int, others: Sequence[int]) -> Array:
        """The share of an attribute's entropy that each other accounts for, less that of chance."""
        # Categories are numbered commonest first, so this pools the rare ones.
        own, theirs = (np.minimum(self.codes[at], 99) for at in (attribute, list(others)))
        width = int(theirs.max()) + 1
        apart = theirs + width * np.arange(len(others))[:, None]
        pairs = cross_count(
            np.tile(own, len(others)), int(own.max()) + 1, apart.ravel(), width * len(others)
        )
        # (n_values, n_others, width)
        joint = pairs.reshape(-1, len(others), width)

        def entropies(counts: Array) -> Array:
            bias = (np.count_nonzero(counts, axis=(0, 2)) - 1) / 2 / len(own)
            found: Array = entr(counts / len(own)).sum(axis=(0, 2)) + bias
            return found

        alone = entropies(joint.sum(axis=2, keepdims=True))
        shared = alone + entropies(joint.sum(axis=0, keepdims=True)) - entropies(joint)
        shares: Array = (shared / np.maximum(alone, 1e-12)).clip(0, 1)
        return shares


def renumber(keys: Array) -> Array:
    blocks: Array = pd.factorize(keys)[0]
    return blocks


def is_mixed(blocks: Array, labels: Array) -> Array:
    """Which rows are in a block with more than one label."""
    size = blocks.max(initial=0) + 1
    one_label = np.empty(size, dtype=labels.dtype)
    one_label[blocks] = labels
    mixed = np.zeros(size, dtype=bool)
    mixed[blocks[labels != one_label[blocks]]] = True
    result: Array = mixed[blocks]
    return result
