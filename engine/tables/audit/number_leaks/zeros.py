"""Columns that tell whether an amount is zero, as a count of claims does of their cost."""

from collections.abc import Sequence

import numpy as np

from engine.tables.audit.labelled import Labelled, ZeroOrNot
from engine.tables.audit.leaks import Leak, LeakFinder, why_filled
from engine.tables.audit.number_leaks.sample import Amounts
from engine.tables.audit.presence import Presence
from engine.tables.column import Column

_FEWEST_ROWS = 10
# As shares of the rarer kind of row: amounts without the mark, and zeros with it. A claim may well
# be settled for nothing.
_MISSES, _CLEAR_STRAYS, _NOTABLE_STRAYS = 0.05, 0.3, 1.0


class ZeroLeakFinder:
    def __init__(self, columns: Sequence[Column], amounts: Amounts) -> None:
        labels = (amounts.values != 0).astype(np.int8)
        self._labelled = ZeroOrNot(amounts.target, ("0", "1"), amounts.rows, labels)
        self._n_columns = len(columns)
        self._as_classes = LeakFinder(columns, self._labelled)

    def find(self, column: Column, is_lenient: bool) -> Leak | None:
        zeros, others = self._labelled.class_counts
        if min(zeros, others) < _FEWEST_ROWS:
            return None
        # A sample can only rule it out.
        marked = self._mark(column, self._labelled.screening_sample)
        marked = marked and self._mark(column, self._labelled)
        # A few zeros may share much for an honest reason, as pupils who left share no absences.
        if zeros < others or (marked and marked.is_clear):
            return marked
        return self._as_classes.find(column, is_lenient) or marked

    def _mark(self, column: Column, labelled: Labelled) -> Leak | None:
        """Whether the column has one value, or none, just where the target is zero."""
        values, is_gap = column.values[labelled.rows], column.gaps[labelled.rows]
        at_zeros = np.flatnonzero(labelled.labels == 0)
        usual = at_zeros[np.argsort(values[at_zeros[:1001]])[min(len(at_zeros), 1001) // 2]]
        placeholder = None if is_gap[usual] else values[usual]
        has_it = ~is_gap if placeholder is None else ~is_gap & (values != placeholder)
        presence = Presence.of(has_it, labelled)
        strays, fewest = presence.counts[0], labelled.class_counts.min()
        misses = labelled.class_counts[1] - presence.counts[1]
        if misses > _MISSES * fewest or strays > _NOTABLE_STRAYS * fewest:
            return None
        if presence.stray_rate > 0.05 or presence.holders[0]:
            return None
        reason = why_filled(column, placeholder, presence, labelled)
        return Leak(reason, bool(strays <= _CLEAR_STRAYS * fewest))
