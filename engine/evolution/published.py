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


def last_generation(settings: EvolutionSettings, reached: int) -> int:
    """The end of the round of runs that is under way or, if none is, of the next one."""
    length = settings.runs * settings.generations
    return (reached // length + 1) * length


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
        self._generations = state.generations
        empty = np.empty((0, len(clusterings.labels)), dtype=np.int32)
        self._pool = empty if state.pool is None else state.pool
        self._parents = self._pool if state.parents is None else state.parents
        self.front = clusterings.objectives(self._pool) if len(self._pool) else np.empty((0, 2))

    @property
    def is_done(self) -> bool:
        """It never converges: `last_generation` says how far to step it."""
        return False

    @property
    def state(self) -> SearchState:
        return SearchState(self._generations, pool=self._pool, parents=self._parents)

    def step(self) -> None:
        settings, clusterings = self._settings, self.clusterings
        random = np.random.default_rng([*self._seed, self._generations])
        run, generation = divmod(self._generations, settings.generations)
        parents = self._parents
        if not generation:
            # Saved chromosomes seed the first run of a round, and no other.
            parents = self._pool[:0] if run % settings.runs else self._pool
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

    def centres(self, level: int) -> Prototypes:
        """Level 0 is the article's choice: the fewest errors. Higher ones have less distance."""
        width = self._training.points.shape[1]
        return self.clusterings.prototypes(self._chromosome(level), self._columns, width)

    def at(self, level: int) -> Prototypes:
        if (key := self._chromosome(level).tobytes()) not in self._delivered:
            self._delivered[key] = self._merged(level)
        return self._delivered[key]

    def _chromosome(self, level: int) -> Array:
        chromosome: Array = self._pool[place(level, len(self._pool))]
        return chromosome

    def _merged(self, level: int) -> Prototypes:
        """The search is free to give a row a cluster of its own, but no model may keep that."""
        clusters = np.unique(self._chromosome(level), return_inverse=True)[1]
        merged = self._training.supported(self.centres(level), clusters)
        return replace(merged, centres=merged.centres * merged.weights)
