"""Finding a table's header among its first rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from engine.base.arrays import Array
from engine.tables.labels import plain
from engine.tables.reading.layout.block import Block
from engine.tables.reading.layout.marks import COMMENT
from engine.tables.reading.layout.names import PLACEHOLDERS, joined_names
from engine.tables.reading.values import amounts

TITLE_ROWS = 50
MOST_LEVELS = 3
_YEAR = re.compile(r"(?:18|19|20|21)\d\d")
_UNNAMED = re.compile(r"column_\d+")


@dataclass(frozen=True)
class Header:
    # The rows that give the names, of which there may be none, and the first row below the header.
    rows: range
    start: int
    # Whether that row holds units or descriptions rather than data.
    has_units: bool = False


def find_header(head: Block, expected: Sequence[str]) -> Header:
    """`expected` are the names known to a model."""
    rows = _known_rows(head, expected) if expected else None
    if rows is None:
        is_unnamed = bool(expected) and all(map(_UNNAMED.fullmatch, expected))
        row, is_header = _main_row(head, is_unnamed)
        if not is_header:
            return Header(range(0), row)
        rows = _levels(head, row)
    start = rows.stop
    # Qualtrics puts the questions, and then its own identifiers, under the names.
    for row in range(start, min(start + 2, len(head))):
        if any(cell.startswith('{"importid"') for cell in head.text[row]):
            return Header(rows, row + 1)
    if _is_survey_level(head, start):
        return Header(rows, start + 1)
    return Header(rows, start, _holds_units(head, start))


def _known_rows(head: Block, expected: Sequence[str]) -> range | None:
    """The fewest rows that give the most of a model's names, if that is at least half of them."""
    known = set(plain(pa.array(expected, pa.string())).to_pylist())
    stems = {name: re.sub(r"_\d+$", "", name) for name in known}

    def hits(rows: range) -> int:
        names = set(joined_names(head.text[rows.start : rows.stop]))
        return sum(name in names or stem in names for name, stem in stems.items())

    last = min(len(head), TITLE_ROWS)
    best = max((range(row, row + 1) for row in range(last)), key=hits)
    if hits(best) < min(len(known), head.text.shape[1]):
        depths = range(2, MOST_LEVELS + 1)
        deeper = [range(row, row + depth) for depth in depths for row in range(last - depth + 1)]
        best = max([best, *deeper], key=hits)
    named = sum(not _UNNAMED.fullmatch(name) for name in known) or len(known)
    return best if hits(best) >= max(1, min(named, head.text.shape[1]) / 2) else None


def _main_row(head: Block, is_unnamed: bool) -> tuple[int, bool]:
    """The likeliest row of names or else the first row of data, and whether it is of names."""
    comments = next((at for at, row in enumerate(head.text) if not re.match(COMMENT, row[0])), 0)
    row, is_header = _first_row(head[comments:], is_unnamed)
    # Some programs write the names as the last comment.
    if comments and not (is_header or is_unnamed or row) and head.filled[comments - 1].all():
        return comments - 1, True
    return comments + row, is_header


