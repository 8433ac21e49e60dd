import itertools

import numpy as np
import pytest

from engine.evaluation.ranking import top_share


def test_the_top_share_counts_the_positives_among_the_highest_chances():
    chances = np.arange(20) / 20
    is_positive = np.isin(np.arange(20), [19, 17, 3, 2])
    assert top_share(chances, is_positive) == 0.25
    assert top_share(chances, is_positive, 0.2) == 0.5
    assert top_share(chances, is_positive, 1) == 1


def test_tied_rows_give_the_mean_over_every_order_of_them():
    chances = np.array([0.9, 0.5, 0.5, 0.5, 0.1, 0.1])
    is_positive = np.array([0, 1, 1, 0, 1, 0], dtype=bool)
    shares = [
        is_positive[np.lexsort((order, -chances))[:3]].sum() / 3
        for order in itertools.permutations(range(6))
    ]
    assert top_share(chances, is_positive, 0.5) == pytest.approx(np.mean(shares))


def test_without_positives_there_is_no_top_share():
    assert np.isnan(top_share(np.array([0.1, 0.2]), np.array([False, False])))
