"""Scoring a file piece by piece, so that it may be larger than memory."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from engine.files import check_output
from engine.model import Model
from engine.progress import Monitor
from engine.scoring import score_rows
from engine.settings import ReadOptions
from engine.tables.notices import Notice
from engine.tables.pieces import read_pieces
from engine.tables.table import Source, Table
from engine.tables.writing import table_writer
from engine.tally import Tally


def score_file(
    model: Model, source: Source, options: ReadOptions, path: Path, monitor: Monitor
) -> tuple[Tally, tuple[Notice, ...]]:
    check_output(path, [source.path])
    as_typed: set[int] = set()
    while True:
        try:
            return _score_pieces(
                model,
                read_pieces(source, options, monitor, model.expected),
                path,
                as_typed,
                monitor,
            )
        except _NotAllNumbers as found:
            as_typed |= found.columns


class _NotAllNumbers(Exception):
    """A Parquet column has one type, so these must be written as text from the first row on."""

    def __init__(self, columns: set[int]) -> None:
        self.columns = columns


def _score_pieces(
    model: Model, pieces: Iterator[Table], path: Path, as_typed: set[int], monitor: Monitor
) -> tuple[Tally, tuple[Notice, ...]]:
    tally, factors, write = Tally(model), dict[str, float](), None
    with ExitStack() as stack:
        for table in pieces:
            # The pieces report how far the file is; only a first one may turn out to be all of it.
            scored = score_rows(
                model,
                table,
                tally,
                factors,
                monitor.for_step(lambda event: None) if write else monitor,
            )
            columns = scored.columns(path, as_typed)
            types = [cells.type for cells in columns.values()]
            if write is None:
                write, first = (
                    stack.enter_context(table_writer(path, list(columns), monitor)),
                    types,
                )
            changed = {at for at, kind in enumerate(types) if kind != first[at]} - as_typed
            if changed and path.suffix.lower() == ".parquet":
                raise _NotAllNumbers(changed)
            write(list(columns.values()))
    return tally, table.notices
