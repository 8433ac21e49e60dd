"""Nothing that is cross-fitted reads a fold's own labels or, in time order, a later fold's."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneGroupOut, TimeSeriesSplit

from engine.base.arrays import softmax
from engine.base.settings import Metric, Policy
from engine.correction.parts import choose_forest
from engine.correction.published import correct_as_published, without_referee_rows
from engine.correction.refereeing import RefereeTrainer
from engine.ensemble.blending import weigh_classes
from engine.evaluation.calibration import calibrate
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.folds import plan_folds
from engine.evaluation.metrics import accuracy_interval, log_loss
from engine.evaluation.scores import assess_classes
from engine.evolution.classifier import choose_size
from engine.experiments.ensemble import best_try
from engine.learners.bagging import Member, bag_folds
from engine.learners.data import TrainingData
from engine.learners.features.transforms import Plain
from engine.learners.predictors.bag import Bag, FoldModel
from engine.learners.predictors.network import Network
from engine.learners.training import Checkpoint, Family, FoldResult, LearnerConfig
from engine.roughset.evidence import Trial, cross_fit_size
from engine.storage.migration import migrate

CONFIG = LearnerConfig("model", Family.LOGISTIC, None, {}, 1)


def test_splits_agree_with_scikit_learn():
    folds = np.arange(60) // 10

    def listed(splits):
        return [(train.tolist(), test.tolist()) for train, test in splits]

    assert listed(CrossFit(folds).splits) == listed(LeaveOneGroupOut().split(folds, groups=folds))
    first, *later = listed(CrossFit(folds, in_time_order=True).splits)
    assert first == ([], list(range(10)))
    assert later == listed(TimeSeriesSplit(5).split(folds))


def test_a_fold_with_nothing_to_learn_from_takes_the_default():
    folds = np.array([2, 0, 1, 0, 2])
    assert CrossFit(folds).fit(len, default=-1) == [3, 4, 3]
    assert CrossFit(folds, in_time_order=True).fit(len, default=-1) == [-1, 2, 3]
    assert CrossFit(np.zeros(5)).fit(len, default=-1) == [-1]
    assert CrossFit(folds).select([1, 0, 1], [folds, -folds]).tolist() == [-2, 0, 1, 0, -2]


def data_and_models(n_rows, n_classes, in_time_order):
    """Three models that see more and more of the signal, as probabilities for the scored rows."""
    random = np.random.default_rng(0)
    parts = random.normal(0, 1.2, (3, n_rows, n_classes))
    sizes = -0.8 * np.arange(n_classes)
    labels = (parts.sum(axis=0) + sizes + random.gumbel(size=parts.shape[1:])).argmax(axis=1)
    times = random.permutation(n_rows).astype(float) if in_time_order else None
    data = replace(
        TrainingData.of(np.hstack(parts), labels),
        plan=plan_folds(labels, times=times),
        positive=1 if n_classes == 2 else None,
    )
    seen = parts[0], parts[1] + parts[2] / 2, parts.sum(axis=0)
    return data, [softmax(each + sizes).astype(np.float32)[data.plan.scored] for each in seen]


def rounds(data, models):
    def result(rows):
        own = [model[rows] for model in models]
        losses = [log_loss(each, data.truth[rows]) for each in own]
        kept = {at: Checkpoint(at + 1, losses[at], each, None) for at, each in enumerate(own)}
        return FoldResult(losses, kept, len(losses), 0)

    results = [result(rows) for _, rows in data.plan.cross_fit.splits]
    return bag_folds(CONFIG, results, data.plan).oof_predictions


def decisions(metric, policy=None):
    return lambda data, models: assess_classes(models[2], data.targets, metric, policy).predicted


def reduct_size(data, models):
    trials = [Trial(model, data.targets, Metric.F1) for model in models]
    return np.array(cross_fit_size(trials, trials[-1]))[data.plan.fold_of_scored]


def trainer_of(data, models):
    return RefereeTrainer(data, [Member(CONFIG, None, m, (), 0, 0) for m in models[:2]], 1)


def referee(data, models):
    trainer = trainer_of(data, models)
    return trainer.refereed(
        replace(trainer.pool([1, 1]), oof_predictions=models[0])
    ).oof_predictions


def published_referee(data, models):
    """Each fold's two models are the same fixed networks, on the first and the second part."""
    unit, zeros = np.eye(data.n_classes, dtype=np.float32), np.zeros(2 * data.n_classes, np.float32)
    weights = np.hstack([unit, -unit]), np.vstack([unit, -unit])
    network = Network(weights, (zeros, zeros[: data.n_classes]))
    members = []
    for part, predictions in enumerate(models[:2]):
        model = FoldModel(Plain(part * data.n_classes + np.arange(data.n_classes)), network)
        members.append(Member(CONFIG, Bag("", (model,) * 5), predictions, (), 0, 0))
    seen = without_referee_rows(data, 0).plan.folds
    return correct_as_published(data, seen, members, 1)[0].oof_predictions


