"""Unpacking a file and choosing its reader by what it holds, whatever its name says."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO, cast

from engine.base.errors import InputError, file_error
from engine.base.language import marked, tr
from engine.base.manifest import check_kind
from engine.base.progress import Monitor
from engine.base.settings import TABLE_SUFFIXES, ReadOptions
from engine.tables import limits
from engine.tables.cells import Sheet, joined
from engine.tables.labels import find
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.reading.formats.arff import ARFF_HEAD_BYTES, is_arff, read_arff
from engine.tables.reading.formats.blocks import Blocks, peek, stoppable
from engine.tables.reading.formats.delimited import delimited_sheets
from engine.tables.reading.formats.json_lines import is_json, json_sheets
from engine.tables.reading.formats.orange import with_orange_headers
from engine.tables.reading.formats.parquet import parquet_sheets
from engine.tables.reading.formats.sas import SAS_STARTS, read_sas
from engine.tables.reading.formats.sqlite import SQLITE_START, sqlite_sheets
from engine.tables.reading.formats.statistical import read_spss, read_stata
from engine.tables.reading.formats.text import Text
from engine.tables.reading.formats.workbook import read_workbook

_OFFICE_97 = b"\xd0\xcf\x11\xe0"
_STATA = re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01")
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_MAX_NESTING = 2
# Titles, the header and totals do not count towards the limit on rows.
_SPARE_ROWS = 200


def read_bytes(path: Path) -> bytes:
    with _opening(path):
        limits.check_bytes(path.stat().st_size)
        return path.read_bytes()


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    if path.is_dir():
        raise InputError(tr("“{name}” is a folder, not a table.", name=path.name))
    try:
        yield
    except OSError as error:
        raise file_error("open", path, error) from error


def file_sheets(
    path: Path,
    options: ReadOptions,
    monitor: Monitor,
    sought: Sequence[str],
    is_kept: bool,
    usual_encoding: str | None = None,
) -> Iterator[Sheet]:
    """A file in pieces. Unless they are all to be kept, a format that streams has no size limit."""
    check_kind(path, "table")
    # A pipe can be read only once, and only forwards, so it is taken into memory.
    with (
        _opening(path),
        path.open("rb") if path.is_file() else io.BytesIO(read_bytes(path)) as file,
    ):
        size = file.seek(0, io.SEEK_END)
        # Of a database, only one table is kept.
        file.seek(0)
        is_database = file.read(len(SQLITE_START)) == SQLITE_START
        limits.check_bytes(size if is_kept and not is_database else 0)
        content = Blocks(file, monitor, is_kept, usual_encoding, path if path.is_file() else None)
        for sheet in _sheets(content, options, sought, 0):
            yield replace(sheet, done=sheet.done or file.tell() / size)


def read_sheet(
    data: bytes, options: ReadOptions, monitor: Monitor, sought: Sequence[str] = (), depth: int = 0
) -> Sheet:
    return whole(_sheets(Blocks(io.BytesIO(data), monitor), options, sought, depth))


def whole(sheets: Iterator[Sheet]) -> Sheet:
    """All of a file's pieces as one sheet, within the limits."""
    kept, rows = [], 0
    for sheet in sheets:
        kept.append(sheet)
        rows += sheet.rows
        if rows > limits.most_rows(len(sheet.columns)) + _SPARE_ROWS:
            kept.clear()
            limits.check_shape(rows + sum(later.rows for later in sheets), len(sheet.columns))
    return joined(kept)


