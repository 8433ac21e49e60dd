"""Finding the table in a sheet: its header, and the titles, notes and totals around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.arrays import Array
from engine.errors import InputError
from engine.language import tr
from engine.settings import ReadOptions
from engine.tables import dates, numbers
from engine.tables.cells import Cells, Sheet, flags, in_one_piece, matches, take
from engine.tables.labels import NUMBER_GAPS, is_among, keys_of, plain
from engine.tables.notices import Notice, Topic, counted, quoted

HEAD_ROWS = 200
TITLE_ROWS = 50
FOOTER_ROWS = 30
JUDGED_COLUMNS = 100
_TOTAL = re.compile(
    r"(?:(?:grand |sub ?-?)?totals?|sum|summe|gesamt|average|mean|count)\b|[合总小]计|平均"
)


@dataclass(frozen=True)
class _Block:
    """Some rows' cells in plain spelling, with what each looks like."""

    text: Array
    filled: Array
    numeric: Array
    wordy: Array

    @staticmethod
    def of(columns: Sequence[Cells], rows: Array) -> "_Block":
        pieces = [in_one_piece(take(column, rows)) for column in columns]
        keys = plain(pc.fill_null(pa.concat_arrays(pieces), ""))
        numeric = numbers.looks_numeric(keys) | dates.looks_dated(keys)
        parts = (
            keys.to_numpy(zero_copy_only=False),
            flags(pc.not_equal(keys, "")),
            numeric,
            ~numeric & ~is_among(keys, NUMBER_GAPS),
        )
        return _Block(*(part.reshape(len(columns), len(rows)).T for part in parts))

    def line(self, row: int) -> str:
        return " ".join(self.text[row][self.filled[row]])


def lay_out(sheet: Sheet, options: ReadOptions, expected: Sequence[str] = ()) -> Sheet:
    """Name the columns and keep only rows of data. `expected` are names known to a model."""
    rows = np.setdiff1d(np.arange(sheet.rows), _blank_rows(sheet.columns), assume_unique=True)
    if not len(rows):
        raise InputError(tr("The table is empty."))
    used = [column for column in sheet.columns if column.null_count < sheet.rows]
    judged = used if len(used) <= JUDGED_COLUMNS else [*used[: JUDGED_COLUMNS - 5], *used[-5:]]
    head = _Block.of(judged, rows[:HEAD_ROWS])
    numeric_columns = _numeric_columns(head)
    if options.header_row is None:
        header, start = _find_header(head, numeric_columns, expected)
    elif options.header_row > len(rows):
        raise InputError(
            tr("The header cannot be row {row}: the table is shorter.", row=options.header_row)
        )
    else:
        header, start = options.header_row - 1 if options.header_row else None, options.header_row

    skipped = [row for index, row in enumerate(rows[:start]) if index != header]
    body = rows[start:]
    if not options.keep_notes and len(body):
        notes = _notes(sheet, used, judged, body, numeric_columns)
        if header is not None:
            notes = np.union1d(notes, _repeats_of(int(rows[header]), used, body))
        skipped += notes.tolist()
        body = np.setdiff1d(body, notes, assume_unique=True)
    if not len(body):
        raise InputError(tr("The table has a header but no rows of data."))

    notices = [*sheet.notices, *_short_row_notices(sheet, body)]
    if skipped:
        text = tr(
            "Skipped {lines} of titles, notes or totals: {examples}.",
            lines=counted(len(skipped), "line"),
            examples=quoted(_as_typed(used, int(row)) for row in skipped[:3]),
        )
        notices.append(Notice(Topic.SKIPPED_ROWS, text))
    names, columns = [], []
    typed = [""] * len(sheet.columns) if header is None else _header(sheet, int(rows[header]), body)
    for name, column in zip(typed, sheet.columns, strict=True):
        is_unbroken = body[-1] - body[0] + 1 == len(body)
        cells = column.slice(int(body[0]), len(body)) if is_unbroken else take(column, body)
        keeps_its_place = header is None and len(expected) == len(sheet.columns)
        if name or keeps_its_place or not _is_empty(cells):
            names.append(name)
            columns.append(cells)
    guessed = replace(sheet.guessed, header_row=0 if header is None else header + 1)
    return Sheet(columns, names, guessed, sheet.sheets, notices)


def _header(sheet: Sheet, row: int, body: Array) -> list[str]:
    names = [(column[row].as_py() or "").strip() for column in sheet.columns]
    if row in sheet.short_rows and all(names[:-1]) and not _is_empty(sheet.columns[-1]):
        first = take(sheet.columns[0], body[:HEAD_ROWS])
        # R writes no name over its row names, so the header is one cell short at the start.
        if len(pc.unique(first)) == len(first) and not matches(first, r"^-?\d*[.,]\d+$").any():
            return ["", *names[:-1]]
    return names


def _as_typed(columns: Sequence[Cells], row: int) -> str:
    return " ".join(column[row].as_py() or "" for column in columns[:10])


def _is_blank(cells: Cells) -> Array:
    return ~flags(pc.not_equal(pc.utf8_trim_whitespace(cells), ""))


