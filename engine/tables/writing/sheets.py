"""Several small tables of figures as the sheets of one workbook."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path

from engine.base.errors import InputError
from engine.base.files import check_output, write_bytes
from engine.base.language import tr

_NARROWEST, _WIDEST = 10, 50
# not translated: Excel's own code
_FIGURE = "#,##0.0###"

Record = Mapping[str, object]


def check_sheets_output(path: Path, inputs: Sequence[Path | None] = ()) -> None:
    check_output(path, inputs)
    if path.suffix.lower() != ".xlsx":
        raise InputError(
            tr("Cannot save several tables as “{name}”; end it in .xlsx.", name=path.name)
        )


def write_sheets(path: Path, sheets: Mapping[str, Sequence[Record]]) -> None:
    """Each key of the records is a column. A sheet without records is left out."""
    import xlsxwriter

    check_sheets_output(path)
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        bold, figure = book.add_format({"bold": True}), book.add_format({"num_format": _FIGURE})
        for name, records in sheets.items():
            if not records:
                continue
            sheet, keys = book.add_worksheet(name), dict.fromkeys(k for r in records for k in r)
            for at, key in enumerate(keys):
                cells = [record.get(key) for record in records]
                longest = max(len(text) for text in (key, *cells) if isinstance(text, str))
                sheet.set_column(at, at, min(_WIDEST, max(_NARROWEST, longest) + 3))
                sheet.write_string(0, at, key, bold)
                for row, cell in enumerate(cells, 1):
                    put = sheet.write_string if isinstance(cell, str) else sheet.write
                    put(row, at, cell, figure if isinstance(cell, float) else None)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(records), len(keys) - 1)
    write_bytes(path, file.getvalue())
