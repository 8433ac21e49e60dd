"""Labelled prototypes, and the groups of them that decide together."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, softmax
from engine.base.schema import stored
from engine.learners.features.transforms import Transform
from engine.learners.products import row_product

_CHUNK_CELLS = 200_000
_LEAST_SHARE = 1e-4


def shares_of(closeness: Array) -> Array:
    shares: Array = closeness - closeness.max(axis=0)
    np.exp(np.maximum(shares, -40, out=shares), out=shares)
    shares /= shares.sum(axis=0)
    return shares


@stored("prototypes")
@dataclass(frozen=True, eq=False)
class Prototypes:
    # (n_prototypes, n_features)
    centres: Array
    labels: Array
    biases: Array
    # How steeply each prototype's pull falls with squared distance.
    sharpness: Array
    # What a unit of each column counts in a distance; 0 for a column that is not used.
    weights: Array

    @staticmethod
    def plain(centres: Array, labels: Array, weights: Array) -> "Prototypes":
        """Without bias or sharpness, so that `closeness` goes by distance alone."""
        ones = np.ones(len(labels), dtype=np.float32)
        return Prototypes(centres, labels, 0 * ones, ones, weights)

    def closeness(self, points: Array) -> Array:
        """(n_prototypes, n_points): the bias, less the sharpness times the squared distance.

        It is as precise as `points` are.
        """
        # As published, nothing bounds a new row's values, and their squares could overflow.
        points, squared = points.clip(-1e15, 1e15), self.weights**2
        pulled = self.centres * squared
        terms = [2 * pulled, -(pulled * self.centres).sum(axis=1), -np.ones_like(self.biases)]
        coefficients = np.column_stack(terms) * self.sharpness[:, None]
        coefficients[:, -2] += self.biases
        augmented = np.column_stack([points, np.ones(len(points), np.float32), points**2 @ squared])
        closeness: Array = coefficients @ augmented.T
        return closeness

    def pull(self, points: Array) -> Array:
        """Each prototype's share in the vote on each point."""
        # In float64, or the order of BLAS's sums, which varies with the batch, would break ties.
        closeness = self.closeness(points.astype(np.float64))
        closeness -= closeness.max(axis=0)
        pulls: Array = np.exp(np.maximum(closeness, -40, dtype=np.float32))
        pulls /= pulls.sum(axis=0, dtype=np.float64).astype(np.float32)
        return pulls

    def summary(self, pulls: Array, n_classes: int, soft: bool) -> Array:
        """(n_points, n_classes): the pulls added up, or else one vote from the strongest."""
        members = np.eye(n_classes, dtype=np.float32)[self.labels]
        return row_product(pulls.T, members) if soft else members[pulls.argmax(axis=0)]

    def votes(self, points: Array, n_classes: int, soft: bool = True) -> Array:
        votes = np.empty((len(points), n_classes), dtype=np.float32)
        step = max(16, _CHUNK_CELLS // max(len(self.labels), points.shape[1]))
        for start in range(0, len(points), step):
            part = slice(start, start + step)
            votes[part] = self.summary(self.pull(points[part]), n_classes, soft)
        return votes

    def take(self, kept: Array) -> "Prototypes":
        parts = self.centres, self.labels, self.biases, self.sharpness
        centres, labels, biases, sharpness = (part[kept] for part in parts)
        return Prototypes(centres, labels, biases, sharpness, self.weights)


@stored("committee", transform="view", n_classes="classes")
@dataclass(frozen=True, eq=False)
class PrototypeEnsemble:
    transform: Transform
    groups: tuple[Prototypes, ...]
    n_classes: int
    # As published, each group names its nearest prototype's class; otherwise it votes softly.
    published: bool = False
    # As published, the class that wins if any group names it.
    positive: int | None = None
    # The power to which soft votes are raised, to calibrate them.
    confidence: float = 1.0

    @property
    def size(self) -> int:
        return sum(len(group.labels) for group in self.groups)

    def predict(self, matrix: Array) -> Array:
        return self.decide(self.transform.apply(matrix))

    def decide(self, points: Array) -> Array:
        return self._tally(
            [g.votes(points, self.n_classes, not self.published) for g in self.groups]
        )

    def _tally(self, each_group: list[Array]) -> Array:
        votes = np.mean(each_group, axis=0)
        if not self.published:
            return softmax(self.confidence * np.log(votes + _LEAST_SHARE / self.n_classes))
        # The article gives no probabilities, so these are a cautious tally that keeps its decision.
        if self.positive is not None:
            share = votes[:, self.positive]
            share = np.where(share > 0, 0.55 + 0.45 * share, 0)
            votes[:, self.positive], votes[:, 1 - self.positive] = share, 1 - share
        summary: Array = 0.5 * votes + 0.5 / self.n_classes
        return summary

    def nearest(self, matrix: Array) -> tuple[Array, Array]:
        """Each row's probabilities, and the prototype of its likeliest class that pulls it most.

        Prototypes are numbered from 0 through the groups in turn.
        """
        labels = np.concatenate([group.labels for group in self.groups])
        shares, found = [], []
        for part in np.array_split(matrix, 1 + len(matrix) * self.size // _CHUNK_CELLS):
            points = self.transform.apply(part)
            pulls = [group.pull(points) for group in self.groups]
            votes = [
                group.summary(pull, self.n_classes, not self.published)
                for group, pull in zip(self.groups, pulls, strict=True)
            ]
            shares.append(self._tally(votes))
            is_kin = labels[:, None] == shares[-1].argmax(axis=1)
            found.append((np.concatenate(pulls) + is_kin).argmax(axis=0))
        return np.concatenate(shares), np.concatenate(found)

    def check(self, width: int, n_classes: int) -> None:
        self.transform.apply(np.zeros((1, width), dtype=np.float32))
        if self.n_classes != n_classes:
            raise ValueError("the prototypes do not fit the classes")
