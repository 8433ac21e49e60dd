"""Every learner on a number: what it saves, what it adds up to, and what it aims at."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from engine.evaluation.folds import plan_folds
from engine.evaluation.regression import Regression
from engine.learners.base import FoldData
from engine.learners.configs import boosting, forest, network
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.linear import LeastSquaresLearner
from engine.learners.network import differentiate, layers_of, parameter_count
from engine.learners.predictors.network import Network
from engine.learners.training import Family, LearnerConfig, train_fold
from engine.tables.encoding.encoders import Features

RANDOM = np.random.default_rng(0)
MATRIX = RANDOM.normal(size=(1200, 3)).astype(np.float32)
MEANS = 1000 * np.exp(0.8 * MATRIX[:, 0].clip(-2, 2), dtype=np.float64)
PRICES = MEANS * RANDOM.lognormal(-0.18, 0.6, 1200)
CLAIMS = PRICES * 10 * (RANDOM.random(1200) < 0.1)
WAVES = {"penalty": 4, "waves": 60, "smoothness": 5, "frequency": 1, "probe": 80}
CONFIGS = {
    "trees": lambda shape, **own: boosting("", FeatureSet.CODES, shape, **own),
    "network": lambda shape, **own: network("", FeatureSet.RAMPS, shape, width=16, **own),
    "smooth": lambda shape, **own: network("", FeatureSet.SCALED, shape, width=16, smooth=1, **own),
    "kernel": lambda _, **own: LearnerConfig(
        "", Family.LEAST_SQUARES, FeatureSet.WAVES, WAVES | own, 3
    ),
    "forest": lambda _, **own: forest("", FeatureSet.FILLED, leaf=20, **own),
}


def trained(kind, y, is_absolute=False, **settings):
    task = Regression.of(y, is_absolute)
    data = TrainingData(Features.of(MATRIX), y, task, plan_folds(task.strata(y)))
    config, fold = CONFIGS[kind](data.shape(data.every_feature), **settings), data.plan.folds[0]
    result = train_fold(
        config, data.feature_builder(data.every_feature), fold, y, 0, out_of_time=lambda *_: False,
        report=lambda *_: None, rounds=min(config.max_rounds, 40),
    )  # fmt: skip
    return result.at(99), fold


@pytest.mark.parametrize(
    ("kind", "y", "log"),
    [(kind, PRICES, log) for kind in CONFIGS for log in (0, 1) if (kind, log) != ("forest", 1)]
    + [(kind, CLAIMS, 1) for kind in ("trees", "network", "smooth")],
)
def test_the_saved_model_is_the_scored_one_and_its_total_is_right(kind, y, log):
    checkpoint, fold = trained(kind, y, log=log)
    checkpoint.model.check(3, 1)
    predictions = checkpoint.model.predict(MATRIX)
    np.testing.assert_allclose(predictions[fold.test], checkpoint.predictions, rtol=1e-4)
    assert predictions[fold.train].sum() == pytest.approx(y[fold.train].sum(), rel=0.02)
    assert checkpoint.model.predict(-50 * MATRIX).min() >= 0
    assert np.corrcoef(predictions[:, 0], MEANS)[0, 1] > (0.85 if y is PRICES else 0.3)


@pytest.mark.parametrize("kind", ["trees", "smooth", "kernel"])
def test_aiming_at_the_absolute_error_predicts_the_median(kind):
    predictions = trained(kind, PRICES, is_absolute=True, log=1)[0].model.predict(MATRIX)[:, 0]
    assert np.mean(predictions > PRICES) == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("n_rows", [3, 200])
def test_least_squares_is_scikit_learns_ridge(n_rows):
    inputs, y = MATRIX[:n_rows], PRICES[:n_rows] - 5000
    task = Regression(y.mean(), y.std())
    learner = LeastSquaresLearner(FoldData(inputs, y, MATRIX, task, (), 0), {"penalty": 7})
    learner.advance()
    expected = Ridge(7).fit(inputs, y).predict(MATRIX)
    np.testing.assert_allclose(learner.checkpoint()[0][:, 0], expected, rtol=1e-5)


def test_a_smooth_networks_gradient_agrees_with_finite_differences():
    sizes, link = [3, 5, 4, 1], Regression(0, 1).link
    flat = np.random.default_rng(0).normal(0, 0.7, parameter_count(sizes))

    def smooth(flat):
        layers = layers_of(flat, sizes)
        return Network(layers.weights, layers.biases, link, is_smooth=True)

    gradient = np.zeros_like(flat)
    differentiate(smooth(flat), MATRIX[:20], np.ones_like, layers_of(gradient, sizes))
    totals = [
        [
            smooth(flat + sign * step).predict(MATRIX[:20]).sum()
            for step in 0.005 * np.eye(len(flat))
        ]
        for sign in (1, -1)
    ]
    np.testing.assert_allclose(gradient, np.subtract(*totals) / 0.01, atol=0.01)
