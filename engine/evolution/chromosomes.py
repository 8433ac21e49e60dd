"""The article's chromosomes, a whole population at a time. A gene is a row's cluster number."""

import numpy as np
from scipy.sparse import csc_array

from engine.arrays import Array
from engine.evolution.prototypes import Prototypes

_CHUNK_CELLS = 200_000


class Clusterings:
    """Repairs and scores populations (chromosomes × rows) over one attribute group's points."""

    def __init__(self, points: Array, labels: Array, classes: int, clusters: int) -> None:
        self.points, self.labels = points, labels
        self.classes, self.clusters = classes, max(clusters, classes)
        self._members = np.eye(classes, dtype=np.float32)[labels]
        self._tallied = np.hstack([points, self._members])
        # With a 1 appended, a row's distances to all centres are one matrix product.
        self._lifted = np.hstack([points, np.ones((len(points), 1), dtype=np.float32)])
        # Beyond any distance in the unit cube, yet small enough to leave float32 its precision.
        self._far = np.float32(4 * points.shape[1])
        self._is_present = self._members.any(axis=0)

    def decode(self, genes: Array) -> tuple[Array, Array, Array]:
        """Per chromosome and cluster: its centre, its majority's label, and whether it is empty."""
        count, rows = genes.shape
        slots = (genes + np.arange(count, dtype=np.int32)[:, None] * self.clusters).T.ravel()
        parts = np.ones(genes.size, np.float32), slots, np.arange(rows + 1, dtype=np.int32) * count
        sums = csc_array(parts, shape=(count * self.clusters, rows)) @ self._tallied
        sums = np.ascontiguousarray(sums.reshape(count, self.clusters, -1).transpose(2, 0, 1))
        totals, tallies = np.split(sums, [self.points.shape[1]])
        sizes, most = tallies.sum(axis=0), tallies.max(axis=0)
        labels = np.zeros(sizes.shape, dtype=np.int64)
        for label in reversed(range(self.classes)):
            np.putmask(labels, tallies[label] == most, label)
        return totals / np.maximum(sizes, 1), labels, sizes == 0

    def _rulers(self, centres: Array, is_empty: Array) -> Array:
        offsets = (centres**2).sum(axis=0) + self._far * is_empty
        return np.concatenate([-2 * centres, offsets[None]])

    def _nearest(self, lifted: Array, rulers: Array) -> Array:
        """`lifted` is rows, or rows per chromosome; `rulers` is terms × chromosomes × clusters."""
        rulers = np.ascontiguousarray(rulers.transpose(1, 0, 2))
        step = max(1, _CHUNK_CELLS // (lifted.shape[-2] * self.clusters))
        nearest = np.empty((len(rulers), lifted.shape[-2]), dtype=np.int64)
        for start in range(0, len(rulers), step):
            part = slice(start, start + step)
            distances = (lifted if lifted.ndim == 2 else lifted[part]) @ rulers[part]
            distances.argmin(axis=2, out=nearest[part])
        return nearest

    def repair(self, genes: Array) -> Array:
        """Move each row that differs from its cluster's label to the nearest cluster of its own."""
        centres, labels, is_empty = self.decode(genes)
        is_label = (labels == np.arange(self.classes)[:, None, None]) & ~is_empty
        # Where a class leads no cluster, the first clusters are given one to each class.
        if (lacking := (self._is_present[:, None] & ~is_label.any(axis=2)).any(axis=0)).any():
            labels[lacking, : self.classes] = np.arange(self.classes)
            is_empty[lacking, : self.classes] = False
            is_label = (labels == np.arange(self.classes)[:, None, None]) & ~is_empty
        owners, rows = np.nonzero(_looked_up(labels, genes) != self.labels)
        if not len(rows):
            return genes
        # Only the misplaced rows are measured, padded to one length for each chromosome.
        places = np.arange(len(rows)) - owners.searchsorted(np.arange(len(genes)))[owners]
        padded = np.zeros((len(genes), places.max() + 1), dtype=np.int64)
        padded[owners, places] = rows
        lifted = np.hstack([self._lifted, self._members]).take(padded, axis=0)
        rulers = np.concatenate([self._rulers(centres, is_empty), self._far * ~is_label])
        repaired = genes.copy()
        repaired[owners, rows] = self._nearest(lifted, rulers)[owners, places]
        return repaired

    def objectives(self, genes: Array) -> Array:
        """Per chromosome: the rows that the nearest centre misclassifies, and the summed distance."""
        centres, labels, is_empty = self.decode(genes)
        nearest = self._nearest(self._lifted, self._rulers(centres, is_empty))
        errors = np.count_nonzero(_looked_up(labels, nearest) != self.labels, axis=1)
        slots = genes + np.arange(len(genes))[:, None] * self.clusters
        offsets = centres.reshape(len(centres), -1).take(slots, axis=1) - self.points.T[:, None]
        distances = np.sqrt(np.einsum("dpn,dpn->pn", offsets, offsets)).sum(axis=1)
        return np.column_stack([errors, distances])

    def prototypes(self, chromosome: Array, columns: Array, width: int) -> Prototypes:
        """The chromosome's centres, in a space of `width` columns of which it uses `columns`."""
        centres, labels, is_empty = self.decode(chromosome[None])
        kept = ~is_empty[0]
        full = np.zeros((kept.sum(), width), dtype=np.float32)
        full[:, columns] = centres[:, 0, kept].T
        weights = np.isin(np.arange(width), columns).astype(np.float32)
        return Prototypes(full, labels[0, kept], np.zeros(len(full), dtype=np.float32), weights)


def _looked_up(per_cluster: Array, genes: Array) -> Array:
    found: Array = per_cluster.take(genes + np.arange(len(genes))[:, None] * per_cluster.shape[1])
    return found


def crossover(parents: Array, most: int, rate: float, random: np.random.Generator) -> Array:
    """Each ordered pair of parents has a child, by one-point crossover at the given rate."""
    count, rows = parents.shape
    pairs = random.permutation(count * count)
    first, second = np.divmod(pairs[(pairs % (count + 1) > 0) | (count == 1)][:most], count)
    cuts = np.where(
        random.random(len(first)) < rate, random.integers(1, rows + 1, len(first)), rows
    )
    return np.where(np.arange(rows) < cuts[:, None], parents[first], parents[second])


def mutate(genes: Array, clusters: int, rate: float, random: np.random.Generator) -> Array:
    """At the given rate, a chromosome has one row moved to a random cluster."""
    chosen = np.flatnonzero(random.random(len(genes)) < rate)
    mutated = genes.copy()
    rows = random.integers(genes.shape[1], size=len(chosen))
    mutated[chosen, rows] = random.integers(clusters, size=len(chosen))
    return mutated
