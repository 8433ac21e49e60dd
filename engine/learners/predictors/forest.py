"""Scoring with a forest that is kept as plain arrays."""

from dataclasses import dataclass

import numpy as np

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
        step = max(1, _WALKERS // trees)
        votes = np.empty((len(inputs), len(self.prior)), dtype=np.float32)
        for start in range(0, len(inputs), step):
            leaves = self._leaves(inputs[start : start + step])
            votes[start : start + step] = self._votes(leaves.reshape(-1, trees))
        return averaged(votes, trees, self.prior, self.link)

    def _votes(self, leaves: Array) -> Array:
        """(n_rows, n_outputs): the summed shares of `leaves`, which is (n_rows, n_trees)."""
        n_rows, n_outputs = len(leaves), len(self.prior)
        starts = self.share_starts.take(leaves)
        counts = self.share_starts[1:].take(leaves) - starts
        ends = counts.cumsum()
        entries = np.arange(ends[-1]) + np.repeat((starts + counts).ravel() - ends, counts.ravel())
        cells = np.repeat(np.arange(n_rows) * n_outputs, counts.sum(axis=1))
        cells += self.share_classes.take(entries)
        return np.bincount(cells, self.shares.take(entries), n_rows * n_outputs).reshape(n_rows, -1)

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
        counts = np.diff(self.share_starts)
        if not (
            self.prior.shape == (n_outputs,)
            and len(self.roots)
            and counts.shape == (len(own),)
            and self.shares.shape == self.share_classes.shape == (self.share_starts[-1],)
            and self.share_starts[0] == 0 == self.share_starts.min()
            and 0 <= counts.min() <= counts.max() <= n_outputs
            and ((self.share_classes >= 0) & (self.share_classes < n_outputs)).all()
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
