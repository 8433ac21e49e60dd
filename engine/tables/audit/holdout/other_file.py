"""A final test from another file, which is read as new rows are."""

from dataclasses import replace
from typing import TYPE_CHECKING

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import HoldoutFile, Kind, Role
from engine.tables.audit.number_target import format_with_sizes
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.packing import packed_cells
from engine.tables.preparation.effect import StepContext
from engine.tables.preparation.lineage import columns_read, sources_of
from engine.tables.preparation.repeat import as_read, lacking, repeat, with_target_as
from engine.tables.reading.reader import read_table
from engine.tables.table import Expected, Source, Table

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem


def load_file(source: Source, table: Table, target: str, monitor: Monitor) -> HoldoutFile:
    """Its cells, so that the choice outlives the file. `table` is the one to train on."""
    table = table.raw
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
    target, own, steps = problem.target, as_read(problem.table), problem.table.applied
    used = [c for c in own.columns if problem.roles[c.name] is not Role.IGNORED]
    formats = {
        c.name: format_with_sizes(c) if c.kind is Kind.NUMBER else c.format
        for c in (*used, target, *map(own.column, columns_read(steps)))
    }
    expected = Expected(tuple(own.names), target.name, formats, own.options.gaps, True)
    table = read_table(Source(file.name, data=file.cells), None, monitor, expected)
    inputs = [column.name for column in problem.inputs]
    if absent := lacking(steps, [target.name], table):
        raise InputError(
            tr(
                "“{file}” has no column “{target}”, so it cannot be the final test.",
                file=file.name,
                target=absent[0],
            )
        )
    if absent := lacking(steps, inputs, table):
        raise InputError(
            tr(
                "The final test “{file}” lacks {names}; add those columns to it, or set them "
                "aside (--ignore).",
                file=file.name,
                names=quoted(absent, 8),
            )
        )
    n_notices, needed = len(table.notices), [target.name, *inputs]
    sources = [table.column(name) for name in sources_of(steps, needed)]
    if steps:
        context = StepContext(monitor, True, problem.table.related)
        optional = [c.name for role in (Role.GROUP, Role.WEIGHT) for c in problem.with_role(role)]
        table = repeat(steps, table, context, needed, optional=optional)
        table = with_target_as(table, target.name, target.format, monitor)
    columns = map(table.column, needed)
    if doubt := next((column.doubt for column in columns if column.doubt), None):
        raise InputError(_about(file, doubt))
    said = *(notice for column in sources for notice in column.notices), *table.notices[n_notices:]
    texts = *file.remarks, *(notice.text for notice in said)
    notices = tuple(Notice(Topic.FINAL_TEST, _about(file, text)) for text in texts)
    return replace(table, notices=notices, note_rows=frozenset(file.note_rows))


def _about(file: HoldoutFile, text: str) -> str:
    return tr("In the final test “{file}”: {remark}", file=file.name, remark=text)
