"""A fold's model with its transform, and the mean of several."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.model_names import ModelName
from engine.base.schema import stored
from engine.learners.base import Predictor
from engine.learners.features.transforms import Transform


@stored("fold_model", transform="view")
@dataclass(frozen=True, eq=False)
class FoldModel:
    transform: Transform
    predictor: Predictor

    def predict(self, matrix: Array) -> Array:
        return self.predictor.predict(self.transform.apply(matrix))

    def check(self, width: int, n_outputs: int) -> None:
        inputs = self.transform.apply(np.zeros((1, width), dtype=np.float32))
        self.predictor.check(inputs.shape[1], n_outputs)


@stored("bag")
@dataclass(frozen=True, eq=False)
class Bag:
    """The mean of models that between them have learned from every row."""

    name: ModelName
    models: tuple[FoldModel, ...]
    # Whether single training rows can be read from them.
    holds_rows: bool = False

    def predict(self, matrix: Array) -> Array:
        mean: Array = np.mean([model.predict(matrix) for model in self.models], axis=0)
        return mean

    def check(self, width: int, n_outputs: int) -> None:
        for model in self.models:
            model.check(width, n_outputs)