def _first_row(head: Block, is_unnamed: bool) -> tuple[int, bool]:
    fill, numeric = head.filled.sum(axis=1), head.mostly_numeric()
    wide_enough = (fill >= min(2, np.median(fill))) & (fill > 0.4 * np.median(fill))
    candidates = np.flatnonzero(wide_enough[:TITLE_ROWS])
    if not len(candidates):
        return 0, not is_unnamed
    first = int(candidates[0])
    if is_unnamed:
        return first, False
    is_heading = head.wordy[:, numeric].sum(axis=1) > head.numeric[:, numeric].sum(axis=1)
    # "Exported:, 3 May" can be as wide as the table, but a header follows it and is no narrower.
    is_label = np.array([cell.endswith(":") for cell in head.text[:, 0]])
    full_rows = np.flatnonzero((fill >= np.median(fill)) & ~is_heading & ~is_label)
    first_data = int(full_rows[0]) if len(full_rows) else len(fill)
    if first_data + 1 < len(fill) and _is_level(head, first_data, first_data + 1):
        first_data += 2
    headings = candidates[is_heading[candidates] & (candidates < first_data)]
    if len(headings):
        bracketed = [sum(map(_is_bracketed, head.text[row])) for row in headings]
        merits = head.wordy[headings].sum(axis=1) - is_label[headings] - bracketed
        return int(headings[np.argmax(merits)]), True
    if not numeric.any():
        usual = candidates[fill[candidates] >= np.median(fill) - (head.text[candidates, 0] == "")]
        first = int(usual[0]) if len(usual) else first
        # A header is narrower than its table where a column has no name.
        if first - 1 in candidates and not (
            is_label[first - 1] or _reads_as_header(head, first, numeric)
        ):
            first -= (
                _reads_as_header(head, first - 1, numeric) and fill[first - 1] > fill[first] / 2
            )
    is_level = _is_level(head, first, first + 1)
    return first, is_level or _reads_as_header(head, first, numeric)


def _levels(head: Block, row: int) -> range:
    """The rows around `row` that make up the names with it."""
    first = last = row
    while last - first + 1 < MOST_LEVELS:
        if first and _is_level(head, first - 1, last):
            first -= 1
        elif _is_level(head, first, last + 1):
            last += 1
        else:
            break
    return range(first, last + 1)


def _is_level(head: Block, first: int, last: int) -> bool:
    """Whether the rows `first` to `last` are one header, with groups of columns above."""
    if last + 1 >= len(head):
        return False
    upper, lower = head.text[first], head.text[last]
    if upper[0].endswith(":") or re.match(COMMENT, upper[0]) or not head.filled[first, 1:].any():
        return False
    if _is_survey_level(head, last):
        return True
    if not _is_labels(head, last) or all(map(_is_bracketed, filter(None, lower))):
        return False
    if not all(map(_YEAR.fullmatch, upper[head.numeric[first]])):
        return False

    def distinct(rows: slice) -> int:
        return len(set(joined_names(head.text[rows])) - {""})

    together = distinct(slice(first, last + 1))
    is_repeated = ((upper[1:] == upper[:-1]) & head.filled[first, 1:]).any()
    is_shared = ((upper == lower) & head.filled[first]).any()
    has_groups = is_repeated or (~head.filled[first] & head.filled[last])[1:].any()
    adds_names = together > distinct(slice(first + 1, last + 1))
    is_needed = together > distinct(slice(first, last))
    return bool(has_groups and is_needed and (is_repeated or is_shared or adds_names))


def _is_survey_level(head: Block, row: int) -> bool:
    """SurveyMonkey's second row, which is empty under the respondent's number."""
    if row >= len(head) or head.filled[row, 0]:
        return False
    below = head[row + 1 :]
    marks = np.isin(head.text[row], PLACEHOLDERS)
    return bool(marks.any() and not np.isin(below.text[:, marks], PLACEHOLDERS).any())


def _is_labels(head: Block, row: int) -> bool:
    """Whether a row's cells are unlike those below them."""
    cells, below = head.text[row], head[row + 1 :]
    below = below[(below.text != cells).any(axis=1)]
    numeric = below.mostly_numeric()
    if ((below.text == cells).any(axis=0) & head.wordy[row]).any():
        return False
    figures = np.flatnonzero(head.numeric[row]).tolist()
    if figures:
        return len(figures) > 1 and all(_is_year_over_others(cells, below, at) for at in figures)
    if numeric.any():
        return bool(head.wordy[row, numeric].any())
    return bool(len(below) >= 5 and (_has_few_values(below) & head.wordy[row]).any())


def _is_year_over_others(cells: Array, below: Block, column: int) -> bool:
    years = sum(bool(_YEAR.fullmatch(cell)) for cell in below.text[:, column])
    return bool(_YEAR.fullmatch(cells[column]) and years < below.filled[:, column].sum() / 2)


