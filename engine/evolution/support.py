"""Holding every prototype to enough people that it gives none of them away."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import coo_array

from engine.base.arrays import Array, spread
from engine.evolution.prototypes import Prototypes
from engine.tables.encoding.rarity import MIN_PEOPLE, People

# A prototype's members are counted among so many rows of its class, and so many more for each peer.
_COUNTED_ROWS, _COUNTED_PER_PROTOTYPE = 1000, 30


@dataclass(frozen=True, eq=False)
class LabelledPoints:
    points: Array
    labels: Array
    people: People

    def take(self, rows: Array) -> "LabelledPoints":
        return LabelledPoints(self.points[rows], self.labels[rows], self.people.take(rows))

    def means(self, items: Array, rows: Array, n_items: int) -> Array:
        """Each item's mean point, in which a person with many rows counts as much as any other."""
        weights = self.people.weights(items, rows)
        weights /= np.bincount(items, weights)[items]
        shares = coo_array((weights, (items, rows)), shape=(n_items, len(self.labels)), dtype="f4")
        means: Array = shares @ self.points
        return means

    def neighbourhood_means(self, seeds: Prototypes) -> Array:
        """For each seed, the mean of the nearest rows of enough people, its own class first."""
        count = len(seeds.labels)
        distances = -Prototypes.plain(seeds.centres, seeds.labels, seeds.weights).closeness(
            self.points
        )
        distances += (seeds.labels[:, None] != self.labels) * (1 + np.ptp(distances))
        order = distances.argsort(axis=1)
        means, waiting, size = np.empty_like(seeds.centres), np.arange(count), MIN_PEOPLE
        while len(waiting):
            nearest = order[waiting, :size]
            items = np.repeat(waiting, nearest.shape[1])
            is_done = self.people.count(items, nearest.ravel(), count)[1][waiting]
            means[waiting] = self.means(items, nearest.ravel(), count)[waiting]
            waiting, size = waiting[~is_done], 2 * size
        return means

    def rows_of(self, label: int, n_prototypes: int) -> Array:
        rows = np.flatnonzero(self.labels == label)
        return rows[spread(len(rows), _COUNTED_ROWS + _COUNTED_PER_PROTOTYPE * n_prototypes)]

    def supported(self, prototypes: Prototypes, clusters: Array | None = None) -> Prototypes:
        """Without the prototypes that too few people are closest to, of those of their class.

        With `clusters`, which gives each row's prototype, those are the members instead, and a
        centre stays the mean of its members as it gains the rows of those that are dropped.
        """
        centres, is_kept = prototypes.centres.copy(), np.ones(len(prototypes.labels), dtype=bool)
        for label in np.unique(prototypes.labels):
            own = np.flatnonzero(prototypes.labels == label)
            rows = self.rows_of(label, len(own))
            closeness = prototypes.take(own).closeness(self.points[rows])
            members = closeness.argmax(axis=0)
            if clusters is not None:
                members = own.searchsorted(clusters[rows])
            while True:
                sizes, is_enough = self.people.count(members, rows, len(own))
                weak = np.flatnonzero(is_kept[own] & ~is_enough)
                if not len(weak) or is_kept[own].sum() == 1:
                    break
                # The weakest go first, since their rows may make the others strong enough.
                dropped = weak[np.argsort(sizes[weak], kind="stable")[: max(1, len(weak) // 3)]]
                is_kept[own[dropped]], closeness[dropped] = False, -np.inf
                members = np.where(is_kept[own][members], members, closeness.argmax(axis=0))
            if len(weak):
                # The class itself is too small, so its one prototype takes in the rows around it.
                centres[own[weak]] = self.neighbourhood_means(prototypes.take(own[weak]))
            elif clusters is not None:
                centres[own] = self.means(members, rows, len(own))
        return replace(prototypes, centres=centres).take(np.flatnonzero(is_kept))
