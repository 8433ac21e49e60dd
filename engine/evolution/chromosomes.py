"""The article's chromosomes, a whole population at a time. A gene is a row's cluster number."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csc_array

from engine.base.arrays import Array
from engine.evolution.prototypes import Prototypes

_FAR = 1e9
_CHUNK_CELLS = 120_000


class Clusterings:
    """Repairs and scores populations, (n_chromosomes, n_rows), over one attribute group's points.

    A slot is one cluster of one chromosome; slots are numbered through the population.
    """

    def __init__(self, points: Array, labels: Array, n_classes: int, clusters: int) -> None:
        self.points, self.labels = points, labels
        self.n_classes, self.clusters = n_classes, max(clusters, n_classes)
        self._present = np.unique(labels).tolist()
        self._tallied = np.hstack([points, np.eye(n_classes, dtype=np.float32)[labels]])
        # With a 1 appended, a row's distances to many centres are one matrix product.
        self._augmented = np.hstack([points, np.ones((len(points), 1), dtype=np.float32)])

    def _slots(self, genes: Array) -> Array:
        slots: Array = genes + np.arange(len(genes), dtype=np.int32)[:, None] * np.int32(
            self.clusters
        )
        return slots

    def decode(self, genes: Array) -> tuple[Array, Array]:
        """The centres, (n_features, n_slots), and each slot's majority label, or -1 if empty."""
        count, rows = genes.shape
        starts = np.arange(rows + 1, dtype=np.int32) * count
        parts = np.ones(genes.size, np.float32), self._slots(genes).T.ravel(), starts
        sums = csc_array(parts, shape=(count * self.clusters, rows)) @ self._tallied
        totals, tallies = np.split(np.ascontiguousarray(sums.T), [self.points.shape[1]])
        labels, most = np.full(len(sums), -1, dtype=np.int16), np.zeros(len(sums), np.float32)
        for label in self._present:
            labels += (tallies[label] > most) * (label - labels)
            np.maximum(most, tallies[label], out=most)
        return totals / np.maximum(tallies.sum(axis=0), 1), labels

    @staticmethod
    def _distance_coefficients(centres: Array) -> Array:
        """(n_slots + 1, n_features + 1): the row [-2c, |c|²] for each slot's centre c.

        Its product with [x, 1] is |x - c|² - |x|², which orders the centres by distance from x.
        The last row is that of a centre far from everything, for slot -1.
        """
        coefficients = np.zeros((centres.shape[1] + 1, len(centres) + 1), dtype=np.float32)
        coefficients[:-1, :-1] = -2 * centres.T
        coefficients[:, -1] = np.append(np.einsum("ds,ds->s", centres, centres), _FAR)
        return coefficients

    def _slots_with(self, labels: Array, label: int) -> Array:
        """(n_chromosomes, n_most): each one's slots of this label, padded with -1."""
        return _packed(labels.reshape(-1, self.clusters) == label)[0]

    def repair(self, genes: Array) -> Array:
        """Move each row that differs from its cluster's label to the nearest cluster of its own."""
        centres, labels = self.decode(genes)
        per_chromosome = labels.reshape(len(genes), -1)
        # Where a class leads no cluster, the first clusters are given one to each class.
        is_whole = np.all(
            [(per_chromosome == label).any(axis=1) for label in self._present], axis=0
        )
        per_chromosome[~is_whole, : self.n_classes] = np.arange(self.n_classes)
        is_misplaced = labels.take(self._slots(genes)) != self.labels
        coefficients, repaired = self._distance_coefficients(centres), genes.copy()
        for label in self._present:
            slots = self._slots_with(labels, label)
            cells, is_real = _packed(is_misplaced & (self.labels == label))
            rows = self._augmented.take(cells % len(self.labels), axis=0)
            targets = np.ascontiguousarray(coefficients.take(slots, axis=0).transpose(0, 2, 1))
            nearest = np.empty(cells.shape, dtype=np.int64)
            for part in _pieces(len(genes), cells.shape[1] * slots.shape[1]):
                (rows[part] @ targets[part]).argmin(axis=2, out=nearest[part])
            nearest += np.arange(len(genes))[:, None] * slots.shape[1]
            repaired.put(cells[is_real], slots.take(nearest[is_real]) % self.clusters)
        return repaired

    def objectives(self, genes: Array) -> Array:
        """Per chromosome: the rows that the nearest centre gets wrong, and the total distance."""
        centres, labels = self.decode(genes)
        coefficients, augmented = (
            self._distance_coefficients(centres),
            np.ascontiguousarray(self._augmented.T),
        )
        # The least distance to each label's centres is far cheaper than which centre is nearest.
        least = np.full((self.n_classes, *genes.shape), _FAR, dtype=np.float32)
        for label in self._present:
            own = coefficients.take(self._slots_with(labels, label), axis=0)
            for part in _pieces(len(genes), own.shape[1] * genes.shape[1]):
                distances = own[part].reshape(-1, len(augmented)) @ augmented
                distances.reshape(-1, own.shape[1], genes.shape[1]).min(
                    axis=1, out=least[label, part]
                )
        to_own = least[self.labels, :, np.arange(len(self.labels))].T
        errors = np.count_nonzero(to_own > least.min(axis=0), axis=1)
        offsets = centres.take(self._slots(genes), axis=1)
        offsets -= augmented[:-1, None]
        return np.column_stack(
            [errors, np.sqrt(np.einsum("dpn,dpn->pn", offsets, offsets)).sum(axis=1)]
        )

    def prototypes(self, chromosome: Array, columns: Array, width: int) -> Prototypes:
        """The chromosome's centres, in a space of `width` columns of which it uses `columns`."""
        centres, labels = self.decode(chromosome[None])
        kept = labels >= 0
        full = np.zeros((kept.sum(), width), dtype=np.float32)
        full[:, columns] = centres[:, kept].T
        weights = np.isin(np.arange(width), columns).astype(np.float32)
        return Prototypes.plain(full, labels[kept].astype(np.int64), weights)


def _packed(marks: Array) -> tuple[Array, Array]:
    """Each row's marked flat positions, moved left and filled up with -1; and which are real."""
    counts = np.count_nonzero(marks, axis=1)
    is_real = np.arange(max(1, counts.max())) < counts[:, None]
    packed = np.full(is_real.shape, -1)
    packed[is_real] = np.flatnonzero(marks)
    return packed, is_real


def _pieces(count: int, cells_each: int) -> Iterator[slice]:
    """Runs of chromosomes whose distances fit the processor's cache."""
    step = max(1, _CHUNK_CELLS // cells_each)
    return (slice(start, start + step) for start in range(0, count, step))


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
