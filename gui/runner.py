"""The one engine thread. Jobs run on it in order; their news is delivered on the window's."""

import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from engine.base.progress import Event, Monitor, Stopped

Value = TypeVar("Value")
_REDRAW_MS = 50
# Jobs that the user does not wait for, and that show no progress.
QUIET = ("autosave", "trial", "reasons")


@dataclass(eq=False)
class _Job:
    topic: str
    work: Callable[[Monitor], Any]
    done: Callable[[Any], object]
    failed: Callable[[BaseException], None] | None
    events: deque[Event]
    monitor: Monitor
    # A job that a newer one has replaced says nothing more.
    superseded: bool = False


class Runner(QObject):
    # The topic of the running job, and its events since the last redraw.
    progressed = Signal(str, list)
    errored = Signal(object)
    activity_changed = Signal()
    _ended = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs: deque[_Job] = deque()
        self._inbox: SimpleQueue[_Job | None] = SimpleQueue()
        self._outcomes: deque[tuple[Any, BaseException | None]] = deque()
        self._thread = threading.Thread(target=self._work, name="engine", daemon=True)
        self._thread.start()
        self._timer = QTimer(self, interval=_REDRAW_MS)
        self._timer.timeout.connect(self._deliver)
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._is_closed = False

    def submit(
        self,
        topic: str,
        work: Callable[[Monitor], Value],
        done: Callable[[Value], object],
        failed: Callable[[BaseException], None] | None = None,
    ) -> None:
        if self._is_closed:
            return
        # An autosave can be made again later; the user's own request must not wait for it.
        self.stop("autosave")
        events: deque[Event] = deque()
        job = _Job(topic, work, done, failed, events, Monitor(events.append))
        self._jobs.append(job)
        self._inbox.put(job)
        self._timer.start()
        if topic not in QUIET:
            self.activity_changed.emit()

    @property
    def topics(self) -> list[str]:
        """Of the running job, then of those that wait."""
        return [job.topic for job in self._jobs if not (job.superseded or job.topic in QUIET)]

    @property
    def is_idle(self) -> bool:
        return not self._jobs

    def stop(self, *topics: str) -> None:
        """Ask jobs to end. One that has something to keep still delivers it."""
        for job in self._jobs:
            if job.topic in topics:
                job.monitor.stop()

    def supersede(self, *topics: str) -> None:
        self.stop(*topics)
        for job in self._jobs:
            job.superseded |= job.topic in topics
        if set(topics) - set(QUIET):
            self.activity_changed.emit()

    def finish(self, *kept: str) -> None:
        """Stop every job but those on these topics, and wait here until all have delivered."""
        while self._jobs:
            self.stop(*({job.topic for job in self._jobs} - set(kept)))
            time.sleep(0.01)
            self._deliver()

    def close(self) -> None:
        """A save in hand is finished, and everything else is stopped."""
        self._timer.stop()
        self._is_closed = True
        self.stop(*({job.topic for job in self._jobs} - {"save"}))
        self._inbox.put(None)
        self._thread.join()
        self._jobs.clear()

    def _work(self) -> None:
        while job := self._inbox.get():
            try:
                job.monitor.check()
                self._outcomes.append((job.work(job.monitor), None))
            except Exception as error:
                # The frames of a traceback would keep the job's large arrays alive.
                traceback.clear_frames(error.__traceback__)
                self._outcomes.append((None, error))
            if not self._is_closed:
                self._ended.emit()

    @Slot()
    def _deliver(self) -> None:
        while self._jobs:
            job, has_ended = self._jobs[0], bool(self._outcomes)
            events = [job.events.popleft() for _ in range(len(job.events))]
            if not (job.superseded or job.topic in QUIET):
                self.progressed.emit(job.topic, events)
            if not has_ended:
                return
            self._jobs.popleft()
            value, error = self._outcomes.popleft()
            try:
                if not job.superseded:
                    self._finish(job, value, error)
            finally:
                if job.topic not in QUIET:
                    self.activity_changed.emit()
        self._timer.stop()

    def _finish(self, job: _Job, value: Any, error: BaseException | None) -> None:
        if error is None:
            job.done(value)
            return
        if job.failed:
            job.failed(error)
        if not isinstance(error, Stopped):
            self.errored.emit(error)
