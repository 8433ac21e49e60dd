"""The one engine thread. Jobs run on it in order; their events and results go to the window's."""

import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from engine.base.errors import InputError
from engine.base.progress import Event, Monitor, Stopped

Value = TypeVar("Value")
Refused = Callable[[InputError], object]
_REDRAW_MS = 50
# Jobs that the user does not wait for, and that show no progress.
QUIET = ("autosave", "trial", "reasons", "overlay", "preview", "inspect", "terms")


@dataclass(eq=False)
class _QueuedJob:
    topic: str
    work: Callable[[Monitor], Any]
    done: Callable[[Any], object]
    failed: Callable[[BaseException], None] | None
    refused: Refused | None
    events: deque[Event]
    monitor: Monitor
    # A job that a newer one has replaced delivers no more events, and no result.
    superseded: bool = False


class Runner(QObject):
    # The topic of the running job, and its events since the last redraw.
    progressed = Signal(str, list)
    errored = Signal(object)
    activity_changed = Signal()
    _ended = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs: deque[_QueuedJob] = deque()
        self._inbox: SimpleQueue[_QueuedJob | None] = SimpleQueue()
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
        supersedes: tuple[str, ...] = (),
        refused: Refused | None = None,
    ) -> None:
        """Jobs on the topics in `supersedes` are stopped, and deliver nothing.

        `refused` hears an error that is the user's to mend, in place of the window.
        """
        if self._is_closed:
            return
        self._supersede(supersedes)
        # An autosave can be made again later; the user's own request must not wait for it.
        self.stop("autosave")
        events: deque[Event] = deque()
        job = _QueuedJob(topic, work, done, failed, refused, events, Monitor(events.append))
        self._jobs.append(job)
        self._inbox.put(job)
        self._timer.start()
        if topic not in QUIET:
            self.activity_changed.emit()

    def after_queued(self, topic: str, action: Callable[[], object]) -> None:
        """Call `action` once the jobs that are queued have delivered."""
        self.submit(topic, lambda _: None, lambda _: action())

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

    def _supersede(self, topics: tuple[str, ...]) -> None:
        self.stop(*topics)
        for job in self._jobs:
            job.superseded |= job.topic in topics

    def supersede(self, *topics: str) -> None:
        self._supersede(topics)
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

    def _finish(self, job: _QueuedJob, value: Any, error: BaseException | None) -> None:
        if error is None:
            job.done(value)
            return
        if job.failed:
            job.failed(error)
        if job.refused and isinstance(error, InputError):
            job.refused(error)
        elif not isinstance(error, Stopped):
            self.errored.emit(error)
