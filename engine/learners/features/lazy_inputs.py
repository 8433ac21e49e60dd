"""A fold's inputs, made as they are asked for, so that a large table's are never all in memory."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.learners.features.transforms import Transform

# With more rows than this in the table, a fold's inputs are lazy.
LAZY_ROWS = 200_000
_BLOCK_CELLS = 1_000_000


@dataclass(frozen=True, eq=False)
class LazyInputs:
    """Indexed by a slice or an array of positions, it gives what the whole matrix would."""

    transform: Transform
    matrix: Array
    rows: Array
    # Raises Stopped.
    check: Callable[[], None]
    # Further columns, each (len(rows), n), which cannot be made from a row alone.
    cross_fitted: tuple[Array, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self[:1].shape[1]

    def __getitem__(self, places: Array | slice) -> Array:
        values = self._transformed(self.rows[places])
        if not self.cross_fitted:
            return values
        return np.hstack([values, *(columns[places] for columns in self.cross_fitted)])

    def _transformed(self, rows: Array) -> Array:
        """In blocks, which spares a copy of the rows and lets Stop in."""
        step = max(1024, _BLOCK_CELLS // self.matrix.shape[1])
        first = self.transform.apply(self.matrix.take(rows[:step], axis=0))
        if len(rows) <= step:
            return first
        values = np.empty((len(rows), first.shape[1]), dtype=np.float32)
        values[:step] = first
        for start in range(step, len(rows), step):
            self.check()
            block = slice(start, start + step)
            values[block] = self.transform.apply(self.matrix.take(rows[block], axis=0))
        return values
