"""Weka's ARFF: the header, and the types that it gives to the columns."""

import re
from contextlib import suppress
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.cells import Cells, Sheet, as_text, by_slices, flags, may_hold
from engine.tables.limits import check_shape
from engine.tables.notices import Notice, Topic, quoted
from engine.tables.reading.formats.arff_rows import read_rows, unescaped
from engine.tables.reading.formats.java_dates import parse_java_dates

ARFF_HEAD_BYTES = 200_000
_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)[ \t]*(.*)$", re.I | re.M)
_DEFAULT_DATE_FORMAT = "yyyy-MM-dd'T'HH:mm:ss"
# Stands for a date that a sparse row leaves out, which is 0 milliseconds from 1970.
_NO_DATE = "\0"


@dataclass(frozen=True)
class _Attribute:
    name: str
    kind: Kind | None = None
    # The value where a sparse row has none.
    omitted: str | None = None
    date_format: str | None = None


def is_arff(data: bytes) -> bool:
    pattern = rb"(?:\s*%[^\r\n]*[\r\n])*\s*@relation\b"
    return bool(re.match(pattern, data[:ARFF_HEAD_BYTES], re.I))


def read_arff(data: bytes, monitor: Monitor) -> Sheet:
    """Read here because SciPy's reader refuses string attributes and sparse rows."""
    data = data.replace(b"\r", b"\n")
    start = re.search(rb"^[ \t]*@data\b.*", data, re.I | re.M)
    header = data[: start.start()].decode() if start else ""
    attributes = [_attribute(*found) for found in _ATTRIBUTE.findall(header)]
    check_shape(0, len(attributes))
    columns: list[Cells] = []
    if start and attributes:
        omitted = [attribute.omitted for attribute in attributes]
        columns, has_weights = read_rows(data, start.end(), omitted, monitor)
    if not columns or not len(columns[0]):
        raise InputError(tr("The ARFF file is truncated: it lacks its attributes or its data."))
    sheet = Sheet(columns, [attribute.name for attribute in attributes], has_types=True)
    if has_weights:
        text = tr("The file gives its rows weights, which are not used: every row counts once.")
        sheet.notices.append(Notice(Topic.SET_ASIDE, text))
    for at, attribute in enumerate(attributes):
        monitor.check()
        if attribute.kind:
            sheet.kinds[at] = attribute.kind
        if attribute.kind is Kind.NUMBER:
            columns[at] = _numbers(columns[at])
        elif attribute.kind is Kind.DATE:
            columns[at], notices = _dates(columns[at], attribute, monitor)
            sheet.notices += notices
    return sheet


def _attribute(name: str, declared: str) -> _Attribute:
    name = _unquoted(name)
    if nominal := re.match(rf"\{{\s*({_QUOTED}|[^\s,}}]*)", declared):
        return _Attribute(name, Kind.CATEGORY, _unquoted(nominal[1]))
    if date := re.match(rf"date\b\s*({_QUOTED}|[^%]*)", declared, re.I):
        return _Attribute(name, Kind.DATE, _NO_DATE, _unquoted(date[1].strip()))
    if re.match(r"(numeric|real|integer)\b", declared, re.I):
        return _Attribute(name, Kind.NUMBER, "0")
    if re.match(r"relational\b", declared, re.I):
        raise InputError(
            tr(
                "The ARFF attribute “{name}” is relational, with a table in each cell; flatten "
                "it first, as Weka's MultiInstanceToPropositional filter does.",
                name=name,
            )
        )
    return _Attribute(name)


def _unquoted(text: str) -> str:
    return unescaped(text[1:-1]) if re.fullmatch(_QUOTED, text) else text


def _numbers(text: Cells) -> Cells:
    """Left as text if some cell is no plain number, for the interpreter to read or report."""
    with suppress(pa.ArrowInvalid):
        # One look at the first cell settles most columns of fractions.
        has_fractions = "." in str(text[0]) or may_hold(text, b".eE")
        return text.cast(pa.float64() if has_fractions else pa.int64())
    return text


def _dates(text: Cells, attribute: _Attribute, monitor: Monitor) -> tuple[Cells, list[Notice]]:
    pattern = attribute.date_format or _DEFAULT_DATE_FORMAT
    dates = by_slices(lambda some: parse_java_dates(some, pattern), text, monitor)
    is_omitted = flags(pc.equal(text, _NO_DATE))
    dates = pc.if_else(is_omitted, pa.scalar(0, dates.type), dates)
    misfits = text.filter(pc.and_(dates.is_null(), text.is_valid()))
    if not len(misfits):
        return dates, []
    notice = tr(
        "In “{name}”, {cell} does not fit the declared date format {pattern}, so such cells are "
        "read by their look.",
        name=attribute.name,
        cell=quoted([misfits[0]]),
        pattern=quoted([pattern]),
    )
    notices = [Notice(Topic.CONVENTION, notice, attribute.name)] if attribute.date_format else []
    return pc.coalesce(as_text(dates), text), notices
