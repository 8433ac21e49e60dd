"""What is said of the final test and the folds."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import mixed_frame, problem_of
from scipy.stats import binomtest

from engine import study
from engine.base.settings import HoldoutSpec, MethodName, Role, TrainSettings
from engine.summaries import final_test


@pytest.fixture(scope="module")
def result():
    frame = mixed_frame(200).assign(shop=np.arange(200) % 5)
    problem = problem_of(frame, holdout=HoldoutSpec(0.2), roles={"shop": Role.GROUP})
    settings = TrainSettings(MethodName.ENSEMBLE, 0.1, cores=1, folds=6)
    return study.train(problem, settings)


@pytest.mark.parametrize(("wrong", "is_worse"), [(0, False), (7, False), (20, True)])
def test_the_interval_is_wilsons_and_only_a_clear_gap_is_called_worse(result, wrong, is_worse):
    found = result.final_test
    named = found.targets.truth ^ (np.arange(40) < wrong)
    found = replace(
        found, predictions=np.eye(2)[named], targets=replace(found.targets, groups=None)
    )
    result = replace(result, final_test=found)
    interval = binomtest(40 - wrong, 40).proportion_ci(method="wilson")
    assert final_test.FinalScore.of(result).interval == pytest.approx(interval, abs=1e-6)
    assert bool(final_test.cautions(result)) == is_worse


def test_fewer_folds_than_were_asked_for_are_explained(result):
    assert final_test.on_folds(result) == [
        "Only 4 of the 6 folds could be made: there are too few groups."
    ]
