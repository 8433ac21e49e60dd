"""The trees' tables hold exact Shapley values, and boosting finds interactions."""

import numpy as np
import pytest
from shapley import exact_values

from engine.base.progress import Monitor
from engine.inference.surrogate import TOP_RANK, ObliviousTree, boost, shapley_table


@pytest.mark.parametrize("features", [[0], [2, 0, 1], [1, 1, 3, 0, 2, 3]])
def test_a_trees_table_equals_brute_force_on_a_correlated_background(features):
    random, sources = np.random.default_rng(0), np.array([0, 1, 2, 2])
    rows = (random.integers(120, size=(40, 1)) + random.integers(120, size=(40, 4))).astype(
        np.uint8
    )
    tree = ObliviousTree(np.array(features), random.integers(80, 160, len(features), np.uint8))
    values, leaves = random.normal(size=2 ** len(features)), tree.leaves(rows.T)
    shares = np.bincount(leaves, minlength=len(values)) / len(rows)
    players, table = shapley_table(values, shares, sources[features].tolist())
    exact = exact_values(lambda mixed: values[tree.leaves(mixed.T)], rows[:8], rows, sources)
    np.testing.assert_allclose(table[:, leaves[:8]].T, exact[:, players], atol=1e-12)


def test_boosting_finds_an_interaction_among_many_idle_features():
    ranks = np.random.default_rng(0).integers(TOP_RANK + 1, size=(300, 2000), dtype=np.uint8)
    targets = 2.0 * (ranks[17] > 100) * (ranks[250] > 60) + (ranks[4] > 200)
    trees, values = boost(ranks, targets, 15, Monitor())
    fitted = sum(own[tree.leaves(ranks)] for tree, own in zip(trees, values, strict=True))
    assert (targets - fitted).var() < 0.03 * targets.var()
