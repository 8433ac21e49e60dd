"""The members of `members.CONFIGS` on odd tables: in a batch, alone, and in ONNX Runtime."""

import numpy as np
import pytest
from members import CONFIGS, fold_model
from onnx_runs import run_on_matrix

from engine.ensemble.portfolio import Candidate, obeying
from engine.export.lowering.dispatch import lower
from engine.learners.costs import FoldShape

RANDOM = np.random.default_rng(0)
NUMBERS, CODES = RANDOM.normal(size=(40, 3)), RANDOM.integers(3, size=(40, 3))
Y = NUMBERS[:, 0] + CODES[:, 0]
GAPS = np.where(RANDOM.random((40, 6)) < [0.3, 1, 0, 0.3, 0, 0], np.nan, np.c_[NUMBERS, CODES])
TABLES = {
    "one column": (NUMBERS[:, :1], [0]),
    "constant columns": (np.ones((40, 2)), [0, 0]),
    "categories": (CODES, [3, 3, 3]),
    "one category": (np.zeros((40, 1)), [1]),
    "gaps": (GAPS, [0, 0, 0, 3, 3, 3]),
    "ten rows": (NUMBERS[:10], [0, 0, 0]),
}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    ("kind", "keeps_rows", "has_classes"),
    [
        ("crosses", False, True),
        ("crosses", True, False),
        ("networks", False, True),
        ("networks", False, False),
        ("process", True, False),
        ("smooth process", False, False),
    ],
)
def test_a_row_scores_alike_everywhere(kind, keeps_rows, has_classes, table):
    matrix, levels = TABLES[table]
    y = np.digitize(Y, [0.5, 1.5]) if has_classes else Y
    model = fold_model(kind, matrix, y[: len(matrix)], np.array(levels), keeps_rows, rounds=3)
    model.check(len(levels), 3 if has_classes else 1)
    rows = np.vstack(
        [matrix[:6], np.full(len(levels), np.nan), matrix[0] * 0 + 1e30 * (not any(levels))]
    )
    found = model.predict(rows := rows.astype(np.float32))
    assert np.isfinite(found).all()
    np.testing.assert_allclose([model.predict(row[None])[0] for row in rows], found, atol=1e-6)
    exported = run_on_matrix(lambda values: lower(model, values.single()), rows)
    np.testing.assert_allclose(exported, found, atol=1e-4)


def test_with_a_direction_crosses_keep_to_it_and_the_others_are_left_out():
    shape = FoldShape.of(40, 0, 1, np.zeros(3, int))
    kept = obeying([Candidate(make(shape), 1) for make in CONFIGS.values()], 2)
    assert [each.config for each in kept] == [CONFIGS["crosses"](shape)]

    matrix = RANDOM.normal(size=(200, 3))
    y = matrix[:, 0] + 2 * np.sin(3 * matrix[:, 0]) + matrix[:, 1] * matrix[:, 2]
    model = fold_model("crosses", matrix, y, directions=np.array([1, 0, 0]))
    rows = matrix.astype(np.float32)
    rises = np.diff(
        [model.predict(rows + np.float32([step, 0, 0])) for step in range(-3, 4)], axis=0
    )
    assert rises.min() >= 0 < rises.max()
