"""The verdict says what the figures show."""

import numpy as np
from helpers import noise_frame, problem_of

from engine import study
from engine.base.settings import Policy, TrainSettings
from engine.summaries import verdict
from engine.training import delivery

BRIEF = TrainSettings(seconds=0.7)


def test_the_verdict_on_noise_and_on_a_model_that_only_names_the_large_class():
    result = study.train(problem_of(noise_frame(300, 4)), BRIEF)
    assert verdict.headline(result).startswith("Nothing beats guessing")
    assert verdict.advice(result).startswith("Do not rely")
    frame = noise_frame(4000, 2)
    frame["y"] = np.random.default_rng(1).random(4000) < 0.04 * np.exp(0.6 * frame.x0)
    result = study.train(problem_of(frame), BRIEF)
    assert result.scores.accuracy > 0.94
    assert verdict.headline(result) == "Ensemble nearly always says “false”"
    costly = delivery.decide_by(result, Policy(miss_cost=20, cheapest=True))
    assert verdict.headline(costly).startswith("Ensemble finds")


def test_a_linear_table_is_told_that_the_linear_model_will_do():
    frame = noise_frame(4000, 3)
    frame["y"] = frame.x0 - frame.x1 + np.random.default_rng(1).logistic(size=4000) > 0
    result = study.train(problem_of(frame), TrainSettings(seconds=1.5))
    assert "Linear model is simpler and practically tied" in verdict.advice(result)
