"""The population stability index and its bands."""

import numpy as np
import pytest
from scipy import stats

from engine.evaluation.profiles import count_bins
from engine.evaluation.stability import ScoreProfile, Shift, Stability

EDGES = stats.norm.ppf(np.arange(1, 10) / 10)


@pytest.mark.parametrize(
    ("share", "psi", "shift"),
    [(0.6, 0.0405, Shift.STABLE), (0.7, 0.1695, Shift.MODERATE), (0.8, 0.4159, Shift.LARGE)],
)
def test_a_worked_example_in_which_the_second_bin_is_the_gaps(share, psi, shift):
    values = np.where(np.arange(10_000) < share * 10_000, 0.0, np.nan)
    found = Stability.of("x", np.array([1.0]), np.array([5000, 0, 5000]), values, 1)
    assert (found.psi, found.shift) == (pytest.approx(psi, abs=2e-4), shift)


def test_few_rows_seldom_shift_by_chance_though_their_index_is_high():
    random = np.random.default_rng(0)
    before = count_bins(random.normal(size=2000), EDGES)
    found = [Stability.of("x", EDGES, before, random.normal(size=40), 1) for _ in range(200)]
    assert np.mean([each.psi > 0.1 for each in found]) > 0.7
    assert np.mean([each.has_shifted for each in found]) <= 0.06
    assert Stability.of("x", EDGES, before, random.normal(1.5, size=40), 1).shift is Shift.LARGE


def test_how_near_to_certain_a_model_is_makes_no_shift():
    random = np.random.default_rng(0)
    hits, doubts = random.random(2000) < 0.4, random.random(2000)
    before, after = (np.abs(hits - size * doubts) for size in (1e-3, 1e-6))
    profile = ScoreProfile.of(*[np.column_stack([1 - before, before])] * 2, 1)
    assert profile.stability("y", after, 1).psi < 0.001
    assert profile.stability("y", after[hits], 1).has_shifted


def test_scores_that_match_the_folds_or_the_delivered_model_even_rounded_are_stable():
    random = np.random.default_rng(0)
    held_out, delivered = random.normal(0, 0.5, 2000), random.integers(-3, 4, 2000) / 3
    profile = ScoreProfile.of(held_out[:, None], delivered[:, None], None)
    assert profile.stability("y", held_out, 1).psi < 0.001
    assert profile.stability("y", delivered.round(6), 1).psi < 0.001
    assert profile.stability("y", delivered + 1, 1).shift is Shift.LARGE
