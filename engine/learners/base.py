"""What all learners have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeAlias

import numpy as np

from engine.base.arrays import Array

Settings: TypeAlias = Mapping[str, float]


def class_shares(labels: Array, n_classes: int) -> Array:
    """Smoothed, so that a class which these rows lack is rare but not impossible."""
    counts = np.bincount(labels, minlength=n_classes) + 0.5
    shares: Array = counts / counts.sum()
    return shares


@dataclass(frozen=True, eq=False)
class FoldData:
    """One fold's rows, as float32 matrices. A learner never sees the held-out labels."""

    inputs: Array
    labels: Array
    test_inputs: Array
    n_classes: int
    # Columns that hold category codes, for learners that can use them as such.
    categorical: tuple[int, ...]
    seed: int
    # Raises Stopped; for setting up that would take too long to go unchecked.
    check: Callable[[], None] = lambda: None

    @property
    def prior(self) -> Array:
        return class_shares(self.labels, self.n_classes)


class Predictor(Protocol):
    def probabilities(self, inputs: Array) -> Array: ...

    def check(self, width: int, n_classes: int) -> None:
        """Raise ValueError unless this can safely score rows of `width` values."""


class Learner(Protocol):
    """Learns in rounds that are short, so that it can be paced and stopped between them."""

    first_checkpoint: int

    def advance(self) -> bool:
        """Learn for one more round; False if there was nothing left to learn."""

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        """Probabilities for the held-out rows now, and a way to get this very model later."""
