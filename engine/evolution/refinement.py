"""Local refinement: gradient steps on the prototypes, their reach and the column weights."""

import numpy as np

from engine.base.arrays import Array
from engine.evolution.prototypes import Prototypes, shares_of

BATCH = 192
# In rows: how firmly column weights are held to one another, and sharpness to 1.
_EVENNESS = 1.0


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
    parts = (
        start.centres.ravel(),
        start.biases,
        np.log(start.sharpness),
        np.log(start.weights + ~in_group),
    )
    sizes = [len(part) for part in parts]
    flat = np.concatenate(parts, dtype=np.float32)
    gradient, mean, square = np.zeros((3, len(flat)), dtype=np.float32)
    centres, biases, log_sharpness, log_weights = np.split(flat, np.cumsum(sizes)[:-1])
    centres = centres.reshape(size, width)
    paces = np.repeat(np.array([1, 2, 0.4, 1.2], dtype=np.float32), sizes)
    batches = random.integers(len(labels), size=(steps, min(BATCH, len(labels))))
    firmness = _EVENNESS * batches.shape[1] / len(labels)

    def current() -> Prototypes:
        weights = np.exp(log_weights.clip(-8, 4)) * in_group
        return Prototypes(centres, start.labels, biases, np.exp(log_sharpness), weights)

    for step, rows in enumerate(batches, 1):
        batch, now = points[rows], current()
        closeness = now.closeness(batch)
        pull = shares_of(closeness)
        right = pull * (start.labels[:, None] == labels[rows])
        owned = right.sum(axis=0)
        # The floor keeps a hopeless or mislabelled row from dragging prototypes towards it.
        errors = (pull * owned - right) / (owned + 0.003)
        totals, twice_squared = errors.sum(axis=1), 2 * now.weights**2
        for_sharpness = np.einsum("pn,pn->p", errors, closeness) - totals * biases
        held = (totals * now.sharpness)[:, None] * centres
        towards = now.sharpness[:, None] * (errors @ batch) - held
        for_weights = ((2 * towards + held) * centres).sum(axis=0) - (
            now.sharpness @ errors
        ) @ batch**2
        slopes = (
            (twice_squared * towards).ravel(),
            totals,
            for_sharpness + firmness * log_sharpness,
            twice_squared * for_weights + firmness * (log_weights - log_weights[in_group].mean()),
        )
        np.concatenate(slopes, out=gradient)
        mean += 0.15 * (gradient - mean)
        square += max(0.03, 1 / step) * (gradient * gradient - square)
        flat -= (
            rate * min(1, 2 * (1 - (step - 1) / steps)) * paces * mean / (np.sqrt(square) + 0.01)
        )
    return current()
