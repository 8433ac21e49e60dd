"""Random forests and extra trees, grown by scikit-learn."""

from collections.abc import Callable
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
from engine.evaluation.regression import Regression
from engine.learners.base import FoldData, Predictor, Settings
from engine.learners.predictors.forest import Forest, averaged

# A smaller leaf of numbers would give away a training row's value.
_LEAST_NUMBERS = 3
# Every tree gets the rows whose weights are above this quantile.
_ALWAYS_KEPT = 0.9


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
        return averaged(self._votes, count, prior, self._link), cache(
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
