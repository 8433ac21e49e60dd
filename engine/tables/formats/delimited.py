"""CSV and its relatives, read as text so that nothing is changed on the way in."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from engine.errors import InputError
from engine.language import tr
from engine.progress import Monitor
from engine.settings import ReadOptions
from engine.tables.cells import Cells, Sheet, joined, replace
from engine.tables.formats.blocks import gathered, split_head
from engine.tables.formats.row_ends import endless_row, whole_rows
from engine.tables.limits import check_shape, piece_bytes
from engine.tables.notices import quoted

# On a tie the comma loses, since it may be a decimal mark.
_CANDIDATES = "\t;|,"
_HEAD_BYTES = 1 << 20
_HEAD_ROWS = 200

csv.field_size_limit(1 << 30)


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    quote: str
    # How many fields most rows have.
    width: int


def read_delimited(data: bytes, delimiter: str | None, quote: str = '"') -> Sheet:
    return joined(list(delimited_sheets([data], delimiter, Monitor(), quote)))


def delimited_sheets(
    blocks: Iterable[bytes], delimiter: str | None, monitor: Monitor, quote: str = '"'
) -> Iterator[Sheet]:
    """Every line of UTF-8 text becomes a row; `layout` decides which rows are data."""
    dialect, rows = _prepared(blocks, delimiter, quote)
    check_shape(0, dialect.width)
    rows_before, columns = 0, None
    for run, is_last in gathered(filter(None, rows), len, piece_bytes(dialect.width)):
        data = b"".join(run)
        run.clear()
        regular, ragged = _parse(data, dialect, monitor)
        sheet = _with_ragged_rows(regular, ragged, dialect, columns, rows_before, monitor)
        sheet.guessed, sheet.is_last = ReadOptions(delimiter=dialect.delimiter), is_last
        if is_last:
            sheet.ends_abruptly = not data.endswith((b"\n", b"\r"))
            _check_quotes_close(data, quote, sheet)
        rows_before, columns = rows_before + sheet.rows, len(sheet.columns)
        del data, regular, ragged
        yield sheet


def _prepared(
    blocks: Iterable[bytes], delimiter: str | None, quote: str
) -> tuple[_Dialect, Iterator[bytes]]:
    """What the text's head shows of its form, and the text in whole rows that Arrow can parse."""
    start, rest = split_head(blocks, _HEAD_BYTES)
    if declared := re.match(rb'"?sep=(.)"?\r?\n', start):
        start, delimiter = start[declared.end() :], delimiter or declared[1].decode()
    head = start[:_HEAD_BYTES].decode(errors="ignore")
    if not head.strip():
        raise InputError(tr("The file is empty."))
    if re.match(r"\s*(<[?!]|<html|%PDF|\{\\rtf|\[?\s*\{\s*\")", head, re.IGNORECASE):
        raise InputError(tr("The file is a document (HTML, XML, JSON or PDF), not a table."))
    delimiter = delimiter or _guess_delimiter(head, quote)
    before_cell, tidying = delimiter, []
    if delimiter == " ":
        before_cell, tidying = (
            " \t",
            [(r"[ \t]+", " "), (r"\n ", "\n"), (r"^ | (\r?\n|\r?$)", r"\1")],
        )
        head = _tidied(start[:_HEAD_BYTES], tidying).decode(errors="ignore")
    elif f"{delimiter} {quote}" in head:
        cell = f"{quote}[^{quote}]*{quote}?"
        before_cell += " "
        tidying = [(rf"({cell})|(\Q{delimiter}\E) +({cell})", r"\1\2\3")]
    rows = whole_rows(chain([start], rest), quote, before_cell)
    dialect = _Dialect(delimiter, quote, _usual_width(head, delimiter, quote)[0])
    return dialect, (_tidied(block, tidying) for block in rows)


