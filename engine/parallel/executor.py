"""Who runs the long tasks: this machine's threads, unless a cluster has been put in their place."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from joblib import Parallel

from engine.base import clock
from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.parallel.threads import usable_cores

Value = TypeVar("Value")


class WorkersLost(InputError):
    """The tasks in hand will never come back. What has come back is still good."""


@dataclass
class Deadline:
    """A moment on `clock.now`. It travels as the time that is left."""

    at: float

    @staticmethod
    def after(seconds: float) -> "Deadline":
        return Deadline(clock.now() + seconds)

    @property
    def left(self) -> float:
        return self.at - clock.now()

    def __reduce__(self) -> tuple[Any, ...]:
        return Deadline.after, (self.left,)


class Executor:
    """A task gets all that it needs as arguments and gives back all that it makes."""

    backend: str | None = "threading"
    # Tasks that can be cut to any length should together take about this long.
    shift_seconds = 0.15

    def __init__(self, size: int) -> None:
        self.size = size

    def share(self, value: Value) -> Callable[[], Value]:
        """A light handle on something large that many tasks read."""
        return lambda: value

    @contextmanager
    def working(self, monitor: Monitor) -> Iterator[tuple[Any, Monitor]]:
        """A joblib Parallel that yields results as they come, and the monitor to give its tasks."""
        with Parallel(
            self.size,
            backend=self.backend,
            return_as="generator_unordered",
            pre_dispatch="n_jobs",
            batch_size=1,
        ) as parallel:
            yield parallel, monitor


ACTIVE_EXECUTOR: ContextVar[Executor | None] = ContextVar("crew", default=None)


def current_executor(cores: int | None) -> Executor:
    return ACTIVE_EXECUTOR.get() or Executor(usable_cores(cores))
