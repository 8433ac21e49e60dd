"""Parallel work: always threads, since worker processes would relaunch a frozen app."""

import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")


@cache
def _cores() -> int:
    # Slow to import, and a few rows are scored on one core.
    from joblib import cpu_count

    return int(cpu_count())


def usable_cores(cap: int | None = None) -> int:
    available = _cores()
    return available if cap is None else max(1, min(cap, available))


def in_parallel(
    work: Callable[[Item], Result], items: Iterable[Item], cores: int | None = None
) -> list[Result]:
    """For short jobs, which stay on this machine. The results are in the order of `items`."""
    items = list(items)
    if cores == 1 or len(items) == 1:
        return [work(item) for item in items]
    pool = ThreadPoolExecutor(usable_cores(cores))
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(cancel_futures=True)


@lru_cache(maxsize=1)
def _controller(n_modules: int) -> Any:
    """Finding the loaded libraries is slow, so it is done again only after further imports."""
    return ThreadpoolController()


@contextmanager
def one_thread_per_task() -> Iterator[None]:
    """Work is parallel across tasks only, which also makes results independent of the cores."""
    interval = sys.getswitchinterval()
    # A task coming back from native code should not wait 5 ms for another to yield the interpreter.
    sys.setswitchinterval(0.0005)
    try:
        with _controller(len(sys.modules)).limit(limits=1, user_api="blas"):
            yield
    finally:
        sys.setswitchinterval(interval)
