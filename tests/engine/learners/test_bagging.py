"""The round of a bagged model is cross-fitted."""

import numpy as np

from engine.evaluation.folds import plan_folds
from engine.learners.bagging import bag_folds
from engine.learners.training import Checkpoint, FoldResult


def test_a_fold_is_scored_at_the_round_that_the_others_choose():
    plan = plan_folds(np.arange(50) % 2)

    def result(losses):
        kept = {
            at: Checkpoint(at + 1, loss, np.full((10, 2), at), None)
            for at, loss in enumerate(losses)
        }
        return FoldResult(losses, kept, len(losses), 0)

    class Named:
        name, keeps_rows = "model", False

    member = bag_folds(Named, [result([0.1, 0.9]), *[result([0.6, 0.5])] * 4], plan)
    assert member.oof_predictions[plan.folds[0].test].min() == 1
    assert member.oof_predictions[plan.folds[1].test].max() == 0
