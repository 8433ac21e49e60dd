"""Orange's headers: rows of names, types and flags, or one row of names such as cD#species."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.base.settings import Kind, Role
from engine.tables.cells import Sheet

_KINDS = {
    "c": Kind.NUMBER, "continuous": Kind.NUMBER, "d": Kind.CATEGORY, "discrete": Kind.CATEGORY,
    "t": Kind.DATE, "time": Kind.DATE, "s": Kind.TEXT, "string": Kind.TEXT, "text": Kind.TEXT,
    "numeric": Kind.NUMBER, "n": Kind.NUMBER, "categorical": Kind.CATEGORY,
}  # fmt: skip
_TARGET_FLAGS = {"c", "class"}
_FLAGS = {*_TARGET_FLAGS, "m", "meta", "i", "ignore", "w", "weight"}
_PREFIXED = re.compile(r"([cmiw]{0,2}[CDTS]?[cmiw]{0,2})#([^\W\d_].*)", re.DOTALL)
_NUMBER = re.compile(r"[-+]?[.,]?\d")
_GAPS = {"", "?", ".", "~", "nan", "NA"}
_JUDGED_ROWS = 50


def with_orange_headers(sheets: Iterator[Sheet]) -> Iterator[Sheet]:
    """What the first piece of delimited text declares holds for all its pieces."""
    declared = None
    for sheet in sheets:
        if declared is None:
            sheet = _with_three_rows(sheet) or _with_prefixes(sheet) or sheet
            declared = sheet.names, sheet.kinds, sheet.roles
        sheet.names, sheet.kinds, sheet.roles = declared
        yield sheet


def _with_three_rows(sheet: Sheet) -> Sheet | None:
    if sheet.rows < 3:
        return None
    head = []
    for cells in sheet.columns:
        head.append([(cell or "").strip() for cell in cells.slice(0, _JUDGED_ROWS).to_pylist()])
        # A type is a keyword, a list of values, or left open.
        if head[-1][1] not in _KINDS and len(_words(head[-1][1])) == 1:
            return None
    names, types, marks = ([column[row] for column in head] for row in range(3))
    flags = [[word for word in _words(mark) if "=" not in word] for mark in marks]
    is_spelled_out = any(len(word) > 1 for words in flags for word in words)
    # An empty row of flags is a blank line when the file has been saved without its delimiters.
    has_flags = all(word in _FLAGS for words in flags for word in words) and (
        is_spelled_out or not all(flags) or Kind.NUMBER in map(_KINDS.get, types)
    )
    start = 3 if has_flags else 2
    below = [set(column[start:]) - _GAPS for column in head]
    is_flagged = has_flags and any(
        len(word) > 1 and mark not in values
        for words, mark, values in zip(flags, marks, below, strict=True)
        for word in words
    )
    if not is_flagged and not _are_borne_out(types, below, has_flags):
        return None
    return _declared(sheet, start, names, types, flags if has_flags else [])


def _are_borne_out(types: Sequence[str], below: Sequence[set[str]], has_flags: bool) -> bool:
    """Whether the values show the second row to hold types, since data can look like them."""
    is_proved = False
    for declared, values in zip(types, below, strict=True):
        if _KINDS.get(declared) is Kind.NUMBER:
            fits = 2 * sum(bool(_NUMBER.match(value)) for value in values) > len(values)
        elif declared and declared not in _KINDS:
            fits = values <= set(_words(declared))
        else:
            continue
        if values and not fits:
            return False
        is_proved |= bool(values)
    is_unlike_data = all(
        declared in _KINDS and declared not in values and (has_flags or len(declared) > 1)
        for declared, values in zip(types, below, strict=True)
    )
    return (is_proved and (has_flags or all(types))) or (is_unlike_data and len(types) > 1)


def _with_prefixes(sheet: Sheet) -> Sheet | None:
    if not sheet.rows:
        return None
    cells = [(column[0].as_py() or "").strip() for column in sheet.columns]
    found = [_PREFIXED.fullmatch(cell) for cell in cells]
    prefixes = [match[1] if match else "" for match in found]
    # Among plain names, C# is the programming language.
    if set(prefixes) <= {"", "C"} and not all(prefixes):
        return None
    names = [
        cell.partition("#")[2] if mark else cell for cell, mark in zip(cells, prefixes, strict=True)
    ]
    types = ["".join(filter(str.isupper, prefix)).lower() for prefix in prefixes]
    return _declared(sheet, 1, names, types, [list(filter(str.islower, p)) for p in prefixes])


def _words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in re.split(r"(?<!\\) ", cell) if word]


def _declared(
    sheet: Sheet, start: int, names: list[str], types: list[str], flags: list[list[str]]
) -> Sheet:
    return replace(
        sheet,
        columns=[cells.slice(start) for cells in sheet.columns],
        names=names,
        kinds={at: _KINDS.get(word, Kind.CATEGORY) for at, word in enumerate(types) if word},
        roles={
            at: Role.TARGET if _TARGET_FLAGS.issuperset(words) else Role.IGNORED
            for at, words in enumerate(flags)
            if words
        },
    )
