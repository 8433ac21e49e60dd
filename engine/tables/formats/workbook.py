"""Excel and OpenDocument workbooks."""

import datetime
import io
import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from engine.errors import InputError
from engine.language import marked, tr
from engine.progress import Monitor
from engine.settings import ReadOptions
from engine.tables.cells import Cells, Sheet, joined
from engine.tables.formats.blocks import stoppable
from engine.tables.labels import find
from engine.tables.limits import check_shape
from engine.tables.notices import Notice, Topic, quoted

_PROTECTED = marked("The workbook is password-protected; save a copy without a password.")
_JUDGED_ROWS = 200
_BATCH_CELLS = 100_000
_DECIMAL_COMMA = re.compile(r"\d,\d")
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_workbook(
    data: bytes, sheet_name: str | None, monitor: Monitor, sought: Sequence[str]
) -> Sheet:
    """Unless a sheet is named, one with the `sought` column names is preferred."""
    names, sheets = stoppable(lambda: _load(data, sheet_name, monitor), monitor)
    heads = {
        name: sheet.to_python(nrows=_JUDGED_ROWS) for name, sheet in sheets.items() if sheet.height
    }
    if not heads:
        raise InputError(tr("The workbook is empty."))
    sizes = {name: _table_size(rows, sheets[name].height) for name, rows in heads.items()}
    hits = {
        name: max(len(set(sought).intersection(filter(None, row))) for row in rows[:20])
        for name, rows in heads.items()
    }
    fitting = [name for name in heads if hits[name] == max(hits.values())]
    largest = max(sizes[name] for name in fitting)
    # The first table, unless it is a mere summary or legend of a far larger one.
    chosen = next(
        name for name in fitting if sizes[name] >= largest / 5 or _is_figures(heads[name])
    )
    check_shape(sheets[chosen].height, sheets[chosen].width)
    typed = (cell for row in heads[chosen] for cell in row if isinstance(cell, str))
    spell = _spell_beside_commas if any(map(_DECIMAL_COMMA.search, typed)) else _spell
    columns = _columns(sheets[chosen], spell, monitor)
    notices = []
    if others := [name for name, size in sizes.items() if size >= 20 and name != chosen]:
        text = tr(
            "Read the sheet “{name}”; the workbook also has {others} (--sheet).",
            name=chosen,
            others=quoted(others),
        )
        notices.append(Notice(Topic.OTHER_SHEETS, text))
    return Sheet(columns, guessed=ReadOptions(sheet=chosen), sheets=names, notices=notices)


def _load(
    data: bytes, sheet_name: str | None, monitor: Monitor
) -> tuple[tuple[str, ...], dict[str, Any]]:
    """The names of all the worksheets, and the one that is named or else the visible ones."""
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            listed = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            names = tuple(sheet.name for sheet in listed)
            if sheet_name is None:
                wanted = [s.name for s in listed if s.visible == SheetVisibleEnum.Visible]
            else:
                wanted = [names[find(sheet_name, names, marked("sheet"))]]
            sheets = {}
            for name in wanted:
                monitor.check()
                sheets[name] = book.get_sheet_by_name(name, load_merged_cells=False)
    except PasswordError:
        raise InputError(tr(_PROTECTED)) from None
    except CalamineError:
        # Given bytes, calamine reports an encrypted workbook as one of no known format.
        is_encrypted = "EncryptedPackage".encode("utf-16-le") in data
        unreadable = tr("The workbook is damaged, truncated or password-protected.")
        raise InputError(tr(_PROTECTED) if is_encrypted else unreadable) from None
    return names, sheets


def _columns(sheet: Any, spell: Callable[[object], str | None], monitor: Monitor) -> list[Cells]:
    """A few rows at a time, since as Python objects they take several times the memory."""
    rows, pieces = sheet.iter_rows(), []
    while some := list(islice(rows, max(50, _BATCH_CELLS // sheet.width))):
        monitor.check()
        texts = (list(map(spell, cells)) for cells in zip(*some, strict=True))
        pieces.append(Sheet([pa.array(text, pa.string()) for text in texts]))
    return joined(pieces).columns


def _table_size(head: list[list[Any]], height: int) -> float:
    """About how many cells belong to a table. Notes have few cells a row, or long ones."""
    short = [sum(0 < len(str(cell)) <= 40 for cell in row) for row in head]
    return sum(count if count > 1 else 0.01 for count in short) * height / len(head)


def _is_figures(head: list[list[Any]]) -> bool:
    numeric = [isinstance(cell, float | int) for row in head for cell in row]
    return len(head) > 30 and len(head[0]) > 4 and sum(numeric) > len(numeric) / 2


def _spell(cell: object) -> str | None:
    """A cell as a CSV file would hold it, so that both are interpreted by the same code."""
    if isinstance(cell, str):
        return cell or None
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ")
    return str(cell)


def _spell_beside_commas(cell: object) -> str | None:
    """Where text cells have decimal commas, the number 1.234 would be taken for thousands."""
    text = _spell(cell)
    return f"{text}0" if isinstance(cell, float) and _LIKE_THOUSANDS.fullmatch(text or "") else text
