"""CSV and its relatives, read as text so that nothing is changed on the way in."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.tables.cells import Cells, Sheet, replace
from engine.tables.limits import check_shape, piece_bytes
from engine.tables.notices import quoted
from engine.tables.reading.formats.blocks import gathered, split_head
from engine.tables.reading.formats.dialect import fit_of, guess_delimiter
from engine.tables.reading.formats.quotes import QuoteMender
from engine.tables.reading.formats.row_ends import endless_row, whole_rows
from engine.tables.reading.layout.marks import CAPTION, COMMENT, SUM

_HEAD_BYTES = 1 << 20
# Arrow takes a delimiter of one byte, so this stands in for a longer one.
_STAND_IN = "\x1f"

csv.field_size_limit(1 << 30)


@dataclass(frozen=True)
class _Dialect:
    # As the file has it, and as the parser gets it.
    written: str
    delimiter: str
    # How many fields most rows have, and how many rows stand above the table.
    width: int
    preamble: int
    # Whether a space usually follows the delimiter.
    is_spaced: bool


def delimited_sheets(
    blocks: Iterable[bytes], delimiter: str | None, monitor: Monitor
) -> Iterator[Sheet]:
    """Every line of UTF-8 text becomes a row; `layout` decides which rows are data."""
    dialect, quotes, rows = _prepared(blocks, delimiter)
    check_shape(0, dialect.width)
    rows_before, columns = 0, None
    for run, is_last in gathered(filter(None, rows), len, piece_bytes(dialect.width)):
        data = b"".join(run)
        run.clear()
        regular, ragged = _parse(data, dialect, monitor)
        sheet = _with_ragged_rows(regular, ragged, dialect, columns, rows_before, monitor)
        sheet.guessed, sheet.is_last = ReadOptions(delimiter=dialect.written), is_last
        if is_last:
            sheet.ends_abruptly, sheet.notices = not data.endswith((b"\n", b"\r")), quotes.notices()
            _check_quotes_close(data, sheet)
        if dialect.written != dialect.delimiter:
            restored = (pc.replace_substring(c, _STAND_IN, dialect.written) for c in sheet.columns)
            sheet.columns = list(restored)
        rows_before, columns = rows_before + sheet.rows, len(sheet.columns)
        del data, regular, ragged
        yield sheet


def _prepared(
    blocks: Iterable[bytes], written: str | None
) -> tuple[_Dialect, QuoteMender, Iterator[bytes]]:
    """What the text's head shows of its form, and the text in whole rows that Arrow can parse."""
    start, rest = split_head(blocks, _HEAD_BYTES)
    if declared := re.match(rb'"?sep=(.)"?\r?\n', start):
        start, written = start[declared.end() :], written or declared[1].decode()
    head = start[:_HEAD_BYTES].decode(errors="ignore")
    if not head.strip():
        raise InputError(tr("The file is empty."))
    if re.match(r"\s*(<[?!]|<html|%PDF|\{\\rtf|\[?\s*\{\s*\")", head, re.IGNORECASE):
        raise InputError(tr("The file is a document (HTML, XML, JSON or PDF), not a table."))
    delimiter = written = written or guess_delimiter(head)
    blocks = chain([start], rest)
    if len(written.encode()) > 1:
        delimiter, head = _STAND_IN, head.replace(written, _STAND_IN)
        blocks = _with_stand_in(blocks, written.encode())
    before_cell, tidying = delimiter, []
    if delimiter == " ":
        before_cell, tidying = (
            " \t",
            [(r"[ \t]+", " "), (r"\n ", "\n"), (r"^ | (\r?\n|\r?$)", r"\1")],
        )
        head = _tidied(start[:_HEAD_BYTES], tidying).decode(errors="ignore")
    elif f'{delimiter} "' in head:
        cell = '"[^"]*"?'
        before_cell += " "
        tidying = [(rf"({cell})|(\Q{delimiter}\E) +({cell})", r"\1\2\3")]
    fit = fit_of(head, delimiter)
    is_spaced = head.count(f"{delimiter} ") > 0.8 * head.count(delimiter)
    dialect = _Dialect(written, delimiter, fit.width, fit.preamble, is_spaced)
    quotes = QuoteMender(delimiter.encode(), fit.width, is_spaced)
    rows = whole_rows(blocks, before_cell, quotes)
    return dialect, quotes, (_tidied(block, tidying) for block in rows)


def _with_stand_in(blocks: Iterable[bytes], delimiter: bytes) -> Iterator[bytes]:
    unfinished = b""
    for block in blocks:
        data = (unfinished + block).replace(delimiter, _STAND_IN.encode())
        yield data[: -len(delimiter)]
        unfinished = data[-len(delimiter) :]
    yield unfinished


def _tidied(data: bytes, steps: Sequence[tuple[str, str]]) -> bytes:
    """By Arrow's regular expressions, which unlike Python's let other threads run."""
    for pattern, replacement in steps:
        data = replace(pa.scalar(data), pattern, replacement).as_py()
    return data


