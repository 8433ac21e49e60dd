"""Boosted trees and forests."""

import numpy as np
import scipy

from engine.export.graph import Node, Trees
from engine.export.lowering.dispatch import lower, lowers
from engine.learners.predictors.boosted_trees import BoostedTrees
from engine.learners.predictors.forest import PRIOR_TREES, Forest


@lowers(BoostedTrees)
def _boosted_trees(part: BoostedTrees, inputs: Node) -> Node:
    """From the plan that Discern scores by, so that LightGBM's text is read in one place."""
    plan, width = part._trees, part._n_outputs
    tests = [(feature, way, each) for feature, way, asked in plan._questions for each in asked]
    children, test_of = np.full((plan.slots, 2), -1), np.zeros(plan.slots, dtype=np.int64)
    for splits, asked, left, right in plan._levels:
        children[splits], test_of[splits] = np.column_stack([left, right]), asked
    slots = np.union1d(plan._roots, children[children >= 0])
    is_leaf = children[slots, 0] < 0
    features, thresholds = np.zeros(len(slots), np.int64), np.zeros(len(slots), np.float32)
    gaps_left, sets = np.zeros(len(slots), dtype=bool), {}
    for node in np.flatnonzero(~is_leaf).tolist():
        features[node], way, question = tests[test_of[slots[node]]]
        # The ways are 0 and 1 for a cut, with gaps to the right and left, and 2 for a set.
        if way == 2:
            sets[node] = tuple(np.flatnonzero(question).tolist())
        else:
            thresholds[node], gaps_left[node] = question, way
    leaf, tree = np.divmod(slots[is_leaf], len(plan._roots))
    places = np.flatnonzero(is_leaf), width - plan.outputs + tree % plan.outputs
    trees = Trees(
        inputs.single(),
        slots.searchsorted(plan._roots),
        np.where(is_leaf[:, None], -1, slots.searchsorted(children[slots])),
        features,
        thresholds,
        gaps_left,
        sets,
        scipy.sparse.csr_array((plan._values[tree, leaf], places), shape=(len(slots), width)),
    )
    return lower(part.link, trees.single())


@lowers(Forest)
def _forest(part: Forest, inputs: Node) -> Node:
    is_leaf = part.children[:, 0] == np.arange(len(part.children))
    votes = Trees(
        inputs.single(),
        part.roots,
        np.where(is_leaf[:, None], -1, part.children),
        part.features,
        part.thresholds,
        np.ones(len(is_leaf), dtype=bool),
        {},
        scipy.sparse.csr_array(
            (part.shares.astype(np.float64), part.share_classes, part.share_starts),
            shape=(len(is_leaf), len(part.prior)),
        ),
    ).single()
    if part.link:
        return lower(part.link, votes / len(part.roots))
    return ((votes + PRIOR_TREES * part.prior) / (len(part.roots) + PRIOR_TREES)).single()
