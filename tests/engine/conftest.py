import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.settings import ColumnChoice, TrainSettings


@pytest.fixture(scope="session")
def run():
    """An automatic run with time for every method."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("engine.training.run.EXTRA_MODEL_SHARE", 0.2)
        problem = problem_of(mixed_frame(800))
        return problem, study.train(problem, TrainSettings(seconds=6, columns=ColumnChoice.ALL))
