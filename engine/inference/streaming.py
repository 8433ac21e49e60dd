"""Scoring a file piece by piece, so that it may be larger than memory."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from engine.base.files import check_output
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.inference.list_profit import ListProfit
from engine.inference.preparing import prepared
from engine.inference.ranking import ListOptions, check_list, keep_best
from engine.inference.row_list import list_rows
from engine.inference.scoring import Scored, new_summary, score_rows
from engine.inference.summary import ScoringSummary
from engine.tables.cells import Cells
from engine.tables.notices import Notice
from engine.tables.reading.pieces import read_pieces
from engine.tables.table import Source, Table
from engine.tables.writing.writer import table_writer
from engine.training.model import Model

if TYPE_CHECKING:
    from engine.inference.own_rows import OwnRows


@dataclass(frozen=True)
class ScoredFile:
    summary: ScoringSummary
    notices: tuple[Notice, ...]
    # The rows in the output.
    written: int
    profit: ListProfit | None = None


def score_pieces(
    model: Model,
    source: Source | None,
    options: ReadOptions,
    monitor: Monitor,
    own: "OwnRows | None" = None,
) -> Iterator[Scored]:
    """The pieces share one summary, which is complete once they have all been taken.

    `own` is the model's run, if that is at hand. With no `source`, its table is scored.
    """
    tables, is_own = _tables(model, source, options, monitor, own)
    summary = new_summary(model, own.problem if own else None)
    predictions, start = own.predictions(model, monitor) if own and is_own else None, 0
    step_cache: dict[Any, Any] = {}
    for table in tables:
        known = None
        if own and predictions:
            rows, table_rows = own.data_rows(table), np.full(table.rows, -1)
            table_rows[rows] = start + np.arange(len(rows))
            known, start = predictions.at(table_rows), start + len(rows)
        step = _for_piece(monitor, summary.rows)
        yield score_rows(model, table, summary, step, known, step_cache)
    summary.conclude()


def _tables(
    model: Model,
    source: Source | None,
    options: ReadOptions,
    monitor: Monitor,
    own: "OwnRows | None",
) -> tuple[Iterator[Table], bool]:
    """The pieces, and whether they are the rows that the model was trained on, in their order."""
    if source is None:
        assert own is not None
        return iter([own.problem.table]), True
    read = partial(read_pieces, source, options, monitor, model.expected)
    if own is None:
        return read(), False
    rest, n_rows = read(), own.problem.table.rows
    head = list(islice(rest, 2))
    prepare = partial(prepared, model, monitor=monitor, cache={})
    count = own.count_same(map(prepare, head))
    if count is None or len(head) == 1:
        return chain(iter(head), rest), count == n_rows
    is_own = own.count_same(map(prepare, chain(head, rest))) == n_rows
    return read(), is_own


def _for_piece(monitor: Monitor, rows_before: int) -> Monitor:
    """The reader reports how far the file is; only a first piece may turn out to be all of it."""
    return monitor.for_step(lambda event: None) if rows_before else monitor


def score_file(
    model: Model,
    source: Source | None,
    options: ReadOptions,
    path: Path,
    monitor: Monitor,
    list_options: ListOptions | None = None,
    own: "OwnRows | None" = None,
) -> ScoredFile:
    """Writes the best rows or, if the list is not cut, all in their order."""
    wanted = list_options or ListOptions()
    check_output(path, [source.path] if source else [])
    check_list(model, wanted)
    pieces = partial(score_pieces, model, source, options, monitor, own)
    if (most := wanted.most_rows(model)) is not None:
        best = keep_best(pieces(), most, wanted)
        listed = list_rows(best, wanted, monitor)
        listed.save(path, monitor)
        return ScoredFile(best.summary, best.notices, len(listed.rows), listed.profit)
    wider: dict[int, Any] = {}
    while True:
        try:
            return _write_pieces(pieces(), wanted, path, wider, monitor)
        except _TooNarrow as found:
            wider |= found.types


class _TooNarrow(Exception):
    """A Parquet column has one type, so these need a wider one from the first row on."""

    def __init__(self, types: dict[int, Any]) -> None:
        self.types = types


def _write_pieces(
    pieces: Iterator[Scored],
    options: ListOptions,
    path: Path,
    wider: dict[int, Any],
    monitor: Monitor,
) -> ScoredFile:
    write, written = None, 0
    as_text = {at for at, kind in wider.items() if kind == pa.string()}
    with ExitStack() as stack:
        for scored in pieces:
            step = _for_piece(monitor, scored.summary.rows - scored.table.rows)
            listed = list_rows(scored, options, step, is_ranked=False)
            named = listed.columns(path, as_text)
            columns = [
                c.cast(wider[at]) if at in wider else c for at, c in enumerate(named.values())
            ]
            if write is None:
                write = stack.enter_context(table_writer(path, list(named), monitor, scored.shares))
                types = [cells.type for cells in columns]
            if path.suffix.lower() == ".parquet" and (needed := _widened(types, columns)):
                raise _TooNarrow(needed)
            write(columns)
            written += len(listed.rows)
    return ScoredFile(scored.summary, scored.notices, written)


def _widened(types: list[Any], columns: list[Cells]) -> dict[int, Any]:
    """Whole numbers fit among fractions, and anything fits as text."""
    return {
        at: pa.string() if pa.string() in (kind, cells.type) else pa.float64()
        for at, (kind, cells) in enumerate(zip(types, columns, strict=True))
        if kind != cells.type and (kind, cells.type) != (pa.float64(), pa.int64())
    }
