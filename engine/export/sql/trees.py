"""Trees as CASE expressions."""

from collections.abc import Sequence

import numpy as np

from engine.export.graph import Trees
from engine.export.sql.cuts import below
from engine.export.sql.paths import RisingPath
from engine.export.sql.terms import Op, Term, among, case, constant, negated, or_gap, total


def tree_sums(trees: Trees, inputs: dict[int, RisingPath]) -> list[Term]:
    """One for each output. `inputs` has the path of each feature that a split reads."""
    children: list[list[int]] = trees.children.tolist()
    goes_left = _splits(trees, inputs)
    leaves = trees.values.tocoo()
    values: list[dict[int, float]] = [{} for _ in range(trees.width)]
    for node, output, value in zip(
        leaves.row.tolist(), leaves.col.tolist(), leaves.data.tolist(), strict=True
    ):
        values[output][node] = value

    def branch(node: int, of_leaves: dict[int, float]) -> tuple[Term, int]:
        """With the depth to which its CASEs nest."""
        if children[node][0] < 0:
            return constant(_shortened(of_leaves.get(node, 0.0))), 0
        (left, left_depth), (right, right_depth) = (branch(at, of_leaves) for at in children[node])
        condition = goes_left[node]
        # The deeper side goes on in the same CASE, so 2^n leaves nest only n deep.
        needs_gap_test = condition.op is Op.COMPARISON and condition.value[1]
        if left_depth + needs_gap_test > right_depth:
            condition, left, right = negated(condition), right, left
        depth = max(left_depth, right_depth) + (left_depth == right_depth)
        return case([(condition, left)], right), depth

    def nodes_under(root: int) -> list[int]:
        nodes = [root]
        for node in nodes:
            nodes += children[node] if children[node][0] >= 0 else ()
        return nodes

    members = {root: nodes_under(root) for root in trees.roots.tolist()}
    return [
        total(
            branch(root, own)[0]
            for root in trees.roots.tolist()
            if not own.keys().isdisjoint(members[root])
        )
        for own in values
    ]


def _shortened(leaf: float) -> float:
    """To nine digits, which is finer than the float32 in which Discern holds the leaves' sum."""
    return float(f"{leaf:.9g}")


def _splits(trees: Trees, inputs: dict[int, RisingPath]) -> dict[int, Term]:
    conditions = {
        node: among(inputs[int(trees.features[node])].origin, codes)
        for node, codes in trees.sets.items()
    }
    is_cut = trees.children[:, 0] >= 0
    is_cut[list(conditions)] = False
    for feature, path in inputs.items():
        nodes = np.flatnonzero(is_cut & (trees.features == feature))
        cuts, places = np.unique(trees.thresholds[nodes].astype(np.float64), return_inverse=True)
        filled = below(path, np.nextafter(cuts, np.inf))
        sides: Sequence[Sequence[Term]] = filled, [or_gap(each, path.origin) for each in filled]
        ways = zip(nodes.tolist(), trees.gaps_left[nodes].tolist(), places.tolist(), strict=True)
        conditions.update({node: sides[gaps_left][at] for node, gaps_left, at in ways})
    return conditions
