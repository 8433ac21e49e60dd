"""One row: its prediction, its reasons, and what other values would change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.base.arrays import Array
from engine.base.language import marked
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.evaluation.profiles import EXPLAINED_COLUMNS
from engine.inference.decisions import Decisions, decisions
from engine.inference.explainer import from_scale, to_scale
from engine.inference.preparing import flag_prepared
from engine.inference.reasons import cells_as_written, find_reasons
from engine.inference.scoring import matched, predict
from engine.tables.column import Column, spell
from engine.tables.encoding.encoders import encode
from engine.tables.labels import find
from engine.tables.preparation.effect import StepContext
from engine.tables.preparation.lineage import derived_from
from engine.tables.preparation.repeat import repeat
from engine.tables.preparation.tidying import typed_column
from engine.tables.subset import table_subset
from engine.tables.table import Table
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
    # If the model has steps, the row after them. Its `raw` is the row before them.
    row: Table | None = None

    @staticmethod
    def in_table(model: Model, table: Table, row: int) -> "Case":
        """`table` is prepared for the model."""
        case = Case.of(model, matched(model, table), row)
        if table.previous is None:
            return case
        after, before = (table_subset(t, np.array([row]), Monitor()) for t in (table, table.raw))
        return replace(case, row=replace(after, previous=before))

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
        """Of the used inputs and then of their sources, in a spelling that `changed` reads."""
        return {name: _spelled(column) for name, column in self._columns.items()}

    @cached_property
    def _columns(self) -> dict[str, Column]:
        named = zip(self.model.encoders, self.inputs, strict=True)
        columns = {encoder.name: column for encoder, column in named if column is not None}
        if self.row is None:
            return columns
        sources = (name for name in self.model.columns_needed if name not in columns)
        return columns | {name: self.row.column(name) for name in sources}

    def changed(self, changes: Mapping[str, str]) -> "Case":
        """A changed column goes through the steps, so that what is derived from it follows."""
        if not changes:
            return self
        model, inputs, matrix = self.model, list(self.inputs), self.matrix.copy()
        names, typed = list(self._columns), {}
        for given, text in changes.items():
            name = names[find(given, names, marked("input column"))]
            how = model.source_formats.get(name) or model.places[name][0].format
            typed[name] = typed_column(name, how, [text.strip() or None], model.gaps)
        row, checked = self.row and _repeated(model, self.row, typed), self.checked
        moved = derived_from(model.steps, typed)
        for at, name in enumerate(model.places):
            if name in moved and inputs[at] is not None:
                encoder, features = model.places[name]
                inputs[at] = column = row.column(name) if row else typed[name]
                checked |= {at}
                matrix[:, features] = encoder.encode(column, np.arange(1)).T
        return Case(model, tuple(inputs), matrix, checked, self.label, row=row)

    def decide(self, monitor: Monitor | None = None) -> Decisions:
        if self.listed:
            return self.listed
        model = self.model
        inputs = [column if at in self.checked else None for at, column in enumerate(self.inputs)]
        found = decisions(model, predict(model, self.matrix, monitor or Monitor()), inputs)
        if self.row:
            flag_prepared(model, self.row, found.review)
        return found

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


def _repeated(model: Model, row: Table, typed: Mapping[str, Column]) -> Table:
    """The prepared `row`, had it come with these columns."""
    added = {name for each in model.steps for name in each.adds}
    read = {row.raw.column(name).name: c for name, c in typed.items() if name not in added}
    columns = (replace(read[c.name], name=c.name) if c.name in read else c for c in row.raw.columns)
    # Summarising a related table is slow, so an added column stands unless it may have changed.
    tidied = {name for each in model.steps if not each.adds for name in each.makes}
    made = {name for each in row.applied for name in each.adds}
    known = {name: row.column(name) for name in made - tidied - derived_from(model.steps, typed)}
    known |= {name: column for name, column in typed.items() if name in added}
    return repeat(
        model.steps,
        replace(row.raw, columns=tuple(columns)),
        StepContext(Monitor(), True, row.related),
        model.columns_used,
        model.labelling.target,
        known=known,
    )


def _spelled(column: Column | None) -> str:
    if column is None or column.gaps[0]:
        return ""
    if column.is_coded:
        return str(column.labels[0].as_py())
    value = float(column.values[0])
    return spell(value, Kind.DATE) if column.kind is Kind.DATE else f"{value:.12g}"
