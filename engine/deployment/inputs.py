"""The columns that an export reads, and the model's scores for clean values of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.base.settings import Kind, ReadOptions
from engine.deployment.step_values import named_values
from engine.evaluation.profiles import Profile
from engine.export.lowering.steps import input_formats, repeated_steps
from engine.inference.scoring import predict
from engine.learners.scoring import Predictions
from engine.tables.cells import factorise
from engine.tables.column import Column, Format
from engine.tables.encoding.encoders import OTHER, ColumnEncoder, encode
from engine.tables.preparation.apply import with_effect
from engine.tables.preparation.effect import StepContext
from engine.tables.preparation.formula.texts import keys
from engine.tables.table import Source, Table
from engine.training.model import Model

# A number, a date as days since 1970, a category, or None for a gap.
Value = float | str | None
Row = Sequence[Value]
_SOME_TEXT = "Sample 12"  # not translated: an invented value
# 2015 and 2025.
_SOME_DAYS = 16_436.0, 20_089.0


@dataclass(frozen=True, eq=False)
class Input:
    # A stand-in, for a column of which a model knows no more than its format.
    encoder: ColumnEncoder
    # None for a stand-in, and in a model from format version 1.
    profile: Profile | None
    # Whether the model reads the column itself, and not only what is derived from it.
    is_used: bool = True
    # The values that its steps name.
    named: Sequence[float | str] = ()

    @property
    def name(self) -> str:
        return self.encoder.name

    @property
    def kind(self) -> Kind:
        kind = self.encoder.format.kind
        return Kind.CATEGORY if kind is Kind.TEXT else kind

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
            return self.categories or self.named or [None if self.is_used else _SOME_TEXT]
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
            numbers = np.array(values, float)
            return Column(self.name, how, pa.array(numbers), numbers)
        cells = pa.array(values, pa.string())
        codes, distinct = factorise(keys(cells, how.matches_case))
        labels = cells.take(np.unique(codes, return_index=True)[1][int(-1 in codes) :])
        return Column(self.name, how, cells, codes, labels, distinct)


def inputs_of(model: Model) -> list[Input]:
    """In the table's order."""
    profiles, formats = {each.name: each for each in model.profiles}, input_formats(model)
    known = {each.name: each for each in model.encoders if each.format.kind is not Kind.TEXT}
    named = named_values(model, formats)
    return [
        Input(
            known.get(name) or _stand_in(name, how),
            profiles.get(name) if name in known else None,
            name in model.columns_used,
            named.get(name, ()),
        )
        for name, how in formats.items()
    ]


def _stand_in(name: str, how: Format) -> ColumnEncoder:
    size = how.sizes.typical if how.sizes else 5.0
    low, high = _SOME_DAYS if how.kind is Kind.DATE else (0.0, 2 * size)
    return ColumnEncoder(name, how, low=low, high=high)


def score(
    model: Model, inputs: Sequence[Input], rows: Sequence[Row], monitor: Monitor
) -> Predictions:
    given = tuple(each.column([row[at] for row in rows]) for at, each in enumerate(inputs))
    table = Table(Source(""), given, ReadOptions(), (), {}, ())
    for step in (each.step for each in repeated_steps(model)):
        table = with_effect(table, step, step.apply_to(table, StepContext(monitor, True)))
    used = {each.name: each for each in table.columns if each.name in model.columns_used}
    columns = [used.get(encoder.name) for encoder in model.encoders]
    matrix: Array = encode(model.encoders, columns, np.arange(len(rows)), 1, monitor).matrix
    return predict(model, matrix, monitor)
