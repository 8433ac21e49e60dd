"""The rows on which a numeric target is compared with the other columns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Array, spread
from engine.tables.audit.leak_headings import is_named_as_earlier
from engine.tables.audit.ranks import midranks
from engine.tables.column import Column

FEWEST_ROWS = 20
_CELLS, _LEAST_ROWS, _MOST_ROWS = 2_000_000, 400, 2000


@dataclass(frozen=True, eq=False)
class Amounts:
    target: str
    # Ascending positions in the table, and the target in each; both of shape (n_rows,).
    rows: Array
    values: Array

    def take(self, positions: Array) -> "Amounts":
        return Amounts(self.target, self.rows[positions], self.values[positions])

    @cached_property
    def ranks(self) -> Array:
        return midranks(self.values)

    @cached_property
    def unusual(self) -> "Amounts":
        """Without a value that a tenth of the rows share. At zero, any formula may hold."""
        some = self.values[spread(len(self.values), _MOST_ROWS)]
        distinct, counts = np.unique(some, return_counts=True)
        if counts.max() <= len(some) / 10:
            return self
        return self.take(self.values != distinct[counts.argmax()])

    def sample(self, n_columns: int) -> "Amounts":
        """With enough unusual rows, however rare they are."""
        count = int(np.clip(_CELLS // n_columns, _LEAST_ROWS, _MOST_ROWS))
        unusual = self.unusual.rows
        extra = unusual[
            spread(len(unusual), count // 4 if len(unusual) < len(self.rows) / 4 else 0)
        ]
        return self.take(np.union1d(spread(len(self.rows), count), self.rows.searchsorted(extra)))


def is_known_earlier(column: Column, amounts: Amounts) -> bool:
    """By its heading, or because it holds the target of the row before or after."""
    if is_named_as_earlier(column.name, amounts.target):
        return True
    own, target = column.values[amounts.rows[:_MOST_ROWS]], amounts.values[:_MOST_ROWS]
    shifted = max(np.mean(own[1:] == target[:-1]), np.mean(own[:-1] == target[1:]))
    return bool(shifted > max(0.5, np.mean(own == target)))
