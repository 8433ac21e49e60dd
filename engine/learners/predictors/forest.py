"""Scoring with a forest that is kept as plain arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.evaluation.links import Link

# No number of unanimous trees proves that another class is impossible.
PRIOR_TREES = 0.2
_WALKERS = 1 << 15


@stored("forest")
@dataclass(frozen=True, eq=False)
class Forest:
    """The nodes of all trees end to end. Each leaf's class shares are a row of a sparse matrix."""

    roots: Array
    # The left and right child of each node; a leaf is its own child.
    children: Array
    features: Array
    thresholds: Array
    share_starts: Array
    share_classes: Array
    shares: Array
    prior: Array
    # For a number, a leaf's one “share” is its mean raw score. Votes for classes need no link.
    link: Link | None = None

    def predict(self, inputs: Array) -> Array:
        trees = len(self.roots)
        shares = self._share_matrix()
        step = max(1, _WALKERS // trees)
        votes = np.empty((len(inputs), len(self.prior)), dtype=np.float32)
        for start in range(0, len(inputs), step):
            leaves = self._leaves(inputs[start : start + step])
            reached = scipy.sparse.csr_array(
                (np.ones(len(leaves)), leaves, np.arange(0, len(leaves) + 1, trees)),
                shape=(len(leaves) // trees, len(self.features)),
            )
            votes[start : start + step] = (reached @ shares).toarray()
        return averaged(votes, trees, self.prior, self.link)

    def _share_matrix(self) -> Any:
        parts = (self.shares.astype(np.float64), self.share_classes, self.share_starts)
        return scipy.sparse.csr_array(parts, shape=(len(self.features), len(self.prior)))

    def _leaves(self, inputs: Array) -> Array:
        """Walk every row down every tree at once, dropping the walkers that have arrived."""
        values, children = inputs.ravel(), self.children.ravel()
        leaves = np.tile(self.roots, len(inputs))
        walking, nodes = np.arange(len(leaves)), leaves.copy()
        row_starts = np.repeat(np.arange(len(inputs)) * inputs.shape[1], len(self.roots))
        while len(walking):
            for _ in range(4):
                goes_right = values.take(
                    row_starts + self.features.take(nodes)
                ) > self.thresholds.take(nodes)
                nodes = children.take(2 * nodes + goes_right)
            leaves[walking] = nodes
            onward = np.flatnonzero(children.take(2 * nodes) != nodes)
            walking, nodes, row_starts = walking[onward], nodes[onward], row_starts[onward]
        return leaves

    def check(self, width: int, n_outputs: int) -> None:
        own = np.arange(len(self.features))[:, None]
        self._share_matrix().check_format()
        if not (
            self.prior.shape == (n_outputs,)
            and len(self.roots)
            and self.children.shape == (len(self.thresholds), 2) == (len(own), 2)
            and ((self.children > own).all(axis=1) | (self.children == own).all(axis=1)).all()
            and max(self.children.max(), self.roots.max()) < len(own)
            and 0 <= min(self.features.min(), self.roots.min()) <= self.features.max() < width
        ):
            raise ValueError("a forest is malformed")


def averaged(votes: Array, trees: int, prior: Array, link: Link | None) -> Array:
    if link:
        return link.inverse((votes / trees).astype(np.float32))
    result: Array = ((votes + PRIOR_TREES * prior) / (trees + PRIOR_TREES)).astype(np.float32)
    return result
