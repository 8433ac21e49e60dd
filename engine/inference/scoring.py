"""Scoring new rows with a trained model."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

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
from engine.inference.own_predictions import OwnPredictions, ScoredAs
from engine.inference.preparing import columns_lacking, flag_prepared, prepared
from engine.inference.summary import ScoringSummary
from engine.learners.scoring import Predictions
from engine.parallel.threads import in_parallel, one_thread_per_task
from engine.tables.cells import Cells
from engine.tables.column import Column
from engine.tables.encoding.encoders import encode
from engine.tables.labels import locate
from engine.tables.notices import Notice
from engine.tables.preparation.lineage import columns_read
from engine.tables.preparation.steps import Derive
from engine.tables.preparation.tidying import with_gaps
from engine.tables.reading.reader import read_table
from engine.tables.reading.values.units import FRACTION
from engine.tables.stacking import stack_tables
from engine.tables.subset import table_subset
from engine.tables.table import Source, Table, unique_names
from engine.tables.writing.passing import passed_on
from engine.tables.writing.writer import write_table
from engine.training.model import Model
from engine.training.predicting import run_predictor

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem

_CHUNKS_A_BATCH = 16
_DRIFT_ROWS = 20_000
PROBABILITY_DECIMALS = 9
_NUMBER_COLUMNS = "prediction", "low", "high"
_ROW_FIELDS = "probabilities", "predicted", "bounds", "review", "positions", "scored_as"


@dataclass(frozen=True, eq=False)
class Scored(Decisions):
    model: Model
    # After the model's steps. Its `raw` has the same rows as they were read.
    table: Table
    # The table's column for each of the model's inputs; None for one that it does not use.
    inputs: list[Column | None]
    # Of the whole file, of which `table` may hold only some rows.
    summary: ScoringSummary
    # (n_rows,): where each row stands in that file, ascending.
    positions: Array
    # (n_rows,): each row's `ScoredAs`. None unless this is the table that the model learned from.
    scored_as: Array | None

    @property
    def is_whole(self) -> bool:
        return self.table.rows == self.summary.rows

    @cached_property
    def labels(self) -> Array | None:
        """As `Labelling.labels` gives them. None if the table lacks the target."""
        labelling, table = self.model.labelling, self.table
        place = locate([labelling.target], table.names)[0]
        return None if place is None else labelling.labels(table.columns[place])

    @cached_property
    def is_labelled(self) -> Array:
        if self.labels is None:
            return np.zeros(self.table.rows, dtype=bool)
        return self.model.labelling.is_known(self.labels)

    def take(self, rows: Array) -> "Scored":
        """`rows` are in ascending order."""
        return _gathered(
            [self], lambda tables: table_subset(tables[0], rows, Monitor()), lambda a: a[0][rows]
        )

    @staticmethod
    def stack(pieces: Sequence["Scored"]) -> "Scored":
        if len(pieces) == 1:
            return pieces[0]
        return _gathered(pieces, stack_tables, np.concatenate)

    @property
    def notices(self) -> tuple[Notice, ...]:
        """Without those about columns that only pass through."""
        stepped = columns_read(self.table.applied)
        read = {column.name for column in self.inputs if column} | {
            None,
            self.model.labelling.target,
            *(self.table.names[at] for at in locate(stepped, self.table.names) if at is not None),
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
                f"p_{name}": pa.array(self.probabilities[:, index].round(PROBABILITY_DECIMALS))
                for index, name in enumerate(classes)
            },
        }

    @cached_property
    def _derived(self) -> list[Column]:
        steps = (each.step for each in self.table.applied)
        return [self.table.column(step.name) for step in steps if isinstance(step, Derive)]

    @property
    def shares(self) -> set[int]:
        """Which of `columns` hold fractions that are shown as percentages."""
        is_share = self.model.is_number and self.model.target_format.unit == FRACTION
        own, first = self.table.raw.shares, len(self.table.raw.columns) + len(self._derived)
        if not self.model.is_number:
            return {*own, *range(first + 1, first + 1 + len(self.model.classes))}
        return {*own, *range(first, first + is_share * len(_NUMBER_COLUMNS))}

    @property
    def origins(self) -> dict[str, Cells]:
        """The column `scored_as`, where there is one."""
        if self.scored_as is None:
            return {}
        names = pa.array([each.name.lower() for each in ScoredAs])
        return {"scored_as": names.take(self.scored_as)}

    def columns(
        self,
        path: Path,
        as_text: Container[int] = (),
        rows: Array | None = None,
        more: Mapping[str, Cells] | None = None,
    ) -> dict[str, Cells]:
        """Of `rows`, or of all. `more` are further columns to add, with a cell for every row.

        The file's own come first, as they were read, and then those that formulas gave.
        Scripts rely on the added columns' names, so an input of the same name gives way.
        """

        def chosen(cells: Cells) -> Cells:
            return cells if rows is None else cells.take(rows)

        added = {
            **self.answers,
            "review": pa.array(self.review, pa.string()),
            **{name: pa.array(values) for name, values in self.extra_columns.items()},
            **self.origins,
            **(more or {}),
        }
        learned = {
            column.name: encoder.format
            for encoder, column in zip(self.model.encoders, self.inputs, strict=True)
            if column
        }
        given, derived = self.table.raw, [column.name for column in self._derived]
        sources = self.model.source_formats
        for at, how in zip(locate(list(sources), given.names), sources.values(), strict=True):
            learned |= {} if at is None else {given.names[at]: how}
        cells = [
            chosen(column.shown)
            if at in as_text
            else passed_on(column, path, learned.get(column.name), rows)
            for at, column in enumerate((*given.columns, *self._derived))
        ]
        names = [*unique_names(derived, added), *added]
        names = [*unique_names(given.names, names), *names]
        return dict(zip(names, [*cells, *map(chosen, added.values())], strict=True))

    def save(self, path: Path, monitor: Monitor | None = None) -> None:
        check_output(path, [self.table.source.path])
        columns = self.columns(path)
        write_table(path, list(columns), list(columns.values()), monitor, self.shares)


def _gathered(
    pieces: Sequence[Scored],
    join_tables: Callable[[list[Table]], Table],
    join: Callable[[list[Array]], Array],
) -> Scored:
    """The two functions make one table, or one array for its rows, out of each piece's."""
    first, table = pieces[0], join_tables([piece.table for piece in pieces])
    if first.table.previous:
        table = replace(table, previous=join_tables([piece.table.raw for piece in pieces]))
    arrays: dict[str, Any] = {
        name: join([getattr(piece, name) for piece in pieces])
        for name in _ROW_FIELDS
        if getattr(first, name) is not None
    }
    extra = {name: join([p.extra_columns[name] for p in pieces]) for name in first.extra_columns}
    inputs = matched(first.model, table)
    return replace(first, table=table, inputs=inputs, extra_columns=extra, **arrays)


