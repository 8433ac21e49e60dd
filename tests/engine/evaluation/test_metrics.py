"""Metrics and intervals agree with independent ones."""

import numpy as np
import pytest
from scipy.stats import binomtest, ttest_1samp
from sklearn import metrics as reference

from engine.base.settings import Metric, TaskKind
from engine.evaluation import metrics
from engine.evaluation.scorers import SCORERS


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
        found = SCORERS[metric].score(shares, named, labels, 1 if is_binary else None)
        assert found == pytest.approx(value)


@pytest.mark.parametrize("metric", [each for each in Metric if each.task is TaskKind.CLASSES])
def test_a_scorer_knows_its_direction_and_its_interval_holds_its_score(metric):
    scorer, labels = SCORERS[metric], np.arange(40) % 2
    right = 0.1 + 0.8 * np.eye(2)[labels]
    good, bad = ((each, each.argmax(axis=1), labels, 1) for each in (right, 1 - right))
    assert (scorer.score(*good) > scorer.score(*bad)) == scorer.greater_is_better
    low, high = scorer.interval(scorer.score(*good), scorer.influences(*good), None)
    assert low - 1e-9 <= scorer.score(*good) <= high + 1e-9


def test_shares_are_written_as_percentages():
    written = [SCORERS[metric].format(0.25) for metric in Metric]
    assert written == ["0.2500", "25.0%", "25.0%", "0.250", "0.250", "0.250", "0.250", "0.250"]
    assert SCORERS[Metric.RMSE].format(18_449) == "18,400"


def test_interval_is_wilsons_and_copies_do_not_narrow_it():
    correct = np.arange(80) < 60
    wilson = binomtest(60, 80).proportion_ci(method="wilson")
    assert metrics.accuracy_interval(correct) == pytest.approx(wilson, abs=1e-6)
    low, high = metrics.accuracy_interval(np.tile(correct, 10), np.tile(np.arange(80), 10))
    assert wilson.low - 0.03 < low < wilson.low
    assert wilson.high < high < wilson.high + 0.03


def test_margin_over_equal_groups_is_a_fifth_over_students_for_their_means():
    values, groups = np.random.default_rng(0).normal(size=240), np.arange(240) % 6
    low, high = ttest_1samp(np.bincount(groups, values) / 40, 0).confidence_interval()
    margin = metrics.Z_95 * metrics.standard_error(values - values.mean(), groups)
    assert margin == pytest.approx(1.2 * (high - low) / 2)


@pytest.mark.parametrize("n_groups", [6, 15])
def test_interval_covers_with_few_large_groups(n_groups):
    random, covered = np.random.default_rng(0), 0
    for _ in range(400):
        groups = np.repeat(np.arange(n_groups), random.integers(20, 100, n_groups))
        correct = random.random(len(groups)) < random.beta(1.4, 0.6, n_groups)[groups]
        low, high = metrics.accuracy_interval(correct, groups)
        covered += low <= 0.7 <= high
    assert covered >= 360
