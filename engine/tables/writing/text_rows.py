"""Rows as delimited text, in which a spreadsheet finds no formula to run."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.cells import (
    Cells,
    as_text,
    in_one_piece,
    is_text,
    matches,
    may_hold,
    raw,
    replace,
)
from engine.tables.labels import tidy
from engine.tables.reading.values.amounts import looks_numeric

_MAY_START_FORMULA = np.isin(np.arange(256), list(b"=+-@ \t\r\n\f"))


def lines(columns: Sequence[Cells], delimiter: str) -> Array:
    """The rows' bytes. Arrow's own CSV writer can quote only every text or none."""
    texts = [_spelled(in_one_piece(cells), delimiter) for cells in columns]
    texts[-1] = _glued([texts[-1], pa.scalar("\n")], "")
    if len(texts) == 1:
        # A blank line would not count as a row.
        return raw(replace(texts[0], r"^\n$", '""\n'))[0]
    return raw(_glued(texts, delimiter))[0]


def _glued(texts: Sequence[Cells], between: str) -> Cells:
    return pc.binary_join_element_wise(*texts, between, null_handling="replace")


def _spelled(cells: Cells, delimiter: str) -> Cells:
    text = (defused(cells) if is_text(cells) else as_text(cells)).cast(pa.string())
    special = f'{delimiter}"\r\n'
    if not is_text(cells) or not may_hold(text, special.encode()):
        return text
    quoted = _glued([pa.scalar('"'), pc.replace_substring(text, '"', '""'), pa.scalar('"')], "")
    return pc.if_else(matches(text, f"[{special}]"), quoted, text)


def defused(text: Cells) -> Cells:
    """An apostrophe before whatever a spreadsheet would run as a formula; -5 stays a number."""
    if _is_harmless(text):
        return text
    risky = matches(text, r"^\s*[=+\-@\t\r]") & ~matches(text, r"^-?[\d.]*$")
    if not risky.any():
        return text
    suspects = text.filter(risky)
    risky[risky] = ~looks_numeric(tidy(suspects)) | matches(suspects, r"^[\t\r]|=")
    return pc.if_else(risky, replace(text, r"(?s)^(.+)$", r"'\1"), text)


def _is_harmless(text: Cells) -> bool:
    """Settles most columns from their bytes: the only suspect starts are the signs of numbers."""
    data, bounds = raw(text)
    firsts = data[bounds[:-1][bounds[1:] > bounds[:-1]]]
    suspects = firsts[_MAY_START_FORMULA[firsts]]
    if not len(suspects):
        return True
    is_numeral = ((data >= ord("0")) & (data <= ord("9"))) | (data == ord("."))
    return bool(
        (suspects == ord("-")).all() and len(data) - np.count_nonzero(is_numeral) == len(suspects)
    )
