"""Metrics and intervals agree with independent ones."""

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics as reference

from engine.base.settings import Metric
from engine.evaluation import metrics


@pytest.mark.parametrize("classes", [2, 4])
def test_metrics_agree_with_scikit_learn(classes):
    random = np.random.default_rng(classes)
    counts = random.integers(1, 5, (300, classes))
    shares, labels = counts / counts.sum(axis=1, keepdims=True), random.integers(classes, size=300)
    named, is_binary = shares.argmax(axis=1), classes == 2
    expected = {
        Metric.LOG_LOSS: reference.log_loss(labels, shares),
        Metric.ACCURACY: reference.accuracy_score(labels, named),
        Metric.BALANCED_ACCURACY: reference.balanced_accuracy_score(labels, named),
        Metric.F1: reference.f1_score(labels, named, average="binary" if is_binary else "macro"),
        Metric.AUC: reference.roc_auc_score(
            labels, shares[:, 1] if is_binary else shares, multi_class="ovr"
        ),
    }
    for metric, value in expected.items():
        found = metrics.score(metric, shares, named, labels, 1 if is_binary else None)
        assert found == pytest.approx(value)


def test_interval_is_wilsons_and_copies_do_not_narrow_it():
    correct = np.arange(80) < 60
    wilson = binomtest(60, 80).proportion_ci(method="wilson")
    assert metrics.accuracy_interval(correct) == pytest.approx(wilson, abs=1e-6)
    copied = metrics.accuracy_interval(np.tile(correct, 10), np.tile(np.arange(80), 10))
    assert copied == pytest.approx(wilson, abs=1e-6)
