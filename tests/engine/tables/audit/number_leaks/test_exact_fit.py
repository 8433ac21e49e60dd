import numpy as np
import pytest

from engine.tables.audit.number_leaks.exact_fit import exact_fit


@pytest.mark.parametrize("seed", range(8))
def test_a_planted_formula_is_recovered_despite_wild_cells(seed):
    random = np.random.default_rng(seed)
    inputs = random.lognormal(size=(400, random.integers(6, 90)))
    columns = np.sort(random.choice(inputs.shape[1], 4, replace=False))
    weights = random.uniform(0.5, 2, 4) * random.choice([-1, 1], 4)
    target = inputs[:, columns] @ weights + 7
    target[:15] *= 50
    inputs[-1, columns[0]] *= 100
    fit = exact_fit(inputs, target)
    order = fit.columns.argsort()
    assert fit.columns[order].tolist() == columns.tolist()
    assert [*fit.weights[order], fit.intercept] == pytest.approx([*weights, 7])


def test_a_noisy_target_has_no_formula():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(400, 5))
    assert exact_fit(inputs, inputs.sum(axis=1) + random.normal(0, 0.5, 400)) is None
