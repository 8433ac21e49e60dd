"""The paired test behind “as well as all of them”, and the models that it is given."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score

from engine.base.progress import Monitor
from engine.base.settings import Metric, TaskKind
from engine.evaluation.scores import ScoredTargets
from engine.learners.data import TrainingData
from engine.roughset.discriminant import predict_nested
from engine.roughset.evidence import Cost, Trial, Verdict, judge, smallest_as_good
from engine.roughset.trials import TrialRunner


def trials(weights, rows, metric, intercept=0.0, seed=0):
    """The true model's first column, its first two, and so on."""
    random = np.random.default_rng(seed)
    logits = intercept + (random.normal(size=(rows, len(weights))) * weights).cumsum(axis=1).T
    truth = (random.random(rows) < expit(logits[-1])).astype(int)
    targets = ScoredTargets(truth, np.arange(rows) % 5, positive=1)
    return [Trial(expit(np.column_stack([-each, each])), targets, metric) for each in logits]


def test_the_bounds_of_a_cost_match_its_spread_over_samples():
    costs = [Cost.of(*trials([1, 0.5], 1000, Metric.AUC, seed=seed)) for seed in range(200)]
    few, full = trials([1, 0.5], 200_000, Metric.AUC)
    truth = full.targets.truth
    real = np.diff([roc_auc_score(truth, t.predictions[:, 1]) for t in (few, full)])[0]
    assert np.mean([cost.most >= real for cost in costs]) >= 0.93
    assert 0.9 <= np.mean([cost.least <= real for cost in costs]) <= 0.99


@pytest.mark.parametrize(
    ("second", "rows", "verdict"),
    [(0.05, 20_000, Verdict.AS_GOOD), (0.5, 20_000, Verdict.COSTS), (0.05, 100, Verdict.UNCLEAR)],
)
def test_verdicts(second, rows, verdict):
    assert judge(*trials([1, second], rows, Metric.AUC))[-1].verdict is verdict


def test_a_flat_accuracy_does_not_hide_a_worse_ranking():
    few, full = trials([0.4, 0.4], 20_000, Metric.ACCURACY, intercept=-3)
    lead, ranking = judge(few, full)
    assert (lead.verdict, ranking.verdict) == (Verdict.AS_GOOD, Verdict.COSTS)
    assert ranking.metric is Metric.AUC
    assert smallest_as_good([few, full], full) == 1


@pytest.mark.parametrize("metric", [each for each in Metric if each.task is TaskKind.CLASSES])
def test_the_smallest_size_that_does_as_well_is_chosen(metric):
    each = trials([1.5, 1, 0.7, 0.001, 0.001], 10_000, metric)
    assert smallest_as_good(each, each[-1]) == 2


def test_each_leading_run_of_the_discriminant_is_a_discriminant_of_its_own():
    random = np.random.default_rng(0)
    labels = random.integers(3, size=3000)
    matrix = random.normal(size=(3000, 4)) + random.normal(size=(3, 4))[labels]
    data = TrainingData.of(matrix, labels)
    fold = data.plan.folds[0]
    nested = predict_nested(data, fold, [2, 0, 3, 1], [2, 4])
    assert nested[0] == pytest.approx(predict_nested(data, fold, [2, 0], [2])[0], abs=1e-3)
    for found, columns in zip(nested, ([2, 0], [0, 1, 2, 3]), strict=True):
        peer = LinearDiscriminantAnalysis().fit(matrix[fold.train][:, columns], labels[fold.train])
        assert np.mean(found.argmax(axis=1) == peer.predict(matrix[fold.test][:, columns])) > 0.95


def test_a_rare_class_is_not_thinned_and_accuracy_is_still_the_whole_table_s():
    random = np.random.default_rng(0)
    matrix = random.normal(size=(60_000, 1))
    labels = (random.random(60_000) < expit(2 * matrix[:, 0] - 4)).astype(int)
    data = replace(TrainingData.of(matrix, labels), metric=Metric.AUC)
    (trial,) = TrialRunner(data, Monitor()).run([[[0]] * 5], 1)
    assert trial.targets.truth.sum() > 0.9 * labels.sum()
    assert trial.score == pytest.approx(roc_auc_score(labels, matrix[:, 0]), abs=0.005)
    assert trial.accuracy[0] == pytest.approx(np.mean((matrix[:, 0] > 2) == labels), abs=0.003)
