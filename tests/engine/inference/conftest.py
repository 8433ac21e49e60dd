import pytest
from helpers import priced_frame, problem_of

from engine import study
from engine.base.settings import ColumnChoice, TrainSettings


@pytest.fixture(scope="session")
def priced():
    """A problem with a number for its target, and its result."""
    problem = problem_of(priced_frame(600))
    return problem, study.train(problem, TrainSettings(seconds=0.5, columns=ColumnChoice.ALL))
