"""Fitted factors are the best ones."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from engine.evaluation.calibration import fit_factors
from engine.evaluation.tasks import Classification


def test_factors_agree_with_a_general_optimiser():
    random = np.random.default_rng(0)
    terms = random.normal(size=(3, 4, 800))
    labels = (np.tensordot([1.5, 0.5, -1], terms, 1) + random.gumbel(size=(4, 800))).argmax(axis=0)

    def loss(factors):
        logs = log_softmax(np.tensordot(factors, terms, 1), axis=0)[labels, np.arange(800)]
        return -logs.sum() + ((factors - 1) ** 2).sum() / 2

    best = minimize(loss, np.ones(3), bounds=[(0, None)] * 3).x
    np.testing.assert_allclose(
        fit_factors(Classification(4), terms, labels, np.ones(3), np.ones(3)), best, atol=0.02
    )
