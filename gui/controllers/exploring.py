"""Works out each column's summary in the background, a few columns at a time."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from engine.summaries.exploration.columns import ColumnSummary, Explorer
from engine.tables.audit.problem import Problem
from gui.widgets.background import LatestJob

# A column costs about as much as this many further rows.
_ROWS_OF_OVERHEAD = 5000
# In rows: what is done at once, and what one job does, so that a grid's job never waits long.
_SMALL_WORK, _JOB_WORK = 100_000, 1_000_000


class Exploration(QObject):
    # There are more `summaries`.
    advanced = Signal()

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.explorer: Explorer | None = None
        self.summaries: dict[str, ColumnSummary] = {}
        self._first = ""
        self._job = LatestJob(self)

    @property
    def is_done(self) -> bool:
        explorer = self.explorer
        return explorer is not None and len(self.summaries) == len(explorer.problem.table.columns)

    def explore(self, problem: Problem, first: str) -> None:
        """Start, or go on after `pause`. The column called `first` goes before the others."""
        self._first = first
        earlier = self.explorer
        if earlier is None or earlier.problem is not problem:
            self.pause()
            self.explorer = Explorer(problem)
            if earlier is None or not self.explorer.sees_the_same(earlier):
                self.summaries = {}
        if not self._job.is_running:
            self._continue()

    def pause(self) -> None:
        self._job.cancel()

    def _continue(self) -> None:
        if self.explorer is None or self.is_done:
            return
        table = self.explorer.problem.table
        left = [column for column in table.columns if column.name not in self.summaries]
        left.sort(key=lambda column: column.name != self._first)
        work = table.rows + _ROWS_OF_OVERHEAD
        job = partial(self.explorer.summaries, left[: max(1, _JOB_WORK // work)])
        self._job.submit(job, self._receive, work * len(table.columns) <= _SMALL_WORK)

    def _receive(self, found: dict[str, ColumnSummary]) -> None:
        self.summaries |= found
        self._continue()
        self.advanced.emit()
