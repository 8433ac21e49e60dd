"""The words and signs by which a line shows that it is not data.

The patterns are for lower-case text, and suit both Python's and Arrow's regular expressions.
"""

import re
from collections.abc import Callable, Iterable

import numpy as np

from engine.base.arrays import Array

# How far down a file its table may start.
PREAMBLE_ROWS = 1000

SUM = (
    r"(?:(?:grand |sub ?-?)?totals?|totale|totaal|sum|(?:zwischen|gesamt)?summe|(?:ins)?gesamt"
    r"|(?:gesamt)?ergebnis"
    r"|sous-total|razem|итого|всего|[合总總小][计計])"
)
STATISTIC = r"(?:average|mean|count|平均值?)"
# “# of rooms” is a name.
COMMENT = r"\s*(?:#+|//+|%+)(?:$|\s(?:$|[^o]|o[^f]|of\S))"
_CAPTIONS = "notes?|sources?|remarks?|generated|exported|printed|注|备注|来源"
CAPTION = rf"(?:{SUM}|{_CAPTIONS})(?: [^:]{{0,60}})?[:：]"


def has_number(cells: Iterable[str | None]) -> bool:
    return any(re.fullmatch(r"\W*\d[\d\W]*", cell or "") for cell in cells)


def preamble_length(widths: Array, row_has_number: Callable[[int], bool]) -> int:
    """How many rows precede one that is wider than them all and starts a table of its width."""
    widest = np.maximum.accumulate(widths)
    for row in np.flatnonzero(widths[1:-1] > widest[:-2])[::-1] + 1:
        before, below = widest[row - 1], widths[row + 1 :]
        # A few wide rows under a long, narrow table are a summary of it.
        is_table = np.median(below[:10]) > before and below.sum() >= (widths[:row] > 1).sum()
        if is_table and (
            widths[row] >= 2 * before or (row_has_number(row + 1) and not row_has_number(row))
        ):
            return int(row)
    return 0
