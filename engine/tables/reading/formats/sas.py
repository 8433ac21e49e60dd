"""SAS data sets, and transport files, which may hold several."""

import io
import re
from dataclasses import replace
from functools import partial
from typing import Any

from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.tables.cells import Sheet
from engine.tables.labels import find
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.reading.formats.epochs import sas_times
from engine.tables.reading.formats.statistical import damaged, statistical_sheet

_DATA_SET = bytes(12) + bytes.fromhex("c2ea8160b31411cfbd92080009c7318c181f1011")
_TRANSPORT, _CPORT = b"HEADER RECORD*******LIB", b"**COMPRESSED** **COMPRESSED**"
SAS_STARTS = (_DATA_SET, _TRANSPORT, _CPORT)
# Where a data set's header has the code of its encoding, or 0.
_ENCODING_AT = 70
# A transport file is made of records of this length. A member's third holds its name.
_RECORD = 80
_MEMBER = re.compile(rb"HEADER RECORD\*{7}MEMB(ER|V8)  HEADER RECORD!{7}")
_NAME_AT, _NAME_LENGTHS = 2 * _RECORD + 8, {b"ER": 8, b"V8": 32}


def read_sas(data: bytes, encoding: str | None, member: str | None) -> Sheet:
    import pyreadstat

    if data.startswith(_CPORT):
        raise InputError(
            tr("This SAS file was made by PROC CPORT; save it as .sas7bdat, or with XPORT.")
        )
    if data.startswith(_DATA_SET):
        is_declared = any(data[_ENCODING_AT : _ENCODING_AT + 1])
        read = partial(_read, pyreadstat.read_sas7bdat, data)
        return statistical_sheet("SAS", read, sas_times, encoding, is_declared)
    library, members = _members(data)
    names = tuple(members)
    if member is None:
        chosen = max(names, key=lambda name: len(members[name]))
    else:
        chosen = names[find(member, names, marked("table"))]
    read = partial(_read, pyreadstat.read_xport, library + members[chosen])
    sheet = statistical_sheet("SAS", read, sas_times, encoding, is_declared=False)
    if len(names) == 1:
        return sheet
    others = quoted(name for name in names if name != chosen)
    text = tr("Read “{name}”; the file also has {others} (--sheet).", name=chosen, others=others)
    sheet.notices.append(Notice(Topic.OTHER_SHEETS, text))
    return replace(sheet, sheets=names, guessed=replace(sheet.guessed, sheet=chosen))


def _read(reader: Any, data: bytes, **options: Any) -> Any:
    return reader(io.BytesIO(data), **options)


def _members(data: bytes) -> tuple[bytes, dict[str, memoryview]]:
    """The library's header, and each member. ReadStat would take later ones for rows."""
    found = [each for each in _MEMBER.finditer(data) if each.start() % _RECORD == 0]
    if not found or len(data) % _RECORD:
        raise damaged("SAS")
    members = {}
    for each, end in zip(found, [*(later.start() for later in found[1:]), len(data)], strict=True):
        content = memoryview(data)[each.start() : end]
        name = bytes(content[_NAME_AT : _NAME_AT + _NAME_LENGTHS[each[1]]])
        members[name.decode("latin-1").strip()] = content
    return data[: found[0].start()], members
