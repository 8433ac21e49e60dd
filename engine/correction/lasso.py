"""Logistic regression with an L1 penalty, on top of scores that are already there.

scikit-learn's takes no such offset, and its solver for many classes is far slower.
"""

import numpy as np

from engine.base.arrays import Array
from engine.evaluation.tasks import Classification

_STEPS = 120
_SETTLED = 2e-4


def fit_lasso(
    inputs: Array, labels: Array, offsets: Array, penalties: Array
) -> tuple[Array, Array]:
    """The weights and biases that minimise the summed log loss + Σ penalty × |weight|.

    `inputs` is (n_rows, n_features) and `offsets` (n_rows, n_classes). There is a penalty for each
    column and, last, one for the scores at the columns' means. By accelerated proximal gradient.
    """
    rows, n_classes = offsets.shape
    centre = inputs.mean(axis=0)
    sizes = np.append(inputs.std(axis=0), np.float32(1))
    sizes[sizes < 1e-6] = np.inf
    # Columns of one size make the descent quick; the penalty is scaled to match.
    design = np.ascontiguousarray((np.column_stack([inputs - centre, np.ones(rows)]) / sizes).T)
    design = design.astype(np.float32)
    task = Classification(n_classes)
    outputs = task.n_free_outputs
    rate = (4 if n_classes == 2 else 2) / _largest_eigenvalue(design)
    shrinkage = (rate * penalties / sizes).astype(np.float32)
    start = np.ascontiguousarray(offsets.T, dtype=np.float32)
    solution: Array = np.zeros((outputs, len(design)), dtype=np.float32)
    ahead = solution
    for step in range(_STEPS):
        raw = start.copy()
        raw[-outputs:] += ahead @ design
        errors = task.gradient(raw, labels)
        moved = ahead - rate * (errors[-outputs:] @ design.T)
        moved -= moved.clip(-shrinkage, shrinkage)
        change, solution = moved - solution, moved
        if np.abs(change).max() < _SETTLED:
            break
        ahead = solution + step / (step + 3) * change
    full = np.zeros((len(design), n_classes), dtype=np.float32)
    full[:, -outputs:] = (solution / sizes).T
    return full[:-1], full[-1] - centre @ full[:-1]


def _largest_eigenvalue(design: Array) -> float:
    vector = np.cos(np.arange(len(design), dtype=np.float32))
    for _ in range(12):
        vector = design @ (vector / (np.linalg.norm(vector) + 1e-30) @ design)
    return 1.1 * max(float(np.linalg.norm(vector)), design.shape[1])
