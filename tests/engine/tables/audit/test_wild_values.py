import numpy as np
import pytest
from heavy_tails import TAILS

from engine.tables.audit.wild_values import find_wild_values


@pytest.mark.parametrize("tail", TAILS)
def test_an_honest_tail_is_kept_and_typos_in_it_are_found(tail):
    for seed in range(10):
        values = TAILS[tail](np.random.default_rng(seed), 1000)
        found = find_wild_values(values)
        assert len(found.wild) == len(found.codes) == 0
        values[[5, 7]] = 1e300, -3000 * np.abs(values).max()
        assert find_wild_values(values).wild.tolist() == [5, 7]


@pytest.mark.parametrize(
    ("others", "nines", "is_code"),
    [
        (np.linspace(1e5, 9e5, 80), -999, True),
        (np.arange(18.0, 90), 999, True),
        (np.arange(18.0, 90), 99, False),
        (np.linspace(-900, 900, 80), -999, False),
        (np.arange(5, 40) - 0.01, 99.99, False),
    ],
)
def test_nines_are_a_code_only_where_they_stand_apart(others, nines, is_code):
    assert len(find_wild_values(np.append(others, [nines] * 20)).codes) == 20 * is_code


def test_a_lesser_leap_is_only_pointed_out():
    found = find_wild_values(np.append(np.linspace(-1, 1, 99), 4.5))
    assert (found.wild.tolist(), found.odd.tolist()) == ([], [99])
