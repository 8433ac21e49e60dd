"""Short work that a widget asks for, which must not wait for a run on the engine thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from engine.base.progress import Monitor

Value = TypeVar("Value")
_POLL_MS = 15
# One thread, so that no two jobs are ever at work on one object.
_POOL = ThreadPoolExecutor(1, thread_name_prefix="rows")


class LatestJob(QObject):
    """Only the last job submitted delivers. It is stopped when the owner is destroyed."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._job: tuple[Future[Any], Callable[[Any], object]] | None = None
        self._lifetime = lifetime = Monitor()
        self._monitor = lifetime.for_step()
        self.destroyed.connect(lambda: lifetime.stop())
        # Polled, since a signal from the thread could be sent to an object that is gone.
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._deliver)

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def submit(
        self, work: Callable[[Monitor], Value], done: Callable[[Value], object], is_small: bool
    ) -> None:
        """Small work is done here and now. `work` must hold no widget."""
        self.cancel()
        self._monitor = self._lifetime.for_step()
        if is_small:
            done(work(self._monitor))
        else:
            self._job = _POOL.submit(work, self._monitor), done
            self._timer.start()

    def cancel(self) -> None:
        self._monitor.stop()
        self._timer.stop()
        if self._job:
            self._job[0].cancel()
        self._job = None

    def _deliver(self) -> None:
        if self._job and self._job[0].done():
            future, done = self._job
            self.cancel()
            done(future.result())
