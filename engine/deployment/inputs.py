"""The columns that an export reads, and the model's scores for clean values of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.evaluation.profiles import Profile
from engine.inference.scoring import predict
from engine.learners.plugin import Predictions
from engine.tables.column import Column
from engine.tables.encoding.encoders import OTHER, ColumnEncoder, encode
from engine.tables.labels import cased_keys, label_keys
from engine.training.model import Model

# A number, a date as days since 1970, a category, or None for a gap.
Value = float | str | None
Row = Sequence[Value]


@dataclass(frozen=True, eq=False)
class Input:
    encoder: ColumnEncoder
    # None in a model from format version 1.
    profile: Profile | None

    @property
    def name(self) -> str:
        return self.encoder.name

    @property
    def kind(self) -> Kind:
        return self.encoder.format.kind

    @property
    def has_time(self) -> bool:
        return self.kind is Kind.DATE and "hour" in self.encoder.terms

    @cached_property
    def categories(self) -> list[str]:
        """Commonest first, and as they were typed where the model remembers that."""
        words, typed = self.encoder.words, self.profile.spellings if self.profile else ()
        spelled = [*typed[: len(words)], *words[len(typed) :]]
        return [each for each in spelled if each != OTHER]

    @cached_property
    def typical(self) -> Sequence[Value]:
        """The categories, or the deciles in ascending order."""
        if self.kind is Kind.CATEGORY:
            return self.categories or [None]
        encoder = self.encoder
        if self.profile:
            values = np.array([encoder.restore(edge) for edge in self.profile.edges])
        else:
            values = np.linspace(encoder.low, encoder.high, 11)[1:-1]
        return [self.on_grid(value) for value in values]

    @property
    def usual(self) -> Value:
        return self.typical[0 if self.kind is Kind.CATEGORY else len(self.typical) // 2]

    @cached_property
    def decimals(self) -> int:
        """Of invented values: fine enough to stand beside a cut, and coarse enough for float32."""
        if self.kind is Kind.DATE:
            return 0
        encoder, edges = self.encoder, self.profile.edges if self.profile else np.empty(0)
        size = np.abs(edges).max(initial=0) / encoder.scale or encoder.high - encoder.low
        return 4 - int(np.floor(np.log10(size))) if 0 < size < np.inf else 4

    def on_grid(self, value: float) -> float:
        return round(float(value), self.decimals) + 0.0

    def column(self, values: Sequence[Value]) -> Column:
        """Built directly, since the reader would guess at units and at words for a gap."""
        how = self.encoder.format
        if self.kind is not Kind.CATEGORY:
            return Column(self.name, how, None, np.array(values, float))
        labels = pa.array([each or "" for each in values], pa.string())
        codes = np.where([each is None for each in values], -1, np.arange(len(values)))
        keys = (cased_keys if how.matches_case else label_keys)(labels)
        return Column(self.name, how, labels, codes, labels, keys)


def inputs_of(model: Model) -> list[Input]:
    """In the table's order."""
    profiles, used = {each.name: each for each in model.profiles}, set(model.columns_used)
    return [Input(each, profiles.get(each.name)) for each in model.encoders if each.name in used]


def score(
    model: Model, inputs: Sequence[Input], rows: Sequence[Row], monitor: Monitor
) -> Predictions:
    given = {each.name: each.column([row[at] for row in rows]) for at, each in enumerate(inputs)}
    columns = [given.get(encoder.name) for encoder in model.encoders]
    matrix: Array = encode(model.encoders, columns, np.arange(len(rows)), 1, monitor).matrix
    return predict(model, matrix, monitor)
