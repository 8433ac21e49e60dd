"""Which rows are set aside for the final test, and what is known of them."""

from dataclasses import dataclass, field

import numpy as np

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.base.settings import HoldoutSpec
from engine.tables.table import Table


@stored("held_rows")
@dataclass(frozen=True, eq=False)
class HeldRows:
    """Ascending positions in the table of the rows that training never sees."""

    test: Array
    # Not scored either, since their groups have rows on the other side of a cut in time.
    unused: Array = field(default_factory=lambda: np.arange(0))
    # Parallel to `test`, if the rows were parted by groups.
    groups: Array | None = None
    # The time by which they were chosen, and the date that they follow, spelled unmistakably.
    column: str | None = None
    after: str | None = None

    def others(self, n_rows: int) -> Array:
        is_kept = np.ones(n_rows, dtype=bool)
        is_kept[self.test] = is_kept[self.unused] = False
        return np.flatnonzero(is_kept)

    def as_spec(self) -> HoldoutSpec:
        """Of a cut at a date: the choice, with nothing left to be read in another way."""
        return HoldoutSpec(after=self.after, column=self.column)

    def check(self, table: Table) -> None:
        groups = self.test if self.groups is None else self.groups
        if not (
            all(
                each.ndim == 1
                and each.dtype.kind == "i"
                and ((each >= 0) & (each < table.rows)).all()
                for each in (self.test, self.unused, groups)
            )
            and groups.shape == self.test.shape
            and (np.diff(self.test) > 0).all()
            and self.column in (None, *table.names)
        ):
            raise ValueError("the final test does not fit the table")


@stored("holdout_design")
@dataclass(frozen=True)
class HoldoutDesign:
    """How the final test was chosen: by a `share`, `after` a date, or as a `file`."""

    share: float | None = None
    after: str | None = None
    # With a share, its rows are the latest by this column.
    column: str | None = None
    file: str | None = None
    # How many of its rows repeat a training row's inputs, or are of a training row's group.
    copies: int = 0
    related: int = 0
    # How many are of a class that no training row has, and so cannot be scored.
    unknown: int = 0


@dataclass(frozen=True, eq=False)
class Holdout:
    design: HoldoutDesign
    # The problem's own table, or the other file's.
    table: Table
    # (n_rows,): the labelled rows' positions in `table`, with `labels` and `groups` parallel.
    rows: Array
    labels: Array
    groups: Array | None
    # None for another file.
    held: HeldRows | None
    # None also for a file that lacks the column of weights.
    sample_weight: Array | None = None
