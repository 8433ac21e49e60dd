"""Finding a table's header among its first rows."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.arrays import Array
from engine.tables import numbers
from engine.tables.cells import Sheet, matches, take
from engine.tables.labels import keys_of
from engine.tables.layout.block import HEAD_ROWS, Block, is_empty

TITLE_ROWS = 50


def names_in(sheet: Sheet, row: int, body: Array) -> list[str]:
    names = [(column[row].as_py() or "").strip() for column in sheet.columns]
    if row in sheet.short_rows and all(names[:-1]) and not is_empty(sheet.columns[-1]):
        first = take(sheet.columns[0], body[:HEAD_ROWS])
        # R writes no name over its row names, so the header is one cell short at the start.
        if len(pc.unique(first)) == len(first) and not matches(first, r"^-?\d*[.,]\d+$").any():
            return ["", *names[:-1]]
    return names


def mostly_numeric(head: Block) -> Array:
    """Judged on the later rows, which titles and headers do not reach."""
    later = slice(min(len(head.text) // 2, TITLE_ROWS), None)
    result: Array = head.numeric[later].sum(axis=0) > head.wordy[later].sum(axis=0)
    return result


def find_header(
    head: Block, numeric_columns: Array, expected: Sequence[str]
) -> tuple[int | None, int]:
    """The header's position if there is one, and where the data starts."""
    fill = head.filled.sum(axis=1)
    wide_enough = (fill >= min(2, np.median(fill))) & (fill > 0.4 * np.median(fill))
    candidates = np.flatnonzero(wide_enough[:TITLE_ROWS])
    if not len(candidates):
        return 0, 1
    words_over_numbers = head.wordy[:, numeric_columns].sum(axis=1)
    is_heading = words_over_numbers > head.numeric[:, numeric_columns].sum(axis=1)

    def after_units(header: int) -> tuple[int, int]:
        has_units = header + 2 < len(fill) and is_heading[header + 1] and not is_heading[header + 2]
        has_units = has_units and not head.numeric[header + 1].any()
        below = head.text[header + 1 : header + 2].ravel()
        is_bracketed = below.any() and all(cell[:1] in ("", "(", "[") for cell in below)
        is_alone = header + 2 < len(fill) and not any(
            cell[:1] in ("(", "[") for cell in head.text[header + 2]
        )
        return header, header + (2 if has_units or (is_bracketed and is_alone) else 1)

    known = set(keys_of(expected))
    hits = [len(known.intersection(row)) for row in head.text[:TITLE_ROWS]]
    if max(hits) >= max(1, min(len(known), head.text.shape[1]) / 2):
        return after_units(int(np.argmax(hits)))
    if expected and all(re.fullmatch(r"column_\d+", name) for name in expected):
        return None, int(candidates[0])

    # "Exported:, 3 May" can be as wide as the table, but a header follows it and is no narrower.
    full_rows = np.flatnonzero((fill >= np.median(fill)) & ~is_heading)
    full_rows = full_rows[[not head.text[row, 0].endswith(":") for row in full_rows]]
    first_data = full_rows[0] if len(full_rows) else len(fill)
    headings = candidates[is_heading[candidates] & (candidates < first_data)]
    if len(headings):
        is_label = np.array([head.text[row, 0].endswith(":") for row in headings])
        bracketed = [sum(cell[:1] in ("(", "[") for cell in head.text[row]) for row in headings]
        return after_units(
            int(headings[np.argmax(head.wordy[headings].sum(axis=1) - is_label - bracketed)])
        )
    first = int(candidates[0])
    if not numeric_columns.any():
        usual = candidates[fill[candidates] >= np.median(fill) - (head.text[candidates, 0] == "")]
        first = int(usual[0]) if len(usual) else first
    return after_units(first) if _reads_as_header(head, first, numeric_columns) else (None, first)


def _reads_as_header(head: Block, row: int, numeric_columns: Array) -> bool:
    """For a row without words over numbers: names are values that their columns never repeat."""
    cells = head.text[row]
    below = head.text[row + 1 :]
    is_repeat = (below == cells).all(axis=1)
    if is_repeat.sum() > max(1, len(below) / 10):
        return False
    below = below[~is_repeat]
    if not len(below):
        return not head.numeric[row].any()
    novel = recurring = 0
    for index in np.flatnonzero(~numeric_columns & head.filled[row]):
        values = set(below[:, index])
        recurring += cells[index] in values
        novel += cells[index] not in values and len(values) <= len(below) / 3
    novel += int(head.wordy[row, numeric_columns].sum())
    numeric_cells = cells[head.numeric[row] & numeric_columns]
    if not len(numeric_cells):
        return novel >= recurring
    # Years, wavelengths or 0, 1, 2, … as column names rise steadily and never recur below.
    steps = np.diff(numbers.parse(pa.array(numeric_cells, pa.string()), "."))
    is_series = (len(steps) >= 1 and (steps == 1).all()) or (len(steps) >= 7 and (steps > 0).all())
    is_index = len(steps) >= 2 and (steps == 1).all() and numeric_cells[0] == "0"
    fresh = np.mean([cells[i] not in set(below[:, i]) for i in np.flatnonzero(head.filled[row])])
    if is_series and not recurring and (novel or (is_index and fresh > 0.5)):
        return True
    return novel > recurring + len(numeric_cells)
