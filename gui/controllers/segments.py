"""Queues the work behind the Segments view, and keeps the weak segments of the rows in hand."""

from collections.abc import Callable

from engine.base.progress import Monitor
from engine.evaluation.segmentation import Period, usual_column
from engine.inference.held_out import HeldOut
from engine.inference.segments import Breakdown, breakdown
from engine.inference.weak_segments import WeakSegment, weak_segments
from gui.runner import Runner

Found = tuple[tuple[WeakSegment, ...], Breakdown]


class Segments:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._searched: HeldOut | None = None
        self._weak: tuple[WeakSegment, ...] = ()

    def work_out(
        self,
        held_out: HeldOut,
        column: str | None,
        period: Period | None,
        label: int | None,
        found: Callable[[tuple[WeakSegment, ...], Breakdown], object],
        failed: Callable[[BaseException], None],
    ) -> None:
        """Without a `column`, it is the first weak segment's or else a usual one."""
        known = self._weak if held_out is self._searched else None

        def work(monitor: Monitor) -> Found:
            weak = weak_segments(held_out, monitor) if known is None else known
            table, target = held_out.table, held_out.model.labelling.target
            name = column or (weak[0].conditions[0][0] if weak else usual_column(table, target))
            return weak, breakdown(held_out, table.column(name), period, label, monitor)

        def done(both: Found) -> None:
            self._searched, self._weak = held_out, both[0]
            found(*both)

        self._runner.submit("segments", work, done, failed, supersedes=("segments",))
