"""Scoring new rows with a trained model."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.files import check_output
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind, ReadOptions
from engine.correction.pair import Corrected
from engine.evaluation.decision import confidence, decide
from engine.evolution.prototypes import PrototypeEnsemble
from engine.inference.summary import ScoringSummary
from engine.parallel.threads import in_parallel, one_thread_per_task
from engine.tables.cells import Cells
from engine.tables.column import Column
from engine.tables.encoding.encoders import encode
from engine.tables.labels import locate
from engine.tables.notices import Notice, counted, quoted
from engine.tables.reading.reader import read_table
from engine.tables.table import Source, Table, unique_names
from engine.tables.writing.passing import passed_on
from engine.tables.writing.writer import write_table
from engine.training.model import Model

_CHUNKS_A_BATCH = 16
_WATCHED_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Decisions:
    probabilities: Array
    predicted: Array
    # Why a person should look at a row, or an empty string.
    review: Array
    # For an evolved model, the number of each row's nearest prototype.
    prototypes: Array | None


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

    def columns(self, path: Path, as_text: Container[int] = ()) -> dict[str, Cells]:
        """Scripts rely on the added columns' names, so an input of the same name gives way."""
        classes = self.model.classes
        added = {
            "prediction": pa.array(classes).take(self.predicted),
            **{
                f"p_{name}": pa.array(self.probabilities[:, index].round(9))
                for index, name in enumerate(classes)
            },
            "review": pa.array(self.review, pa.string()),
            **({} if self.prototypes is None else {"nearest_prototype": pa.array(self.prototypes)}),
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
        write_table(path, list(columns), list(columns.values()), monitor, self.table.shares)


def score_table(
    model: Model, source: Source, options: ReadOptions | None = None, monitor: Monitor | None = None
) -> Scored:
    monitor = monitor or Monitor()
    table = read_table(source, options, monitor, model.expected)
    return score_rows(model, table, ScoringSummary(model), monitor)


def score_rows(model: Model, table: Table, summary: ScoringSummary, monitor: Monitor) -> Scored:
    inputs = matched(model, table)
    batch, judged = _CHUNKS_A_BATCH * model.chunk_rows, []
    for start in range(0, table.rows, batch):
        monitor.begin(tr("Scoring"), start / table.rows)
        rows = np.arange(start, min(start + batch, table.rows))
        matrix = encode(model.encoders, inputs, rows, monitor=monitor).matrix
        summary.watch(matrix[spread(len(rows), 1 + len(rows) * _WATCHED_ROWS // table.rows)])
        judged.append(judge(model, matrix, monitor))
    probabilities, notes = map(np.concatenate, zip(*judged, strict=True))
    found = decisions(model, probabilities, notes, inputs)
    _flag(
        found.review, np.fromiter(table.note_rows, np.int64), tr("looks like a total or a remark")
    )
    if (place := locate([model.labelling.target], table.names)[0]) is not None:
        labels = model.labelling.labels(table.columns[place])
        summary.mark(found.probabilities, found.predicted, labels)
    summary.rows += table.rows
    summary.to_review += int(np.count_nonzero(found.review != ""))
    return Scored(**vars(found), model=model, table=table, inputs=inputs, summary=summary)


def judge(model: Model, matrix: Array, monitor: Monitor) -> tuple[Array, Array]:
    """Encoded rows' probabilities, and a note on each: its prototype, or whether it is disputed."""
    predictor = model.predictor

    def judge_chunk(chunk: Array) -> tuple[Array, Array]:
        monitor.check()
        if isinstance(predictor, PrototypeEnsemble):
            return predictor.nearest(chunk)
        if isinstance(predictor, Corrected):
            return predictor.judge(chunk)
        return predictor.probabilities(chunk), np.zeros(len(chunk), dtype=bool)

    chunks = np.split(matrix, range(model.chunk_rows, len(matrix), model.chunk_rows))
    with one_thread_per_task():
        found, notes = map(np.concatenate, zip(*in_parallel(judge_chunk, chunks), strict=True))
    return found / found.sum(axis=1, keepdims=True, dtype=np.float64), notes


def _flag(review: Array, where: Array, reason: str) -> None:
    earlier = review[where]
    review[where] = np.where(earlier == "", reason, earlier + f"; {reason}")


def decisions(
    model: Model, probabilities: Array, notes: Array, inputs: Sequence[Column | None]
) -> Decisions:
    review = np.full(len(probabilities), "", dtype=object)

    flag = partial(_flag, review)
    all_missing = np.ones(len(review), dtype=bool)
    for encoder, column in zip(model.encoders, inputs, strict=True):
        if column is not None:
            all_missing &= column.gaps
            name = encoder.name
            flag(encoder.unseen(column), tr("new category in {name}", name=name))
            if column.kind is Kind.DATE:
                flag(column.unreadable, tr("unreadable date in {name}", name=name))
            else:
                flag(column.unreadable, tr("unreadable number in {name}", name=name))
            flag(column.unsure, tr("uncertain unit in {name}", name=name))
            flag(encoder.far_out(column), tr("far outside the training range in {name}", name=name))
    flag(all_missing, tr("every input is missing"))
    if isinstance(model.predictor, Corrected):
        flag(notes, tr("disputed: the network and the forest disagree"))
    if model.least_confidence:
        is_unsure = confidence(probabilities, model.class_weights) < model.least_confidence
        flag(is_unsure, tr("too unsure to decide automatically"))
    prototypes = notes + 1 if isinstance(model.predictor, PrototypeEnsemble) else None
    return Decisions(probabilities, decide(probabilities, model.class_weights), review, prototypes)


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
