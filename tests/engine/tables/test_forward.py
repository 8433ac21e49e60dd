import numpy as np
import pytest

from engine.tables.forward import ForwardPlan


def listed(splits):
    return [(train.tolist(), test.tolist()) for train, test in splits]


def test_every_model_has_the_same_memory_as_the_delivered_one():
    plan, times = ForwardPlan(blocks=4, scored_blocks=2, memory=3 / 8), np.arange(8.0)
    assert listed(plan.splits(times, None)) == [([1, 2, 3], [4, 5]), ([3, 4, 5], [6, 7])]
    assert plan.delivered(times).tolist() == [5, 6, 7]


@pytest.mark.parametrize(("memory", "first"), [(None, 0), (1, 6)])
def test_only_rows_since_a_change_are_scored(memory, first):
    plan, times = ForwardPlan(6, blocks=2, scored_blocks=1, memory=memory), np.arange(10.0)
    assert listed(plan.splits(times, None)) == [(list(range(first, 8)), [8, 9])]
    assert plan.delivered(times).tolist() == list(range(first, 10))


@pytest.mark.parametrize("seed", range(30))
def test_no_split_sees_its_future_an_undated_row_or_its_own_groups(seed):
    random = np.random.default_rng(seed)
    times = random.integers(random.choice([2, 4, 500]), size=600).astype(float)
    times[random.random(600) < 0.2] = np.nan
    groups = random.integers(random.choice([20, 2000]), size=600)
    splits = ForwardPlan(memory=random.choice([None, 0.125, 0.5])).splits(times, groups)
    scored = np.concatenate([test for _, test in splits])
    assert len(scored) == len(set(scored)) > 20
    for train, test in splits:
        assert times[train].max() < times[test].min()
        assert not set(groups[train]) & set(groups[test])
