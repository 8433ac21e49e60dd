"""Column names from a header of one row or several."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.cells import Sheet, matches, take
from engine.tables.reading.layout.block import HEAD_ROWS, is_empty, row_of

# What SurveyMonkey writes under a question that has only one column.
PLACEHOLDERS = ("response", "open-ended response")  # not translated: cells


def names_in(sheet: Sheet, rows: Array, body: Array) -> list[str]:
    levels = [[(cell or "").strip() for cell in row_of(sheet.columns, row)] for row in rows]
    spans = [{first: last for at, first, last in sheet.spans if at == row} for row in rows]
    names = joined_names(levels, spans)
    if rows[-1] in sheet.short_rows and all(names[:-1]) and not is_empty(sheet.columns[-1]):
        first = take(sheet.columns[0], body[:HEAD_ROWS])
        # R writes no name over its row names, so the header is one cell short at the start.
        is_unique = len(pc.unique(first)) == len(first)
        if not names[-1] and is_unique and not matches(first, r"^-?\d*[.,]\d+$").any():
            return ["", *names[:-1]]
    return names


def joined_names(
    levels: Iterable[Sequence[str]], spans: Sequence[Mapping[int, int]] = ()
) -> list[str]:
    """Each column's headings from the top down. `spans` are each level's merged cells."""
    *upper, lowest = (list(level) for level in levels)
    spread = [
        _spread(level, lowest, spans[depth] if spans else {}) for depth, level in enumerate(upper)
    ]
    return [
        " ".join(
            part
            for part in dict.fromkeys(parts)
            if part and not (part.lower() in PLACEHOLDERS and any(parts[:-1]))
        )
        if upper
        else parts[0]
        for parts in zip(*spread, lowest, strict=True)
    ]


def _spread(level: list[str], lowest: Sequence[str], spans: Mapping[int, int]) -> list[str]:
    """A heading also stands over the empty cells to its right, as far as its group goes."""
    spread, start = list(level), None
    if not spans and any(first and first == second for first, second in pairwise(level)):
        # Each heading is written over all its columns.
        return spread
    earlier: Sequence[str] = ()
    for at, heading in enumerate(level):
        if heading:
            earlier, start = () if start is None else lowest[start:at], at
        elif start is not None and lowest[at] and spread[at - 1]:
            # A group that has repeated all of the one before it is complete.
            is_complete = lowest[start:at] == earlier or lowest[start] in ("", level[start])
            if at <= spans.get(start, start) if spans else not is_complete:
                spread[at] = level[start]
    return spread
