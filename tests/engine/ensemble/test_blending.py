"""Members are weighted well, and only where they have more than luck."""

import numpy as np
import pytest
from scipy.optimize import minimize

from engine.ensemble.blending import weigh_classes
from engine.ensemble.selection import greedy_weights
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.metrics import log_loss
from engine.evaluation.tasks import Classification


def test_greedy_weights_come_close_to_the_best_mixture():
    truths = np.random.default_rng(0).beta([[5], [2], [1], [0.5]], [[2], [1], [1], [2]], (4, 3000))

    def loss(weights):
        return -np.log(weights @ truths / weights.sum()).mean()

    best = minimize(loss, np.ones(4), bounds=[(1e-9, None)] * 4).fun
    assert loss(greedy_weights(Classification(2), truths.astype(np.float32))) < best + 1e-3


def noise_predictions(rows, members, seed=0):
    random = np.random.default_rng(seed)
    member_predictions = list(random.dirichlet([8, 8], (members, rows)).astype(np.float32))
    return member_predictions, random.integers(2, size=rows), CrossFit(np.arange(rows) % 5)


def test_members_with_nothing_but_luck_are_not_chosen_among():
    member_predictions, labels, folds = noise_predictions(100, 150)
    weighing = weigh_classes(Classification(2), member_predictions, labels, folds)
    assert len(weighing.chosen) == 150
    assert log_loss(weighing.oof_predictions, labels) == pytest.approx(np.log(2), abs=0.01)


def test_stacking_is_kept_where_members_know_different_things():
    random = np.random.default_rng(0)
    parts = random.normal(0, 2, (2, 3000))
    labels = (parts.sum(axis=0) + random.logistic(size=3000) > 0).astype(int)
    shares = 1 / (1 + np.exp(-parts * [[0.3], [2]]))
    member_predictions = [
        np.column_stack([1 - share, share]).astype(np.float32) for share in shares
    ]
    assert (
        weigh_classes(
            Classification(2), member_predictions, labels, CrossFit(np.arange(3000) % 5)
        ).blend.stack_share
        == 1
    )
