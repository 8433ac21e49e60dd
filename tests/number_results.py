"""Results for a number that have chosen predictions, so that no test waits for a model to err."""

from dataclasses import replace
from functools import cache

import numpy as np
from helpers import priced_frame, problem_of

from engine import study
from engine.base.settings import Metric, TrainSettings
from engine.evaluation.comparison import compare_all
from engine.evaluation.scores import ScoredTargets, assess
from engine.inference.held_out import HeldOut


def dollar_frame(rows=300):
    frame = priced_frame(rows)
    return frame.assign(y=frame.y.map("${:,.0f}".format))


@cache
def priced_run():
    problem = problem_of(dollar_frame())
    return problem, study.train(problem, TrainSettings(seconds=0.5))


def result_with(predicted, actual, metric=Metric.RMSE, coverage=0.9):
    """In dollars. The ranges are of one width, and hold this share of the rows."""
    result, n_rows = priced_run()[1], len(actual)
    targets, outputs = ScoredTargets(actual, np.arange(n_rows) % 5), predicted[:, None]
    radius = np.quantile(np.abs(predicted - actual), coverage)
    return replace(
        result,
        scores=assess(outputs, targets, metric),
        oof_predictions=outputs,
        oof_intervals=outputs + np.array([-radius, radius]),
        scored_rows=np.arange(n_rows),
        targets=targets,
        comparisons=compare_all({result.model.method: outputs}, targets, metric),
    )


def held_out_with(predicted, actual):
    return HeldOut.of_run(priced_run()[0], result_with(predicted, actual))


def prices(random, n_rows, noise=0.25):
    """True means, and skewed values that are noisier where they are high."""
    means = 200_000 * np.exp(random.normal(0, 0.5, n_rows))
    return means, means * np.exp(random.normal(-(noise**2) / 2, noise, n_rows))


def claims(random, n_rows):
    """True means, and values of which nine in ten are zero."""
    means = 100 * np.exp(random.normal(0, 0.3, n_rows))
    return means, means * (random.random(n_rows) < 0.1) * random.gamma(0.7, 10 / 0.7, n_rows)
