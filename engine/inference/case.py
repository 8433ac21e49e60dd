"""One row: its prediction, its reasons, and what other values would change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import marked
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.evaluation.profiles import EXPLAINED_COLUMNS
from engine.inference.decisions import Decisions, decisions
from engine.inference.explainer import from_scale, to_scale
from engine.inference.reasons import cells_as_written, find_reasons
from engine.inference.scoring import predict
from engine.tables.column import Column, Convention, Hints, spell
from engine.tables.encoding.encoders import encode
from engine.tables.labels import find, keys_of
from engine.tables.reading.values.interpret import interpret
from engine.training.model import Model

REASONED_COLUMNS = 30


@dataclass(frozen=True)
class Reason:
    column: str
    # As the user wrote it.
    value: str
    # The number, or the class's probability, without this push.
    otherwise: float
    push: float


@dataclass(frozen=True)
class Explanation:
    """One row of `Reasons`: the base, the reasons' pushes and the rest add up to the total."""

    label: int
    base: float
    reasons: tuple[Reason, ...]
    rest: float
    total: float
    # As in `Pushes`.
    points_per_push: float = 0.0


@dataclass(frozen=True, eq=False)
class Case:
    """One row, whose values can be changed to see what the model would say then."""

    model: Model
    # A column of one row for each of the model's inputs; None for one that it does not use.
    inputs: tuple[Column | None, ...]
    matrix: Array
    # The inputs that are checked for reasons to review it; checking all is slow on a wide table.
    checked: frozenset[int]
    # The class that the user wants reasons for, if any.
    label: int | None = None
    # What a list says of the row, which may be held out. It stands until a value is changed.
    listed: Decisions | None = None

    @staticmethod
    def of(model: Model, inputs: Sequence[Column | None], row: int) -> "Case":
        def only_row(column: Column) -> Column:
            unreadable, unsure = (
                rows[rows == row] - row for rows in (column.unreadable, column.unsure)
            )
            cells, labelled = column.cells.slice(row, 1), column.shown.slice(row, 1)
            column = replace(
                column, cells=cells, labelled=labelled, unreadable=unreadable, unsure=unsure
            )
            if not column.is_coded:
                return replace(column, values=column.values[row : row + 1])
            code = int(column.values[row])
            labels, keys = (each.slice(max(0, code), 1) for each in (column.labels, column.keys))
            return replace(column, values=np.array([min(0, code)]), labels=labels, keys=keys)

        own = tuple(column and only_row(column) for column in inputs)
        used = [(at, model.encoders[at], column) for at, column in enumerate(own) if column]
        odd = {
            at
            for at, e, c in used
            if c.gaps[0] or len(c.unsure) or e.unseen(c)[0] or e.far_out(c)[0]
        }
        # Of the ordinary ones, enough to show that not every input is missing after any change.
        ordinary = [at for at, _, _ in used if at not in odd][: 2 * EXPLAINED_COLUMNS]
        matrix = encode(model.encoders, own, np.arange(1)).matrix
        return Case(model, own, matrix, frozenset([*odd, *ordinary]))

    def as_listed(self, decided: Decisions, row: int) -> "Case":
        own = slice(row, row + 1)
        bounds = None if decided.bounds is None else decided.bounds[own]
        listed = Decisions(
            decided.probabilities[own], decided.predicted[own], bounds, decided.review[own], {}
        )
        return replace(self, listed=listed)

    @cached_property
    def values(self) -> dict[str, str]:
        """The value in each column that the model uses, in a spelling that `changed` reads."""
        return {
            encoder.name: _spelled(column)
            for encoder, column in zip(self.model.encoders, self.inputs, strict=True)
            if column is not None
        }

    def changed(self, changes: Mapping[str, str]) -> "Case":
        if not changes:
            return self
        model, inputs, matrix = self.model, list(self.inputs), self.matrix.copy()
        checked = self.checked
        for given, text in changes.items():
            name = model.columns_used[find(given, model.columns_used, marked("input column"))]
            encoder, features = model.places[name]
            # A value is shown with a decimal point, whatever the training file had.
            hints = Hints(
                encoder.format,
                Convention(shown="."),
                Convention(trained=encoder.format.date_order),
                tuple(keys_of(model.gaps)),
                codebook=encoder.format.codebook,
                is_firm=True,
            )
            cells = pa.array([text.strip() or None], pa.string())
            column = interpret(name, cells, encoder.format.kind, hints)
            if column.doubt:
                raise InputError(column.doubt)
            inputs[at := list(model.places).index(name)] = column
            checked |= {at}
            matrix[:, features] = encoder.encode(column, np.arange(1)).T
        return Case(model, tuple(inputs), matrix, checked, self.label)

    def decide(self, monitor: Monitor | None = None) -> Decisions:
        if self.listed:
            return self.listed
        inputs = [column if at in self.checked else None for at, column in enumerate(self.inputs)]
        return decisions(self.model, predict(self.model, self.matrix, monitor or Monitor()), inputs)

    def explain(self, monitor: Monitor | None = None) -> Explanation:
        model, monitor = self.model, monitor or Monitor()
        outputs = self.decide(monitor).probabilities
        found = find_reasons(model, self.matrix, outputs, REASONED_COLUMNS, monitor, self.label)
        label, columns = int(found.labels[0]), found.columns[0][found.columns[0] >= 0]
        total = float(to_scale(model, outputs[0, label]))
        cells = cells_as_written(self.inputs, columns, np.zeros_like(columns)).to_pylist()
        reasons = (
            Reason(model.encoders[at].name, cell or "", from_scale(model, total - push), push)
            for at, cell, push in zip(columns, cells, found.pushes[0].tolist(), strict=False)
        )
        base, rest, per_push = (
            float(a[0]) for a in (found.base, found.rest, found.points_per_push)
        )
        return Explanation(label, base, tuple(reasons), rest, total, per_push)


def _spelled(column: Column | None) -> str:
    if column is None or column.gaps[0]:
        return ""
    if column.is_coded:
        return str(column.labels[0].as_py())
    value = float(column.values[0])
    return spell(value, Kind.DATE) if column.kind is Kind.DATE else f"{value:.12g}"
