"""Rows that sum up others. A word such as “Total” or “Average” alone does not make one."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.cells import Cells, chunks_of, flags, in_one_piece, raw, take
from engine.tables.labels import plain
from engine.tables.reading.layout.block import HEAD_ROWS, Block, blank_rows
from engine.tables.reading.layout.marks import STATISTIC, SUM
from engine.tables.reading.values import amounts, numbers

FOOTER_ROWS = 30
_LABEL_COLUMNS = 3
_SUMMED_COLUMNS = 6
_SUBTOTAL = rf"^\s*{SUM}(?:[\s:]|$)|^\s*(?:\S+\s+){{1,4}}{SUM}[\s:]*$"
_NEVER_A_VALUE = r"(?:grand |sub ?-?)totals?:?|[合总總小][计計]"
# The sums and counts of some columns over the rows of earlier pieces, as two rows.
EarlierSums = Callable[[Array], Array]
# The same with some rows of the last piece added, from those rows and the columns.
_Sums = Callable[[Array, Array], Array]


class Totals:
    """Judges by the first rows of data, `head`, which are `rows` of `columns`."""

    def __init__(self, head: Block, columns: Sequence[Cells], rows: Array) -> None:
        self._numeric = head.mostly_numeric()
        self._is_usually_filled = head.filled.mean(axis=0) > 0.75
        # A label that mostly heads rows of data is a value like any other.
        self._values: list[str] = []
        _, labels, is_total = self._judged([take(c, rows) for c in columns], np.arange(len(rows)))
        self._values = [label for label in set(labels) if is_total[labels == label].mean() < 0.5]

    def subtotals(self, columns: Sequence[Cells], body: Array) -> Array:
        """Each is judged by at most `HEAD_ROWS` rows above it."""
        places, _, is_total = self._judged(columns, body)
        found: Array = body[places[is_total]]
        return found

    def _judged(self, columns: Sequence[Cells], body: Array) -> tuple[Array, Array, Array]:
        """The places in `body` of rows with a total's label, the labels, and the verdicts."""
        top = int(body[0]) if len(body) else 0
        above_body = np.zeros(top, bool)
        labelled = [
            np.append(above_body, self._labelled(cells.slice(top)))
            for cells in columns[:_LABEL_COLUMNS]
        ]
        wordy = np.flatnonzero(self._is_usually_filled & ~self._numeric)
        if len(wordy) and self._numeric.any() and "" not in self._values:
            # A subtotal may have no label at all.
            labelled[0][blank_rows([columns[at] for at in wordy.tolist()])] |= wordy[0] == 0
        places = np.flatnonzero(np.any(labelled, axis=0)[body])
        if not len(places):
            return places, places, np.empty(0, bool)
        rows = body[places]
        block = Block.of(columns, rows)
        at = np.argmax([is_label[rows] for is_label in labelled], axis=0)
        labels = block.text[np.arange(len(rows)), at]
        is_other = np.arange(len(columns)) != at[:, None]
        above = Block.of(columns, body[np.maximum(places - 1, 0)]).text
        has_own_words = (block.wordy & is_other & (block.text != above)).any(axis=1)
        lacks_words = (~block.filled & self._is_usually_filled & ~self._numeric).any(axis=1)
        is_bare = np.array([bool(re.fullmatch(f"{SUM}:?", label)) for label in labels])
        is_total = self._add_up(columns, body, places, at) | self._numeric[at]
        is_total = (is_total | (is_bare & lacks_words)) & ~has_own_words
        is_total |= [bool(re.fullmatch(_NEVER_A_VALUE, label)) for label in labels]
        # A total of subtotals follows the last of them.
        for index in np.flatnonzero(np.diff(places) == 1) + 1:
            is_total[index] |= is_total[index - 1] and not has_own_words[index]
        return places, labels, is_total

    def _labelled(self, cells: Cells) -> Array:
        # Most columns of numbers have no letter past the e of an exponent, in either case.
        if all((raw(chunk)[0] | 0x20).max(initial=0) <= ord("e") for chunk in chunks_of(cells)):
            return np.zeros(len(cells), bool)
        has_repeats = len(pc.unique(cells.slice(0, 1000))) < 500
        texts = pc.unique(cells) if has_repeats else cells
        labels = in_one_piece(
            texts.filter(pc.match_substring_regex(texts, _SUBTOTAL, ignore_case=True))
        )
        is_value = pc.is_in(plain(labels), pa.array(self._values, labels.type))
        labels = labels.filter(pc.invert(is_value))
        return flags(pc.is_in(cells, labels)) if len(labels) else np.zeros(len(cells), bool)

    def _add_up(self, columns: Sequence[Cells], body: Array, places: Array, at: Array) -> Array:
        """Whether half of a row's numbers are the sums of the rows since the last such label."""
        since = np.maximum(np.append(0, places[:-1] + 1), places - HEAD_ROWS)
        agreeing, compared = np.zeros((2, len(places)), int)
        for column in np.flatnonzero(self._numeric)[:_SUMMED_COLUMNS]:
            amounts = np.nan_to_num(_amounts(take(columns[column], body)), posinf=0, neginf=0)
            bounds = np.column_stack([since, places]).ravel()
            totals, sums = amounts[places], np.add.reduceat(amounts, bounds)[::2]
            # Of a long group only the end is seen, which the total must exceed.
            exceeds = (places - since == HEAD_ROWS) & (totals > sums) & (sums > 0)
            counts = (totals != 0) & (column > at) & (places > since)
            agreeing += counts & (np.isclose(totals, sums, rtol=1e-3) | exceeds)
            compared += counts
        needed = np.where(places - since > 1, compared / 2, compared)
        result: Array = (agreeing > 0) & (agreeing >= needed)
        return result

    def closing(
        self,
        columns: Sequence[Cells],
        body: Array,
        start: int,
        short: frozenset[int],
        earlier: EarlierSums,
    ) -> Array:
        """The rows of `body` before `start` are also in the earlier pieces."""

        def sums(above: Array, summed: Array) -> Array:
            here = [sum_and_count(take(columns[at], above[above >= start])) for at in summed]
            result: Array = earlier(summed) + np.transpose(here)
            return result

        end = len(body)
        while end > max(1, len(body) - FOOTER_ROWS + 1):
            row = int(body[end - 1])
            if not self._closes(columns, body[: end - 1], row, row in short, sums):
                break
            end -= 1
        return body[end:]

    def _closes(
        self, columns: Sequence[Cells], above: Array, row: int, is_short: bool, sums: _Sums
    ) -> bool:
        block = Block.of(columns, np.array([row]))
        words = np.flatnonzero(block.wordy[0])
        summed = np.flatnonzero(block.numeric[0] & self._numeric)[:3]
        if len(words) > 1 and not is_short:
            return False
        if not len(words):
            if block.filled[0, ~self._numeric].any() or len(above) < 5:
                return False
            is_large = _stands_out(columns, above, row, summed)
            return is_large and _agrees(columns, above, row, summed, sums, ways=1)
        at = int(words[0])
        label = block.text[0, at]
        if not (re.match(rf"(?:{SUM}|{STATISTIC})\b", label) or label.endswith(":")):
            return False
        if (Block.of([columns[at]], above[-HEAD_ROWS:]).text == label).any():
            return False
        lacking = (~block.filled[0] & self._is_usually_filled).sum()
        if label.endswith(":") or (self._numeric[at] and (at == 0 or lacking)):
            return True
        if block.filled[0, :at].any():
            return len(above) >= 5 and _agrees(columns, above, row, summed[summed > at], sums, 1)
        if lacking >= 2:
            return True
        if re.fullmatch(SUM, label) and (lacking or _stands_out(columns, above, row, summed[:1])):
            return True
        return len(above) >= 5 and _agrees(columns, above, row, summed, sums, ways=3)


