"""Target encoding is cross-fitted."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from engine.evaluation.tasks import Classification
from engine.learners.features.target_encoding import fit_encoding


def test_class_rates_never_show_a_row_its_own_label():
    random = np.random.default_rng(0)
    codes, labels = (
        random.integers(1000, size=(3000, 1)).astype(np.float32),
        random.integers(2, size=3000),
    )
    transform, encoded = fit_encoding(
        codes, np.array([0]), np.array([1000]), labels, Classification(2), np.arange(3000)
    )
    assert roc_auc_score(labels, transform.apply(codes)[:, 0]) > 0.7
    assert roc_auc_score(labels, encoded[:, 0]) == pytest.approx(0.5, abs=0.04)
