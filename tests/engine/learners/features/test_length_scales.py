import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.gaussian_process.kernels import Matern

from engine.learners.features.length_scales import fit_frequencies, negative_log_evidence

INPUTS = np.random.default_rng(0).normal(size=(80, 3))
TARGETS = np.sin(2 * INPUTS[:, 0]) + 0.3 * INPUTS[:, 1]


def test_the_evidence_is_that_of_scikit_learns_kernel_and_its_gradient_is_right():
    parameters = np.array([0.2, -0.5, -1.0, -2.0])
    kernel = Matern(np.exp(-parameters[:3]), nu=2.5)(INPUTS) + np.exp(-2) * np.eye(80)
    amplitude = TARGETS @ np.linalg.solve(kernel, TARGETS) / 80
    value, gradient = negative_log_evidence(parameters, INPUTS, TARGETS)
    assert value == pytest.approx(np.linalg.slogdet(amplitude * kernel)[1] / 2)
    expected = approx_fprime(
        parameters, lambda p: negative_log_evidence(p, INPUTS, TARGETS)[0], 1e-6
    )
    np.testing.assert_allclose(gradient, expected, rtol=1e-3)


def test_a_wavy_column_gets_the_highest_frequency_and_an_idle_one_the_lowest():
    wavy, straight, idle = fit_frequencies(INPUTS, TARGETS, lambda: None)
    assert wavy > 5 * straight > 5 * idle
