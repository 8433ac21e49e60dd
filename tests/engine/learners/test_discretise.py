"""The discretisers cut where they should."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from engine.base.settings import (
    Discretiser,
)
from engine.learners.discretise import find_cuts


def cuts_of(values, method, bins, labels=None):
    labels = np.zeros(len(values), dtype=int) if labels is None else np.array(labels)
    return find_cuts(np.array([values], dtype=np.float32), labels, 2, method, bins)[0].tolist()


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


@pytest.mark.parametrize("method", list(Discretiser))
def test_a_column_is_cut_alike_whatever_columns_stand_beside_it(method):
    random = np.random.default_rng(0)
    values, labels = random.normal(size=(7, 400)), random.integers(2, size=400)
    values[0], values[1], values[2] = np.nan, 3, values[2].round()
    values[3], values[4, ::3], values[5] = values[3] > 0, np.nan, values[5].clip(0) * 1e9
    values += 2 * labels * (np.arange(7) > 3)[:, None]
    together = find_cuts(values.astype(np.float32), labels, 2, method, 4)
    assert [cuts.tolist() for cuts in together] == [cuts_of(v, method, 4, labels) for v in values]
    assert not len(together[0]) + len(together[1])
    assert len(together[6])
