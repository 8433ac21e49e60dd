"""A table or a view of an SQLite database, which is opened so that nothing can be written."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.settings import ReadOptions
from engine.tables.cells import Sheet
from engine.tables.labels import find
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.reading.formats.blocks import Blocks
from engine.tables.reading.formats.records import Batch, record_sheets

SQLITE_START = b"SQLite format 3\0"
# The header's bytes that are 2 if changes go to a write-ahead log, and otherwise 1.
_VERSIONS = slice(18, 20)
_BATCH_CELLS = 100_000
_STEPS_BETWEEN_CHECKS = 100_000
_BUSY_SECONDS = 2
# One transaction, so that both passes see the same rows.
# not translated: SQL
_BEGIN = "PRAGMA trusted_schema = OFF; PRAGMA query_only = ON; BEGIN"
# not translated: SQL
_LISTED = r"""SELECT name, type = 'table' FROM sqlite_master
    WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY rowid"""


def sqlite_sheets(content: Blocks, wanted: str | None, sought: Sequence[str]) -> Iterator[Sheet]:
    """Unless one is `wanted`, the largest of the tables with most of the `sought` columns."""
    try:
        with closing(_connect(content)) as database:
            database.set_progress_handler(lambda: content.monitor.stopped, _STEPS_BETWEEN_CHECKS)
            database.executescript(_BEGIN)
            listed = dict(database.execute(_LISTED).fetchall())
            names = tuple(listed)
            if not names:
                raise InputError(tr("The database has no tables."))
            if wanted is None:
                chosen = max(names, key=lambda name: _merit(database, name, listed[name], sought))
            else:
                chosen = names[find(wanted, names, marked("table"))]
            notices = []
            if wanted is None and len(names) > 1:
                text = tr(
                    "Read the table “{name}”; the database also has {others} (--sheet).",
                    name=chosen,
                    others=quoted(name for name in names if name != chosen),
                )
                notices.append(Notice(Topic.OTHER_SHEETS, text))
            found = ReadOptions(sheet=chosen)
            read = partial(_batches, database, chosen, content)
            for sheet in record_sheets(read, content.is_kept):
                yield replace(sheet, guessed=found, sheets=names, notices=notices)
    except (sqlite3.Error, UnicodeError) as error:
        content.monitor.check()
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
            raise InputError(
                tr("Another program is writing to the database; try again when it has finished.")
            ) from None
        reason = " ".join(str(error).split())[:120]
        raise InputError(tr("The database cannot be read ({reason}).", reason=reason)) from None


def _connect(content: Blocks) -> sqlite3.Connection:
    if content.path is None:
        data = bytearray().join(replace(content, is_kept=True))
        # A database in memory cannot have a log.
        data[_VERSIONS] = b"\1\1"
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.deserialize(data)
        return database
    path = content.path.resolve()
    # Even a reader would create a missing log, and leave it there. Without one the file is whole.
    lacks_log = 2 in next(iter(content))[_VERSIONS] and not Path(f"{path}-wal").exists()
    # SQLite takes a network share's server as part of the path, and not as a host.
    uri = path.as_uri().replace("file://", "file:////", path.drive.startswith("\\\\"))
    return sqlite3.connect(
        f"{uri}?mode=ro&immutable={int(lacks_log)}",
        timeout=_BUSY_SECONDS,
        check_same_thread=False,
        uri=True,
    )


def _select(database: sqlite3.Connection, what: str, table: str, rest: str = "") -> sqlite3.Cursor:
    name = table.replace('"', '""')
    return database.execute(f'SELECT {what} FROM "{name}" {rest}')  # not translated: SQL


def _merit(
    database: sqlite3.Connection, name: str, is_table: bool, sought: Sequence[str]
) -> tuple[int, int]:
    """The sought columns that it has, and its cells. A view is not run to count them."""
    # A view may name a table that is gone, and a virtual table may need an extension.
    with suppress(sqlite3.OperationalError):
        columns = [each[0] for each in _select(database, "*", name, "LIMIT 0").description]
        rows = _select(database, "count(*)", name).fetchone()[0] if is_table else 0
        return len(set(sought) & set(columns)), rows * len(columns)
    return -1, 0


def _batches(database: sqlite3.Connection, table: str, content: Blocks) -> Iterator[Batch]:
    # Through an index that holds every column, the rows would come in the index's order.
    cursor = _select(database, "*", table, "NOT INDEXED")  # not translated: SQL
    names = [each[0] for each in cursor.description]
    while rows := cursor.fetchmany(max(50, _BATCH_CELLS // len(names))):
        content.monitor.check()
        yield Batch.of(len(rows), zip(names, zip(*rows, strict=True), strict=True))
