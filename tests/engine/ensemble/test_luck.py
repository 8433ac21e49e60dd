"""Cross-fitting alone, without `shows_signal`, keeps a choice among lucky members honest."""

import numpy as np

from engine.ensemble.blending import weigh_classes
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.metrics import log_loss
from engine.evaluation.tasks import Classification


def test_the_best_blend_of_many_random_members_scores_at_chance(monkeypatch):
    monkeypatch.setattr("engine.evaluation.chance._SIGNAL_DEVIATIONS", -np.inf)
    random, cross_fit = np.random.default_rng(0), CrossFit(np.arange(100) % 5)
    losses, flattered = [], []
    for _ in range(10):
        members = random.dirichlet([3, 3], (150, 100)).astype(np.float32)
        labels = random.integers(2, size=100)
        weighing = weigh_classes(Classification(2), list(members), labels, cross_fit)
        losses.append(log_loss(weighing.oof_predictions, labels))
        mean = np.tensordot(weighing.blend.weights, members[weighing.chosen], 1)
        flattered.append(log_loss(mean, labels))
    assert np.mean(flattered) < np.log(2) - 0.04
    assert np.mean(losses) > np.log(2) - 0.01
