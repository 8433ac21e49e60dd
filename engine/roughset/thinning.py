"""Drawing fewer rows of the common classes, so that a sample has enough of the rare ones."""

import numpy as np
from scipy.optimize import brentq

from engine.base.arrays import Array
from engine.base.settings import Metric
from engine.learners.data import TrainingData


class Thinning:
    """AUC does not depend on the classes' shares. Other measures do, so they get every row."""

    def __init__(self, data: TrainingData, rows: Array, size: int) -> None:
        """About `size` of `rows` are drawn, and other rows at the same rates."""
        labels = np.zeros(len(data.labels), dtype=np.uint8) if data.is_number else data.labels
        counts = np.maximum(np.bincount(labels[rows], minlength=data.n_classes), 1)
        cap = float(counts.max())
        if data.metric is Metric.AUC and counts.sum() > size:
            cap = brentq(lambda cap: np.minimum(counts, cap).sum() - size, 0, cap)
        # Shape (n_classes,): the share of each class that is drawn.
        self.rates: Array = np.minimum(1, cap / counts)
        self._is_drawn = np.random.default_rng(0).random(len(labels)) < self.rates[labels]

    def apply(self, rows: Array) -> Array:
        drawn: Array = rows[self._is_drawn[rows]]
        return drawn if len(drawn) else rows