def _parse(data: bytes, dialect: _Dialect, monitor: Monitor) -> tuple[list[Cells], list[Any]]:
    """The columns of the rows that have the usual width, and the other rows."""
    names = [str(index) for index in range(dialect.width)]
    ragged: list[Any] = []

    # Arrow frees its input on another thread. Python's bytes could then abort a closing process.
    own = pa.allocate_buffer(len(data))
    memoryview(own).cast("B")[:] = data

    def set_aside(row: Any) -> str:
        ragged.append(row)
        return "error" if monitor.stopped else "skip"

    def read(handler: Any) -> Any:
        # Rows are numbered, and Python is called back, only when one thread reads.
        block = max(4 << 20, 4000 * dialect.width)
        return pyarrow.csv.read_csv(
            pa.BufferReader(own),
            pyarrow.csv.ReadOptions(
                use_threads=handler is None, block_size=block, column_names=names
            ),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.delimiter,
                newlines_in_values=b'"' in data,
                invalid_row_handler=handler,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )

    for handler in (None, set_aside):
        with suppress(pa.ArrowInvalid):
            return read(handler).columns, ragged
    monitor.check()
    raise endless_row()


def _with_ragged_rows(
    columns: list[Cells],
    ragged: list[Any],
    dialect: _Dialect,
    full_width: int | None,
    rows_before: int,
    monitor: Monitor,
) -> Sheet:
    """Put rows of another width back in their places, padded with empty cells."""
    width, regular = len(columns), len(columns[0])
    places = np.array([row.number - 1 for row in ragged], dtype=np.int64)
    is_regular = np.ones(regular + len(ragged), dtype=bool)
    is_regular[places] = False
    # A long row above the others is a title, or a header over rows that omit empty last cells.
    top = 0
    if full_width is None and is_regular[dialect.preamble :].any():
        top = dialect.preamble + int(is_regular[dialect.preamble :].argmax())
    rows: list[list[str]] = []
    filled, notes = [], set()
    for line, place in zip(ragged, places.tolist(), strict=True):
        monitor.check()
        cells = _split(line.text, dialect.delimiter)
        is_long = _filled(cells) > (full_width or width)
        if _is_sentence(line.text, cells, dialect) or (is_long and place > top and _is_note(cells)):
            cells = [line.text]
            notes |= {place} if is_long else set()
        rows.append(cells)
        filled.append(_filled(cells))
    full_width = full_width or max([width, *filled[: places.searchsorted(top)]])
    check_shape(len(is_regular), full_width)
    for row, place, count in zip(ragged, places, filled, strict=True):
        if count > full_width:
            raise InputError(
                tr(
                    "Row {row} ({text}) has {count} cells where the others have {usual}; a value "
                    "may hold the delimiter without quotation marks.",
                    row=f"{rows_before + place + 1:,}",
                    text=quoted([row.text.replace(dialect.delimiter, dialect.written)]),
                    count=count,
                    usual=full_width,
                )
            )
    columns += [pa.chunked_array([pa.nulls(regular, pa.string())])] * (full_width - width)
    if not ragged:
        return Sheet(columns)
    order = np.argsort(np.concatenate([np.flatnonzero(is_regular), places]), kind="stable")
    merged = []
    for index, column in enumerate(columns):
        monitor.check()
        extra = pa.array(
            [row[index] or None if index < len(row) else None for row in rows], pa.string()
        )
        merged.append(pa.chunked_array([*column.chunks, extra]).take(order))
    short = frozenset(int(at) for at, row in zip(places, rows, strict=True) if len(row) < width)
    return Sheet(merged, short_rows=short, note_rows=frozenset(notes))


def _split(line: str, delimiter: str) -> list[str]:
    if not line.strip(" "):
        return [line]
    text = io.StringIO(line, newline="")
    return next(csv.reader(text, delimiter=delimiter, skipinitialspace=True), [])


def _filled(cells: Sequence[str]) -> int:
    return max((at + 1 for at, cell in enumerate(cells) if cell.strip()), default=0)


def _is_sentence(line: str, cells: Sequence[str], dialect: _Dialect) -> bool:
    """Whether a line of unusual width is one piece of text, in which delimiters are punctuation."""
    if len(cells) < 2 or line.startswith('"'):
        return False
    # A sign alone in the first cell is the name of a column.
    if re.match(COMMENT, line) and (dialect.delimiter == " " or cells[0].strip("#% ")):
        return True
    is_punctuated = line.count(f"{dialect.delimiter} ") == len(cells) - 1
    return is_punctuated and not dialect.is_spaced and len(cells[0].split()) >= 3


def _is_note(cells: Sequence[str]) -> bool:
    label = next(filter(None, cells)).lower()
    return bool(re.match(rf"{CAPTION}|{SUM}$|(?:#|//)[^\W\d]+ ", label))


def _check_quotes_close(data: bytes, sheet: Sheet) -> None:
    """An unclosed quotation mark swallows the rest of the file into its last cell."""
    last_row = [column[-1].as_py() for column in sheet.columns] if sheet.rows else []
    last_cell = next((cell for cell in reversed(last_row) if cell), "")
    if last_cell and data.endswith(('"' + last_cell.replace('"', '""')).encode()):
        raise InputError(
            tr(
                "A quotation mark before {cell} is never closed; the file may be truncated.",
                cell=quoted([last_cell]),
            )
        )
