from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from scipy.special import log_softmax
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression

from engine.base.progress import Monitor, Stopped
from engine.evaluation.tasks import Classification
from engine.learners.base import FoldData
from engine.learners.boosting import BoostingLearner
from engine.learners.forest import ForestLearner
from engine.learners.linear import LogisticLearner, RidgeLearner
from engine.learners.network import NetworkLearner, differentiate
from engine.learners.predictors.boosted_trees import BoostedTrees
from engine.parallel.threads import in_parallel

NETWORK = {
    "width": 16,
    "depth": 2,
    "batch": 64,
    "rate": 0.01,
    "decay": 0.1,
    "dropout": 0,
    "gain": 1,
}
LEARNERS = {
    "boosting": (BoostingLearner, {"num_leaves": 8}, 30),
    "extra trees": (ForestLearner, {"extra": 1, "breadth": 0.7, "leaf": 1}, 20),
    "forest": (ForestLearner, {"extra": 0, "breadth": 0.5, "leaf": 3}, 20),
    "network": (NetworkLearner, NETWORK, 40),
    "logistic": (LogisticLearner, {"penalty": 1, "iterations": 20}, 4),
    "ridge": (RidgeLearner, {"penalty": 2}, 2),
}


def fold_and_truth(classes=3):
    inputs, labels = make_classification(
        500,
        6,
        n_informative=4,
        n_classes=classes,
        n_clusters_per_class=1,
        class_sep=1.5,
        random_state=0,
    )
    inputs = inputs.astype(np.float32)
    return FoldData(
        inputs[:400], labels[:400], inputs[400:], Classification(classes), (), 0
    ), labels[400:]


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", LEARNERS)
def test_learns_and_its_kept_model_is_the_one_that_was_scored(name, classes):
    """For trees this sets our own scoring against LightGBM's and scikit-learn's."""
    kind, settings, rounds = LEARNERS[name]
    fold_data, truth = fold_and_truth(classes)
    learner = kind(fold_data, settings)
    for _ in range(rounds):
        learner.advance()
    probabilities, model = learner.checkpoint()
    learner.advance()
    assert np.mean(probabilities.argmax(axis=1) == truth) > 0.85
    model().check(6, classes)
    np.testing.assert_allclose(model().predict(fold_data.test_inputs), probabilities, atol=1e-6)


def test_network_gradient_agrees_with_finite_differences():
    fold_data, _ = fold_and_truth()
    learner = NetworkLearner(fold_data, NETWORK)
    learner.advance()
    inputs, labels = fold_data.inputs[:64], fold_data.labels[:64]
    differentiate(
        learner._network, inputs, partial(fold_data.task.gradient, y=labels), learner._gradients
    )
    layers = [
        [part.astype(float) for part in layer]
        for layer in zip(learner._network.weights, learner._network.biases, strict=True)
    ]

    def loss():
        values = inputs
        for depth, (weights, bias) in enumerate(layers):
            values = (np.maximum(values, 0) if depth else values) @ weights + bias
        return -log_softmax(values, axis=1)[np.arange(64), labels].sum()

    for (weights, _), gradient in zip(layers, learner._gradients.weights, strict=True):
        before = loss()
        weights[1, 2] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(gradient[1, 2], rel=1e-2, abs=1e-4)


def test_logistic_agrees_with_scikit_learn():
    fold_data, _ = fold_and_truth()
    learner = LogisticLearner(fold_data, {"penalty": 1, "iterations": 200})
    learner.advance()
    reference = LogisticRegression(C=1 / np.sqrt(400)).fit(fold_data.inputs, fold_data.labels)
    np.testing.assert_allclose(
        learner.checkpoint()[0], reference.predict_proba(fold_data.test_inputs), atol=0.01
    )


@pytest.mark.parametrize("field", ["left_child", "right_child", "split_feature"])
def test_tree_with_a_bad_index_is_refused(field):
    learner = BoostingLearner(fold_and_truth()[0], {"num_leaves": 8})
    learner.advance()
    head, _, tail = learner.checkpoint()[1]().text.partition(f"\n{field}=")
    with pytest.raises(ValueError, match="malformed"):
        BoostedTrees(f"{head}\n{field}=9999 {tail.partition(' ')[2]}").check(6, 3)


def test_a_large_table_is_binned_in_batches_that_can_be_stopped(monkeypatch, capfd):
    fold_data, _ = fold_and_truth()
    inputs = fold_data.inputs.copy()
    inputs[:, 5], inputs[::9, 0] = fold_data.labels * 2 % 3, np.nan
    fold_data = replace(fold_data, source=inputs, test_source=inputs[:50], categorical=(5,))

    def model_text(each):
        learner = BoostingLearner(each, {"num_leaves": 8})
        for _ in range(5):
            learner.advance()
        return learner.checkpoint()[1]().text.partition("Tree=0")[2]

    at_once = model_text(fold_data)
    monkeypatch.setattr("engine.learners.boosting._BINNED_AT_ONCE", 0)
    assert model_text(fold_data) == at_once
    # Its log level belongs to a thread, and it warns of a sample that is small for the table.
    large = replace(
        fold_data, source=np.tile(inputs, (200, 1)), labels=np.tile(fold_data.labels, 200)
    )
    in_parallel(model_text, [large, fold_data])
    assert capfd.readouterr() == ("", "")
    (monitor := Monitor()).stop()
    with pytest.raises(Stopped):
        model_text(replace(fold_data, check=monitor.check))