def _tidied(data: bytes, steps: Sequence[tuple[str, str]]) -> bytes:
    """By Arrow's regular expressions, which unlike Python's let other threads run."""
    for pattern, replacement in steps:
        data = replace(pa.scalar(data), pattern, replacement).as_py()
    return data


def _split(text: str, delimiter: str, quote: str) -> Any:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, quotechar=quote, skipinitialspace=True
    )


def _usual_width(head: str, delimiter: str, quote: str) -> tuple[int, float]:
    """The commonest number of fields in a row, and the share of rows that have it."""
    rows = (row for row in _split(head, delimiter, quote) if "".join(row).strip())
    widths = [len(row) for row, _ in zip(rows, range(_HEAD_ROWS), strict=False)] or [1]
    counts = Counter(widths)
    # Titles can outnumber the rows of a short table.
    width = max(counts, key=lambda width: (width > 1 and counts[width] > 1, counts[width], width))
    return width, counts[width] / len(widths)


def _guess_delimiter(head: str, quote: str) -> str:
    fits = {mark: _usual_width(head, mark, quote) for mark in _CANDIDATES if mark in head}
    shares = {mark: share for mark, (width, share) in fits.items() if width > 1}
    if shares:
        # Decimal commas can make a comma look as regular as the real delimiter, never much more.
        return max(shares, key=lambda mark: shares[mark] * (0.9 if mark == "," else 1))
    lines = "\n".join(line.strip() for line in head.splitlines()[:_HEAD_ROWS])
    width, share = _usual_width(lines, " ", quote)
    return " " if width > 1 and share > 0.9 and re.search(r"\d", head) else ","


def _parse(data: bytes, dialect: _Dialect, monitor: Monitor) -> tuple[list[Cells], list[Any]]:
    """The columns of the rows that have the usual width, and the other rows."""
    names = [str(index) for index in range(dialect.width)]
    ragged: list[Any] = []

    def set_aside(row: Any) -> str:
        ragged.append(row)
        return "error" if monitor.stopped else "skip"

    def read(handler: Any) -> Any:
        # Rows are numbered, and Python is called back, only when one thread reads.
        block = max(4 << 20, 4000 * dialect.width)
        return pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                use_threads=handler is None, block_size=block, column_names=names
            ),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.delimiter,
                quote_char=dialect.quote,
                newlines_in_values=dialect.quote.encode() in data,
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
    rows: list[list[str]] = []
    filled = []
    for line in ragged:
        monitor.check()
        rows.append(next(_split(line.text, dialect.delimiter, dialect.quote), []))
        filled.append(max((i + 1 for i, cell in enumerate(rows[-1]) if cell.strip()), default=0))
    places = np.array([row.number - 1 for row in ragged], dtype=np.int64)
    is_regular = np.ones(regular + len(rows), dtype=bool)
    is_regular[places] = False
    if full_width is None:
        # A long row above the others is a header over rows that omit their empty last cells.
        full_width = max([width, *filled[: int(is_regular.argmax()) if regular else 0]])
    check_shape(len(is_regular), full_width)
    for row, place, count in zip(ragged, places, filled, strict=True):
        if count > full_width:
            raise InputError(
                tr(
                    "Row {row} ({text}) has {count} cells where the others have {usual}; a value "
                    "may hold the delimiter without quotation marks.",
                    row=f"{rows_before + place + 1:,}",
                    text=quoted([row.text]),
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
    return Sheet(merged, short_rows=short)


def _check_quotes_close(data: bytes, quote: str, sheet: Sheet) -> None:
    """An unclosed quotation mark swallows the rest of the file into its last cell."""
    last_row = [column[-1].as_py() for column in sheet.columns] if sheet.rows else []
    last_cell = next((cell for cell in reversed(last_row) if cell), "")
    if last_cell and data.endswith((quote + last_cell.replace(quote, quote * 2)).encode()):
        raise InputError(
            tr(
                "A quotation mark before {cell} is never closed; the file may be truncated.",
                cell=quoted([last_cell]),
            )
        )
