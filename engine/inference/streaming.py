"""Scoring a file piece by piece, so that it may be larger than memory."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pyarrow as pa

from engine.base.files import check_output
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.inference.scoring import new_summary, score_rows
from engine.inference.summary import ScoringSummary
from engine.tables.cells import Cells
from engine.tables.notices import Notice
from engine.tables.reading.pieces import read_pieces
from engine.tables.table import Source, Table
from engine.tables.writing.writer import table_writer
from engine.training.model import Model


def score_file(
    model: Model, source: Source, options: ReadOptions, path: Path, monitor: Monitor
) -> tuple[ScoringSummary, tuple[Notice, ...]]:
    check_output(path, [source.path])
    wider: dict[int, Any] = {}
    while True:
        pieces = read_pieces(source, options, monitor, model.expected)
        try:
            return _score_pieces(model, pieces, path, wider, monitor)
        except _TooNarrow as found:
            wider |= found.types


class _TooNarrow(Exception):
    """A Parquet column has one type, so these need a wider one from the first row on."""

    def __init__(self, types: dict[int, Any]) -> None:
        self.types = types


def _score_pieces(
    model: Model, pieces: Iterator[Table], path: Path, wider: dict[int, Any], monitor: Monitor
) -> tuple[ScoringSummary, tuple[Notice, ...]]:
    summary, write = new_summary(model), None
    as_text = {at for at, kind in wider.items() if kind == pa.string()}
    with ExitStack() as stack:
        for table in pieces:
            # The pieces report how far the file is; only a first one may turn out to be all of it.
            quiet = monitor.for_step(lambda event: None) if write else monitor
            scored = score_rows(model, table, summary, quiet)
            named = scored.columns(path, as_text)
            columns = [
                c.cast(wider[at]) if at in wider else c for at, c in enumerate(named.values())
            ]
            if write is None:
                write = stack.enter_context(table_writer(path, list(named), monitor, scored.shares))
                types = [cells.type for cells in columns]
            if path.suffix.lower() == ".parquet" and (needed := _widened(types, columns)):
                raise _TooNarrow(needed)
            write(columns)
    summary.conclude()
    return summary, scored.notices


def _widened(types: list[Any], columns: list[Cells]) -> dict[int, Any]:
    """Whole numbers fit among fractions, and anything fits as text."""
    return {
        at: pa.string() if pa.string() in (kind, cells.type) else pa.float64()
        for at, (kind, cells) in enumerate(zip(types, columns, strict=True))
        if kind != cells.type and (kind, cells.type) != (pa.float64(), pa.int64())
    }