def with_coverage(model: Model, coverage: float) -> Model:
    """The model with ranges that hold this share of the rows."""
    if model.intervals is None:
        raise InputError(tr("This model predicts classes, which have no range (--coverage)."))
    return replace(model, intervals=model.intervals.at(coverage))


def new_summary(model: Model, trained_on: "Problem | None" = None) -> ScoringSummary:
    return (NumberSummary if model.is_number else ClassSummary)(model, trained_on)


def score_table(
    model: Model,
    source: Source,
    options: ReadOptions | None = None,
    monitor: Monitor | None = None,
    trained_on: "Problem | None" = None,
) -> Scored:
    """With `trained_on`, the training rows among these are counted rather than estimated."""
    monitor = monitor or Monitor()
    table = read_table(source, options, monitor, model.expected)
    scored = score_rows(model, table, new_summary(model, trained_on), monitor)
    scored.summary.conclude()
    return scored


def score_rows(
    model: Model,
    table: Table,
    summary: ScoringSummary,
    monitor: Monitor,
    own: OwnPredictions | None = None,
    step_cache: dict[Any, Any] | None = None,
) -> Scored:
    """`own` replaces the model's predictions for the rows of `table` that it learned from."""
    table = prepared(model, table, monitor, step_cache)
    outside = np.zeros(table.rows, dtype=bool) if table.outside is None else table.outside
    inputs, scored_as = matched(model, table), np.full(table.rows, ScoredAs.NEW, dtype=np.int8)
    if own:
        scored_as[own.rows] = own.scored_as
    batch, batches = _CHUNKS_A_BATCH * model.chunk_rows, []
    for start in range(0, table.rows, batch):
        monitor.begin(tr("Scoring"), start / table.rows)
        rows = np.arange(start, min(start + batch, table.rows))
        matrix = encode(model.encoders, inputs, rows, monitor=monitor).matrix
        sample = spread(len(rows), 1 + len(rows) * _DRIFT_ROWS // table.rows)
        is_new = scored_as[start + sample] == ScoredAs.NEW
        summary.add_features(matrix[sample[is_new & ~outside[start + sample]]])
        batches.append(predict(model, matrix, monitor))
    predictions = _concatenate(batches)
    found = decisions(model, own.in_place_of(predictions) if own else predictions, inputs)
    if own:
        is_named = own.predicted >= 0
        found.predicted[own.rows[is_named]] = own.predicted[is_named]
        summary.add_origins(scored_as)
    note_rows = np.fromiter(table.note_rows, np.int64)
    add_reason(found.review, note_rows, tr("looks like a total or a remark"))
    flag_prepared(model, table, found.review)
    place = locate([model.labelling.target], table.names)[0]
    target = None if place is None else table.columns[place]
    if target and outside.any():
        target = with_gaps(target, outside)
    positions = summary.rows + np.arange(table.rows)
    summary.outside += int(np.count_nonzero(outside))
    summary.add(found, target, inputs, note_rows)
    return Scored(
        **vars(found),
        model=model,
        table=table,
        inputs=inputs,
        summary=summary,
        positions=positions,
        scored_as=scored_as if own else None,
    )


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
    """A prepared table's column for each of the model's inputs; None for an unused one."""
    places = dict(zip(model.columns_used, locate(model.columns_used, table.names), strict=True))
    if absent := [name for name, place in places.items() if place is None]:
        raise columns_lacking(absent)
    columns: list[Column | None] = []
    for encoder in model.encoders:
        place = places.get(encoder.name)
        column = None if place is None else table.columns[place]
        if column is not None and column.doubt:
            raise InputError(column.doubt)
        columns.append(column)
    return columns
