"""Invented rows with Discern's own scores, by which an export is checked where it runs."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.deployment.cuts import find_cut
from engine.deployment.inputs import Input, Row, Value, inputs_of, score
from engine.evaluation.decision import decide
from engine.inference.scoring import PROBABILITY_DECIMALS
from engine.tables.cells import Cells
from engine.tables.table import unique_names
from engine.tables.writing.text_rows import lines
from engine.training.model import Model

TOLERANCE = 1e-4
_MIXED_ROWS = 24
# So many of the most telling columns get rows of their own.
_PROBED_COLUMNS = 12
# Rows for the values that steps name: of one column, and in all.
_NAMED_VALUES, _STEP_ROWS = 8, 60
_SECONDS_A_DAY = 86_400


@dataclass(frozen=True, eq=False)
class CheckRows:
    model: Model
    inputs: Sequence[Input]
    # What each row is for: typical, gap, unseen, cut or step.
    cases: Sequence[str]
    rows: Sequence[Row]
    # (n_rows, n_outputs): the probabilities, or a number with its low and its high.
    outputs: Array
    # (n_rows,): a scorecard's total, where the export gives that too.
    points: Array | None

    @property
    def tolerance(self) -> float:
        """By how much an export's figure may differ from the expected one."""
        size = np.abs(self.outputs[:, 0]).max() if self.model.is_number else 1
        return float(f"{TOLERANCE * (size or 1):.1g}")

    @cached_property
    def expected(self) -> dict[str, Cells]:
        """By the names of the columns that `discern predict` writes."""
        model = self.model
        points = {} if self.points is None else {"score": pa.array(self.points)}
        if model.is_number:
            names = "prediction", "low", "high"
            return dict(zip(names, map(pa.array, self.outputs.T), strict=True)) | points
        shares = self.outputs.round(PROBABILITY_DECIMALS).T
        return {
            "prediction": pa.array(model.classes).take(decide(self.outputs, model.class_weights)),
            **{f"p_{c}": pa.array(each) for c, each in zip(model.classes, shares, strict=True)},
            **points,
        }

    @cached_property
    def columns(self) -> dict[str, Cells]:
        """The row's number and case, the inputs, and last what is expected."""
        given = [each.name for each in self.inputs]
        own = ["check_row", "check_case", *(f"expected_{name}" for name in self.expected)]
        number, case, *expected = names_beside(own, given)
        cells = [
            pa.array(np.arange(1, len(self.rows) + 1)),
            pa.array(self.cases),
            *(_cells(each, [row[at] for row in self.rows]) for at, each in enumerate(self.inputs)),
            *self.expected.values(),
        ]
        return dict(zip([number, case, *given, *expected], cells, strict=True))

    def csv(self) -> bytes:
        """With no byte-order mark, which a database's loader would take for part of a name."""
        header = [pa.array([name]) for name in self.columns]
        return b"".join(bytes(lines(each, ",")) for each in (header, [*self.columns.values()]))


def names_beside(own: Sequence[str], given: Sequence[str]) -> list[str]:
    """An input keeps its name, and most databases take no account of case."""
    return unique_names(own, [*given, *map(str.lower, given)])


def _cells(column: Input, values: Sequence[Value]) -> Cells:
    if column.kind is not Kind.DATE:
        return pa.array(values, pa.float64() if column.kind is Kind.NUMBER else pa.string())
    seconds = [None if each is None else round(float(each) * _SECONDS_A_DAY) for each in values]
    moments = pa.array(seconds, pa.timestamp("s"))
    return (moments if column.has_time else moments.cast(pa.date32())).cast(pa.string())


def invent_rows(model: Model, monitor: Monitor, with_points: bool = False) -> CheckRows:
    """Each column's value is drawn by itself, so no training row is read or rebuilt."""
    inputs = inputs_of(model)
    cases, rows = zip(*_cases(model, inputs, monitor), strict=True)
    found = score(model, inputs, rows, monitor)
    outputs, kept = found.outputs.astype(np.float64), np.arange(len(rows))
    if found.bounds is not None:
        outputs = np.column_stack([outputs, found.bounds])
    elif len(clear := np.flatnonzero(_is_clear(outputs, model.class_weights))):
        kept = clear
    points = found.extra_columns.get("score") if with_points else None
    return CheckRows(
        model,
        inputs,
        [cases[at] for at in kept],
        [rows[at] for at in kept],
        outputs[kept],
        None if points is None else points[kept],
    )


def _is_clear(probabilities: Array, class_weights: Array) -> Array:
    """Whether a row's class stays the same however its probabilities are rounded."""
    rows, decided = np.arange(len(probabilities)), decide(probabilities, class_weights)
    against = probabilities * (1 + TOLERANCE)
    against[rows, decided] = probabilities[rows, decided] * (1 - TOLERANCE)
    is_clear: Array = decide(against, class_weights) == decided
    return is_clear


def _cases(model: Model, inputs: Sequence[Input], monitor: Monitor) -> Iterator[tuple[str, Row]]:
    random = np.random.default_rng(0)

    def drawn(column: Input) -> Value:
        value = column.typical[int(random.integers(len(column.typical)))]
        # Quarters of a day, which floats hold exactly.
        return float(value or 0) + int(random.integers(4)) / 4 if column.has_time else value

    def changed(row: Row, at: int, value: Value) -> Row:
        return [*row[:at], value, *row[at + 1 :]]

    yield "typical", [each.usual for each in inputs]
    if not inputs:
        return
    mixed = [[drawn(each) for each in inputs] for _ in range(_MIXED_ROWS)]
    yield from (("typical", row) for row in mixed)
    yield "gap", [None] * len(inputs)
    ranks = {profile.name: rank for rank, profile in enumerate(model.profiles)}
    telling = sorted(range(len(inputs)), key=lambda at: ranks.get(inputs[at].name, 0))
    for at, row in zip(telling[:_PROBED_COLUMNS], mixed, strict=False):
        yield "gap", changed(row, at, None)
        if inputs[at].kind is Kind.CATEGORY:
            yield "unseen", changed(row, at, _unseen(inputs[at]))
        else:
            for value in find_cut(model, inputs, row, at, monitor) or ():
                yield "cut", changed(row, at, value)
    named = [(at, value) for at, each in enumerate(inputs) for value in each.named[:_NAMED_VALUES]]
    for (at, own), row in zip(named[:_STEP_ROWS], itertools.cycle(mixed)):
        yield "step", changed(row, at, own)


def _unseen(column: Input) -> str:
    names = (f"unseen{number}" for number in itertools.count(1))
    return next(name for name in names if name not in column.encoder.terms)
