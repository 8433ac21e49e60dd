"""Unpacking a file and choosing its reader by what it holds, whatever its name says."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from engine.errors import InputError, file_error
from engine.language import marked, tr
from engine.progress import Monitor
from engine.settings import TABLE_SUFFIXES, ReadOptions
from engine.tables import limits
from engine.tables.cells import Sheet
from engine.tables.formats.declared import is_arff, read_arff, with_orange_header
from engine.tables.formats.delimited import read_delimited
from engine.tables.formats.text import to_utf8
from engine.tables.formats.typed import read_parquet, read_statistics_file
from engine.tables.formats.workbook import read_workbook
from engine.tables.labels import find
from engine.tables.notices import Notice, Topic, quoted

_OFFICE_97 = b"\xd0\xcf\x11\xe0"
_STATA = re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01")
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_MAX_NESTING = 2


def read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise InputError(tr("“{name}” is a folder, not a table.", name=path.name))
    try:
        limits.check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise file_error("open", path, error) from error


def read_sheet(
    data: bytes, options: ReadOptions, monitor: Monitor, sought: Sequence[str] = (), depth: int = 0
) -> Sheet:
    if not data:
        raise InputError(tr("The file is empty."))
    if data.startswith((b"\x1f\x8b", b"PK\x03\x04", b"PK\x05\x06")):
        if depth > _MAX_NESTING:
            raise InputError(tr("The file is an archive of archives; unpack it first."))
        try:
            if data.startswith(b"PK"):
                return _read_zip(data, options, monitor, sought, depth)
            return read_sheet(_gunzip(data, monitor), options, monitor, sought, depth + 1)
        except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, UnicodeError):
            raise InputError(
                tr("The file is damaged or truncated: it cannot be unpacked.")
            ) from None
        except NotImplementedError:
            raise InputError(tr("The archive is damaged, or packed in an unusual way.")) from None
    if data.startswith(_OFFICE_97):
        return read_workbook(data, options.sheet, monitor, sought)
    if data.startswith((b"PAR1\x15", b"PARE")) and b"\0" in data[:4096]:
        return read_parquet(data)
    if data.startswith((b"$FL2", b"$FL3")) or data[8:20] == b"ENCRYPTEDSAV":
        return read_statistics_file(data, "SPSS")
    if _STATA.match(data):
        return read_statistics_file(data, "Stata")
    text, encoding = to_utf8(data, options.encoding)
    monitor.check()
    if is_arff(text):
        sheet = read_arff(text)
    else:
        sheet = read_delimited(text, options.delimiter)
        if sheet.guessed.delimiter == "\t" and options.header_row is None:
            sheet = with_orange_header(sheet)
    sheet.guessed = replace(sheet.guessed, encoding=encoding)
    return sheet


def _gunzip(data: bytes, monitor: Monitor) -> bytes:
    unpacked = io.BytesIO()
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        while piece := file.read(1 << 24):
            monitor.check()
            limits.check_bytes(unpacked.tell() + len(piece))
            unpacked.write(piece)
    return unpacked.getvalue()


def _read_zip(
    data: bytes, options: ReadOptions, monitor: Monitor, sought: Sequence[str], depth: int
) -> Sheet:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if _WORKBOOK_PARTS & set(archive.namelist()):
            limits.check_bytes(sum(member.file_size for member in archive.infolist()))
            return read_workbook(data, options.sheet, monitor, sought)
        tables = [member for member in archive.infolist() if _may_be_table(member.filename)]
        if not tables:
            raise InputError(tr("The archive holds no table in a format that Discern reads."))
        names = tuple(member.filename for member in tables)
        if len(tables) > 1 and options.sheet is not None:
            chosen = tables[find(options.sheet, names, marked("table in the archive called"))]
            options = replace(options, sheet=None)
        else:
            chosen = max(tables, key=lambda member: member.file_size)
        limits.check_bytes(chosen.file_size)
        if chosen.flag_bits & 1:
            raise InputError(tr("The archive is password-protected; unpack it first."))
        content = archive.read(chosen)
    sheet = read_sheet(content, options, monitor, sought, depth + 1)
    if len(tables) > 1:
        others = quoted(name for name in names if name != chosen.filename)
        text = tr(
            "Read “{name}”; the archive also has {others} (--sheet).",
            name=chosen.filename,
            others=others,
        )
        sheet.notices.append(Notice(Topic.OTHER_SHEETS, text))
        sheet.sheets, sheet.guessed = names, replace(sheet.guessed, sheet=chosen.filename)
    return sheet


def _may_be_table(member: str) -> bool:
    path = PurePosixPath(member.lower())
    return path.suffix in TABLE_SUFFIXES and not path.name.startswith((".", "readme", "license"))
