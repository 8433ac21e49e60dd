"""The article's steps agree with naive versions."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from engine.evolution.arena import arena
from engine.evolution.chromosomes import Clusterings, crossover, mutate
from engine.evolution.groups import attribute_groups, core_attributes
from engine.evolution.prototypes import PrototypeEnsemble, Prototypes
from engine.evolution.published import estimate_clusters
from engine.learners.features.transforms import Plain


@pytest.mark.parametrize("seed", range(30))
def test_arena_agrees_with_a_naive_non_dominated_sort(seed):
    pairs = [
        tuple(pair) for pair in np.random.default_rng(seed).integers(12, size=(1 + 2 * seed, 2))
    ]
    naive = {p for p in pairs if not any(q != p and q[0] <= p[0] and q[1] <= p[1] for q in pairs)}
    assert [pairs[at] for at in arena(pairs)] == sorted(naive)


@pytest.mark.parametrize("seed", range(20))
def test_core_agrees_with_subset_enumeration(seed):
    random = np.random.default_rng(seed)
    values = np.unique(random.integers(2 + seed % 4, size=(14, 6)), axis=0)
    labels = random.integers(2, size=len(values))

    def clashes(kept):
        return any(
            a != b and (x[kept] == z[kept]).all()
            for (x, a), (z, b) in combinations(zip(values, labels, strict=True), 2)
        )

    removals = (dropped for count in range(1, 7) for dropped in combinations(range(6), count))
    expected = next(kept for d in removals if clashes(kept := [c for c in range(6) if c not in d]))
    assert core_attributes(values, labels).tolist() == expected


def test_groups_with_an_empty_core_and_with_conflicting_duplicates():
    distinct = np.arange(12.0).reshape(4, 3)
    groups, _ = attribute_groups(distinct, np.arange(4) % 2)
    assert [group.tolist() for group in groups] == [[0, 1, 2]]
    conflicting = np.array([[1, 2, 3], [1, 2, 3], [7, 2, 9]])
    groups, _ = attribute_groups(conflicting, np.array([0, 1, 1]))
    assert [group.tolist() for group in groups] == [[0, 1], [1, 2]]


@pytest.mark.parametrize(("width", "kept", "left_out"), [(64, 63, 0), (128, 32, 95)])
def test_only_a_wide_table_has_groups_left_out(width, kept, left_out):
    values = np.array([np.zeros(width), np.arange(width)])
    groups, n_left_out = attribute_groups(values, np.arange(2))
    assert (len(groups), n_left_out) == (kept, left_out)


@pytest.mark.parametrize("seed", range(10))
def test_repair_and_objectives_agree_with_plain_loops(seed):
    random = np.random.default_rng(seed)
    points = random.random((60, 3)).astype(np.float32)
    labels = random.choice(3, 60, p=[0.8, 0.15, 0.05] if seed % 2 else None)
    clusterings = Clusterings(points, labels, 3, 5 + 3 * seed)
    raw = random.integers(clusterings.clusters, size=(8, 60), dtype=np.int32)
    repaired = clusterings.repair(raw)
    for before, genes, (errors, distance) in zip(
        raw, repaired, clusterings.objectives(repaired), strict=True
    ):
        used = np.unique(genes)
        assert all(len(set(labels[genes == cluster])) == 1 for cluster in used)
        centres = np.array([points[genes == cluster].mean(axis=0) for cluster in used])
        named = np.array([labels[genes == cluster][0] for cluster in used])
        distances = cdist(points, centres)
        assert errors == np.count_nonzero(named[distances.argmin(axis=1)] != labels)
        assert distance == pytest.approx(
            distances[np.arange(60), used.searchsorted(genes)].sum(), rel=1e-4
        )

        used = np.unique(before)
        majorities = np.array([np.bincount(labels[before == cluster]).argmax() for cluster in used])
        if set(majorities) == set(labels):
            distances = cdist(points, [points[before == cluster].mean(axis=0) for cluster in used])
            nearest_own = used[
                np.where(majorities == labels[:, None], distances, np.inf).argmin(axis=1)
            ]
            stays = majorities[used.searchsorted(before)] == labels
            np.testing.assert_array_equal(genes, np.where(stays, before, nearest_own))


def test_crossover_and_mutation_follow_their_rates():
    random, parents = np.random.default_rng(0), np.repeat(np.arange(30)[:, None], 200, axis=1)
    children = crossover(parents, 800, 0.8, random)
    switches = np.count_nonzero(np.diff(children), axis=1)
    assert switches.max() == 1
    assert switches.mean() == pytest.approx(0.8, abs=0.05)
    assert (mutate(children, 1000, 0.2, random) != children).sum() / 800 == pytest.approx(
        0.2, abs=0.05
    )


def test_cluster_estimate_is_small_for_tidy_classes_and_a_third_of_the_rows_for_noise():
    points = np.random.default_rng(0).random((150, 2))
    assert estimate_clusters(points + 5 * (np.arange(150) % 2)[:, None], np.arange(150) % 2, 2) == 2
    assert estimate_clusters(points, np.arange(150) % 2, 2) == 50


@pytest.mark.parametrize("positive", [0, 1])
def test_as_published_any_group_makes_a_row_positive(positive):
    def group(column):
        centres = np.array([[0, 0, 0], [1, 1, 1]], dtype=np.float32)
        return Prototypes.plain(centres, np.arange(2), np.eye(3, dtype=np.float32)[column])

    model = PrototypeEnsemble(Plain(np.arange(3)), tuple(map(group, range(3))), 2, True, positive)
    rows = np.array([[0, 0, 0], [0, 1, 0], [1, 1, 1]], dtype=np.float32)
    assert model.predict(rows).argmax(axis=1).tolist() == [0, positive, 1]