def sum_and_count(cells: Cells) -> tuple[float, int]:
    amounts = _amounts(cells)
    return float(np.nansum(amounts)), int(np.isfinite(amounts).sum())


def _amounts(cells: Cells) -> Array:
    try:
        return numbers.cast(cells)
    except pa.ArrowInvalid:
        return amounts.rough_values(plain(in_one_piece(cells)))


def _stands_out(columns: Sequence[Cells], above: Array, row: int, summed: Array) -> bool:
    """A sum stands above its terms, which settles most rows without reading them all."""
    rows = np.append(above[-HEAD_ROWS:], row)
    sizes = (np.abs(_amounts(take(columns[at], rows))) for at in summed)
    return bool(len(summed)) and all(size[-1] > np.nanmax(size[:-1], initial=0) for size in sizes)


def _agrees(
    columns: Sequence[Cells], above: Array, row: int, summed: Array, sums: _Sums, ways: int
) -> bool:
    """Whether a row holds the sums, means or counts above it, trying the first `ways` of these."""
    if not len(summed):
        return False
    totals = [_amounts(columns[at].slice(row, 1))[0] for at in summed]
    amounts, counts = sums(above, summed)
    results = (amounts, amounts / np.maximum(counts, 1), counts)[:ways]
    return any(np.allclose(totals, result, rtol=1e-3, atol=0.005) for result in results)