def _has_few_values(block: Block) -> Array:
    return np.array([len(set(cells)) <= len(block) / 3 for cells in block.text.T])


def _is_bracketed(cell: str) -> bool:
    return cell[:1] in ("(", "[")


def _holds_units(head: Block, row: int) -> bool:
    if row + 1 >= len(head):
        return False
    cells, below = head.text[row], head[row + 1 :]
    if not any(cell.strip("-–—=") for cell in cells):
        return True
    if all(map(_is_bracketed, filter(None, cells))):
        is_negative = head.numeric[row].any()
        return not is_negative and not any(map(_is_bracketed, below.text[0]))
    if (
        row
        and not head.filled[row - 1, 0]
        and head.wordy[row, 0]
        and not head.filled[row, 1:].any()
    ):
        # pandas writes the name of its index under a header of several rows.
        return bool(below.filled[0, 1:].any())
    numeric = below.mostly_numeric()
    # Questions over the few answers to them.
    are_questions = _has_few_values(below) & [cell.count(" ") >= 2 for cell in cells]
    if are_questions.sum() >= max(2, len(cells) / 2) and not (below.text == cells).any():
        return True
    words = head.wordy[row, numeric].sum()
    if not words or head.numeric[row].any() or not _is_labels(head, row):
        return False
    # One word among numbers may be a slip, unless the rest of the row is no data either.
    others = head.filled[row] & ~numeric
    is_sure = words > 1 or not others.any() or (_has_few_values(below) & others).any()
    return bool(is_sure and below.wordy[0, numeric].sum() <= below.numeric[0, numeric].sum())


def _reads_as_header(head: Block, row: int, numeric_columns: Array) -> bool:
    """For a row without words over numbers: names are values that their columns never repeat."""
    cells, below = head.text[row], head[row + 1 :]
    is_repeat = (below.text == cells).all(axis=1)
    if is_repeat.sum() > max(1, len(below) / 10):
        return False
    below = below[~is_repeat]
    if not len(below):
        return not head.numeric[row].any()
    is_fresh = ~(below.text == cells).any(axis=0)
    words = ~numeric_columns & head.filled[row]
    recurring = int((words & ~is_fresh).sum())
    novel = int((words & is_fresh & _has_few_values(below)).sum())
    novel += int(head.wordy[row, numeric_columns].sum())
    figures = np.flatnonzero(head.numeric[row] & numeric_columns).tolist()
    if not figures:
        return novel >= recurring
    # Years, wavelengths or 0, 1, 2, … as column names run one way, and are unlike what is below.
    steps = np.diff(amounts.rough_values(pa.array(cells[figures], pa.string())))
    if len(steps) and not recurring and ((steps > 0).all() or (steps < 0).all()):
        is_even = (steps == 1).all() or (len(steps) >= 2 and np.allclose(steps, steps[0]))
        is_index = len(steps) >= 2 and (steps == 1).all() and cells[figures[0]] == "0"
        is_years = len(below) >= 3 and all(_is_year_over_others(cells, below, at) for at in figures)
        if (
            (novel and (is_even or len(steps) >= 7))
            or (is_index and is_fresh[head.filled[row]].mean() > 0.5)
            or (is_years and (np.abs(steps) <= 25).all())
            or (is_even and len(steps) >= 2 and _are_apart(cells[figures], below.text[:, figures]))
        ):
            return True
    return novel > recurring + len(figures)


def _are_apart(cells: Array, below: Array) -> bool:
    """Whether whole numbers stand over columns of fractions."""
    has_fraction = np.vectorize(lambda cell: bool(re.search(r"[.,]\d*[1-9]", cell)))
    is_whole = all(cell.isdigit() for cell in cells)
    return bool(is_whole and len(below) >= 5 and has_fraction(below).mean() > 0.8)
