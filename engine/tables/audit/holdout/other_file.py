"""A final test from another file, which is read as new rows are."""

from dataclasses import replace
from typing import TYPE_CHECKING

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import HoldoutFile, Kind, Role
from engine.tables.audit.number_target import format_with_sizes
from engine.tables.labels import locate
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.packing import packed_cells
from engine.tables.reading.reader import read_table
from engine.tables.table import Expected, Source, Table

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem


def load_file(source: Source, table: Table, target: str, monitor: Monitor) -> HoldoutFile:
    """Its cells, so that the choice outlives the file. `table` is the one to train on."""
    encoding = table.options.encoding or "utf-8"
    expected = Expected(
        tuple(table.names),
        target,
        {column.name: column.format for column in table.columns},
        table.options.gaps,
        keeps_rows=True,
        encoding=None if encoding.startswith("utf") else encoding,
    )
    read = read_table(source, None, monitor, expected)
    return HoldoutFile(
        source.name,
        bytes(packed_cells(read, monitor, tr("Reading {name}", name=source.name))),
        tuple(sorted(map(int, read.note_rows))),
        tuple(notice.text for notice in read.notices if notice.column is None),
    )


def table_in(file: HoldoutFile, problem: "Problem", monitor: Monitor) -> Table:
    """With the notices that bear on the score. Refused unless any model could score it."""
    target = problem.target
    used = [c for c in problem.table.columns if problem.roles[c.name] is not Role.IGNORED]
    formats = {
        c.name: format_with_sizes(c) if c.kind is Kind.NUMBER else c.format for c in (*used, target)
    }
    expected = Expected(
        tuple(problem.table.names), target.name, formats, problem.table.options.gaps, True
    )
    table = read_table(Source(file.name, data=file.cells), None, monitor, expected)
    needed = [target.name, *(column.name for column in problem.inputs)]
    places = dict(zip(needed, locate(needed, table.names), strict=True))
    if places[target.name] is None:
        raise InputError(
            tr(
                "“{file}” has no column “{target}”, so it cannot be the final test.",
                file=file.name,
                target=target.name,
            )
        )
    if absent := [name for name, place in places.items() if place is None]:
        raise InputError(
            tr(
                "The final test “{file}” lacks {names}; add those columns to it, or set them "
                "aside (--ignore).",
                file=file.name,
                names=quoted(absent, 8),
            )
        )
    columns = [table.columns[place] for place in places.values() if place is not None]
    if doubt := next((column.doubt for column in columns if column.doubt), None):
        raise InputError(_about(file, doubt))
    texts = *file.remarks, *(notice.text for column in columns for notice in column.notices)
    notices = tuple(Notice(Topic.FINAL_TEST, _about(file, text)) for text in texts)
    return replace(table, notices=notices, note_rows=frozenset(file.note_rows))


def _about(file: HoldoutFile, text: str) -> str:
    return tr("In the final test “{file}”: {remark}", file=file.name, remark=text)
