"""Choosing an ensemble's members and their weights."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, spread
from engine.ensemble.model import Combiner
from engine.evaluation.chance import shows_signal
from engine.evaluation.tasks import Task

GREEDY_STEPS = 25
# In nats, for each unit of the squared weights' sum.
_SPREADING = 10
_LEADERS = 4
_WEIGHING_ROWS = 12_000


@dataclass(frozen=True, eq=False)
class Weighing:
    """The members chosen on all rows, their blend, and cross-fitted predictions."""

    chosen: Array
    blend: Combiner
    oof_predictions: Array


def greedy_weights(task: Task, margins: Array, sample_weight: Array | None = None) -> Array:
    """Add, again and again, the member that lowers the mean's loss most (Caruana, 2004).

    `margins` is (n_members, n_rows), from `Task.margins`.
    """
    picks = np.zeros(len(margins))
    total = np.zeros(margins.shape[1], dtype=np.float32)
    scratch = np.empty_like(margins)
    for step in range(1, GREEDY_STEPS + 1):
        losses = task.summed_losses(np.add(margins, total, out=scratch), step, sample_weight)
        # A small penalty on the squared weights spreads them when the rows are too few to choose.
        best = (losses + _SPREADING * (2 * picks + 1) / step**2).argmin()
        picks[best] += 1
        total += margins[best]
    return picks / GREEDY_STEPS


def greedy_choice(
    task: Task,
    member_predictions: Sequence[Array],
    margins: Array,
    y: Array,
    groups: Array | None,
    rows: Array,
    sample_weight: Array | None = None,
) -> tuple[Array, Array] | None:
    """The members that these rows choose, and their weights. None if no leader beats chance."""
    sample = rows[spread(len(rows), _WEIGHING_ROWS)]
    seen_margins, own = margins.take(sample, axis=1), weighting.take(sample_weight, sample)
    leaders = np.argsort(task.summed_losses(seen_margins.copy(), 1, own), kind="stable")[:_LEADERS]
    among = None if groups is None else groups[sample]
    seen_leaders = (member_predictions[at][sample] for at in leaders)
    if not any(shows_signal(task, each, y[sample], among, own) for each in seen_leaders):
        return None
    weights = greedy_weights(task, seen_margins, own)
    return np.flatnonzero(weights), weights[weights > 0]
