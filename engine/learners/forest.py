"""Random forests and extra trees: grown by scikit-learn, kept as plain arrays."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import sklearn
from scipy.sparse import csr_array
from sklearn.tree import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    ExtraTreeClassifier,
    ExtraTreeRegressor,
)

from engine.base import weighting
from engine.base.arrays import Array, rounded_down
from engine.base.schema import stored
from engine.evaluation.links import Link
from engine.evaluation.regression import Regression
from engine.learners.base import FoldData, Predictor, Settings

# No number of unanimous trees proves that another class is impossible.
PRIOR_TREES = 0.2
# A smaller leaf of numbers would give away a training row's value.
_LEAST_NUMBERS = 3
_WALKERS = 1 << 15
# Every tree gets the rows whose weights are above this quantile.
_ALWAYS_KEPT = 0.9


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
            reached = csr_array(
                (np.ones(len(leaves)), leaves, np.arange(0, len(leaves) + 1, trees)),
                shape=(len(leaves) // trees, len(self.features)),
            )
            votes[start : start + step] = (reached @ shares).toarray()
        return _averaged(votes, trees, self.prior, self.link)

    def _share_matrix(self) -> Any:
        parts = (self.shares.astype(np.float64), self.share_classes, self.share_starts)
        return csr_array(parts, shape=(len(self.features), len(self.prior)))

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


def _averaged(votes: Array, trees: int, prior: Array, link: Link | None) -> Array:
    if link:
        return link.inverse((votes / trees).astype(np.float32))
    result: Array = ((votes + PRIOR_TREES * prior) / (trees + PRIOR_TREES)).astype(np.float32)
    return result


class ForestLearner:
    """One tree a round."""

    first_checkpoint = 8

    def __init__(self, fold_data: FoldData, settings: Settings) -> None:
        self._fold_data, self._settings = fold_data, settings
        self._inputs = np.asfortranarray(fold_data.inputs)
        self._random = np.random.RandomState(fold_data.seed)
        self._trees: list[Any] = []
        task, self._targets = fold_data.task, fold_data.labels
        self._link = task.link if isinstance(task, Regression) else None
        if self._link:
            self._targets, self._present = task.encode(self._targets)[:, 0], np.arange(1)
            self._kind = ExtraTreeRegressor if settings["extra"] else DecisionTreeRegressor
        else:
            self._present = np.unique(self._targets)
            self._kind = ExtraTreeClassifier if settings["extra"] else DecisionTreeClassifier
        # A list, since scikit-learn negates an array in place. Rows of one class need no bound.
        self._directions = None
        if fold_data.directions is not None and (self._link or len(self._present) == 2):
            self._directions = fold_data.directions.tolist()
        self._votes = np.zeros((len(fold_data.test_inputs), fold_data.task.n_outputs))
        self._rates = None
        if fold_data.sample_weight is not None:
            self._rates = weighting.keep_rates(fold_data.sample_weight, _ALWAYS_KEPT)

    def _draws(self) -> Array | None:
        """(n_rows,): how much each row counts in the next tree.

        A leaf of one row is blind to its weight, so light rows are left out of some trees instead.
        """
        rows, draws = len(self._targets), None
        if not self._settings["extra"]:
            draws = np.bincount(self._random.randint(rows, size=rows), minlength=rows)
        if self._rates is None:
            return draws
        kept = (self._random.random_sample(rows) < self._rates) * np.maximum(self._rates, 1)
        both: Array = kept if draws is None else kept * draws
        return both if np.count_nonzero(both) >= _LEAST_NUMBERS else self._rates

    def advance(self) -> bool:
        fold_data, width = self._fold_data, self._inputs.shape[1]
        tree = self._kind(
            max_features=max(1, round(width ** self._settings["breadth"])),
            min_samples_leaf=max(int(self._settings["leaf"]), _LEAST_NUMBERS if self._link else 1),
            random_state=self._random,
            monotonic_cst=self._directions,
        )
        with sklearn.config_context(skip_parameter_validation=True):
            tree.fit(self._inputs, self._targets, self._draws(), check_input=False)
        self._trees.append(tree.tree_)
        self._votes[:, self._present] += tree.tree_.predict(fold_data.test_inputs)
        return True

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        count, prior = len(self._trees), self._fold_data.baseline
        return _averaged(self._votes, count, prior, self._link), cache(
            lambda: self._as_arrays(count)
        )

    def _as_arrays(self, count: int) -> Forest:
        trees = self._trees[:count]
        sizes = [tree.node_count for tree in trees]
        roots = np.cumsum([0, *sizes[:-1]])
        left, right, features, exact = (
            np.concatenate([getattr(tree, field) for tree in trees])
            for field in ("children_left", "children_right", "feature", "threshold")
        )
        is_leaf = left < 0
        children = np.stack([left, right], axis=1) + np.repeat(roots, sizes)[:, None]
        children[is_leaf] = np.flatnonzero(is_leaf)[:, None]
        values = csr_array(np.concatenate([t.value[t.children_left < 0, 0] for t in trees]))
        counts = np.zeros(len(left) + 1, dtype=np.int32)
        counts[1:][is_leaf] = np.diff(values.indptr)
        return Forest(
            roots.astype(np.int32),
            children.astype(np.int32),
            np.maximum(features, 0).astype(np.int32),
            rounded_down(exact),
            np.cumsum(counts, dtype=np.int32),
            self._present[values.indices].astype(np.int32),
            values.data.astype(np.float32),
            self._fold_data.baseline,
            self._link,
        )
