"""Slow work, split so that only one thread ever changes a workspace."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.base.progress import Monitor

Value = TypeVar("Value")


@dataclass(frozen=True)
class WorkspaceJob(Generic[Value]):
    """`compute` changes nothing, so any thread may run it. The workspace's own thread then calls
    `commit` with its value, or `rollback` if it failed or was stopped."""

    compute: Callable[[Monitor], Value]
    commit: Callable[[Value], None]
    rollback: Callable[[], None] = lambda: None

    def run(self, monitor: Monitor | None = None) -> Value:
        """Do all of it on this thread."""
        try:
            value = self.compute(monitor or Monitor())
        except BaseException:
            self.rollback()
            raise
        self.commit(value)
        return value
