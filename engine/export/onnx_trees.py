"""Trees as the attributes of ONNX's TreeEnsembleRegressor."""

import numpy as np

from engine.base.arrays import Array
from engine.export.graph import Trees

_MODES = np.array([b"LEAF", b"BRANCH_LEQ", b"BRANCH_EQ"], dtype=object)


def tree_attributes(trees: Trees) -> dict[str, Array]:
    """A split on a set of codes becomes a chain of tests for one code, which share a left child."""
    tree_of, depths = _walk(trees)
    n_links = np.ones(len(tree_of), dtype=np.int64)
    n_links[list(trees.sets)] = [max(1, len(codes)) for codes in trees.sets.values()]
    # Each tree's nodes must stand together, with its root first.
    order = np.lexsort((depths, tree_of))[np.count_nonzero(tree_of < 0) :]
    starts = np.zeros(len(tree_of), dtype=np.int64)
    starts[order] = np.cumsum(n_links[order]) - n_links[order]
    ids = starts - starts[trees.roots][tree_of]

    # From here on there is an entry for each of ONNX's nodes.
    node = np.repeat(order, n_links[order])
    link = np.arange(len(node)) - starts[node]
    is_split = trees.children[node, 0] >= 0
    left, right = np.where(is_split, ids[trees.children[node]].T, 0)
    modes, values = is_split.astype(np.int64), np.where(is_split, trees.thresholds[node], 0)
    for split, codes in trees.sets.items():
        chain = slice(starts[split], starts[split] + n_links[split])
        modes[chain], values[chain] = 2, codes or np.nan
    leaves = order[trees.children[order, 0] < 0]
    added = trees.values[leaves].tocoo()
    return {
        "nodes_treeids": tree_of[node],
        "nodes_nodeids": ids[node] + link,
        "nodes_modes": _MODES[modes],
        "nodes_featureids": np.where(is_split, trees.features[node], 0),
        "nodes_values": values,
        "nodes_missing_value_tracks_true": (trees.gaps_left[node] & (modes == 1)).astype(np.int64),
        "nodes_truenodeids": left,
        "nodes_falsenodeids": np.where(link + 1 < n_links[node], ids[node] + link + 1, right),
        "target_treeids": tree_of[leaves[added.row]],
        "target_nodeids": ids[leaves[added.row]],
        "target_ids": added.col,
        "target_weights": added.data,
    }


def _walk(trees: Trees) -> tuple[Array, Array]:
    """Each node's tree and depth; -1 for one that no row can reach."""
    tree_of, depths = np.full((2, len(trees.children)), -1)
    level, depth = trees.roots, 0
    tree_of[level] = np.arange(len(level))
    while len(level):
        depths[level] = depth
        splits = level[trees.children[level, 0] >= 0]
        tree_of[trees.children[splits]] = tree_of[splits, None]
        level, depth = np.unique(trees.children[splits]), depth + 1
    return tree_of, depths
