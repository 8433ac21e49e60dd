"""Who runs the long tasks: this machine's threads, unless a cluster has been put in their place."""

from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from engine.base import clock
from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.parallel.threads import usable_cores

Key = TypeVar("Key")
Value = TypeVar("Value")
# An endless wait would not heed Ctrl+C on Windows, nor notice a cluster's loss.
POLL_SECONDS = 0.1


class WorkersLost(InputError):
    """The pending tasks will never finish. The results so far are still good."""


@dataclass
class Deadline:
    """A moment on `clock.now`. It is pickled as the time left, since machines' clocks differ."""

    at: float

    @staticmethod
    def after(seconds: float) -> "Deadline":
        return Deadline(clock.now() + seconds)

    @property
    def left(self) -> float:
        return self.at - clock.now()

    def __reduce__(self) -> tuple[Any, ...]:
        return Deadline.after, (self.left,)


class TaskPool(Generic[Key]):
    """Tasks that were submitted and not yet collected. One thread does both."""

    def __init__(self, workers: futures.Executor, monitor: Monitor) -> None:
        self._workers, self._monitor = workers, monitor
        self.pending: dict[futures.Future[Any], Key] = {}

    def submit(self, key: Key, task: Callable[..., Any], *arguments: Any) -> None:
        """Run `task(*arguments, monitor)`. It gets all that it needs as arguments, and returns all
        that it makes, so that it can run on another machine."""
        self.pending[self._workers.submit(task, *arguments, self._monitor)] = key

    def completed(self) -> Iterator[tuple[Key, Any]]:
        """Wait for a task to finish, then yield the key and result of each one that has."""
        while self.pending and not self._wait():
            pass
        for future in [future for future in self.pending if future.done()]:
            yield self.pending.pop(future), future.result()

    def _wait(self) -> bool:
        return bool(futures.wait(self.pending, POLL_SECONDS, futures.FIRST_COMPLETED).done)


class Executor:
    # A batch of tasks that can be cut to any length should take about this long.
    batch_seconds = 0.15

    def __init__(self, size: int) -> None:
        self.size = size

    def share(self, value: Value) -> Callable[[], Value]:
        """A light handle on something large that many tasks read."""
        return lambda: value

    @contextmanager
    def pool(self, monitor: Monitor) -> Iterator[TaskPool[Any]]:
        """Its tasks stop when `monitor` does, or when the block is left."""
        step, threads = monitor.for_step(), futures.ThreadPoolExecutor(self.size)
        try:
            yield TaskPool(threads, step)
        finally:
            step.stop()
            threads.shutdown(cancel_futures=True)


ACTIVE_EXECUTOR: ContextVar[Executor | None] = ContextVar("executor", default=None)


def current_executor(cores: int | None) -> Executor:
    return ACTIVE_EXECUTOR.get() or Executor(usable_cores(cores))
