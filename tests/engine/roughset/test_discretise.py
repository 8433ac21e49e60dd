"""The discretisers cut where they should."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from engine.base.settings import (
    Discretiser,
)
from engine.roughset.discretise import find_cuts


def cuts_of(values, method, bins, labels=None):
    labels = np.zeros(len(values), dtype=int) if labels is None else np.array(labels)
    return find_cuts(np.array(values, dtype=np.float32), labels, 2, method, bins).tolist()


@pytest.mark.parametrize("seed", range(10))
def test_kmeans_is_the_best_of_all_partitions(seed):
    values = np.sort(np.random.default_rng(seed).lognormal(size=14).astype(np.float32))

    def error(starts):
        return sum(values[a:b].var() * (b - a) for a, b in pairwise([0, *starts, 14]))

    found = values.searchsorted(cuts_of(values, Discretiser.KMEANS, 4))
    assert error(found) == pytest.approx(min(map(error, combinations(range(1, 14), 3))), rel=1e-4)


def test_worked_examples_of_the_other_discretisers():
    assert cuts_of([0, 1, 2, 3, 4, 12, np.nan], Discretiser.WIDTH, 3) == [4, 8]
    assert cuts_of([1, 2, 3, 10, 11, 12, 50, 60, 70], Discretiser.FREQUENCY, 3) == [6, 30]
    values = np.arange(90)
    assert cuts_of(values, Discretiser.ENTROPY, 0, (values >= 30) & (values < 70)) == [30, 70]
    assert cuts_of(values, Discretiser.ENTROPY, 0, values % 2) == []
