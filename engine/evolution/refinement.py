"""Local refinement: gradient steps on the prototypes, their biases and the column weights."""

import numpy as np

from engine.arrays import Array
from engine.evolution.prototypes import Prototypes

BATCH = 192
# In rows: how firmly the column weights are held to one another.
_EVENNESS = 2.0


def refine(
    start: Prototypes,
    points: Array,
    labels: Array,
    steps: int,
    rate: float,
    random: np.random.Generator,
) -> Prototypes:
    """Adam on the soft vote's log loss, at a rate that falls to zero."""
    in_group = start.weights > 0
    size, width = start.centres.shape
    parts = start.centres.ravel(), start.biases, np.log(np.where(in_group, start.weights, 1))
    flat = np.concatenate(parts, dtype=np.float32)
    gradient, mean, square = np.zeros((3, len(flat)), dtype=np.float32)
    centres, biases, logs = np.split(flat, [size * width, size * (width + 1)])
    centres = centres.reshape(size, width)
    paces = np.concatenate(
        [
            np.full(len(part), pace, np.float32)
            for part, pace in zip(parts, (1, 2, 0.7), strict=True)
        ]
    )
    batches = random.integers(len(labels), size=(steps, min(BATCH, len(labels))))
    for step, rows in enumerate(batches, 1):
        batch = points[rows]
        current = Prototypes(centres, start.labels, biases, np.exp(logs) * in_group)
        pull = current.pull(batch)
        right = pull * (start.labels[:, None] == labels[rows])
        # The floor keeps a hopeless or mislabelled row from dragging prototypes towards it.
        owned = right.sum(axis=0)
        errors = (pull * owned - right) / (owned + 0.003)
        totals, squared = errors.sum(axis=1), current.weights**2
        towards = errors @ batch - totals[:, None] * centres
        for_weights = (
            2 * squared * ((2 * towards + totals[:, None] * centres) * centres).sum(axis=0)
        )
        for_weights += _EVENNESS * len(rows) / len(labels) * (logs - logs[in_group].mean())
        np.concatenate([(2 * squared * towards).ravel(), totals, for_weights], out=gradient)
        mean += 0.15 * (gradient - mean)
        square += max(0.03, 1 / step) * (gradient * gradient - square)
        flat -= (
            rate * min(1, 2 * (1 - (step - 1) / steps)) * paces * mean / (np.sqrt(square) + 0.01)
        )
    return Prototypes(
        centres, start.labels, biases, (np.exp(logs.clip(-8, 4)) * in_group).astype(np.float32)
    )
