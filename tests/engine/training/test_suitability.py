from helpers import priced_frame, problem_of

from engine import study
from engine.base.settings import TrainSettings


def test_an_automatic_run_of_a_number_does_not_blame_the_time_for_methods_for_classes():
    result = study.train(problem_of(priced_frame(80)), TrainSettings(seconds=0.1))
    assert not {"Evolution", "Corrected network"} & set(result.skipped)
