"""Text formats whose header declares each column's kind: Weka's ARFF and Orange's .tab."""

import re
from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa

from engine.errors import InputError
from engine.language import tr
from engine.settings import Kind, Role
from engine.tables.cells import Sheet
from engine.tables.formats.delimited import read_delimited
from engine.tables.limits import check_shape

ARFF_HEAD_BYTES = 200_000
_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"^\s*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)$", re.I | re.M)
_ARFF_KINDS = {
    "numeric": Kind.NUMBER,
    "real": Kind.NUMBER,
    "integer": Kind.NUMBER,
    "date": Kind.DATE,
}
_ORANGE_KINDS = {
    "c": Kind.NUMBER, "continuous": Kind.NUMBER, "d": Kind.CATEGORY, "discrete": Kind.CATEGORY,
    "t": Kind.DATE, "time": Kind.DATE, "s": Kind.TEXT, "string": Kind.TEXT, "text": Kind.TEXT,
}  # fmt: skip
_ORANGE_ROLES = {
    "c": Role.TARGET, "class": Role.TARGET, "m": Role.IGNORED, "meta": Role.IGNORED,
    "i": Role.IGNORED, "ignore": Role.IGNORED, "w": Role.IGNORED, "weight": Role.IGNORED,
}  # fmt: skip


def is_arff(data: bytes) -> bool:
    return bool(re.match(rb"(?:\s*%[^\n]*\n)*\s*@relation\b", data[:ARFF_HEAD_BYTES], re.I))


def read_arff(data: bytes) -> Sheet:
    """SciPy's reader refuses string attributes and sparse rows, so rows go to the CSV parser."""
    parts = re.split(r"^\s*@data\b.*$", data.decode(), maxsplit=1, flags=re.I | re.M)
    attributes = _ATTRIBUTE.findall(parts[0])
    body = re.sub(r"(?m)^\s*%.*$", "", parts[-1]).strip()
    if len(parts) < 2 or not attributes or not body:
        raise InputError(tr("The ARFF file is truncated: it lacks its attributes or its data."))
    if body.startswith("{"):
        sheet = _sparse_rows(body, [declared for _, declared in attributes])
    else:
        as_csv = re.sub(_QUOTED, lambda m: '"' + _unquote(m[0]).replace('"', '""') + '"', body)
        sheet = read_delimited(as_csv.encode(), "," if "," in body or len(attributes) < 2 else " ")
    if len(sheet.columns) != len(attributes) or sheet.short_rows:
        raise InputError(
            tr(
                "The ARFF file is damaged or truncated: some row lacks its {count} values.",
                count=len(attributes),
            )
        )
    kinds = {}
    for index, (_, declared) in enumerate(attributes):
        word = "".join(declared.lower().split()[:1])
        if kind := Kind.CATEGORY if word.startswith("{") else _ARFF_KINDS.get(word):
            kinds[index] = kind
    return Sheet(sheet.columns, [_unquote(name) for name, _ in attributes], kinds=kinds)


def _unquote(text: str) -> str:
    text = text.strip()
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if re.fullmatch(_QUOTED, text) else text


def _sparse_rows(body: str, declarations: list[str]) -> Sheet:
    """A value left out is 0 or, for a nominal attribute, the first one declared."""
    lines = [line for line in body.splitlines() if line.strip()]
    check_shape(len(lines), len(declarations))
    firsts = [re.match(rf"\{{\s*({_QUOTED}|[^,}}]*)", declared) for declared in declarations]
    columns = [[_unquote(first[1]) if first else "0"] * len(lines) for first in firsts]
    for row, line in enumerate(lines):
        for index, value in re.findall(rf"(\d+)\s+({_QUOTED}|[^,}}]+)", line):
            if int(index) >= len(columns) or "}" not in line:
                raise InputError(
                    tr("The ARFF file is damaged or truncated at row {row}.", row=f"{row + 1:,}")
                )
            columns[int(index)][row] = _unquote(value)
    return Sheet([pa.array(column, pa.string()) for column in columns])


def with_orange_headers(sheets: Iterator[Sheet]) -> Iterator[Sheet]:
    """What the first piece of tab-separated text declares holds for all its pieces."""
    declared = None
    for sheet in sheets:
        if declared is None:
            sheet = with_orange_header(sheet) if sheet.guessed.delimiter == "\t" else sheet
            declared = sheet.names, sheet.kinds, sheet.roles
        sheet.names, sheet.kinds, sheet.roles = declared
        yield sheet


def with_orange_header(sheet: Sheet) -> Sheet:
    """Apply Orange's rows of names, types and flags if the sheet starts with them."""
    if sheet.rows < 3:
        return sheet
    names, types, marks = (
        [(column[row].as_py() or "").strip() for column in sheet.columns] for row in range(3)
    )
    # A type is a keyword or a list of values; a flag is a keyword or key=value.
    if not any(word in _ORANGE_KINDS for word in types) or not all(
        word in _ORANGE_KINDS or " " in word or not word for word in types
    ):
        return sheet
    words = [[word for word in mark.split() if "=" not in word] for mark in marks]
    # An empty row of flags is a blank line when the file has been saved without its tabs.
    has_flags = not all(marks) and all(word in _ORANGE_ROLES for mark in words for word in mark)
    has_flags |= all(mark in ("class", "meta") for mark in marks)
    numbers_follow = any(
        _ORANGE_KINDS.get(word) is Kind.NUMBER and re.match(r"-?\d", mark)
        for word, mark in zip(types, marks, strict=True)
    )
    if not has_flags and not numbers_follow:
        return sheet
    columns = [column.slice(3 if has_flags else 2) for column in sheet.columns]
    kinds = {i: _ORANGE_KINDS.get(word, Kind.CATEGORY) for i, word in enumerate(types) if word}
    roles = {i: _ORANGE_ROLES[mark[0]] for i, mark in enumerate(words) if mark and has_flags}
    return replace(sheet, columns=columns, names=names, kinds=kinds, roles=roles)
