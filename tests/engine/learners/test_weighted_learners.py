import numpy as np
import pytest
from helpers import problem_of
from sklearn.linear_model import Ridge
from weighted_tables import WEIGHED, biased_sample, population

from engine import study
from engine.base import weighting
from engine.evaluation.regression import Regression
from engine.learners import configs
from engine.learners.base import FoldData
from engine.learners.features.builder import FeatureSet
from engine.learners.features.target_encoding import fit_encoding
from engine.learners.linear import LeastSquaresLearner
from engine.learners.training import Family, LearnerConfig, train_fold
from engine.parallel.threads import one_thread_per_task

FOR_NUMBERS = Family.LEAST_SQUARES, Family.GAUSSIAN_PROCESS


@pytest.fixture(scope="module")
def samples():
    return {
        is_number: study.prepare(problem_of(biased_sample(1500, 0, is_number), roles=WEIGHED))[1]
        for is_number in (False, True)
    }


def config_of(family, data):
    shape, scaled = data.shape(data.every_feature), FeatureSet.SCALED
    return {
        Family.BOOSTING: configs.boosting("", FeatureSet.CODES, shape, num_leaves=4),
        Family.NETWORK: configs.network("", scaled, shape, width=16),
        Family.FOREST: configs.forest("", FeatureSet.FILLED),
        Family.LOGISTIC: configs.logistic("", scaled),
        Family.GAUSSIAN_PROCESS: configs.gaussian_process("", 0, log=False),
    }.get(family, LearnerConfig("", family, scaled, {"penalty": 1}, 4))


@pytest.mark.parametrize(
    ("family", "is_number"),
    [
        (family, is_number)
        for family in Family
        for is_number in (False, True)
        if family not in ((Family.RIDGE, Family.BATCH_NETWORK) if is_number else FOR_NUMBERS)
    ],
)
def test_every_learner_predicts_the_populations_level_not_the_samples(family, is_number, samples):
    data = samples[is_number]
    config, fold = config_of(family, data), data.plan.folds[0]
    quiet = {"out_of_time": lambda *_: False, "report": lambda *_: None}
    builder, rounds = data.feature_builder(data.every_feature), min(30, config.max_rounds)
    with one_thread_per_task():
        found = train_fold(config, builder, fold, data.labels, 0, rounds=rounds, **quiet)
    predictions = found.at(len(found.losses)).predictions[:, -1]
    level = weighting.mean(predictions, data.weights_of(fold.test))
    truth = population(50_000, 9, is_number).truth.mean()
    assert abs(level - truth) < abs(data.labels.mean() - truth) / 8


@pytest.mark.parametrize("shape", [(60, 5), (20, 40)])
def test_least_squares_is_scikit_learns_weighted_ridge(shape):
    random = np.random.default_rng(0)
    inputs, y = random.normal(size=shape).astype(np.float32), random.normal(size=shape[0])
    own = weighting.normalised(random.lognormal(size=shape[0]))
    data = FoldData(inputs, y, inputs, Regression.of(y), (), 0, sample_weight=own)
    learner = LeastSquaresLearner(data, {"penalty": 2})
    learner.advance()
    expected = Ridge(2).fit(inputs, y, own).predict(inputs)
    np.testing.assert_allclose(learner.checkpoint()[0][:, 0], expected, atol=1e-4)


def test_categories_that_differ_only_in_how_they_were_sampled_are_encoded_alike(samples):
    codes, labels = np.repeat([0.0, 1.0], 1000), np.arange(2000) % np.repeat([10, 2], 1000) == 0
    own = weighting.normalised(np.where((codes == 1) & ~labels, 9.0, 1.0))
    given = codes, 0, 2, labels * 1, samples[False].task
    plain, weighed = (fit_encoding(*given, np.arange(2000), w)[0].table for w in (None, own))
    assert np.ptp(weighed) < 0.01 < 1 < np.ptp(plain)
