"""Which rows to show, and in what order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.tables.column import Column
from engine.tables.views.filters import Filter
from engine.tables.views.order import natural_ranks
from engine.tables.views.search import containing, folded


@dataclass(frozen=True)
class Sort:
    column: int
    is_descending: bool = False


@dataclass(frozen=True)
class Query:
    """A row is shown if it passes every filter, and some cell of it contains `text`."""

    sort: Sort | None = None
    # By the column's position.
    filters: Mapping[int, Filter] = field(default_factory=dict)
    text: str = ""

    @property
    def is_filtering(self) -> bool:
        return bool(self.filters or self.text)


def after_click(sort: Sort | None, column: int) -> Sort | None:
    """Clicks on one heading sort upwards, then downwards, then not at all."""
    if sort is None or sort.column != column:
        return Sort(column)
    return None if sort.is_descending else Sort(column, is_descending=True)


class RowView:
    """Answers queries on some rows of a table, and keeps what makes the next one quicker."""

    def __init__(self, columns: Sequence[Callable[[], Column]], rows: Array | range) -> None:
        """Each column is made when it is first needed. `rows` are positions in the columns."""
        self._makers, self._rows = columns, rows
        self._columns: dict[int, Column] = {}
        # The last sort, with all the rows in its order.
        self._sorted: tuple[Sort, Array] | None = None
        # The last search, with the rows that it found in ascending order.
        self._found: tuple[str, Array] | None = None
        self._ranks: dict[int, Array] = {}

    @property
    def rows(self) -> Array:
        return as_positions(self._rows)

    def column(self, at: int) -> Column:
        if at not in self._columns:
            self._columns[at] = self._makers[at]()
        return self._columns[at]

    def select(self, query: Query, monitor: Monitor) -> Array:
        """Gaps come last in either direction, and ties keep the order that the rows came in."""
        rows = self._in_order(query.sort, monitor) if query.sort else self.rows
        if query.text and len(rows):
            is_found = np.zeros(rows.max() + 1, bool)
            is_found[self._search(folded(query.text), monitor)] = True
            rows = rows[is_found[rows]]
        for at, condition in query.filters.items():
            monitor.check()
            rows = rows[condition.keeps(self.column(at), rows, monitor)]
        return rows

    def _in_order(self, sort: Sort, monitor: Monitor) -> Array:
        if self._sorted and self._sorted[0] == sort:
            return self._sorted[1]
        column, rows = self.column(sort.column), self.rows
        keys = column.values[rows]
        if column.is_coded:
            keys = self._label_ranks(sort.column, keys, monitor)[keys]
        monitor.check()
        ordered: Array = rows[np.argsort(-keys if sort.is_descending else keys, kind="stable")]
        self._sorted = sort, ordered
        return ordered

    def _label_ranks(self, at: int, codes: Array, monitor: Monitor) -> Array:
        """Shape (n_labels + 1,), with NaN last for the code of a gap."""
        if at not in self._ranks:
            labels = self.column(at).labels
            used = np.flatnonzero(np.bincount(codes + 1)[1:])
            ranks = np.full(len(labels) + 1, np.nan)
            ranks[used] = natural_ranks(labels.take(used), monitor)
            self._ranks[at] = ranks
        return self._ranks[at]

    def _search(self, text: str, monitor: Monitor) -> Array:
        last = self._found
        if last and last[0] == text:
            return last[1]
        # Typing on can only narrow what was found.
        rows = last[1] if last and last[0] in text else np.sort(self.rows)
        is_found = np.zeros(len(rows), bool)
        for at in range(len(self._makers)):
            # Leaving out the rows found so far copies the others, so it pays only if they are few.
            places = np.flatnonzero(~is_found) if 2 * is_found.sum() > len(rows) else slice(None)
            is_found[places] |= containing(self.column(at).shown, text, monitor, rows[places])
        found: Array = rows[is_found]
        self._found = text, found
        return found


def as_positions(rows: Array | range) -> Array:
    if isinstance(rows, range):
        return np.arange(rows.start, rows.stop, rows.step)
    return np.asarray(rows, np.int64)
