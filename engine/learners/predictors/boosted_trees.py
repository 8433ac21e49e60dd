"""Scoring with LightGBM's model text, 64 rows to a machine word.

LightGBM's own predict walks each row down each tree, which takes about ten times as long, and it
follows a damaged model's indices unchecked.
"""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Array, rounded_down
from engine.base.schema import stored
from engine.evaluation.links import SOFTMAX, Link, Softmax

_BLOCK_WORDS = 250_000
_MAX_LEAVES = 256
_MAX_CODES = 4096
# The bits of a split's decision_type.
_CATEGORICAL, _GAPS_GO_LEFT, _HAS_GAPS = 1, 2, 8


@stored("boosted_trees")
@dataclass(frozen=True, eq=False)
class BoostedTrees:
    """LightGBM's own model text."""

    text: str
    link: Link = SOFTMAX

    @cached_property
    def _trees(self) -> "_Trees":
        return _Trees(self.text)

    @property
    def _n_outputs(self) -> int:
        """Of two classes, LightGBM scores only the second."""
        return max(self._trees.outputs, 2 if isinstance(self.link, Softmax) else 1)

    def predict(self, inputs: Array) -> Array:
        trees = self._trees
        step = 64 * int(np.clip(_BLOCK_WORDS // trees.slots, 2, 64))
        scores = np.zeros((len(inputs), self._n_outputs), dtype=np.float32)
        for start in range(0, len(inputs), 4096):
            tests = trees.tests(inputs[start : start + 4096])
            for at in range(0, min(4096, len(inputs) - start), step):
                own = scores[start + at : start + min(at + step, 4096), -trees.outputs :]
                own[:] = trees.scores(tests[:, at // 64 : (at + step) // 64], len(own)).T
        return self.link.inverse(scores)

    def __getstate__(self) -> dict[str, object]:
        return {"text": self.text, "link": self.link}

    def check(self, width: int, n_outputs: int) -> None:
        if (self._trees.width, self._n_outputs) != (width, n_outputs):
            raise ValueError("the boosted trees do not fit their inputs")


def _packed(flags: Array) -> Array:
    return np.packbits(flags, axis=-1).view(np.uint64)


class _Trees:
    """Every split and leaf has a slot, in which a bit for each row says whether it gets there."""

    def __init__(self, text: str) -> None:
        text = text[: text.index("\nend of trees")]

        def numbers(key: str, kind: type = np.int64) -> Array:
            return np.array(" ".join(re.findall(rf"\n{key}=(.*)", text)).split(), dtype=kind)

        (last_feature,), (outputs,) = numbers("max_feature_idx"), numbers("num_class")
        self.width, self.outputs = int(last_feature) + 1, int(outputs)
        leaves, features = numbers("num_leaves"), numbers("split_feature")
        if not (
            len(leaves) % self.outputs == 0 < leaves.min() <= leaves.max() <= _MAX_LEAVES
            and len(features) == (leaves - 1).sum()
            and ((features >= 0) & (features < self.width)).all()
        ):
            raise ValueError("the boosted trees are malformed")
        self._count, self._room = len(leaves), 1 << int(leaves.max() - 1).bit_length()
        # In float64, since the order in which leaves are added depends on the number of rows.
        self._values = np.zeros((self._count, self._room))
        self._values[np.arange(self._room) < leaves[:, None]] = numbers("leaf_value", float)
        self.slots = self._values.size + len(features)
        tree = np.repeat(np.arange(self._count), leaves - 1)
        thresholds, kinds = numbers("threshold", float), numbers("decision_type")
        is_set = kinds & _CATEGORICAL > 0
        members = _category_sets(
            numbers("num_cat"),
            numbers("cat_boundaries"),
            numbers("cat_threshold"),
            tree[is_set],
            thresholds[is_set],
        )
        test_of = self._plan_tests(features, thresholds, kinds, members)
        self._plan_levels(
            leaves, tree, np.stack([numbers("left_child"), numbers("right_child")]), test_of
        )

    def _plan_tests(
        self, features: Array, thresholds: Array, kinds: Array, members: Array
    ) -> Array:
        """Splits that ask the same question share a test. Returns each split's."""
        is_set = kinds & _CATEGORICAL > 0
        # Where training saw no gap, LightGBM takes one for zero.
        gaps_left = np.where(kinds & _HAS_GAPS, kinds & _GAPS_GO_LEFT > 0, thresholds >= 0)
        cuts = rounded_down(thresholds)
        set_of, test_of = np.cumsum(is_set) - 1, np.empty(len(features), dtype=np.int64)
        groups = 4 * features + np.where(is_set, 2, gaps_left)
        self._questions: list[tuple[int, int, Array]] = []
        self._tests = 0
        for group in np.unique(groups).tolist():
            own = np.flatnonzero(groups == group)
            if group % 4 == 2:
                # As bytes, since sorting rows of flags is slow.
                keys = np.packbits(members[set_of[own]], axis=1)
                keys = keys.view(f"V{keys.shape[1]}").ravel()
                _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
                asked = members[set_of[own[firsts]]]
                asked = asked[:, : 1 + np.flatnonzero(asked.any(axis=0)).max(initial=0)].astype(
                    np.uint64
                )
            else:
                asked, which = np.unique(cuts[own], return_inverse=True)
            test_of[own] = self._tests + which.ravel()
            self._tests += len(asked)
            self._questions.append((group // 4, group % 4, asked))
        return test_of

    def _plan_levels(self, leaves: Array, tree: Array, children: Array, test_of: Array) -> None:
        """Leaves take the first slots, and the splits follow them."""
        first_split, base = np.cumsum(leaves - 1) - (leaves - 1), self._values.size
        slots = np.where(
            children < 0, ~children * self._count + tree, base + first_split[tree] + children
        )
        is_inside = (children >= -leaves[tree]) & (children < leaves[tree] - 1) & (children != 0)
        if not is_inside.all() or np.bincount(slots.ravel()).max(initial=0) > 1:
            raise ValueError("a boosted tree is malformed")
        self._roots = np.where(leaves > 1, base + first_split, np.arange(self._count))
        self._levels, reached = [], self._roots
        while len(reached := reached[reached >= base]):
            splits = reached - base
            self._levels.append((reached, test_of[splits], *slots[:, splits]))
            reached = slots[:, splits].ravel()

    def tests(self, inputs: Array) -> Array:
        """For each test, a bit for each row that goes left."""
        columns = np.zeros((self.width, -(-len(inputs) // 64) * 64), dtype=np.float32)
        columns[:, : len(inputs)] = inputs.T
        found = [np.empty((0, columns.shape[1] // 64), dtype=np.uint64)]
        for feature, way, asked in self._questions:
            values = columns[feature]
            if way == 2:
                # A row has one category, so adding the categories' bits is the same as OR.
                codes = np.arange(asked.shape[1], dtype=np.float32)
                found.append(asked @ _packed(values == codes[:, None]))
            else:
                found.append(
                    ~_packed(values > asked[:, None]) if way else _packed(values <= asked[:, None])
                )
        return np.concatenate(found)

    def scores(self, tests: Array, rows: int) -> Array:
        """Raw scores, (n_outputs, n_rows)."""
        reach = np.zeros((self.slots, tests.shape[1]), dtype=np.uint64)
        reach[self._roots] = ~np.uint64(0)
        tests = np.ascontiguousarray(tests)
        for splits, asked, left, right in self._levels:
            here = reach.take(splits, axis=0)
            reach[left] = going = here & tests.take(asked, axis=0)
            reach[right] = here ^ going
        # Each halving of the leaves gives one bit of the number of the leaf that a row is in.
        leaves = reach[: self._values.size].reshape(self._room, self._count, -1)
        numbers = np.zeros((self._count, rows), dtype=np.uint8)
        while half := len(leaves) // 2:
            upper = np.bitwise_or.reduce(leaves[half:], axis=0)
            numbers += numbers
            numbers += np.unpackbits(upper.view(np.uint8), axis=-1, count=rows)
            leaves = leaves[:half] | leaves[half:]
        total = np.zeros((self.outputs, rows))
        step = self.outputs * max(1, 40_000 // (rows * self.outputs))
        for start in range(0, self._count, step):
            places = numbers[start : start + step].astype(np.intp)
            places += self._room * np.arange(start, start + len(places))[:, None]
            total += (
                self._values.take(places, mode="wrap").reshape(-1, self.outputs, rows).sum(axis=0)
            )
        return total


def _category_sets(counts: Array, edges: Array, words: Array, tree: Array, numbers: Array) -> Array:
    """For each categorical split, which codes go left. A tree lists its sets as 32-bit words."""
    if not len(tree):
        return np.zeros((0, 1), dtype=bool)
    spans = np.where(counts > 0, counts + 1, 0)
    ends = np.cumsum(spans)
    sizes = np.where(counts > 0, edges[ends - 1], 0)
    first = (ends - spans)[tree] + numbers.astype(np.int64)
    starts, lengths = (
        (np.cumsum(sizes) - sizes)[tree] + edges[first],
        edges[first + 1] - edges[first],
    )
    if not 0 < lengths.max() <= _MAX_CODES // 32:
        raise ValueError("a set of categories is malformed")
    places = np.arange(lengths.max())
    own = np.where(places < lengths[:, None], words.take(starts[:, None] + places, mode="clip"), 0)
    return np.unpackbits(own.astype("<u4").view(np.uint8), axis=1, bitorder="little").astype(bool)
