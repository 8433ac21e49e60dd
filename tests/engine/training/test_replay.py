"""A record of a run makes the same model again."""

import numpy as np
import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.settings import MethodName, Policy, TrainSettings
from engine.inference.scoring import score_table
from engine.tables.table import Source
from engine.training import delivery


def score(model, frame):
    return score_table(model, Source("new", frame=frame))


def test_an_automatic_run_replays_exactly_with_the_users_choices(run):
    problem, result = run
    again = study.replay(problem, result, cores=1)
    assert delivery.are_identical(again, result)
    new = mixed_frame(seed=5)
    np.testing.assert_array_equal(
        score(again.model, new).probabilities, score(result.model, new).probabilities
    )


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("method", list(MethodName)[1:])
def test_every_method_replays_exactly(method, published):
    problem = problem_of(mixed_frame(250))
    result = study.train(
        problem, TrainSettings(method, 0.6, published=published), policy=Policy(0.3)
    )
    if result.evolved:
        result = delivery.pick(problem, result, len(result.evolved.options) - 1)
    again = study.replay(problem, result, cores=1)
    assert delivery.are_identical(again, result)
    first, second = (score(each.model, mixed_frame(seed=5)) for each in (result, again))
    np.testing.assert_array_equal(first.probabilities, second.probabilities)
    np.testing.assert_array_equal(first.predicted, second.predicted)
