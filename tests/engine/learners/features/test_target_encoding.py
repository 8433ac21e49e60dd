"""Target encoding is cross-fitted."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from engine.evaluation.regression import Regression
from engine.evaluation.tasks import Classification
from engine.learners.features.target_encoding import fit_encoding


def test_class_rates_never_show_a_row_its_own_label():
    random = np.random.default_rng(0)
    codes, labels = (
        random.integers(1000, size=(3000, 1)).astype(np.float32),
        random.integers(2, size=3000),
    )
    transform, encoded = fit_encoding(
        codes[:, 0], 0, 1000, labels, Classification(2), np.arange(3000)
    )
    assert roc_auc_score(labels, transform.apply(codes)[:, 0]) > 0.7
    assert roc_auc_score(labels, encoded[:, 0]) == pytest.approx(0.5, abs=0.04)


def test_means_never_show_a_row_its_own_value_and_follow_a_real_effect():
    random = np.random.default_rng(0)
    codes, noise = random.integers(300, size=(3000, 1)), random.normal(size=3000)
    effect = random.normal(size=300)[codes[:, 0]]

    def encoded(y):
        given = codes[:, 0].astype(np.float32), 0, 300
        return fit_encoding(*given, y, Regression.of(y), np.arange(3000))[1][:, 0]

    assert abs(np.corrcoef(encoded(noise), noise)[0, 1]) < 0.06
    assert np.corrcoef(encoded(1e6 * (effect + noise)), effect)[0, 1] > 0.9
