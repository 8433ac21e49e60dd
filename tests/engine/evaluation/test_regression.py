"""The numeric task's links, losses and derivatives agree with independent ones."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn import metrics

from engine.base.arrays import even_cuts
from engine.evaluation.regression import Regression, is_skewed_amount

Y = np.random.default_rng(0).gamma(2, 500, 60)
RAW = np.random.default_rng(1).normal(size=(1, 60))


@pytest.mark.parametrize("is_absolute", [False, True])
def test_the_loss_in_units_is_scikit_learns(is_absolute):
    task, predictions = Regression.of(Y, is_absolute), Y[::-1, None]
    measure = metrics.mean_absolute_error if is_absolute else metrics.root_mean_squared_error
    assert task.in_units(task.loss(predictions, Y)) == pytest.approx(measure(Y, predictions))
    added = task.margins(predictions, Y) + task.margins(predictions / 3, Y)
    expected = len(Y) * np.log(measure(Y, 2 * predictions / 3) / Y.std())
    assert task.summed_losses(added[None], 2)[0] == pytest.approx(expected, rel=1e-5)


def test_the_log_link_lowers_poissons_deviance():
    task = Regression.of(Y).on_log_scale()
    ours = [task.loss_and_gradient(raw, Y)[0] for raw in (RAW, -RAW)]
    theirs = [metrics.mean_poisson_deviance(Y, task.link.inverse(raw.T)) for raw in (RAW, -RAW)]
    assert np.diff(ours) == pytest.approx(np.diff(theirs) * len(Y) / (2 * Y.mean()), rel=1e-5)


@pytest.mark.parametrize("is_absolute", [False, True])
@pytest.mark.parametrize("has_log_link", [False, True])
def test_the_gradient_agrees_with_finite_differences(is_absolute, has_log_link):
    task = Regression(Y.mean(), Y.std(), is_absolute=is_absolute, has_log_link=has_log_link)
    expected = approx_fprime(RAW[0], lambda raw: task.loss_and_gradient(raw[None], Y)[0], 1e-7)
    np.testing.assert_allclose(task.gradient(RAW, Y)[0], expected, atol=1e-4)
    np.testing.assert_allclose(task.link.inverse(task.link.apply(Y)), Y, rtol=1e-5)


@pytest.mark.parametrize(
    ("y", "bounds"),
    [
        (Y, (0, None)),
        (-Y, (None, 0)),
        (Y - 1000, (None, None)),
        (np.clip(Y, 400, 1500), (400, 1500)),
    ],
)
def test_predictions_are_bounded_by_the_sign_and_by_a_floor_or_cap(y, bounds):
    task = Regression.of(y)
    assert (task.low, task.high) == bounds


def test_a_value_that_most_rows_share_takes_one_range_of_several():
    y = np.concatenate([np.zeros(900), np.arange(1.0, 100)])
    assert np.bincount(even_cuts(y, 4).searchsorted(y, "right")).tolist() == [900, 33, 33, 33]
    assert np.bincount(even_cuts(Y, 4).searchsorted(Y, "right")).tolist() == [15] * 4
    assert not len(even_cuts(np.ones(9), 4))


def test_only_a_long_upper_tail_above_zero_is_a_skewed_amount():
    assert is_skewed_amount(Y)
    assert not any(map(is_skewed_amount, (Y - 500, Y.max() - Y, np.arange(60.0))))
