"""A task's losses and derivatives agree with independent ones."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_softmax
from sklearn.metrics import log_loss

from engine.evaluation.tasks import Classification


@pytest.fixture(params=[2, 4])
def case(request):
    """A task, raw scores of shape (n_outputs, n_rows), and a target."""
    random = np.random.default_rng(0)
    n_classes = request.param
    return Classification(n_classes), random.normal(size=(n_classes, 40)), np.arange(40) % n_classes


def summed_loss(raw, y):
    return -log_softmax(raw, axis=0)[y, np.arange(len(y))].sum()


def test_the_loss_is_scikit_learns_however_it_is_reached(case):
    task, raw, y = case
    predictions = task.link.inverse(raw.T)
    expected = pytest.approx(log_loss(y, predictions, normalize=False))
    assert task.loss(predictions, y) * len(y) == expected
    assert task.loss_and_gradient(raw, y)[0] == expected
    assert task.summed_losses(task.margins(predictions, y)[None])[0] == expected
    np.testing.assert_allclose(task.loss_and_predictions(raw, y)[1].T, predictions)


def test_added_margins_give_the_loss_of_the_mean(case):
    task, raw, y = case
    first, second = task.link.inverse(raw.T), task.link.inverse(-2 * raw.T)
    added = task.margins(first, y) + task.margins(second, y)
    expected = log_loss(y, (first + second) / 2, normalize=False)
    assert task.summed_losses(added[None], 2)[0] == pytest.approx(expected)


def test_the_gradient_agrees_with_finite_differences_and_leaves_its_input_alone(case):
    task, raw, y = case
    before = raw.copy()
    expected = approx_fprime(raw.ravel(), lambda flat: summed_loss(flat.reshape(raw.shape), y))
    for gradient in (task.gradient(raw, y), task.loss_and_gradient(raw, y)[1]):
        np.testing.assert_allclose(gradient.ravel(), expected, atol=1e-5)
    np.testing.assert_array_equal(raw, before)


def test_the_hessian_agrees_with_finite_differences(case):
    task, raw, y = case
    terms, factors = np.stack([raw, raw**2]), np.array([0.7, 0.2])

    def gradient(at):
        return (terms * task.gradient(np.tensordot(at, terms, 1), y)).sum(axis=(1, 2))

    predictions = task.loss_and_predictions(np.tensordot(factors, terms, 1), y)[1]
    found = task.hessian(terms, predictions, (terms * predictions).sum(axis=1))
    np.testing.assert_allclose(found, approx_fprime(factors, gradient), atol=1e-4)


def test_the_null_variance_is_that_of_shuffling(case):
    task, raw, y = case
    centred, random = raw.T - raw.mean(axis=1), np.random.default_rng(1)
    draws = [(centred * task.encode(random.permutation(y))).sum() for _ in range(2000)]
    assert task.null_variance(centred, y) == pytest.approx(np.var(draws), rel=0.1)


def test_the_baseline_keeps_an_unseen_class_possible_and_survives_the_link():
    task = Classification(3)
    baseline = task.baseline(np.repeat([0, 1], [300, 100]))
    np.testing.assert_allclose(baseline, [0.75, 0.25, 0], atol=0.003)
    assert baseline.min() > 0
    np.testing.assert_allclose(task.link.inverse(task.link.apply(baseline)), baseline)
