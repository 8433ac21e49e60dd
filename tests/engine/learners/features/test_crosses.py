import numpy as np
import pandas as pd
import pytest
from members import fold_model
from sklearn.metrics import roc_auc_score

from engine.evaluation.tasks import Classification
from engine.learners.features.crosses import bin_sources, fit_crosses
from engine.learners.features.transforms import cell_keys
from engine.tables.encoding.rarity import People

RANDOM = np.random.default_rng(0)
MATRIX, NEW = RANDOM.integers(3, size=(2, 900, 6)).astype(np.float32)
LEVELS = np.full(6, 3)


def planted(matrix):
    """No one column, and no two, say anything of it."""
    return (matrix[:, [0, 2, 5]].sum(axis=1) % 3 == 0).astype(np.intp)


def crosses_of(matrix, y, people):
    binned, rows = bin_sources(matrix, LEVELS, np.arange(6)), np.arange(len(y))
    given = y, Classification(2), rows, None, people, 0, lambda: None
    return binned.apply(matrix), fit_crosses(binned, matrix, *given)


def test_a_three_way_interaction_is_found():
    model = fold_model("crosses", MATRIX, planted(MATRIX), LEVELS)
    assert roc_auc_score(planted(NEW), model.predict(NEW)[:, 1]) > 0.99


def test_shuffled_labels_score_at_chance():
    y = RANDOM.permutation(planted(MATRIX))
    found = fold_model("crosses", MATRIX[:450], y[:450], LEVELS).predict(MATRIX[450:])
    assert roc_auc_score(y[450:], found[:, 1]) == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize(("n_rows", "rows_each"), [(10, 1), (50, 1), (300, 1), (900, 2)])
def test_by_default_every_cell_has_five_people(n_rows, rows_each):
    owners = np.arange(n_rows) // rows_each
    matrix = MATRIX[owners]
    codes, found = crosses_of(matrix, planted(matrix), People(n_rows, (owners,)))
    assert found or n_rows == 10
    for encoding, _ in found:
        keys = cell_keys(codes, encoding.features, encoding.sizes)
        assert pd.Series(owners).groupby(keys).nunique()[encoding.keys].min() >= 5


def test_with_its_rows_it_has_every_cell():
    codes, found = crosses_of(MATRIX[:50], planted(MATRIX[:50]), None)
    assert found
    for encoding, _ in found:
        assert len(encoding.keys) == len(np.unique(codes[:, encoding.features], axis=0))
