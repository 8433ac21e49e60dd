"""Discretised rows, and what rough-set theory says about a set of their columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from engine.base.arrays import Array, cross_count, spread
from engine.base.progress import Monitor
from engine.base.settings import Discretiser
from engine.learners.data import TrainingData
from engine.roughset.discretise import automatic_bins, find_cuts

_CUT_ROWS = 20_000


@dataclass(frozen=True)
class Discretisation:
    method: Discretiser = Discretiser.KMEANS
    bins: int | None = None
    by_hand: Mapping[int, Array] = field(default_factory=dict)

    def cuts(
        self, data: TrainingData, rows: Array, monitor: Monitor, fineness: int = 1
    ) -> list[Array]:
        """Per feature, learned from `rows` alone. Categories have none."""
        some = rows[spread(len(rows), _CUT_ROWS)]
        columns, labels = data.features.matrix[some].T.copy(), data.labels[some]
        bins = self.bins or fineness * automatic_bins(len(some), data.n_classes)
        cuts = []
        for feature, levels in enumerate(data.features.levels):
            monitor.check()
            if levels or feature in self.by_hand:
                cuts.append(self.by_hand.get(feature, np.empty(0, dtype=np.float32)))
            else:
                cuts.append(find_cuts(columns[feature], labels, data.n_classes, self.method, bins))
        return cuts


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
        return DecisionTable(codes, sizes, data.labels[rows], data.n_classes)

    def take(self, rows: Array) -> "DecisionTable":
        return DecisionTable(
            self.codes.take(rows, axis=1), self.sizes, self.labels[rows], self.n_classes
        )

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

    def shared_information(self, attribute: int, other: int) -> float:
        """The share of an attribute's entropy that another accounts for, less what chance gives."""
        own, theirs = (np.minimum(renumber(self.codes[a]), 99) for a in (attribute, other))
        joint = cross_count(own, own.max() + 1, theirs, theirs.max() + 1)

        def entropy(counts: Array) -> float:
            shares = counts[counts > 0] / len(own)
            return float(-shares @ np.log(shares) + (len(shares) - 1) / 2 / len(own))

        alone = entropy(joint.sum(axis=1))
        shared = alone + entropy(joint.sum(axis=0)) - entropy(joint)
        return min(1.0, max(0.0, shared / alone)) if alone else 0.0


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
