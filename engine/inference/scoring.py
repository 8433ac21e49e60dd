"""Scoring new rows with a trained model."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.files import check_output
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.inference.class_summary import ClassSummary
from engine.inference.decisions import Decisions, add_reason, decisions
from engine.inference.number_summary import NumberSummary
from engine.inference.summary import ScoringSummary
from engine.learners.plugin import Predictions
from engine.parallel.threads import in_parallel, one_thread_per_task
from engine.tables.audit.problem import Problem
from engine.tables.cells import Cells
from engine.tables.column import Column
from engine.tables.encoding.encoders import encode
from engine.tables.labels import locate
from engine.tables.notices import Notice, counted, quoted
from engine.tables.reading.reader import read_table
from engine.tables.reading.values.units import FRACTION
from engine.tables.table import Source, Table, unique_names
from engine.tables.writing.passing import passed_on
from engine.tables.writing.writer import write_table
from engine.training.model import Model
from engine.training.registry import run_predictor

_CHUNKS_A_BATCH = 16
_DRIFT_ROWS = 20_000
_NUMBER_COLUMNS = "prediction", "low", "high"


@dataclass(frozen=True, eq=False)
class Scored(Decisions):
    model: Model
    table: Table
    # The table's column for each of the model's inputs; None for one that it does not use.
    inputs: list[Column | None]
    summary: ScoringSummary

    @property
    def notices(self) -> tuple[Notice, ...]:
        """Without those about columns that only pass through."""
        read = {column.name for column in self.inputs if column} | {
            None,
            self.model.labelling.target,
        }
        return tuple(notice for notice in self.table.notices if notice.column in read)

    @property
    def answers(self) -> dict[str, Cells]:
        """The prediction, and how sure it is."""
        if self.bounds is not None:
            values = self.predicted, *self.bounds.T
            return dict(zip(_NUMBER_COLUMNS, map(pa.array, values), strict=True))
        classes = self.model.classes
        return {
            "prediction": pa.array(classes).take(self.predicted),
            **{
                f"p_{name}": pa.array(self.probabilities[:, index].round(9))
                for index, name in enumerate(classes)
            },
        }

    @property
    def shares(self) -> set[int]:
        """Which of `columns` hold fractions that are shown as percentages."""
        is_share = self.model.is_number and self.model.target_format.unit == FRACTION
        first = len(self.table.columns)
        if not self.model.is_number:
            return {*self.table.shares, *range(first + 1, first + 1 + len(self.model.classes))}
        return {*self.table.shares, *range(first, first + is_share * len(_NUMBER_COLUMNS))}

    def columns(self, path: Path, as_text: Container[int] = ()) -> dict[str, Cells]:
        """Scripts rely on the added columns' names, so an input of the same name gives way."""
        added = {
            **self.answers,
            "review": pa.array(self.review, pa.string()),
            **{name: pa.array(values) for name, values in self.extra_columns.items()},
        }
        learned = {
            column.name: encoder.format
            for encoder, column in zip(self.model.encoders, self.inputs, strict=True)
            if column
        }
        cells = [
            column.shown if at in as_text else passed_on(column, path, learned.get(column.name))
            for at, column in enumerate(self.table.columns)
        ]
        return dict(zip(unique_names(self.table.names, added), cells, strict=True)) | added

    def save(self, path: Path, monitor: Monitor | None = None) -> None:
        check_output(path, [self.table.source.path])
        columns = self.columns(path)
        write_table(path, list(columns), list(columns.values()), monitor, self.shares)


def with_coverage(model: Model, coverage: float) -> Model:
    """The model with ranges that hold this share of the rows."""
    if model.intervals is None:
        raise InputError(tr("This model predicts classes, which have no range (--coverage)."))
    return replace(model, intervals=model.intervals.at(coverage))


def new_summary(model: Model, trained_on: Problem | None = None) -> ScoringSummary:
    return (NumberSummary if model.is_number else ClassSummary)(model, trained_on)


def score_table(
    model: Model,
    source: Source,
    options: ReadOptions | None = None,
    monitor: Monitor | None = None,
    trained_on: Problem | None = None,
) -> Scored:
    """With `trained_on`, the training rows among these are counted rather than estimated."""
    monitor = monitor or Monitor()
    table = read_table(source, options, monitor, model.expected)
    scored = score_rows(model, table, new_summary(model, trained_on), monitor)
    scored.summary.conclude()
    return scored


def score_rows(model: Model, table: Table, summary: ScoringSummary, monitor: Monitor) -> Scored:
    inputs = matched(model, table)
    batch, batches = _CHUNKS_A_BATCH * model.chunk_rows, []
    for start in range(0, table.rows, batch):
        monitor.begin(tr("Scoring"), start / table.rows)
        rows = np.arange(start, min(start + batch, table.rows))
        matrix = encode(model.encoders, inputs, rows, monitor=monitor).matrix
        summary.add_features(matrix[spread(len(rows), 1 + len(rows) * _DRIFT_ROWS // table.rows)])
        batches.append(predict(model, matrix, monitor))
    found = decisions(model, _concatenate(batches), inputs)
    note_rows = np.fromiter(table.note_rows, np.int64)
    add_reason(found.review, note_rows, tr("looks like a total or a remark"))
    place = locate([model.labelling.target], table.names)[0]
    summary.add(found, None if place is None else table.columns[place], inputs, note_rows)
    return Scored(**vars(found), model=model, table=table, inputs=inputs, summary=summary)


def predict(model: Model, matrix: Array, monitor: Monitor, with_bounds: bool = True) -> Predictions:
    """`matrix` holds encoded rows, and has shape (n_rows, n_features)."""

    def predict_chunk(chunk: Array) -> Predictions:
        monitor.check()
        found = run_predictor(model.predictor, chunk)
        if model.intervals and with_bounds:
            return replace(found, bounds=model.intervals.bounds(chunk, found.outputs))
        return found

    chunks = np.split(matrix, range(model.chunk_rows, len(matrix), model.chunk_rows))
    with one_thread_per_task():
        found = _concatenate(in_parallel(predict_chunk, chunks))
    if model.is_number:
        return found
    totals = found.outputs.sum(axis=1, keepdims=True, dtype=np.float64)
    return replace(found, outputs=found.outputs / totals)


def _concatenate(parts: Sequence[Predictions]) -> Predictions:
    def by_key(mappings: list[Mapping[str, Array]]) -> dict[str, Array]:
        return {key: np.concatenate([each[key] for each in mappings]) for key in mappings[0]}

    bounds = [part.bounds for part in parts if part.bounds is not None]
    return Predictions(
        np.concatenate([part.outputs for part in parts]),
        by_key([part.extra_columns for part in parts]),
        by_key([part.review_masks for part in parts]),
        np.concatenate(bounds) if bounds else None,
    )


def matched(model: Model, table: Table) -> list[Column | None]:
    """The table's column for each of the model's inputs; None for one that it does not use."""
    places = dict(zip(model.columns_used, locate(model.columns_used, table.names), strict=True))
    if absent := [name for name, place in places.items() if place is None]:
        raise InputError(
            tr(
                "The table lacks {columns} that the model needs: {names}.",
                columns=counted(len(absent), "column"),
                names=quoted(absent, 8),
            )
        )
    columns: list[Column | None] = []
    for encoder in model.encoders:
        place = places.get(encoder.name)
        column = None if place is None else table.columns[place]
        if column is not None and column.doubt:
            raise InputError(column.doubt)
        columns.append(column)
    return columns
