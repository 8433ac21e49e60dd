"""The reduct that is named is one that the evidence is about."""

from itertools import permutations

import numpy as np
import pytest
from helpers import noise_frame, problem_of

from engine import study
from engine.base.settings import ReduceSettings
from engine.roughset.evidence import Verdict
from engine.roughset.ranking import reconcile


@pytest.mark.parametrize("seed", range(20))
def test_the_order_keeps_what_the_folds_agree_on_and_is_otherwise_its_own(seed):
    random = np.random.default_rng(seed)
    own, *of_folds = (random.permutation(5).tolist() for _ in range(3))

    def has_what_is_agreed(order):
        return all(set(of_folds[0][:n]) & set(of_folds[1][:n]) <= set(order[:n]) for n in range(5))

    found = reconcile(own, of_folds, np.arange(5))
    allowed = filter(has_what_is_agreed, permutations(range(5)))
    assert tuple(found) == max(allowed, key=lambda order: [own.index(at) for at in order[::-1]])


def test_a_column_moves_with_its_best_part():
    sources, of_folds = np.array([0, 1, 1, 2]), [[1, 0, 2, 3], [2, 3, 1, 0]]
    assert reconcile([0, 3, 2, 1], of_folds, sources) == [2, 0, 3, 1]


@pytest.mark.parametrize(("keep", "verdict"), [(None, Verdict.AS_GOOD), (1, Verdict.COSTS)])
def test_columns_that_only_a_network_can_use_are_not_called_needless(keep, verdict):
    frame = noise_frame(4000, 6)
    parity = np.sign(frame.x1 * frame.x2 * frame.x3 * frame.x4)
    frame["y"] = 2 * frame.x0 + 2 * parity + np.random.default_rng(1).logistic(size=4000) > 0
    found = study.reduce(problem_of(frame), ReduceSettings(keep=keep), rules=False).reduction
    assert found.verdict is verdict
    assert keep or {"x0", "x1", "x2", "x3", "x4"} <= set(found.reduct)
