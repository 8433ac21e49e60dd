"""How a predictor that is a sum of terms gives its own exact reasons."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from engine.base.arrays import Array


@dataclass(frozen=True, eq=False)
class Pushes:
    """`base + values.sum(axis=1)` is each row's number, or the log-odds of the class asked for."""

    base: float
    # Shape (n_terms,): for each term, the position in an encoded row of a feature that it reads.
    # The terms of one column are added together.
    features: Array
    # Shape (n_rows, n_terms).
    values: Array
    # For a model of whole points: those that a push of 1 stands for, negative if they are lost.
    points_per_push: float = 0.0


@runtime_checkable
class ExplainsItself(Protocol):
    @property
    def base_name(self) -> str:
        """Marked text: the row that the pushes are measured from, such as "The best row"."""

    def pushes(self, inputs: Array, output: int) -> Pushes:
        """From (n_rows, n_features). `output` is a class, or 0 for a number."""
