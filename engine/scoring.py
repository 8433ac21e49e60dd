"""Scoring new rows with a trained model."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.arrays import Array
from engine.errors import InputError
from engine.evaluation.decision import decide
from engine.evolution.prototypes import Committee
from engine.files import check_output
from engine.model import Model
from engine.progress import Monitor
from engine.settings import Kind, ReadOptions
from engine.tables.cells import Cells, is_text
from engine.tables.column import Column
from engine.tables.encoding import ColumnEncoder, encode
from engine.tables.labels import locate
from engine.tables.notices import counted, quoted
from engine.tables.table import Source, Table, read_table, unique_names
from engine.tables.writing import write_table
from engine.threads import in_parallel, one_thread_per_task

_CHUNK_ROWS = 4096
_CHUNK_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class Scored:
    table: Table
    classes: tuple[str, ...]
    probabilities: Array
    predicted: Array
    # Why a person should look at a row, or an empty string.
    review: Array
    # How many rows came with a known label, and the share of those that were predicted right.
    labelled: int
    accuracy: float | None
    # For an evolved model, the number of each row's nearest prototype.
    prototypes: Array | None

    @property
    def to_review(self) -> int:
        return int(np.count_nonzero(self.review != ""))

    @property
    def headline(self) -> str:
        need = (
            f"{self.to_review:,} need{'s' * (self.to_review == 1)}"
            if self.to_review
            else "none need"
        )
        return f"{counted(self.table.rows, 'row')} scored; {need} review"

    @property
    def detail(self) -> str:
        if self.accuracy is None:
            return ""
        return (
            f"Of the {counted(self.labelled, 'row')} with a label, {self.accuracy:.1%} are right."
        )

    def added(self) -> dict[str, Cells]:
        return {
            "prediction": pa.array(self.classes).take(self.predicted),
            **{
                f"p_{name}": pa.array(self.probabilities[:, index].round(9))
                for index, name in enumerate(self.classes)
            },
            "review": pa.array(self.review, pa.string()),
            **({} if self.prototypes is None else {"nearest_prototype": pa.array(self.prototypes)}),
        }

    def save(self, path: Path, monitor: Monitor | None = None) -> None:
        """Scripts rely on the added columns' names, so an input of the same name gives way."""
        check_output(path, [self.table.source.path])
        added = self.added()
        is_typed = path.suffix.lower() in (".xlsx", ".parquet")
        cells = [_typed(column) if is_typed else column.cells for column in self.table.columns]
        names = unique_names(self.table.names, added)
        write_table(path, [*names, *added], [*cells, *added.values()], monitor)


def _typed(column: Column) -> Cells:
    """Numbers as numbers, where that loses nothing that was typed."""
    is_clean = column.kind is Kind.NUMBER and not (column.doubt or len(column.unreadable))
    if is_clean and is_text(column.cells) and not column.format.percent:
        return pa.array(column.values, from_pandas=True)
    return column.cells


def score_table(
    model: Model, source: Source, options: ReadOptions | None = None, monitor: Monitor | None = None
) -> Scored:
    monitor = monitor or Monitor()
    table = read_table(source, options, monitor, model.expected)
    columns = _matched(model, table)
    step = max(64, min(_CHUNK_ROWS, _CHUNK_CELLS // model.width))
    probabilities = np.empty((table.rows, len(model.classes)))
    batch = 32 * step
    committee = model.predictor if isinstance(model.predictor, Committee) else None
    prototypes = None if committee is None else np.empty(table.rows, dtype=np.int64)

    def score(matrix: Array) -> Array:
        monitor.check()
        return model.predictor.probabilities(matrix)

    with one_thread_per_task():
        for start in range(0, table.rows, batch):
            monitor.begin("Scoring", start / table.rows)
            rows = np.arange(start, min(start + batch, table.rows))
            matrix = encode(model.encoders, columns, rows).matrix
            chunks = np.split(matrix, range(step, len(rows), step))
            probabilities[rows] = np.concatenate(in_parallel(score, chunks))
            if committee is not None and prototypes is not None:
                prototypes[rows] = 1 + np.concatenate(in_parallel(committee.nearest, chunks))
    probabilities /= probabilities.sum(axis=1, keepdims=True)
    predicted = decide(probabilities, model.class_weights)

    labelled, accuracy = 0, None
    if (place := locate([model.labelling.target], table.names)[0]) is not None:
        labels = model.labelling.labels(table.columns[place])
        labelled = int(np.count_nonzero(labels >= 0))
        accuracy = np.count_nonzero(labels == predicted) / labelled if labelled else None
    review = _reasons_to_review(model, columns, table.rows)
    return Scored(
        table, model.classes, probabilities, predicted, review, labelled, accuracy, prototypes
    )


def _matched(model: Model, table: Table) -> list[Column | None]:
    """The table's column for each of the model's inputs; None for one that it does not use."""
    places = dict(zip(model.columns_used, locate(model.columns_used, table.names), strict=True))
    if absent := [name for name, place in places.items() if place is None]:
        raise InputError(
            f"The table lacks {counted(len(absent), 'column')} that the model needs: "
            f"{quoted(absent, 8)}."
        )
    columns: list[Column | None] = []
    for encoder in model.encoders:
        place = places.get(encoder.name)
        column = None if place is None else table.columns[place]
        if column is not None and column.doubt:
            raise InputError(column.doubt)
        columns.append(column and _in_trained_units(column, encoder))
    return columns


def _in_trained_units(column: Column, encoder: ColumnEncoder) -> Column:
    """A spreadsheet holds 13.5% as 0.135, where a text file holds 13.5 and the sign."""
    if column.format.percent == encoder.format.percent or not len(column.present):
        return column
    if encoder.format.percent and np.abs(column.present).max() <= encoder.magnitude / 30:
        return replace(column, values=column.values * 100)
    if column.format.percent and encoder.magnitude <= np.abs(column.present).max() / 10:
        return replace(column, values=column.values / 100)
    return column


def _reasons_to_review(model: Model, columns: list[Column | None], rows: int) -> Array:
    review = np.full(rows, "", dtype=object)

    def flag(where: Array, reason: str) -> None:
        earlier = review[where]
        review[where] = np.where(earlier == "", reason, earlier + f"; {reason}")

    all_missing = np.ones(rows, dtype=bool)
    for encoder, column in zip(model.encoders, columns, strict=True):
        if column is not None:
            all_missing &= column.gaps
            flag(encoder.unseen(column), f"new category in {encoder.name}")
            flag(column.unreadable, f"unreadable {column.kind} in {encoder.name}")
            flag(encoder.far_out(column), f"far outside the training range in {encoder.name}")
    flag(all_missing, "every input is missing")
    return review
