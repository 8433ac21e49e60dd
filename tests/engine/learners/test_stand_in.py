import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from engine.base.progress import Monitor
from engine.evaluation.tasks import Classification
from engine.learners.stand_in import predict_unscored
from engine.tables.encoding.encoders import Features


def auc(matrix, labels, groups=None, times=None):
    features, rows = Features.of(matrix.astype(np.float32), None), np.arange(0, len(labels), 2)
    every, task = np.arange(matrix.shape[1]), Classification(2)
    found = predict_unscored(features, every, labels, task, groups, times, rows, Monitor())
    return roc_auc_score(labels[rows], found[:, 1])


def test_it_learns_a_signal_but_cannot_recall_a_row_or_its_group():
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(150), 4)
    matrix, noise = random.normal(size=(150, 3))[groups], random.integers(2, size=150)[groups]
    assert auc(matrix, (matrix[:, 0] > 0).astype(int), groups) > 0.95
    assert auc(matrix, noise, groups) < 0.62 < 0.75 < auc(matrix, noise)


def test_neighbours_in_time_do_not_flatter_a_row():
    times = np.arange(600.0)
    labels = np.random.default_rng(0).integers(2, size=30).repeat(20)
    assert auc(times[:, None], labels, times=times) < 0.65 < 0.85 < auc(times[:, None], labels)


@pytest.mark.parametrize("times", [None, np.arange(20.0)])
def test_two_groups_are_enough(times):
    labels = np.arange(20) // 2 % 2
    assert auc(labels[:, None], labels, np.arange(20) // 10, times) >= 0.5
