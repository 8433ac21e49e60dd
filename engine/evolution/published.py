"""The search of He Tao, Zhang Hongwei and Zou Shurong, step for step."""

import warnings
from dataclasses import replace

import numpy as np
from sklearn.cluster import KMeans

from engine.base.arrays import Array, cross_count
from engine.base.settings import EvolutionSettings
from engine.evolution.arena import arena
from engine.evolution.chromosomes import Clusterings, crossover, mutate
from engine.evolution.prototypes import Prototypes
from engine.evolution.state import SearchState
from engine.evolution.support import LabelledPoints

LEVELS = 5
MAX_CLUSTERS = 150
_PURITY = 0.9


def estimate_clusters(points: Array, labels: Array, n_classes: int) -> int:
    """The fewest k-means clusters whose majorities hold 90% of the rows, up to a third of them."""
    most = min(MAX_CLUSTERS, len(labels) // 3, len(np.unique(points, axis=0)))
    count = n_classes
    while count < most:
        with warnings.catch_warnings(action="ignore"):
            clusters = KMeans(count, n_init=1, max_iter=20, random_state=0).fit_predict(points)
        if cross_count(clusters, count, labels, n_classes).max(axis=1).sum() >= _PURITY * len(
            labels
        ):
            return count
        count *= 2
    return max(most, n_classes)


def place(level: int, count: int) -> int:
    """A level's position along a front of `count` chromosomes."""
    return round(level * (count - 1) / (LEVELS - 1))


class PublishedSearch:
    """Runs follow one another, each from new random chromosomes, and share the memory pool."""

    def __init__(
        self,
        clusterings: Clusterings,
        columns: Array,
        training: LabelledPoints,
        settings: EvolutionSettings,
        seed: tuple[int, ...],
        state: SearchState,
    ) -> None:
        self.clusterings, self._columns, self._training = clusterings, columns, training
        self._delivered: dict[bytes, Prototypes] = {}
        self._settings, self._seed = settings, seed
        self._started_at = self._generations = state.generations
        empty = np.empty((0, len(clusterings.labels)), dtype=np.int32)
        # Saved chromosomes seed the next run.
        self._pool = self._parents = empty if state.pool is None else state.pool
        self.front = clusterings.objectives(self._pool) if len(self._pool) else np.empty((0, 2))

    @property
    def is_done(self) -> bool:
        return (
            self._generations - self._started_at >= self._settings.runs * self._settings.generations
        )

    @property
    def state(self) -> SearchState:
        return SearchState(self._generations, pool=self._pool)

    def step(self) -> None:
        settings, clusterings = self._settings, self.clusterings
        random = np.random.default_rng([*self._seed, self._generations])
        since_start = self._generations - self._started_at
        parents = self._parents[
            : 0 if since_start and not since_start % settings.generations else None
        ]
        shape = settings.population, len(clusterings.labels)
        genes = random.integers(clusterings.clusters, size=shape, dtype=np.int32)
        if len(parents):
            children = crossover(parents, settings.population, settings.crossover, random)
            genes[: len(children)] = mutate(
                children, clusterings.clusters, settings.mutation, random
            )
        genes = clusterings.repair(genes)
        objectives = clusterings.objectives(genes)
        selected = arena(objectives.tolist())
        self._parents = genes[selected]
        # Selecting from the pool as it grows gives the same set as selecting once at the end.
        pooled = np.vstack([self.front, objectives[selected]])
        kept = arena(pooled.tolist())
        self._pool, self.front = np.vstack([self._pool, self._parents])[kept], pooled[kept]
        self._generations += 1
        pool = {chromosome.tobytes() for chromosome in self._pool}
        self._delivered = {key: each for key, each in self._delivered.items() if key in pool}

    def at(self, level: int) -> Prototypes:
        """Level 0 is the article's choice: the fewest errors. Higher ones have less distance."""
        chromosome = self._pool[place(level, len(self._pool))]
        if (key := chromosome.tobytes()) not in self._delivered:
            self._delivered[key] = self._merged(chromosome)
        return self._delivered[key]

    def _merged(self, chromosome: Array) -> Prototypes:
        """The search is free to give a row a cluster of its own, but no model may keep that."""
        width = self._training.points.shape[1]
        found = self.clusterings.prototypes(chromosome, self._columns, width)
        merged = self._training.supported(found, np.unique(chromosome, return_inverse=True)[1])
        return replace(merged, centres=merged.centres * merged.weights)
