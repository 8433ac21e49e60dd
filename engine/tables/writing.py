"""Saving a table so that it opens correctly in a spreadsheet, and text stays text."""

import codecs
import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from engine.errors import InputError
from engine.files import check_output, replacing
from engine.language import tr
from engine.progress import Monitor
from engine.tables import numbers
from engine.tables.cells import Cells, as_text, in_one_piece, is_text, matches, replace
from engine.tables.labels import plain

EXPORT_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".parquet")
_SHEET_ROWS, _SHEET_COLUMNS = 1_048_575, 16_384
_BATCH_CELLS = 1_000_000


def check_table_output(path: Path, inputs: Sequence[Path | None] = ()) -> None:
    check_output(path, inputs)
    if path.suffix.lower() not in EXPORT_SUFFIXES:
        raise InputError(
            tr(
                "Cannot save a table as “{name}”; end it in .csv, .xlsx or .parquet.",
                name=path.name,
            )
        )


def write_table(
    path: Path, names: Sequence[str], columns: Sequence[Cells], monitor: Monitor | None = None
) -> None:
    check_table_output(path)
    suffix, monitor = path.suffix.lower(), monitor or Monitor()
    table = pa.table(list(columns), names=list(names))
    with replacing(path) as file:
        if suffix == ".parquet":
            pyarrow.parquet.write_table(table, file)
        elif suffix == ".xlsx":
            _write_workbook(file, table, monitor)
        else:
            _write_delimited(file, table, "," if suffix == ".csv" else "\t", monitor)


def write_rows(path: Path, names: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    write_table(path, names, [pa.array([row[at] for row in rows]) for at in range(len(names))])


def _batches(table: Any, cells: int, monitor: Monitor) -> Any:
    step = max(1, cells // table.num_columns)
    for start in range(0, table.num_rows, step):
        monitor.begin(tr("Saving"), start / table.num_rows)
        yield table.slice(start, step)


def _defused(text: Cells) -> Cells:
    """An apostrophe before whatever a spreadsheet would run as a formula; -5 stays a number."""
    risky = matches(text, r"^\s*[=+\-@\t\r]") & ~matches(text, r"^-?[\d.]*$")
    if not risky.any():
        return text
    suspects = text.filter(risky)
    risky[risky] = ~numbers.looks_numeric(plain(suspects)) | matches(suspects, r"^[\t\r]")
    return pc.if_else(risky, replace(text, r"(?s)^(.+)$", r"'\1"), text)


def _write_delimited(file: BinaryIO, table: Any, delimiter: str, monitor: Monitor) -> None:
    def write(columns: list[Cells]) -> None:
        texts = [_defused(in_one_piece(c)) if is_text(c) else as_text(c) for c in columns]
        needs_quotes = any(matches(text, f'[{delimiter}"\r\n]').any() for text in texts)
        options = pyarrow.csv.WriteOptions(
            include_header=False,
            delimiter=delimiter,
            quoting_style="needed" if needs_quotes else "none",
        )
        pyarrow.csv.write_csv(pa.table(texts, names=table.column_names), file, options)

    # Without the mark, Excel reads UTF-8 as the local code page. Plain ASCII needs none.
    texts = [pa.array(table.column_names), *filter(is_text, table.columns)]
    if not all(pc.all(pc.string_is_ascii(text), min_count=0).as_py() for text in texts):
        file.write(codecs.BOM_UTF8)
    write([pa.array([name]) for name in table.column_names])
    for batch in _batches(table, _BATCH_CELLS, monitor):
        write(batch.columns)


def _write_workbook(file: BinaryIO, table: Any, monitor: Monitor) -> None:
    import xlsxwriter

    if table.num_rows > _SHEET_ROWS or table.num_columns > _SHEET_COLUMNS:
        raise InputError(
            tr("The table is too large for an Excel sheet; save it as .csv or .parquet.")
        )
    options = {
        "constant_memory": True,
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "nan_inf_to_errors": True,
        "remove_timezone": True,
        "default_date_format": "yyyy-mm-dd hh:mm",
    }
    with xlsxwriter.Workbook(file, options) as book:
        sheet = book.add_worksheet()
        # XlsxWriter takes "{=…}" for an array formula whatever the options say.
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
        sheet.write_row(0, 0, table.column_names, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        number = 0
        for batch in _batches(table, _BATCH_CELLS // 20, monitor):
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                number += 1
                for position, cell in enumerate(row):
                    sheet.write(number, position, cell)


def as_pasted(rows: Sequence[Sequence[str]]) -> str:
    """Rows for the clipboard, as a spreadsheet would put them there."""
    cells = iter(
        _defused(pa.array([cell for row in rows for cell in row], pa.string())).to_pylist()
    )
    text = io.StringIO()
    csv.writer(text, "excel-tab").writerows([next(cells) for _ in row] for row in rows)
    return text.getvalue().removesuffix("\r\n")
