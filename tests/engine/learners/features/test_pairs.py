import numpy as np
import pytest
from scipy.stats import spearmanr

from engine.learners.features.pairs import KEPT_PAIRS, useful_pairs


@pytest.mark.parametrize("hidden", [lambda a, b: a / b, lambda a, b: a - b / 100])
def test_the_pair_that_the_target_follows_is_found_among_many_columns(hidden):
    matrix = np.random.default_rng(0).uniform(1, 5, (1500, 20)).astype(np.float32)
    matrix[:, 11] *= 100
    truth = hidden(matrix[:, 4], matrix[:, 11])
    matrix[::7, 0] = np.nan
    features, target = np.arange(20), np.sin(2 * truth / truth.std())
    found = useful_pairs(matrix, target, features, features, lambda: None).apply(matrix)
    assert found.shape == (1500, KEPT_PAIRS)
    assert np.nanmax([abs(spearmanr(column, truth)[0]) for column in found.T]) > 0.999
