"""CSV and its relatives, read as text so that nothing is changed on the way in."""

import csv
import io
import re
from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from engine.errors import InputError
from engine.language import tr
from engine.settings import ReadOptions
from engine.tables.cells import Sheet
from engine.tables.limits import MAX_CELLS, MAX_ROWS, check_shape
from engine.tables.notices import quoted

# On a tie the comma loses, since it may be a decimal mark.
_CANDIDATES = "\t;|,"
_HEAD_BYTES = 1 << 20
_HEAD_ROWS = 200

csv.field_size_limit(1 << 30)


def read_delimited(data: bytes, delimiter: str | None, quote: str = '"') -> Sheet:
    """Every line of UTF-8 text becomes a row; `layout` decides which rows are data."""
    if declared := re.match(rb'"?sep=(.)"?\r?\n', data):
        data, delimiter = data[declared.end() :], delimiter or declared[1].decode()
    head = data[:_HEAD_BYTES].decode(errors="ignore")
    if not head.strip():
        raise InputError(tr("The file is empty."))
    if re.match(r"\s*(<[?!]|<html|%PDF|\{\\rtf|\[?\s*\{\s*\")", head, re.IGNORECASE):
        raise InputError(tr("The file is a document (HTML, XML, JSON or PDF), not a table."))
    delimiter = delimiter or _guess_delimiter(head, quote)
    guessed = ReadOptions(delimiter=delimiter)
    if delimiter == " ":
        data = re.sub(rb"[ \t]+", b" ", re.sub(rb"(?m)^[ \t]+|[ \t]+(?=\r?$)", b"", data))
        head = data[:_HEAD_BYTES].decode(errors="ignore")
    elif f"{delimiter} {quote}" in head:
        before_quote = rf"({quote}[^{quote}]*{quote})|(?<={re.escape(delimiter)}) +(?={quote})"
        data = re.sub(before_quote.encode(), rb"\1", data)
    width, _ = _usual_width(head, delimiter, quote)
    # Counting lines is quick, and spares parsing a file that would be refused.
    likely_rows = len(data) * (head.count("\n") + 1) // len(head)
    is_near_limit = 2 * likely_rows > min(MAX_ROWS, MAX_CELLS // width)
    check_shape(data.count(b"\n") - _HEAD_ROWS if is_near_limit else 0, width)

    sheet = _parse(data, delimiter, quote, width)
    sheet.guessed = guessed
    sheet.ends_abruptly = not data.endswith((b"\n", b"\r"))
    _check_quotes_close(data, quote, sheet)
    return sheet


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


def _parse(data: bytes, delimiter: str, quote: str, width: int) -> Sheet:
    names = [str(index) for index in range(width)]
    ragged: list[Any] = []

    def set_aside(row: Any) -> str:
        ragged.append(row)
        return "skip"

    def read(handler: Any) -> Any:
        # Rows are numbered, and Python is called back, only when one thread reads.
        block = max(4 << 20, 4000 * width)
        return pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                use_threads=handler is None, block_size=block, column_names=names
            ),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                quote_char=quote,
                newlines_in_values=quote.encode() in data,
                invalid_row_handler=handler,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )

    try:
        return Sheet(read(None).columns)
    except pa.ArrowInvalid:
        pass
    try:
        columns = read(set_aside).columns
    except pa.ArrowInvalid:
        raise InputError(
            tr("A row of the file never ends: a quotation mark is probably left open.")
        ) from None
    return _with_ragged_rows(columns, ragged, delimiter, quote)


def _with_ragged_rows(columns: list[Any], ragged: list[Any], delimiter: str, quote: str) -> Sheet:
    """Put rows of another width back in their places, padded with empty cells."""
    width, regular = len(columns), len(columns[0])
    rows: list[list[str]] = [next(_split(row.text, delimiter, quote), []) for row in ragged]
    places = np.array([row.number - 1 for row in ragged], dtype=np.int64)
    is_regular = np.ones(regular + len(rows), dtype=bool)
    is_regular[places] = False
    first_regular = int(is_regular.argmax())
    filled = [max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0) for row in rows]
    # A long row above the others is a header over rows that omit their empty last cells.
    header_width = max(
        (n for n, at in zip(filled, places, strict=True) if at < first_regular), default=0
    )
    full_width = max(width, header_width)
    check_shape(len(is_regular), full_width)
    for row, place, count in zip(ragged, places, filled, strict=True):
        if count > full_width:
            raise InputError(
                tr(
                    "Row {row} ({text}) has {count} cells where the others have {usual}; a value "
                    "may hold the delimiter without quotation marks.",
                    row=f"{place + 1:,}",
                    text=quoted([row.text]),
                    count=count,
                    usual=full_width,
                )
            )
    order = np.argsort(np.concatenate([np.flatnonzero(is_regular), places]))
    columns += [pa.chunked_array([pa.nulls(regular, pa.string())])] * (full_width - width)
    merged = []
    for index, column in enumerate(columns):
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