def _is_empty(cells: Cells) -> bool:
    return bool(_is_blank(cells.slice(0, 50)).all() and _is_blank(cells).all())


def _blank_rows(columns: Sequence[Cells]) -> Array:
    rows = np.flatnonzero(_is_blank(columns[-1])) if columns else np.empty(0, dtype=np.int64)
    for column in columns[:-1]:
        if len(rows):
            rows = rows[_is_blank(take(column, rows))]
    return rows


def _numeric_columns(head: _Block) -> Array:
    """Judged on the later rows, which titles and headers do not reach."""
    later = slice(min(len(head.text) // 2, TITLE_ROWS), None)
    result: Array = head.numeric[later].sum(axis=0) > head.wordy[later].sum(axis=0)
    return result


def _find_header(
    head: _Block, numeric_columns: Array, expected: Sequence[str]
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


def _reads_as_header(head: _Block, row: int, numeric_columns: Array) -> bool:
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


def _notes(
    sheet: Sheet, used: Sequence[Cells], judged: Sequence[Cells], body: Array, numeric: Array
) -> Array:
    """Rows that are remarks or totals: lone sentences anywhere, and whatever closes the table."""
    if len(used) < 2:
        return np.empty(0, dtype=np.int64)
    lone = np.intersect1d(_blank_rows(used[1:]), body, assume_unique=True)
    notes: list[int] = []
    if len(lone):
        block = _Block.of(used[:1], lone)
        first_cells = _Block.of(used[:1], np.setdiff1d(body[:HEAD_ROWS], lone)).text[:, 0]
        usual_spaces = max((cell.count(" ") for cell in first_cells), default=np.inf)
        for row, cell, wordy in zip(lone, block.text[:, 0], block.wordy[:, 0], strict=True):
            is_rule = not re.search(r"\w", cell) and len(cell) > 2
            if wordy and (numeric[0] or is_rule or cell.count(" ") > usual_spaces):
                notes.append(int(row))
    rest = np.setdiff1d(body, notes, assume_unique=True) if notes else body
    closing = rest[-min(FOOTER_ROWS, len(rest) - 1) :] if len(rest) > 1 else rest[:0]
    for row in closing[::-1]:
        if not _is_total(judged, rest[rest < row], int(row), numeric, row in sheet.short_rows):
            break
        notes.append(int(row))
    return np.array(sorted(notes), dtype=np.int64)


def _is_total(
    columns: Sequence[Cells], above: Array, row: int, numeric: Array, is_short: bool
) -> bool:
    block = _Block.of(columns, np.array([row]))
    words = np.flatnonzero(block.wordy[0])
    if len(words) > 1 and not is_short:
        return False
    if len(words):
        column = int(words[0])
        label = block.text[0, column]
        if not (_TOTAL.match(label) or label.endswith(":")):
            return False
        if (_Block.of([columns[column]], above[-HEAD_ROWS:]).text == label).any():
            return False
        if numeric[column] or not block.filled.all() or _TOTAL.fullmatch(label.rstrip(": ")):
            return True
    elif block.filled[0, ~numeric].any() or len(above) < 5:
        return False
    return _adds_up(columns, above, row, np.flatnonzero(block.numeric[0] & numeric))


def _adds_up(columns: Sequence[Cells], above: Array, row: int, summed: Array) -> bool:
    def values(index: int, rows: Array) -> Array:
        keys = plain(in_one_piece(take(columns[index], rows)))
        return numbers.parse(numbers.bare(keys), numbers.evident_decimal(keys) or ".")

    for index in summed[:3]:
        total = values(index, np.array([row]))[0]
        # A sum stands far above its terms, which settles most rows without reading them all.
        if not abs(total) > np.nanmax(np.abs(values(index, above[-HEAD_ROWS:])), initial=0):
            return False
        if not np.isclose(total, np.nansum(values(index, above)), rtol=1e-3):
            return False
    return bool(len(summed))


def _repeats_of(header: int, columns: Sequence[Cells], body: Array) -> Array:
    """Files joined end to end repeat their header."""
    named = [column for column in columns if column[header].is_valid]
    if len(named) < 2:
        return np.empty(0, dtype=np.int64)
    rows: Array = np.flatnonzero(flags(pc.equal(named[-1], named[-1][header])))
    rows = rows[rows >= body[0]]
    for column in named[:-1]:
        if len(rows):
            rows = rows[flags(pc.equal(take(column, rows), column[header]))]
    return np.asarray(rows)


def _short_row_notices(sheet: Sheet, body: Array) -> list[Notice]:
    short = np.intersect1d(body, np.fromiter(sheet.short_rows, np.int64), assume_unique=True)
    if not len(short):
        return []
    if sheet.ends_abruptly and short.tolist() == [sheet.rows - 1]:
        raise InputError(tr("The file looks truncated: it ends in the middle of its last row."))
    text = tr(
        "Found {rows} with too few cells, the first being {first}; the last cells count as "
        "missing.",
        rows=counted(len(short), "row"),
        first=quoted([_as_typed(sheet.columns, int(short[0]))]),
    )
    return [Notice(Topic.SHORT_ROWS, text)]
