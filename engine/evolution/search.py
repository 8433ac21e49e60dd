"""The default search: prototypes evolve against their number and their validation loss."""

from dataclasses import replace

import numpy as np

from engine.base.arrays import Array, spread
from engine.evaluation.metrics import log_loss, truth_probabilities
from engine.evolution.arena import arena
from engine.evolution.prototypes import Prototypes
from engine.evolution.refinement import BATCH, refine
from engine.evolution.state import Individual, SearchState
from engine.evolution.support import LabelledPoints
from engine.learners import costs

PATIENCE = 10
_JUDGED_ROWS = 2000
_GENERATION_SECONDS = 0.2


def size_levels(n_classes: int, most: int) -> list[int]:
    """One prototype a class, then about 1.6 times as many at each level."""
    levels = [n_classes]
    while levels[-1] < most:
        levels.append(min(most, max(levels[-1] + 1, round(levels[-1] * 1.6))))
    return levels


class PrototypeSearch:
    def __init__(
        self,
        training: LabelledPoints,
        validation: tuple[Array, Array],
        n_classes: int,
        levels: list[int],
        seed: tuple[int, ...],
        state: SearchState,
    ) -> None:
        self._training, self._validation = training, validation
        self._points, self._labels = training.points, training.labels
        self._n_classes, self._levels, self._seed = n_classes, levels, seed
        # A search that is continued gets its full patience again.
        self.state = replace(state, improved_at=state.generations)

    @property
    def is_done(self) -> bool:
        return self.state.generations - self.state.improved_at >= PATIENCE

    def at(self, level: int) -> Prototypes:
        fitting = [each for each in self.state.front if each.objectives[0] <= self._levels[level]]
        return fitting[-1].prototypes

    def step(self) -> None:
        state = self.state
        random = np.random.default_rng([*self._seed, state.generations])
        if state.front:
            # One child leads on to larger models; the other comes from anywhere on the front.
            best, other, mate = (
                state.front[at].prototypes
                for at in (-1, *random.integers(len(state.front), size=2))
            )
            operator = random.choice(4, p=[0.2, 0.3, 0.2, 0.3])
            variants = (
                lambda: self._grown(other, random),
                lambda: self._pruned(other, random),
                lambda: _crossed(other, mate, random),
                lambda: _narrowed(other, random),
            )
            lead = state.explorer or best
            children = [
                self._grown(lead, random) if random.random() < 0.65 else lead,
                variants[operator](),
            ]
        else:
            children = [self._founder()]
        adults = [self._raised(child, random) for child in children]
        candidates = [*state.front, *adults]
        front = tuple(candidates[at] for at in arena([each.objectives for each in candidates]))
        before = state.front[-1].objectives[1] if state.front else np.inf
        is_better = front[-1].objectives[1] + 0.02 < (before + 0.02) * 0.995
        generations = state.generations + 1
        explorer = adults[0].prototypes if not is_better and random.random() < 0.75 else None
        improved_at = generations if is_better else state.improved_at
        self.state = SearchState(generations, improved_at, front, explorer)

    def _raised(self, child: Prototypes, random: np.random.Generator) -> Individual:
        size, width = child.centres.shape
        per_step = costs.reference_refinement_step(size, width, BATCH)
        steps = int(
            np.clip(min(5 * len(self._labels) / BATCH, _GENERATION_SECONDS / 2 / per_step), 40, 300)
        )
        rate = float(np.exp(random.uniform(np.log(0.015), np.log(0.08))))
        adult = refine(child, self._points, self._labels, steps, rate, random)
        adult = self._training.supported(adult)
        size = len(adult.labels)
        points, labels = self._validation
        return Individual(
            adult, (size, log_loss(adult.votes(points, self._n_classes) + 1e-3, labels))
        )

    def _founder(self) -> Prototypes:
        """Each class's mean, with every column weighted alike."""
        sizes = np.bincount(self._labels).astype(np.float32)
        present, rows = np.flatnonzero(sizes), np.arange(len(self._labels))
        centres = self._training.means(self._labels, rows, self._n_classes)[present]
        variance = float(self._points[spread(len(self._labels), _JUDGED_ROWS)].var(axis=0).sum())
        weights = np.full(centres.shape[1], min(3, 1.8 / (variance + 1e-9) ** 0.35), np.float32)
        return replace(Prototypes.plain(centres, present, weights), biases=np.log(sizes[present]))

    def _sample(self, random: np.random.Generator) -> LabelledPoints:
        return self._training.take(random.permutation(len(self._labels))[:_JUDGED_ROWS])

    def _grown(self, parent: Prototypes, random: np.random.Generator) -> Prototypes:
        """New prototypes towards rows that the parent doubts, each sharing a relative's vote."""
        size = len(parent.labels)
        target = next((level for level in self._levels if level > size * 1.2), self._levels[-1])
        sample = self._sample(random)
        points, labels = sample.points, sample.labels
        doubt = 1.02 - truth_probabilities(parent.votes(points, self._n_classes), labels).astype(
            float
        )
        count = min(len(labels), int(random.integers((target - size + 1) // 2, target - size + 1)))
        if not count:
            return parent
        rows = random.choice(len(labels), count, replace=False, p=doubt / doubt.sum())
        # Never at a row itself, which would stay legible in the columns that refinement spares.
        seeds = sample.neighbourhood_means(
            Prototypes.plain(points[rows], labels[rows], parent.weights)
        )
        closeness = parent.closeness(seeds)
        relatives = np.where(parent.labels[:, None] == labels[rows], closeness, -np.inf).argmax(
            axis=0
        )
        centres = (2 * seeds + parent.centres[relatives]) / 3
        # Each gets the bias at which it pulls its seed about as hard as its relative does.
        away = ((parent.weights * (seeds - parent.centres[relatives])) ** 2).sum(axis=1)
        biases = parent.biases[relatives] - away * parent.sharpness[relatives] * 2 / 3 - 0.5
        return Prototypes(
            np.vstack([parent.centres, centres], dtype=np.float32),
            np.append(parent.labels, labels[rows]),
            np.append(parent.biases, biases).astype(np.float32),
            np.append(parent.sharpness, parent.sharpness[relatives]),
            parent.weights,
        )

    def _pruned(self, parent: Prototypes, random: np.random.Generator) -> Prototypes:
        """Without the third of its prototypes that do least, though every class keeps one."""
        sample = self._sample(random)
        use = (parent.pull(sample.points) * (parent.labels[:, None] == sample.labels)).sum(axis=1)
        order = np.argsort(-use, kind="stable")
        _, leaders = np.unique(parent.labels[order], return_index=True)
        return parent.take(np.union1d(order[: len(order) * 2 // 3], order[leaders]))


def _crossed(first: Prototypes, second: Prototypes, random: np.random.Generator) -> Prototypes:
    """The first parent, with some prototypes moved to where the second has one of their class."""
    centres = first.centres.copy()
    for label in np.unique(first.labels):
        own, theirs = (np.flatnonzero(parent.labels == label) for parent in (first, second))
        count = random.binomial(min(len(own), len(theirs)), 0.3)
        centres[random.permutation(own)[:count]] = second.centres[
            random.permutation(theirs)[:count]
        ]
    return replace(first, centres=centres, weights=(first.weights + second.weights) / 2)


def _narrowed(parent: Prototypes, random: np.random.Generator) -> Prototypes:
    """Without some of the columns that set its prototypes apart least."""
    merit = parent.weights * parent.centres.std(axis=0)
    used = np.flatnonzero(parent.weights)
    weights = parent.weights.copy()
    weights[used[np.argsort(merit[used])][: int(len(used) * random.uniform(0, 0.3))]] = 0
    return replace(parent, weights=weights)
