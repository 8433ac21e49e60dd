"""Scoring from LightGBM's model text agrees with LightGBM."""

import lightgbm
import numpy as np
import pytest

from engine.learners.predictors.boosted_trees import BoostedTrees


@pytest.mark.parametrize("seed", range(12))
def test_boosted_trees_score_as_lightgbm_does(seed):
    random = np.random.default_rng(seed)
    classes, rows = int(random.choice([2, 2, 3, 7])), 1500

    def draw(count, gaps):
        inputs = random.normal(size=(count, 6)).round(int(random.integers(4)))
        inputs[:, 4], inputs[:, 5] = random.integers(5, size=count), random.integers(45, size=count)
        inputs[:, 3] *= 1e30
        return np.where(random.random(inputs.shape) < gaps, np.nan, inputs).astype(np.float32)

    inputs = draw(rows, [0, 0.1, 0, 0, 0.1, 0])
    signal = np.nan_to_num(inputs[:, [0, 1, 4, 5]], nan=3).sum(axis=1) + random.normal(0, 0.3, rows)
    settings = {
        "objective": "binary" if classes == 2 else "multiclass",
        "num_class": 1 if classes == 2 else classes,
        "num_leaves": int(random.choice([2, 5, 33, 160])),
        # The largest leaves no split at all.
        "min_data_in_leaf": 2000 if seed == 0 else 2,
        "min_data_per_group": 5,
        "feature_pre_filter": False,
        "verbosity": -1,
    }
    data = lightgbm.Dataset(inputs, signal.astype(int) % classes, categorical_feature=[4, 5])
    booster = lightgbm.train(settings, data, 8)
    new = draw(int(random.choice([1, 63, 65, 4200])), 0.1)
    new[::7, 5] = 200
    expected = booster.predict(new).reshape(len(new), -1)
    found = BoostedTrees(booster.model_to_string()).predict(new)
    np.testing.assert_allclose(found[:, -expected.shape[1] :], expected, atol=2e-6)
