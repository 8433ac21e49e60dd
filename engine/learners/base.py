"""What all learners have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, TypeAlias

import numpy as np

from engine.base.arrays import Array
from engine.evaluation.tasks import Task

if TYPE_CHECKING:
    from engine.learners.features.lazy_inputs import LazyInputs
    from engine.tables.encoding.rarity import People

Settings: TypeAlias = Mapping[str, float]
# The setting of a model that may hold what single training rows say.
KEEPS_ROWS = "keeps_rows"
# A transform may make hundreds of columns, so few rows are in that form at once.
_BLOCK_ROWS = 8192


def predict_in_blocks(predict: Callable[[Array], Array], rows: "Array | LazyInputs") -> Array:
    if len(rows) <= _BLOCK_ROWS:
        return predict(rows[:])
    starts = range(0, len(rows), _BLOCK_ROWS)
    return np.concatenate([predict(rows[start : start + _BLOCK_ROWS]) for start in starts])


@dataclass(frozen=True, eq=False)
class FoldData:
    """One fold's rows, as float32 matrices. A learner never sees the held-out labels."""

    # (n_rows, n_features), (n_rows,) and (n_test, n_features).
    source: "Array | LazyInputs"
    labels: Array
    test_source: "Array | LazyInputs"
    task: Task
    # Columns that hold category codes, for learners that can use them as such.
    categorical: tuple[int, ...]
    seed: int
    # Raises Stopped; for setting up that would take too long to go unchecked.
    check: Callable[[], None] = lambda: None
    # (n_features,): 1 where the last output may never fall as an input grows, -1 where it may never
    # rise, and otherwise 0. None: no input is bound.
    directions: Array | None = None
    # (n_rows,), which every learner must honour. See `engine.base.weighting`.
    sample_weight: Array | None = None
    # Whose the rows are. None: each is another person's.
    people: "People | None" = None

    @property
    def is_lazy(self) -> bool:
        return not isinstance(self.source, np.ndarray)

    @cached_property
    def inputs(self) -> Array:
        """Every row at once. A learner that can do with batches indexes `source` instead."""
        return self.source[:]

    @cached_property
    def test_inputs(self) -> Array:
        return self.test_source[:]

    def held_out_by(self, predictor: "Predictor") -> Array:
        return predict_in_blocks(predictor.predict, self.test_source)

    @property
    def baseline(self) -> Array:
        return self.task.baseline(self.labels, self.sample_weight)

    def weights_at(self, rows: Array | slice) -> Array | None:
        """Of a batch. They keep their scale, so that the batches add up to the whole."""
        return None if self.sample_weight is None else self.sample_weight[rows]


class Predictor(Protocol):
    def predict(self, inputs: Array) -> Array:
        """(n_rows, n_outputs), from (n_rows, n_features): probabilities, or a number's values."""

    def check(self, width: int, n_outputs: int) -> None:
        """Raise ValueError unless this can safely score rows of `width` values."""


class Learner(Protocol):
    """Learns in rounds that are short, so that it can be paced and stopped between them."""

    first_checkpoint: int

    def advance(self) -> bool:
        """Learn for one more round; False if there was nothing left to learn."""

    def checkpoint(self) -> tuple[Array, Callable[[], Predictor]]:
        """Predictions for the held-out rows now, and a way to get this very model later."""
