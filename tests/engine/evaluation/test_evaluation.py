import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax
from scipy.stats import binomtest
from sklearn import metrics as reference

from engine.base.errors import InputError
from engine.base.settings import Metric
from engine.evaluation import metrics
from engine.evaluation.calibration import fit_factors
from engine.evaluation.decision import fit_decision
from engine.evaluation.folds import plan_folds


@pytest.mark.parametrize("seed", range(10))
def test_folds_partition_the_rows_evenly_and_keep_units_whole(seed):
    random = np.random.default_rng(seed)
    units = np.unique(random.integers(250, size=500), return_inverse=True)[1]
    labels = random.choice(3, 250, p=[0.7, 0.2, 0.1])[units]
    plan = plan_folds(labels, seed, units)
    assert sorted(np.concatenate([fold.test for fold in plan.folds])) == list(range(500))
    for fold in plan.folds:
        assert len(fold.train) + len(fold.test) == 500
        assert not set(units[fold.train]) & set(units[fold.test])
        assert np.abs(np.bincount(labels[fold.test]) - np.bincount(labels) / 5).max() <= 3


def test_time_folds_learn_only_from_the_past_and_from_other_groups():
    random = np.random.default_rng(0)
    times, units = random.integers(40, size=300).astype(float), random.integers(200, size=300)
    plan = plan_folds(random.integers(2, size=300), units=units, times=times)
    assert len(plan.folds) == 5
    for fold in plan.folds:
        assert times[fold.train].max() < times[fold.test].min()
        assert not set(units[fold.train]) & set(units[fold.test])


@pytest.mark.parametrize("split", [{"times": np.zeros(20)}, {"units": np.zeros(20, dtype=int)}])
def test_nothing_to_hold_out(split):
    with pytest.raises(InputError):
        plan_folds(np.arange(20) % 2, **split)


def test_a_huge_table_is_scored_on_a_sample_and_learned_from_whole():
    plan = plan_folds(np.arange(400_000) % 2)
    assert len(plan.scored) == 100_000
    assert len(np.union1d(*(fold.train for fold in plan.folds))) == 400_000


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


def test_f1_threshold_of_a_fold_ignores_its_labels():
    random = np.random.default_rng(0)
    risk = random.beta(1, 8, 1000)
    labels, folds = (random.random(1000) < risk).astype(int), np.arange(1000) % 5
    shares = np.column_stack([1 - risk, risk])
    _, predicted = fit_decision(Metric.F1, shares, labels, folds, 1)
    _, again = fit_decision(Metric.F1, shares, np.where(folds == 0, 1 - labels, labels), folds, 1)
    assert (predicted == again)[folds == 0].all()
    assert reference.f1_score(labels, predicted) > reference.f1_score(labels, risk > 0.5) + 0.1


def test_factors_agree_with_a_general_optimiser():
    random = np.random.default_rng(0)
    terms = random.normal(size=(3, 4, 800))
    labels = (np.tensordot([1.5, 0.5, -1], terms, 1) + random.gumbel(size=(4, 800))).argmax(axis=0)

    def loss(factors):
        logs = log_softmax(np.tensordot(factors, terms, 1), axis=0)[labels, np.arange(800)]
        return -logs.sum() + ((factors - 1) ** 2).sum() / 2

    best = minimize(loss, np.ones(3), bounds=[(0, None)] * 3).x
    np.testing.assert_allclose(fit_factors(terms, labels, np.ones(3), np.ones(3)), best, atol=0.02)
