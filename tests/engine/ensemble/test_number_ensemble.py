"""The ensemble on a number."""

import numpy as np
import pandas as pd
import pytest
from helpers import priced_frame, problem_of

from engine import study
from engine.base.settings import MethodName, Metric, Role, TaskKind, TrainSettings
from engine.ensemble.averaging import weigh_numbers
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.regression import Regression
from engine.tables.encoding.encoders import encode


def trained(frame, seconds=1.5, **settings):
    problem = problem_of(frame, task=TaskKind.NUMBER)
    return study.train(problem, TrainSettings(MethodName.ENSEMBLE, seconds, **settings))


def predicted(result, frame):
    problem, model = problem_of(frame, task=TaskKind.NUMBER), result.model
    columns = [problem.table.column(encoder.name) for encoder in model.encoders]
    return model.predictor.predict(encode(model.encoders, columns, problem.rows).matrix)[:, 0]


def test_the_shown_error_and_the_total_hold_on_new_rows():
    result, fresh = trained(priced_frame(600)), priced_frame(4000, seed=1)
    errors = predicted(result, fresh) - fresh.y
    assert result.failure is None
    assert result.scores.r2 > 0.85
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(result.scores.rmse, rel=0.15)
    assert abs(errors.sum()) < 0.015 * fresh.y.sum()


def test_the_linear_model_follows_a_straight_line_past_the_training_rows():
    x = np.random.default_rng(0).uniform(0, 10, (200, 4)).round(3)
    frame = (
        pd.DataFrame(x).add_prefix("x").assign(y=x @ [3, -2, 1.5, 0.7] + np.cos(range(200)) / 50)
    )
    beyond = frame.assign(x0=frame.x0 + 8, y=frame.y + 24)
    problem = problem_of(frame, roles=dict.fromkeys(frame.columns[:4], Role.INPUT))
    result = study.train(problem, TrainSettings(MethodName.ENSEMBLE, 0.3), deliver="Linear model")
    np.testing.assert_allclose(predicted(result, beyond), beyond.y, atol=0.1)


@pytest.mark.parametrize(("factor", "shift"), [(1e-12, 0), (1e9, 0), (1e-5, 1e9)])
def test_the_targets_unit_and_origin_do_not_matter(factor, shift):
    frame = priced_frame(200)
    assert trained(frame.assign(y=frame.y * factor + shift), 0.6).scores.r2 > 0.75


def test_a_shuffled_target_shows_no_fit():
    frame = priced_frame(150)
    shuffled = (frame.y.sample(frac=1, random_state=seed).to_numpy() for seed in range(4))
    assert np.mean([trained(frame.assign(y=y), 0.8).scores.r2 for y in shuffled]) < 0.01


def test_mostly_zero_amounts_give_their_mean_or_for_mae_their_median():
    frame = priced_frame(1000)
    frame["y"] *= np.random.default_rng(0).random(1000) < 0.15
    means, medians = (predicted(trained(frame, 1, metric=m), frame) for m in (None, Metric.MAE))
    assert min(means.min(), medians.min()) >= 0
    assert means.sum() == pytest.approx(frame.y.sum(), rel=0.03)
    assert medians.mean() < 0.1 * frame.y.mean()


def test_timid_members_are_stretched_and_their_total_is_kept():
    random = np.random.default_rng(0)
    truth = random.normal(50, 10, 2000)
    y, folds = truth + random.normal(0, 1, 2000), np.arange(2000) % 5
    members = [np.full((2000, 1), 50.0), 50 + (truth[:, None] - 50) / 1.05]
    weighing = weigh_numbers(Regression.of(y), members, y, CrossFit(folds))
    assert weighing.blend.slope == 1.05
    assert weighing.oof_predictions.sum() == pytest.approx(members[1].sum(), rel=1e-4)
    assert weigh_numbers(Regression.of(y), members, y, CrossFit(folds, True)).blend.slope == 1
