"""What a method declares so that its saved model can be opened and can score rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.base.arrays import Array
from engine.base.settings import TaskKind
from engine.evaluation.regression import Regression
from engine.evaluation.tasks import Classification, Task

_TASKS = {TaskKind.CLASSES: Classification, TaskKind.NUMBER: Regression}


@dataclass(frozen=True, eq=False)
class Predictions:
    # Shape (n_rows, n_outputs): the classes' probabilities, or the number.
    outputs: Array
    # Columns to add to a scored table, by name; each of shape (n_rows,).
    extra_columns: Mapping[str, Array] = field(default_factory=dict)
    # By marked reason, a mask of shape (n_rows,) of the rows to review.
    review_masks: Mapping[str, Array] = field(default_factory=dict)
    # Of a number, each row's range, shape (n_rows, 2). Scoring adds it, and no method need.
    bounds: Array | None = None


class ScoringPlugin:
    """The part of a `MethodPlugin` that needs no learner."""

    # Marked text: the name of the method and of its model.
    name: str
    # The stored class of its model.
    predictor_type: type
    # The kinds of target that it can learn.
    tasks: tuple[type[Task], ...] = (Classification,)

    def can_learn(self, task: TaskKind) -> bool:
        return issubclass(_TASKS[task], self.tasks)

    def predict(self, predictor: Any, matrix: Array) -> Predictions:
        """`matrix` has shape (n_rows, n_features)."""
        return Predictions(predictor.predict(matrix))