def _sheets(
    content: Blocks, options: ReadOptions, sought: Sequence[str], depth: int
) -> Iterator[Sheet]:
    start, _ = peek(content, 4096)
    if not start:
        raise InputError(tr("The file is empty."))
    if start.startswith((b"\x1f\x8b", b"PK\x03\x04", b"PK\x05\x06")):
        if depth > _MAX_NESTING:
            raise InputError(tr("The file is an archive of archives; unpack it first."))
        try:
            unpack = _zip_sheets if start.startswith(b"PK") else _gzip_sheets
            yield from unpack(replace(content, path=None), options, sought, depth)
        except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, UnicodeError):
            raise InputError(
                tr("The file is damaged or truncated: it cannot be unpacked.")
            ) from None
        except NotImplementedError:
            raise InputError(tr("The archive is damaged, or packed in an unusual way.")) from None
    elif start.startswith(_OFFICE_97):
        yield read_workbook(_all_of(content), options.sheet, content.monitor, sought)
    elif start.startswith((b"PAR1\x15", b"PARE")) and b"\0" in start:
        # Parquet is read from its end, and a packed file seeks slowly.
        unpacked = Blocks(io.BytesIO(_all_of(content)), content.monitor) if depth else content
        yield from parquet_sheets(unpacked)
    elif start.startswith((b"$FL2", b"$FL3")) or start[8:20] == b"ENCRYPTEDSAV":
        yield stoppable(lambda: read_spss(_all_of(content), options.encoding), content.monitor)
    elif start.startswith(SAS_STARTS):
        yield stoppable(
            lambda: read_sas(_all_of(content), options.encoding, options.sheet), content.monitor
        )
    elif start.startswith(SQLITE_START):
        yield from sqlite_sheets(content, options.sheet, sought)
    elif _STATA.match(start):
        yield stoppable(lambda: read_stata(_all_of(content), options.encoding), content.monitor)
    else:
        yield from _text_sheets(content, options)


def _all_of(content: Blocks) -> bytes:
    data = io.BytesIO()
    data.writelines(replace(content, is_kept=True))
    return data.getvalue()


def _text_sheets(content: Blocks, options: ReadOptions) -> Iterator[Sheet]:
    text = Text(content, options.encoding, content.usual_encoding)
    start, blocks = peek(text, ARFF_HEAD_BYTES)
    if is_arff(start):
        text = Text(replace(content, is_kept=True), options.encoding, content.usual_encoding)
        data = b"".join(text)
        yield text.encoding.noted_on(read_arff(data, content.monitor))
        return
    if is_json(start) and options.delimiter is None:
        yield from (text.encoding.noted_on(sheet) for sheet in json_sheets(text, content))
        return
    sheets = delimited_sheets(blocks, options.delimiter, content.monitor)
    for sheet in with_orange_headers(sheets) if options.header_row is None else sheets:
        yield text.encoding.noted_on(sheet)


def _gzip_sheets(
    content: Blocks, options: ReadOptions, sought: Sequence[str], depth: int
) -> Iterator[Sheet]:
    content.file.seek(0)
    with gzip.GzipFile(fileobj=content.file, mode="rb") as file:
        yield from _sheets(replace(content, file=cast(IO[bytes], file)), options, sought, depth + 1)


def _zip_sheets(
    content: Blocks, options: ReadOptions, sought: Sequence[str], depth: int
) -> Iterator[Sheet]:
    with zipfile.ZipFile(io.BytesIO(_all_of(content)) if depth else content.file) as archive:
        if _WORKBOOK_PARTS & set(archive.namelist()):
            limits.check_bytes(sum(member.file_size for member in archive.infolist()))
            yield read_workbook(_all_of(content), options.sheet, content.monitor, sought)
            return
        tables = [member for member in archive.infolist() if _may_be_table(member.filename)]
        if not tables:
            raise InputError(tr("The archive holds no table in a format that Discern reads."))
        names = tuple(member.filename for member in tables)
        if len(tables) > 1 and options.sheet is not None:
            chosen = tables[find(options.sheet, names, marked("table in the archive called"))]
            options = replace(options, sheet=None)
        else:
            chosen = max(tables, key=lambda member: member.file_size)
        limits.check_bytes(chosen.file_size if content.is_kept else 0)
        if chosen.flag_bits & 1:
            raise InputError(tr("The archive is password-protected; unpack it first."))
        with archive.open(chosen) as file:
            for sheet in _sheets(replace(content, file=file), options, sought, depth + 1):
                sheet = replace(sheet, done=file.tell() / max(1, chosen.file_size))
                yield _one_of(sheet, chosen.filename, names) if len(tables) > 1 else sheet


def _one_of(sheet: Sheet, chosen: str, names: tuple[str, ...]) -> Sheet:
    others = quoted(name for name in names if name != chosen)
    text = tr("Read “{name}”; the archive also has {others} (--sheet).", name=chosen, others=others)
    notices = [*sheet.notices, Notice(Topic.OTHER_SHEETS, text)]
    return replace(
        sheet, notices=notices, sheets=names, guessed=replace(sheet.guessed, sheet=chosen)
    )


def _may_be_table(member: str) -> bool:
    path = PurePosixPath(member.lower())
    return path.suffix in TABLE_SUFFIXES and not path.name.startswith((".", "readme", "license"))
