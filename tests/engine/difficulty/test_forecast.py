import numpy as np
import pytest
from helpers import noise_frame, problem_of
from sklearn.metrics import roc_auc_score

from engine import study
from engine.base.settings import Metric, Role, TaskKind
from engine.difficulty.forecast import Grade


def test_a_rare_class_is_forecast_by_its_ranking():
    frame = noise_frame(3000, 3)
    frame["y"] = frame.x0 + np.random.default_rng(1).logistic(size=3000) > 2.5
    found = study.diagnose(problem_of(frame))
    lead, best = found.forecast, roc_auc_score(frame.y, frame.x0)
    assert (lead.metric, lead.guess) == (Metric.AUC, 0.5)
    assert lead.expected == pytest.approx(best, abs=0.02)
    assert 0.5 < lead.low < best < lead.high
    top = frame.nlargest(300, "x0").y.sum() / frame.y.sum()
    assert found.top_tenth.share == pytest.approx(top, abs=0.03)
    assert found.accuracy.guess == pytest.approx(1 - frame.y.mean())
    assert found.accuracy.expected == pytest.approx(found.accuracy.guess, abs=0.01)


@pytest.mark.parametrize("metric", [each for each in Metric if each.task is TaskKind.CLASSES])
def test_noise_is_never_forecast_to_beat_guessing(metric):
    lead = study.diagnose(problem_of(noise_frame(300, 3)), metric=metric).forecast
    assert lead.metric is metric
    assert lead.low <= lead.expected <= lead.high
    assert not lead.beats_guessing


def test_a_pattern_that_drifts_is_forecast_forward_in_time():
    frame = noise_frame(900, 2).assign(day=np.arange(900))
    # Each of the six periods reverses the one before it, which neighbours in time would reveal.
    frame["y"] = (frame.x0 > 0) ^ (frame.day // 150 % 2 == 1)
    frame["x1"] = frame.day // 150
    at_random, forward = (
        study.diagnose(
            problem_of(frame, roles={"day": role, "x1": Role.INPUT}, finds_time_order=False)
        ).forecast
        for role in (Role.IGNORED, Role.TIME)
    )
    assert at_random.grade is Grade.EASY
    assert forward.grade is Grade.VERY_HARD
    assert not forward.beats_guessing


def test_three_well_ranked_rows_promise_little():
    frame = noise_frame(400, 2)
    frame["y"] = frame.x0.rank() > 397
    frame.loc[frame.y, "x0"] += 3
    assert study.diagnose(problem_of(frame, roles={"x0": Role.INPUT})).forecast.low < 0.9


@pytest.mark.parametrize(
    ("metric", "best"), [(Metric.RMSE, 300), (Metric.MAE, 300 * np.log(2)), (Metric.R2, 0.917)]
)
def test_a_number_is_forecast_near_its_known_noise(metric, best):
    # The noise is skewed, so its mean and its median differ.
    frame = noise_frame(400, 2)
    frame["y"] = 5000 + 1000 * frame.x0 + np.random.default_rng(1).exponential(300, 400)
    found = study.diagnose(problem_of(frame), metric=metric)
    lead, y = found.forecast, frame.y
    guesses = {Metric.RMSE: y.std(ddof=0), Metric.MAE: (y - y.median()).abs().mean(), Metric.R2: 0}
    assert (lead.metric, lead.beats_guessing) == (metric, True)
    assert lead.guess == pytest.approx(guesses[metric])
    assert lead.low < best < lead.high < 2 * lead.low
    assert lead.expected == pytest.approx(best, rel=0.15)
    assert not len(found.suspects.rows)
