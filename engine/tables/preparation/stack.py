"""The rows of another file with the same columns, below a table's own."""

from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.base.settings import ReadOptions
from engine.tables.cells import as_text
from engine.tables.column import Column
from engine.tables.labels import locate
from engine.tables.limits import check_shape
from engine.tables.notices import Notice, Topic, counted, quoted
from engine.tables.packing import packed_cells
from engine.tables.preparation.computed import quantity_column
from engine.tables.preparation.effect import StepContext, StepEffect
from engine.tables.preparation.further_files import naming
from engine.tables.reading.reader import read_table
from engine.tables.stacking import stack_tables
from engine.tables.table import Expected, Source, Table


@stored("stack_step")
@dataclass(frozen=True)
class Stack:
    name: str
    # Its cells as they were typed, in the bytes of a Parquet file. A model keeps none.
    cells: bytes = field(default=b"", repr=False)
    # What the reader said of the file's layout.
    remarks: tuple[str, ...] = ()

    @staticmethod
    def of(source: Source, table: Table, monitor: Monitor) -> "Stack":
        """With the file's cells, so that the step outlives the file."""
        if source.path and (own := table.source.path) and source.path.resolve() == own.resolve():
            raise InputError(tr("“{file}” is the table itself.", file=source.name))
        options = ReadOptions(keep_notes=table.options.keep_notes)
        with naming(source.name):
            read = read_table(source, options, monitor, _expected(table.raw))
        cells = packed_cells(read, monitor, tr("Reading {name}", name=source.name))
        remarks = tuple(notice.text for notice in read.notices if notice.column is None)
        return Stack(source.name, bytes(cells), remarks)

    def describe(self) -> str:
        return tr("Add the rows of {file}", file=self.name)

    def check_stored(self) -> None:
        if self.cells:
            raise ValueError("a model holds no rows")

    def apply_to(self, table: Table, context: StepContext) -> StepEffect:
        if context.is_scoring:
            return StepEffect()
        source = Source(self.name, data=self.cells)
        other = read_table(source, None, context.monitor, _expected(table))
        columns = self._in_order(other, table)
        check_shape(table.rows + other.rows, len(columns))
        pairs = [_alike(*pair) for pair in zip(table.columns, columns, strict=True)]
        pieces = [replace(table, columns=own) for own in zip(*pairs, strict=True)]
        added = tr(
            "Added {rows} from “{file}”, as rows {first} to {last}.",
            rows=counted(other.rows, "row"),
            file=self.name,
            first=f"{table.rows + 1:,}",
            last=f"{table.rows + other.rows:,}",
        )
        said = (notice for notice in other.notices if notice.topic is not Topic.CONVENTION)
        remarks = *self.remarks, *(notice.text for notice in said)
        texts = added, *(tr("In “{file}”: {remark}", file=self.name, remark=r) for r in remarks)
        return StepEffect(
            longer=stack_tables(pieces),
            notices=tuple(Notice(Topic.PREPARATION, text) for text in texts),
            for_model=Stack(self.name),
        )

    def _in_order(self, other: Table, table: Table) -> list[Column]:
        places = locate(table.names, other.names)
        if absent := [name for name, at in zip(table.names, places, strict=True) if at is None]:
            text = tr(
                "“{file}” cannot be stacked, since it lacks {names}.",
                file=self.name,
                names=quoted(absent, 8),
            )
            raise InputError(text)
        if extra := sorted(set(range(len(other.names))) - set(places)):
            text = tr(
                "“{file}” cannot be stacked, since it also has {names}.",
                file=self.name,
                names=quoted((other.names[at] for at in extra), 8),
            )
            raise InputError(text)
        return [other.columns[at] for at in places if at is not None]


def _expected(table: Table) -> Expected:
    """The kinds and units are the table's. The file's cells can prove other conventions."""
    formats = {column.name: column.format for column in table.columns}
    return Expected(tuple(table.names), "", formats, table.options.gaps)


def _alike(own: Column, other: Column) -> tuple[Column, Column]:
    """With cells that can stand in one column, and mean the same wherever they are read again."""
    has_same_cells = own.cells.type == other.cells.type and own.is_share == other.is_share
    is_same = has_same_cells and own.format == other.format

    def plain(column: Column) -> Column:
        if is_same:
            return column
        if column.is_coded:
            return replace(column, cells=as_text(column.shown).cast(pa.string()), labelled=None)
        cells = quantity_column(own.name, column.values, own.kind).cells
        return replace(column, cells=cells, labelled=None, unreadable=np.arange(0), is_share=False)

    def as_own(column: Column) -> Column:
        column = replace(plain(column), name=own.name, format=own.format, original=None)
        if not column.is_coded:
            return column
        labels, keys = column.labels.cast(pa.string()), column.keys.cast(pa.string())
        return replace(column, labels=labels, keys=keys)

    return as_own(own), as_own(other)
