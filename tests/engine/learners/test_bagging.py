"""The round of a bagged model is cross-fitted."""

import numpy as np
import pytest

from engine.evaluation.folds import plan_folds
from engine.learners.bagging import bag_folds, thinned
from engine.learners.predictors.bag import Bag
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


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        (2_000, ["abcde", "abc", "d"]),
        (40_000, ["abc", "d", "e"]),
        (1_000_000, ["ab", "c", "d"]),
    ],
)
def test_larger_tables_keep_fewer_fold_models_and_members_take_different_folds(rows, kept):
    bags = thinned([Bag("member", tuple("abcde"))] * 3, np.array([0.68, 0.28, 0.04]), rows)
    assert ["".join(bag.models) for bag in bags] == kept
