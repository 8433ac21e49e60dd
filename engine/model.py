"""A trained model: the whole path from raw columns to probabilities."""

from dataclasses import dataclass

from engine.arrays import Array
from engine.learners.base import Predictor
from engine.tables.column import Format
from engine.tables.encoding import ColumnEncoder
from engine.tables.table import Expected
from engine.tables.target import Labelling


@dataclass(frozen=True, eq=False)
class Model:
    method: str
    # Every column of the training table in its order, and the words that meant "no value" there.
    table_columns: tuple[str, ...]
    gaps: tuple[str, ...]
    labelling: Labelling
    target_format: Format
    encoders: tuple[ColumnEncoder, ...]
    # The inputs that the predictor reads; new rows need have no others.
    columns_used: tuple[str, ...]
    predictor: Predictor
    class_weights: Array
    accuracy: float
    accuracy_interval: tuple[float, ...]

    @property
    def classes(self) -> tuple[str, ...]:
        return self.labelling.classes

    @property
    def width(self) -> int:
        return sum(len(encoder.levels) for encoder in self.encoders)

    @property
    def expected(self) -> Expected:
        formats = {encoder.name: encoder.format for encoder in self.encoders}
        target = self.labelling.target
        return Expected(
            self.table_columns, target, {**formats, target: self.target_format}, self.gaps
        )