def forest_choice(data, models):
    forests = [Member(CONFIG, None, m, (), 0, 0) for m in models[1:]]
    with mock.patch("engine.correction.parts._CLEAR_SIGNAL", 0.05):
        return choose_forest(data, forests).oof_predictions


def tuning_choice(data, models):
    return best_try(data, [Member(CONFIG, None, m, (), 0, 0) for m in models]).oof_predictions


USERS = {
    "rounds": rounds,
    "calibration": lambda data, models: calibrate(
        data.task, models[0], data.truth, data.plan.cross_fit
    )[1],
    "f1": decisions(Metric.F1),
    "balanced accuracy": decisions(Metric.BALANCED_ACCURACY),
    "costs": decisions(Metric.F1, Policy(miss_cost=3, cheapest=True)),
    "blend": lambda data, models: (
        weigh_classes(data.task, models, data.truth, data.plan.cross_fit).oof_predictions
    ),
    "reduct size": reduct_size,
    "evolved size": lambda data, models: choose_size(models, data.truth, data.plan.cross_fit)[1],
    "pool": lambda data, models: trainer_of(data, models).pool([1, 1]).oof_predictions,
    "referee": referee,
    "published referee": published_referee,
    "forest": forest_choice,
    "best try": tuning_choice,
}


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("user", USERS)
def test_in_time_order_a_fold_reads_only_earlier_labels(user, n_classes):
    data, models = data_and_models(1500, n_classes, in_time_order=True)
    before, differs = USERS[user](data, models), False
    for fold in range(5):
        labels = np.where(data.plan.fold_of_row >= fold, n_classes - 1, data.labels)
        after = USERS[user](replace(data, labels=labels), models)
        so_far = data.plan.fold_of_scored <= fold
        np.testing.assert_array_equal(after[so_far], before[so_far])
        differs |= (after != before).any()
    assert differs


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("user", USERS)
def test_it_does_not_matter_which_of_a_folds_rows_has_which_label(user, n_classes):
    data, models = data_and_models(600, n_classes, in_time_order=False)
    # The others' labels favour the last model, and this fold's all but rule it out.
    own, labels = data.plan.folds[2].test, data.labels.copy()
    labels[own[np.argsort(models[2][own, 0])]] = np.sort(labels[own])
    models[2][own] = softmax(40 * np.log(models[2][own]))
    before, after = (USERS[user](each, models) for each in (data, replace(data, labels=labels)))
    np.testing.assert_array_equal(after[own], before[own])


@pytest.mark.parametrize("metric", [Metric.F1, Metric.BALANCED_ACCURACY])
def test_the_first_fold_in_time_still_finds_a_rare_class(metric):
    random = np.random.default_rng(0)
    risk = random.beta(1, 12, 12_000)
    labels = (random.random(len(risk)) < risk).astype(int)
    plan = plan_folds(labels, times=np.arange(len(risk), dtype=float))
    data = replace(TrainingData.of(risk[:, None], labels), plan=plan, positive=1)
    probabilities = np.column_stack([1 - risk, risk])[plan.scored]
    predicted = assess_classes(probabilities, data.targets, metric).predicted
    first, last = (predicted[plan.fold_of_scored == fold].mean() for fold in (0, 4))
    assert first == pytest.approx(last, abs=0.08)
    assert first > 0.1


@pytest.mark.parametrize("scheme", ["time", "grouped"])
def test_an_older_project_knows_whether_its_folds_are_in_time_order(scheme):
    outputs = dict.fromkeys(["record", "rules", "evolved", "cases"])
    result = migrate({"type": "result", "scheme": scheme, "scores": {"metric": "f1"}, **outputs}, 1)
    assert result["answers"]["in_time_order"] == (scheme == "time")


@pytest.mark.parametrize("unrest", [0, 0.02, 0.06])
def test_an_interval_in_time_order_covers_the_next_block(unrest):
    random, covered = np.random.default_rng(0), []
    cross_fit = CrossFit(np.repeat(np.arange(4), 300), in_time_order=True)
    for _ in range(300):
        *past, following = 0.75 + unrest * random.normal(size=5)
        correct = random.random(1200) < np.repeat(past, 300)
        low, high = cross_fit.widen(accuracy_interval(correct), correct.mean(), correct)
        covered.append(low <= following <= high and high - low < 0.15 + 10 * unrest)
    assert np.mean(covered) > 0.85
    assert CrossFit(cross_fit.folds).widen((0.7, 0.8), 0.75, correct) == (0.7, 0.8)
