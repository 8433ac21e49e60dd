"""Rows as an Excel sheet to hand on, in which every cell has its type and no text is a formula."""

import datetime
import math
import tempfile
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import cache
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.tables.cells import Cells, as_text, flags, is_text
from engine.tables.notices import quoted
from engine.tables.writing import looks

_SHEET_ROWS, _SHEET_COLUMNS, _CELL_CHARACTERS = 1_048_575, 16_384, 32_767
_BATCH_CELLS = 20_000
_DIGITS_KEPT = 15
# From this size on, Excel shows a number as 1.23457E+11 unless told otherwise.
_LONG = 10**11
# Excel counts a 29 February 1900, and no day before that year.
_FIRST_DAY = datetime.date(1900, 3, 1)
# not translated: Excel's own codes
_DAY, _MOMENT, _CLOCK, _LENGTH = "yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss", "hh:mm:ss", "[h]:mm:ss"
HEADING = {"bold": True, "bg_color": "#EEF1F5", "bottom": 1, "bottom_color": "#B9C1CD"}


@contextmanager
def workbook_writer(
    file: BinaryIO, names: list[str], monitor: Monitor, shares: Container[int]
) -> Iterator[Callable[[Sequence[Cells]], None]]:
    """The columns in `shares` are shown as percentages.

    A column's first numbers set its format, since rows that have been written cannot be changed.
    """
    import xlsxwriter

    rows, widths = 0, [looks.heading_width(name) for name in names]
    codes: list[str | None] = [None] * len(names)

    @cache
    def style(code: str) -> Any:
        return book.add_format({"num_format": code}) if code else None

    def write(columns: Sequence[Cells]) -> None:
        nonlocal rows
        check_sheet(rows + len(columns[0]), len(names))
        _check_lengths(names, columns, rows + 2)
        columns, step = list(map(_fitted, columns)), max(1, _BATCH_CELLS // len(columns))
        for at, cells in enumerate(columns):
            monitor.check()
            if codes[at] is None:
                codes[at] = looks.number_format(names[at], cells, at in shares)
            widths[at] = max(widths[at], looks.cells_width(cells, codes[at] or ""))
        for start in range(0, len(columns[0]), step):
            monitor.check()
            for row in zip(*(c.slice(start, step).to_pylist() for c in columns), strict=True):
                rows += 1
                for at, cell in enumerate(row):
                    if cell is not None:
                        value, code = _formatted(cell, codes[at] or "")
                        put = sheet.write_string if isinstance(value, str) else sheet.write
                        put(rows, at, value, style(code))

    check_sheet(0, len(names))
    _check_lengths(names, [pa.array([name]) for name in names], 1)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = {"constant_memory": True, "use_zip64": True, "tmpdir": folder}
        book = xlsxwriter.Workbook(file, options)
        sheet, heading = book.add_worksheet(), book.add_format(HEADING)
        # Closing the book packs all its rows, so after Stop or an error only this file is closed.
        with sheet.row_data_fh:
            for at, name in enumerate(names):
                sheet.write_string(0, at, name, heading)
            sheet.freeze_panes(1, 0)
            sheet.repeat_rows(0)
            # Codes such as 007 are text on purpose, and need no warning in every cell.
            sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
            yield write
            sheet.autofilter(0, 0, rows, len(names) - 1)
            for at, width in enumerate(widths):
                sheet.set_column(at, at, width)
            try:
                book.close()
            except xlsxwriter.exceptions.FileCreateError as error:
                raise error.args[0] from None


def _fitted(cells: Cells) -> Cells:
    if pa.types.is_float32(cells.type) or pa.types.is_float16(cells.type):
        # By way of its shortest spelling, so that 5.1 stays 5.1 and not 5.0999999.
        return as_text(cells.cast(pa.float32())).cast(pa.float64())
    if pa.types.is_duration(cells.type):
        return cells.cast(pa.duration("us"), safe=False)
    return cells


def _formatted(cell: Any, code: str) -> tuple[Any, str]:
    """A value that Excel can hold, and its number format. What it would change becomes text.

    `code` is the format of the column's numbers.
    """
    if isinstance(cell, str | bool):
        return cell, ""
    if isinstance(cell, float):
        if not math.isfinite(cell):
            return None if math.isnan(cell) else str(cell), ""
        if code == looks.GROUPED and not cell.is_integer():
            return cell, f"{code}.0###"
        return cell, code or ("0" if _LONG <= abs(cell) < 1e15 and cell.is_integer() else "")
    if isinstance(cell, int):
        if abs(cell) >= 10**_DIGITS_KEPT:
            return str(cell), ""
        return cell, code or ("0" if abs(cell) >= _LONG else "")
    if isinstance(cell, Decimal):
        whole, _, decimals = f"{cell:f}".partition(".")
        if len((whole + decimals.rstrip("0")).lstrip("-0")) > _DIGITS_KEPT:
            return f"{cell:f}", ""
        if code.endswith("%"):
            return float(cell), code
        return float(cell), f"{code.partition('.')[0] or '0'}.{'0' * len(decimals)}".rstrip(".")
    if isinstance(cell, datetime.timedelta):
        return cell, _LENGTH
    if isinstance(cell, datetime.time):
        return cell, _CLOCK
    if isinstance(cell, datetime.datetime):
        cell = datetime.datetime.combine(cell.date(), cell.time())
    if cell.toordinal() < _FIRST_DAY.toordinal():
        return str(cell), ""
    has_time = isinstance(cell, datetime.datetime) and cell.time() != datetime.time()
    return cell, _MOMENT if has_time else _DAY


def check_sheet(rows: int, columns: int) -> None:
    if rows > _SHEET_ROWS or columns > _SHEET_COLUMNS:
        raise InputError(
            tr("The table is too large for an Excel sheet; save it as .csv or .parquet.")
        )


def _check_lengths(names: list[str], columns: Sequence[Cells], first_row: int) -> None:
    for name, cells in zip(names, columns, strict=True):
        if (
            is_text(cells)
            and (long := flags(pc.greater(pc.utf8_length(cells), _CELL_CHARACTERS))).any()
        ):
            raise InputError(
                tr(
                    "Row {row} of {name} is over Excel's limit of {limit} characters in a cell; "
                    "save the table as .csv or .parquet.",
                    row=f"{first_row + int(long.argmax()):,}",
                    name=quoted([name]),
                    limit=f"{_CELL_CHARACTERS:,}",
                )
            )
