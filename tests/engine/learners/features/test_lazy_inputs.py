import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from engine.learners import configs
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.training import train_fold


def data_of(rows):
    """Eight numbers with gaps, a category of 5 levels and one of 200."""
    random = np.random.default_rng(0)
    numbers, codes = random.normal(size=(rows, 8)), random.integers([5, 200], size=(rows, 2))
    signal = numbers[:, 0] * numbers[:, 1] + numbers[:, 2] + codes[:, 1] % 2
    labels = (signal + random.normal(size=rows) > 0.5).astype(np.int64)
    numbers[random.random(numbers.shape) < 0.02] = np.nan
    matrix = np.hstack([numbers, codes]).astype(np.float32)
    return TrainingData.of(matrix, labels, levels=np.array([0] * 8 + [5, 200]))


def be_lazy(monkeypatch):
    monkeypatch.setattr("engine.learners.features.builder.LAZY_ROWS", 0)
    monkeypatch.setattr("engine.learners.features.lazy_inputs._BLOCK_CELLS", 1)
    monkeypatch.setattr("engine.learners.base._BLOCK_ROWS", 256)


def trained(config, data, rounds):
    result = train_fold(
        config,
        data.feature_builder(data.every_feature),
        data.plan.folds[0],
        data.labels,
        0,
        out_of_time=lambda *_: False,
        report=lambda *_: None,
        rounds=rounds,
    )
    return result.at(rounds)


@pytest.mark.parametrize("feature_set", sorted(set(FeatureSet) - {FeatureSet.WAVES}))
def test_any_rows_are_those_of_the_whole_matrix(feature_set, monkeypatch):
    data = data_of(3000)
    given = feature_set, {}, data.plan.folds[0].train, data.plan.folds[0].test, 0
    _, held = data.feature_builder(data.every_feature).fold_data(*given)
    be_lazy(monkeypatch)
    _, lazy = data.feature_builder(data.every_feature).fold_data(*given)
    assert lazy.is_lazy
    assert not held.is_lazy
    assert lazy.source.shape == held.inputs.shape
    for rows in (slice(None), slice(7, 90), np.random.default_rng(1).integers(2400, size=1500)):
        np.testing.assert_array_equal(lazy.source[rows], held.inputs[rows])
    np.testing.assert_array_equal(lazy.test_inputs, held.test_inputs)


@pytest.mark.parametrize("make", [configs.network, configs.boosting, configs.logistic])
def test_a_learner_learns_the_same_from_lazy_inputs(make, monkeypatch):
    data = data_of(3000)
    shape = () if make is configs.logistic else (data.shape(data.every_feature),)
    config = make("", FeatureSet.SCALED, *shape)
    monkeypatch.setattr("engine.learners.boosting._BINNED_AT_ONCE", 0)
    held = trained(config, data, 8)
    be_lazy(monkeypatch)
    np.testing.assert_allclose(trained(config, data, 8).predictions, held.predictions, atol=1e-5)


def test_bins_come_from_the_whole_of_a_long_sorted_table(monkeypatch):
    """LightGBM names its rows in 32 bits, which a product of two row numbers overflows."""
    values = np.linspace(0, 1, 150_000, dtype=np.float32)
    data = TrainingData.of(values[:, None], (values > 0.9).astype(np.int64))
    be_lazy(monkeypatch)
    monkeypatch.setattr("engine.learners.boosting._BINNED_AT_ONCE", 0)
    config = configs.boosting("", FeatureSet.CODES, data.shape(data.every_feature))
    predicted = trained(config, data, 20).predictions.argmax(axis=1)
    assert np.mean(predicted == data.labels[data.plan.folds[0].test]) > 0.995


def test_a_network_on_many_rows_never_holds_all_its_inputs():
    data = data_of(320_000)
    shape = data.shape(data.every_feature)
    config = configs.fit_to_time(configs.network("", FeatureSet.RAMPS, shape), shape, 1e6, True)
    assert config.max_rows is None
    tracemalloc.start()
    trained(replace(config, max_rounds=3), data, 3)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 0.25 * 4 * shape.rows * shape.width(FeatureSet.RAMPS)
