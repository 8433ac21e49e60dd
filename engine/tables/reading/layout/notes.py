"""Rows below the header that hold words rather than data: remarks, comments and headers."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.cells import Cells, among, flags, matches, may_hold, take
from engine.tables.reading.layout.block import Block, blank_rows, is_blank, without
from engine.tables.reading.layout.marks import CAPTION, COMMENT

# A note is a line of words in a column of values, so at least this many longer than any of them.
_MORE_WORDS = 3


class Remarks:
    """Tells them from sparse rows by what the first rows of data, `head`, are like."""

    def __init__(self, head: Block, columns: Sequence[Cells], rows: Array) -> None:
        self._numeric = head.mostly_numeric()
        ordinary = head[head.filled[:, 1:].any(axis=1)]
        firsts = [cell for cell in ordinary.text[:, 0] if not re.match(COMMENT, cell)]
        self._spaces = max((cell.count(" ") for cell in firsts), default=np.inf)
        self._is_wide = ordinary.filled[:, 1:].any(axis=0).sum() >= 3
        self._has_hashes = sum(cell.startswith("#") for cell in firsts) > len(firsts) / 5
        # In "a, b, c" files a space after the delimiter is no sign of a sentence.
        self._is_spaced = _starts_with(take(columns[1], rows), " ").mean() > 0.5

    def among(self, columns: Sequence[Cells], body: Array, short: frozenset[int]) -> Array:
        lone = blank_rows(columns[1:])
        split = lone[:0] if self._is_spaced else np.flatnonzero(_starts_with(columns[1], " "))
        marked = [np.flatnonzero(_starts_with(columns[0], mark)) for mark in "#/%"]
        rows = np.unique(np.concatenate([lone, split, *marked, np.fromiter(short, np.int64)]))
        rows = rows[np.isin(rows, body, kind="table")] if len(rows) else rows
        if not len(rows):
            return rows
        text = pc.utf8_trim_whitespace(take(columns[0], rows))
        forms = np.isin(rows, lone), np.isin(rows, split), among(rows, short)
        found = rows[self._are_remarks(text, *forms)]
        found = found[Block.of(columns[:1], found).wordy[:, 0]] if len(found) else found
        return np.union1d(found, self._comments(columns, without(rows, found), np.hstack(marked)))

    def _are_remarks(self, text: Cells, lone: Array, split: Array, short: Array) -> Array:
        """By the first cell, and whether the rest are empty, continue a sentence, or are absent."""
        spaces = pc.fill_null(pc.count_substring(text, " "), 0).to_numpy()
        if self._numeric[0]:
            is_wordy = np.where(lone, (spaces > 0) | short | self._is_wide, spaces >= 2)
        elif self._is_wide:
            is_wordy = lone & (spaces > self._spaces)
        else:
            # With few other cells to fill, a sentence alone may be a text that lacks its label.
            is_longer = spaces >= self._spaces + np.where(short, 1, _MORE_WORDS)
            is_wordy = lone & is_longer & (self._spaces < 2)
        is_marked = matches(text, f"(?i)^(?:{COMMENT}|{CAPTION})")
        is_marked |= lone & matches(text, r"^[^\pL\pN]{3,}$")
        if not self._has_hashes:
            is_marked |= short & matches(text, r"^(?:#|//)\D")
        result: Array = (is_wordy | is_marked) & (lone | split | short)
        return result

    def _comments(self, columns: Sequence[Cells], rows: Array, marked: Array) -> Array:
        """Those that happen to have as many cells as a row, but words in place of numbers."""
        rows = rows[np.isin(rows, marked)]
        if not len(rows) or self._has_hashes:
            return rows[:0]
        block = Block.of(columns, rows)
        is_plain = np.array([bool(re.match(COMMENT, cell)) for cell in block.text[:, 0]])
        has_numbers = block.numeric[:, self._numeric].any(axis=1)
        found: Array = rows[block.wordy[:, self._numeric].any(axis=1) & (is_plain | ~has_numbers)]
        return found


def _starts_with(cells: Cells, mark: str) -> Array:
    if not may_hold(cells, mark.encode()):
        return np.zeros(len(cells), bool)
    return flags(pc.starts_with(cells, mark))


def strays(columns: Sequence[Cells], outside: Sequence[int]) -> Array:
    """Rows with cells only in the columns `outside` the table."""
    if not outside:
        return np.empty(0, np.int64)
    rows = blank_rows([cells for at, cells in enumerate(columns) if at not in outside])
    is_filled = [~is_blank(take(columns[at], rows)) for at in outside]
    found: Array = rows[np.any(is_filled, axis=0)]
    return found


def repeats(header: Sequence[str | None], columns: Sequence[Cells], body: Array) -> Array:
    """Files joined end to end repeat their header."""
    named = [(name, cells) for name, cells in zip(header, columns, strict=True) if name is not None]
    if len(named) < 2:
        return np.empty(0, dtype=np.int64)
    last_name, last = named.pop()
    rows: Array = np.flatnonzero(flags(pc.equal(last, last_name)))
    rows = rows[rows >= body[0]] if len(body) else rows[:0]
    for name, cells in named:
        if len(rows):
            rows = rows[flags(pc.equal(take(cells, rows), name))]
    return rows
