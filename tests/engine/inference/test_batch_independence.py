"""A row's probabilities do not depend on the rows that are scored with it."""

from pathlib import Path

import numpy as np
import pytest
from helpers import mixed_frame, problem_of

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import EvolutionSettings, MethodName, TrainSettings
from engine.ensemble.portfolio import class_portfolio
from engine.inference.scoring import predict
from engine.learners.features.builder import FeatureSet
from engine.learners.training import train_fold
from engine.parallel.threads import one_thread_per_task
from engine.storage.model_file import load_model
from engine.tables.encoding.encoders import encode

SAVED = sorted((Path(__file__).parents[2] / "fixtures").glob("*.dmodel"))


def collinear(seed):
    """Whole numbers and categories also put many rows equally far from two prototypes."""
    frame = mixed_frame(200, seed)
    return problem_of(
        frame.assign(
            a_copy=frame.a,
            noise_cm=100 * frame.noise,
            total=frame.a + frame.noise,
            count=(3 * frame.a).round(),
            shade=frame.colour,
        )
    )


def assert_independent(function, matrix):
    whole = function(matrix)
    order = np.random.default_rng(0).permutation(len(matrix))
    for size, count in ((1, 8), (3, 6), (17, 17), (65, 65), (len(matrix), len(matrix))):
        batches = np.split(order[:count], range(size, count, size))
        found = np.concatenate([function(matrix[rows]) for rows in batches])
        np.testing.assert_allclose(found, whole[order[:count]], rtol=0, atol=1e-7)


def predicted_by(model):
    def everything_predicted(rows):
        found = predict(model, rows, Monitor())
        extras = (*found.extra_columns.values(), *found.review_masks.values())
        return np.column_stack([found.outputs, *extras])

    return everything_predicted


@pytest.fixture(scope="module")
def data():
    with one_thread_per_task():
        yield study.prepare(collinear(0))[1]


@pytest.mark.parametrize("feature_set", FeatureSet)
def test_every_transform(data, feature_set):
    fold, waves = data.plan.folds[0], {"waves": 50, "smoothness": 4, "frequency": 1}
    transform, _ = data.feature_builder(data.every_feature).fold_data(
        feature_set, waves, fold.train, fold.test, 0
    )
    assert_independent(transform.apply, data.features.matrix)


def test_no_axis_holds_only_rounding_error(data):
    fold = data.plan.folds[0]
    feature_builder = data.feature_builder(data.every_feature)
    _, fold_data = feature_builder.fold_data(FeatureSet.FILLED_AXES, {}, fold.train, fold.test, 0)
    assert fold_data.inputs.std(axis=0).min() > 1e-5


def test_every_member_of_the_ensemble(data):
    feature_builder = data.feature_builder(data.every_feature)
    for candidate in class_portfolio(data.shape(data.every_feature)):
        result = train_fold(
            candidate.config,
            feature_builder,
            data.plan.folds[0],
            data.labels,
            0,
            out_of_time=lambda *_: False,
            report=lambda *_: None,
            rounds=12 if candidate.config.max_rounds > 50 else 1,
        )
        assert_independent(result.at(99).model.predict, data.features.matrix)


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("method", [m for m in MethodName if m is not MethodName.AUTO])
def test_every_method(method, published):
    settings = TrainSettings(
        method, 0.3, published=published, evolution=EvolutionSettings(None, 1, 10, 4)
    )
    model, new = study.train(collinear(0), settings).model, collinear(1)
    assert_independent(predicted_by(model), encode(model.encoders, new.inputs, new.rows).matrix)


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_released_models(path):
    model = load_model(path)
    matrix = np.random.default_rng(0).integers(3, size=(200, model.width)).astype(np.float32)
    assert_independent(predicted_by(model), matrix)
