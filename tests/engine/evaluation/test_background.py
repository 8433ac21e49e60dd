"""A background keeps the table's distribution, and nobody's row."""

import numpy as np
import pytest

from engine.evaluation.background import summarise
from engine.tables.encoding.rarity import People

LEVELS = np.array([0, 0, 0, 3, 0])


@pytest.fixture(scope="module")
def matrix():
    random = np.random.default_rng(0)
    rows = random.normal(size=(600, 5)).astype(np.float32)
    rows[:, 1] = 0.9 * rows[:, 0] + 0.44 * rows[:, 1]
    rows[:, 3] = np.digitize(rows[:, 2], [0, 1])
    rows[:60, 4], rows[99, 2] = np.nan, 1e6
    return rows


def test_made_up_rows_have_the_tables_quantiles_gaps_and_correlations(matrix):
    background = summarise(matrix, LEVELS, np.arange(5), People(600))
    drawn, shares = background.draw(3000, np.random.default_rng(0)), [0.05, 0.3, 0.5, 0.95]
    np.testing.assert_allclose(
        *(np.nanquantile(m, shares, axis=0) for m in (drawn, matrix)), atol=0.1
    )
    assert np.isnan(drawn).mean(axis=0).tolist() == [0, 0, 0, 0, 0.1]
    np.testing.assert_allclose(
        *(np.corrcoef(m[:, :4:3].T, m[:, 1]) for m in (drawn, matrix)), atol=0.15
    )


def test_it_keeps_no_extreme_no_value_of_few_and_no_link_within_a_cluster(matrix):
    background = summarise(matrix, LEVELS, np.array([2, 0, 1]), People(600))
    assert background.fits(np.arange(3))
    assert background.values.max() < matrix[:, 0].max()
    assert min(np.unique(own, return_counts=True)[1].min() for own in background.values.T) >= 5
    assert background.sizes.min() >= 10
    for cluster in np.split(background.values, background.sizes.cumsum()[:-1]):
        assert (np.diff(cluster, axis=0) >= 0).all()


def test_a_cluster_holds_five_people_however_many_rows_each_has(matrix):
    people = np.arange(3000) // 30
    rows = np.column_stack([people, matrix[people, 0]]).astype(np.float32)
    background = summarise(rows, np.array([100, 0]), np.array([1, 0]), People(3000, (people,)))
    clusters = np.split(background.values[:, 0], background.sizes.cumsum()[:-1])
    assert len(clusters) > 4
    assert min(len(set(cluster)) for cluster in clusters) >= 5


def test_no_kept_row_is_a_training_row_and_swapping_cells_in_a_cluster_changes_nothing(matrix):
    background = summarise(matrix, LEVELS, np.arange(5), People(600))
    assert not (background.values[:, None, :3] == matrix[:, :3]).all(axis=2).any()
    few = matrix[100:119]
    swapped = np.random.default_rng(0).permuted(few, axis=0)
    kept = (summarise(rows, LEVELS, np.arange(5), People(19)).values for rows in (few, swapped))
    np.testing.assert_array_equal(*kept)
