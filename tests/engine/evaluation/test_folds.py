"""Folds keep groups whole and time in order."""

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.evaluation.folds import plan_folds
from engine.tables.forward import ForwardPlan


@pytest.mark.parametrize("seed", range(10))
def test_folds_partition_the_rows_evenly_and_keep_groups_whole(seed):
    random = np.random.default_rng(seed)
    groups = np.unique(random.integers(250, size=500), return_inverse=True)[1]
    labels = random.choice(3, 250, p=[0.7, 0.2, 0.1])[groups]
    plan = plan_folds(labels, seed, groups)
    assert sorted(np.concatenate([fold.test for fold in plan.folds])) == list(range(500))
    for fold in plan.folds:
        assert len(fold.train) + len(fold.test) == 500
        assert not set(groups[fold.train]) & set(groups[fold.test])
        assert np.abs(np.bincount(labels[fold.test]) - np.bincount(labels) / 5).max() <= 3


def test_time_folds_learn_only_from_the_past_and_from_other_groups():
    random = np.random.default_rng(0)
    times, groups = random.integers(40, size=300).astype(float), random.integers(200, size=300)
    plan = plan_folds(random.integers(2, size=300), groups=groups, times=times)
    assert len(plan.folds) == 5
    for fold in plan.folds:
        assert times[fold.train].max() < times[fold.test].min()
        assert not set(groups[fold.train]) & set(groups[fold.test])


@pytest.mark.parametrize("split", [{"times": np.zeros(20)}, {"groups": np.zeros(20, dtype=int)}])
def test_nothing_to_hold_out(split):
    with pytest.raises(InputError):
        plan_folds(np.arange(20) % 2, **split)


def test_a_huge_table_is_scored_on_a_sample_and_learned_from_whole():
    plan = plan_folds(np.arange(400_000) % 2)
    assert len(plan.scored) == 100_000
    assert len(np.union1d(*(fold.train for fold in plan.folds))) == 400_000


@pytest.mark.parametrize("count", [2, 7, 20])
@pytest.mark.parametrize("forward", [None, ForwardPlan(), ForwardPlan(100.0, 2, 2)])
def test_a_firm_number_of_folds_holds_in_time_order(count, forward):
    times = np.arange(700.0)
    plan = plan_folds(np.arange(700) % 2, times=times, count=count, forward=forward, is_firm=True)
    assert len(plan.folds) == count
    assert all(fold.train.max() < fold.test.min() for fold in plan.folds)


def test_a_firm_number_of_folds_holds_for_a_huge_table():
    assert len(plan_folds(np.arange(120_000) % 2, count=6, is_firm=True).folds) == 6
