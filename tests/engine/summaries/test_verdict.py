"""The verdict says what the figures show."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import noise_frame, problem_of

from engine import study
from engine.base.settings import MethodName, Metric, Policy, TrainSettings
from engine.summaries import models, verdict
from engine.summaries.advice import advice
from engine.training import delivery

BRIEF = TrainSettings(seconds=0.7)


@pytest.fixture(scope="module")
def rare():
    frame = noise_frame(4000, 2)
    frame["y"] = np.random.default_rng(1).random(4000) < 0.04 * np.exp(0.6 * frame.x0)
    return problem_of(frame)


@pytest.mark.parametrize("aim", [None, Metric.F1])
def test_nothing_beats_guessing_on_noise(aim):
    frame = noise_frame(300, 4, classes=5)
    result = study.train(problem_of(frame.assign(y=frame.y == 0)), replace(BRIEF, metric=aim))
    assert verdict.headline(result).startswith("Nothing beats guessing")
    assert advice(result).startswith("Do not rely")


def test_a_rare_class_is_ranked_and_accuracy_goes_unmentioned(rare):
    result = study.train(rare, BRIEF)
    assert ": the top-ranked tenth holds 2" in verdict.headline(result)
    assert "accura" not in " ".join(text for _, text in verdict.paragraphs(result)).lower()


def test_aiming_for_accuracy_on_a_rare_class_is_told_what_would_work(rare):
    result = study.train(rare, replace(BRIEF, metric=Metric.ACCURACY))
    assert verdict.headline(result) == "Ensemble nearly always says “false”"
    assert "aim for AUC" in advice(result)
    assert "Always the largest class" in models.comparison_chart(result).y.names
    costly = delivery.decide_by(result, Policy(miss_cost=20, cheapest=True))
    assert verdict.headline(costly).startswith("Ensemble finds")
    assert "Accuracy" not in models.comparison_table(costly).headings
    assert delivery.decide_by(costly, Policy()).comparison == result.comparison


def test_a_linear_table_is_told_that_the_linear_model_will_do():
    frame = noise_frame(4000, 3)
    frame["y"] = frame.x0 - frame.x1 + np.random.default_rng(1).logistic(size=4000) > 0
    result = study.train(problem_of(frame), TrainSettings(MethodName.ENSEMBLE, seconds=1.5))
    assert "Linear model is simpler and practically tied" in advice(result)
    chart = models.comparison_chart(result)
    assert "Always the largest class" not in chart.y.names
    assert chart.x.label == f"Accuracy (%); guessing gives {result.scores.baseline_accuracy:.1%}"
