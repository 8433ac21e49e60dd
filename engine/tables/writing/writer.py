"""Saving a table so that it opens correctly in a spreadsheet, and text stays text."""

import codecs
import csv
import io
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.files import check_output, replacing
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.parallel.threads import in_parallel
from engine.tables.cells import Cells
from engine.tables.reading.formats.parquet import declaring_field
from engine.tables.table import unique_names
from engine.tables.writing.text_rows import defused, lines
from engine.tables.writing.workbook import check_sheet, workbook_writer

EXPORT_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".parquet")
_BATCH_CELLS = 2_000_000
_MOVED_BYTES = 1 << 22

Write = Callable[[Sequence[Cells]], None]


def check_table_output(path: Path, inputs: Sequence[Path | None] = ()) -> None:
    check_output(path, inputs)
    if path.suffix.lower() not in EXPORT_SUFFIXES:
        raise InputError(
            tr(
                "Cannot save a table as “{name}”; end it in .csv, .xlsx or .parquet.",
                name=path.name,
            )
        )


@contextmanager
def table_writer(
    path: Path, names: Sequence[str], monitor: Monitor | None = None, shares: Container[int] = ()
) -> Iterator[Write]:
    """Yield a function that appends rows, given as columns. The file appears only when complete.

    Empty and repeated names are made unique. It honours Stop, but leaves progress to the caller.
    In Parquet the first piece sets each column's type (text, if it has none). A later piece may
    hold whatever converts to that without loss: anything for text, and for numbers only numbers,
    text that spells them plainly, and gaps. Other formats take any type in any piece.
    The columns in `shares` are marked as percentages, where the format allows.
    """
    check_table_output(path)
    writers: dict[str, Any] = {
        ".parquet": partial(_parquet, shares=shares),
        ".xlsx": partial(workbook_writer, shares=shares),
    }
    suffix = path.suffix.lower()
    writer = writers.get(suffix, partial(_delimited, "," if suffix == ".csv" else "\t"))
    with replacing(path) as file, writer(file, unique_names(names), monitor or Monitor()) as write:
        yield write


def write_table(
    path: Path,
    names: Sequence[str],
    columns: Sequence[Cells],
    monitor: Monitor | None = None,
    shares: Container[int] = (),
) -> None:
    monitor, rows, written = monitor or Monitor(), len(columns[0]), 0
    is_workbook = path.suffix.lower() == ".xlsx"
    if is_workbook:
        check_sheet(rows, len(columns))
    with table_writer(path, names, monitor, shares) as write:
        for batch in _batches(columns, _BATCH_CELLS // (40 if is_workbook else 1)):
            monitor.begin(tr("Saving"), written / max(1, rows))
            write(batch)
            written += len(batch[0])


def write_rows(path: Path, names: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    write_table(path, names, [_column([row[at] for row in rows]) for at in range(len(names))])


def _column(values: list[object]) -> Cells:
    """Typed if the values are all of one kind, and otherwise text."""
    kinds = {type(value) for value in values} - {type(None)}
    if len(kinds) == 1 or (bool not in kinds and all(issubclass(kind, Real) for kind in kinds)):
        with suppress(pa.ArrowException, OverflowError):
            return pa.array(values, None if kinds else pa.string())
    return pa.array([None if value is None else str(value) for value in values], pa.string())


def _batches(columns: Sequence[Cells], cells: int, least_rows: int = 1) -> Iterator[list[Cells]]:
    """One batch even of no rows, which still has the columns' types."""
    step = max(least_rows, cells // len(columns))
    for start in range(0, max(1, len(columns[0])), step):
        yield [column.slice(start, step) for column in columns]


@contextmanager
def _delimited(
    delimiter: str, file: BinaryIO, names: list[str], monitor: Monitor
) -> Iterator[Write]:
    is_marked = False

    def spell(columns: Sequence[Cells]) -> Array:
        monitor.check()
        return lines(columns, delimiter)

    def write(columns: Sequence[Cells]) -> None:
        nonlocal is_marked
        for text in in_parallel(spell, _batches(columns, _BATCH_CELLS // 8, 500)):
            # Without the mark, Excel reads UTF-8 as the local code page. Plain ASCII needs none.
            if not is_marked and text.max(initial=0) > 127:
                _prepend(codecs.BOM_UTF8, file, monitor)
                is_marked = True
            file.write(text.data)

    write([pa.array([name]) for name in names])
    yield write


def _prepend(mark: bytes, file: BinaryIO, monitor: Monitor) -> None:
    """Move what has been written along, last block first, to make room."""
    file.flush()
    with Path(file.name).open("rb", buffering=0) as written:
        for end in range(file.tell(), 0, -_MOVED_BYTES):
            monitor.check()
            start = written.seek(max(0, end - _MOVED_BYTES))
            file.seek(start + len(mark))
            file.write(written.read(end - start))
    file.seek(0)
    file.write(mark)
    file.seek(0, io.SEEK_END)


@contextmanager
def _parquet(
    file: BinaryIO, names: list[str], monitor: Monitor, shares: Container[int]
) -> Iterator[Write]:
    writer = None

    def write(columns: Sequence[Cells]) -> None:
        nonlocal writer
        if writer is None:
            types = (pa.string() if pa.types.is_null(c.type) else c.type for c in columns)
            schema = pa.schema(
                declaring_field(*named, is_share=True) if at in shares else named
                for at, named in enumerate(zip(names, types, strict=True))
            )
            writer = stack.enter_context(pyarrow.parquet.ParquetWriter(file, schema))
        for batch in _batches(columns, _BATCH_CELLS):
            monitor.check()
            fitted = [_fitted(*pair) for pair in zip(batch, writer.schema, strict=True)]
            writer.write_table(pa.table(fitted, schema=writer.schema))

    with ExitStack() as stack:
        yield write
        if writer is None:
            write([pa.nulls(0)] * len(names))


def _fitted(cells: Cells, field: Any) -> Cells:
    try:
        return cells.cast(field.type)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        raise InputError(
            tr(
                "“{name}” changes its kind part of the way down, which Parquet cannot hold; save "
                "the table as .csv.",
                name=field.name,
            )
        ) from None


def as_pasted(rows: Sequence[Sequence[str]]) -> str:
    """Rows for the clipboard, as a spreadsheet would put them there."""
    cells = iter(defused(pa.array([cell for row in rows for cell in row], pa.string())).to_pylist())
    text = io.StringIO()
    csv.writer(text, "excel-tab").writerows([next(cells) for _ in row] for row in rows)
    return text.getvalue().removesuffix("\r\n")
