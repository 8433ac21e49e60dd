"""The clock that every budget and deadline is measured on."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_source: Callable[[], float] = time.perf_counter


def now() -> float:
    """Seconds from some fixed moment."""
    return _source()


@contextmanager
def replaced_by(source: Callable[[], float]) -> Iterator[None]:
    """On every thread, so that a test can decide how time passes."""
    global _source
    real, _source = _source, source
    try:
        yield
    finally:
        _source = real
