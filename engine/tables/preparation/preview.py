"""What one step would do, without the wait for an audit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.base.steps import Step
from engine.tables.column import Column
from engine.tables.notices import Notice
from engine.tables.preparation.apply import in_order, prepare
from engine.tables.table import Table


@dataclass(frozen=True, eq=False)
class StepPreview:
    before: Table
    after: Table

    @property
    def read(self) -> list[Column]:
        return [self.before.column(name) for name in self.after.applied[-1].reads]

    @property
    def made(self) -> list[Column]:
        return [self.after.column(name) for name in self.after.applied[-1].makes]

    @property
    def outside(self) -> Array | None:
        """(n_rows,): the rows that the filters so far leave out."""
        return self.after.outside

    @property
    def rows_kept(self) -> int:
        outside = 0 if self.outside is None else int(np.count_nonzero(self.outside))
        return self.after.rows - outside

    @property
    def notices(self) -> tuple[Notice, ...]:
        return self.after.notices[len(self.before.notices) :]


def preview(table: Table, earlier: Sequence[Step], step: Step, monitor: Monitor) -> StepPreview:
    """Of `step` on all the rows, after the `earlier` steps. Raises InputError."""
    steps = in_order([*earlier, step])
    end = max(at for at, each in enumerate(steps, 1) if each is step)
    after = prepare(table, steps[:end], monitor)
    assert after.previous is not None
    return StepPreview(after.previous, after)
