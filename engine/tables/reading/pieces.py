"""Reading a table piece by piece, so that a file of any size can be scored."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.settings import Kind, ReadOptions
from engine.tables.column import Column
from engine.tables.notices import Notice, Topic
from engine.tables.reading.formats.dispatch import file_sheets
from engine.tables.reading.layout import lay_out_pieces
from engine.tables.reading.reader import interpret_sheet, read_table, table_of
from engine.tables.reading.values.interpret import STRAYS_SEEN, strays, unreadable_notice
from engine.tables.reading.values.survey import Survey
from engine.tables.table import Expected, Source, Table

_EXAMPLE = re.compile(r"“[^”]*”|\d")
_CHANGED = {
    Kind.NUMBER: marked(
        "In “{name}”, rows {first} to {last} seem to have another decimal mark than the rows "
        "before; choose the decimal mark (--decimal point or comma)."
    ),
    Kind.DATE: marked(
        "In “{name}”, rows {first} to {last} seem to have another date order than the rows "
        "before; choose the date order (--date-order dmy or mdy)."
    ),
}


def read_pieces(
    source: Source,
    options: ReadOptions | None = None,
    monitor: Monitor | None = None,
    expected: Expected | None = None,
) -> Iterator[Table]:
    """A table's rows in order, in one piece or more, all with the same columns.

    A column named in `expected.formats` has that kind in every piece; any other may vary in kind.
    A column that contradicts the decimal mark or date order of earlier pieces has a `doubt`.
    The last piece has the notices for the whole file, and the others have none.
    """
    options, monitor = options or ReadOptions(), monitor or Monitor()
    expected = expected or Expected()
    if source.path is None or source.data is not None or not source.path.is_file():
        yield read_table(source, options, monitor, expected)
        return
    reading = tr("Reading {name}", name=source.name)
    monitor.begin(reading)
    again = partial(
        file_sheets,
        source.path,
        options,
        monitor,
        expected.sought,
        is_kept=False,
        usual_encoding=expected.encoding,
    )
    sheets = again()
    sheet = next(sheets)
    if sheet.is_last:
        # Closes the file before the caller's work on its only piece.
        next(sheets, None)
        yield table_of(source, sheet, options, expected, monitor)
        return
    sheets = chain(iter([sheet]), sheets)
    if sheet.names is None:
        sheets = lay_out_pieces(sheets, again, options, expected.names, expected.keeps_rows)
    histories = None
    surveys: list[Survey] = []
    rows, done = 0, 0.0
    for sheet in sheets:
        monitor.begin(reading, done)
        done = max(done, sheet.done or 0)
        table, surveys = interpret_sheet(source, sheet, options, expected, monitor, surveys)
        histories = histories or [_History() for _ in table.columns]
        pairs = zip(histories, table.columns, strict=True)
        columns = tuple(history.continued(column, rows) for history, column in pairs)
        rows += table.rows
        notices = chain(sheet.notices, *(history.notices.values() for history in histories))
        yield replace(table, columns=columns, notices=tuple(notices) if sheet.is_last else ())


@dataclass
class _History:
    """What one column has held in the pieces so far."""

    # For numbers and for dates, the decimal mark or order on which some value has depended.
    conventions: dict[Kind, str] = field(default_factory=dict)
    unreadable: int = 0
    first_unreadable: list[str] = field(default_factory=list)
    notices: dict[str, Notice] = field(default_factory=dict)

    def continued(self, column: Column, rows_before: int) -> Column:
        """Take note of the next piece, and return it as it reads after the earlier ones."""
        name, kind = column.name, column.kind
        convention, settled = (
            column.format.decimal or column.format.date_order,
            self.conventions.get(kind),
        )
        if settled and convention and convention != settled:
            first, last = f"{rows_before + 1:,}", f"{rows_before + len(column.values):,}"
            column = replace(column, doubt=tr(_CHANGED[kind], name=name, first=first, last=last))
        elif convention and column.is_two_way:
            self.conventions[kind] = convention
        doubts = [Notice(Topic.AMBIGUOUS, column.doubt, name)] if column.doubt else []
        for notice in (*doubts, *column.notices):
            # Each piece has its own examples, and its own count of unreadable cells.
            is_count = notice.topic is Topic.UNREADABLE_CELLS
            self.notices.setdefault(
                notice.topic if is_count else _EXAMPLE.sub("", notice.text), notice
            )
        if len(column.unreadable):
            self.unreadable += len(column.unreadable)
            self.first_unreadable += strays(column, STRAYS_SEEN - len(self.first_unreadable))
            notice = unreadable_notice(name, kind, self.unreadable, self.first_unreadable)
            self.notices[notice.topic] = notice
        return column
