"""How fast this machine is, beside the reference on which every estimate of seconds was timed."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.parallel.executor import ACTIVE_EXECUTOR
from engine.parallel.threads import one_thread_per_task


class ByKind(NamedTuple):
    """A number for each kind of work whose speed differs between processors."""

    products: float
    arrays: float
    interpreter: float


# As a slowness: how many times as long as on the reference machine each kind takes.
REFERENCE = ByKind(1.0, 1.0, 1.0)
# What `_probes` take there. Time them again whenever they change.
_REFERENCE_SECONDS = ByKind(1.25e-3, 0.88e-3, 1.2e-3)
_REPEATS = 5
# Between these, a slowness may be noise, and counts as 1. While the core's other hardware thread
# is busy, the interpreter takes twice the CPU time.
_BAND_FROM, _BAND_TO = 0.67, ByKind(1.7, 1.7, 2.4)
_FASTEST, _SLOWEST = 0.5, 8.0


def _probes() -> tuple[Callable[[], None], ...]:
    matrix, values = np.ones((256, 256), np.float32), np.linspace(0, 1, 32_768, dtype=np.float32)
    product, scratch = np.empty_like(matrix), np.empty_like(values)

    def products() -> None:
        for _ in range(4):
            np.matmul(matrix, matrix, out=product)

    def arrays() -> None:
        for _ in range(20):
            np.multiply(values, values, out=scratch)
            np.add(scratch, values, out=scratch)
            np.sqrt(scratch, out=scratch)
            scratch[:8192].cumsum()

    def interpreter() -> None:
        slots = {}
        for step in range(12_000):
            slots[step & 63] = min(step, 7) + 1

    return products, arrays, interpreter


def _timed(work: Callable[[], None]) -> float:
    started, used = time.perf_counter(), time.thread_time()
    work()
    # Windows counts CPU time in ticks of 16 ms, so there it reads as nothing or as too much.
    return min(time.thread_time() - used or math.inf, time.perf_counter() - started)


def measure() -> ByKind:
    """This machine's slowness, from some 20 ms of work."""
    probes = _probes()
    with one_thread_per_task():
        # The kinds take turns, so that a busy moment cannot spoil every repeat of one.
        seconds = np.min([[_timed(probe) for probe in probes] for _ in range(_REPEATS)], axis=0)
    ratios = (seconds / _REFERENCE_SECONDS).clip(_FASTEST, _SLOWEST)
    ratios[(ratios > _BAND_FROM) & (ratios < _BAND_TO)] = 1
    return ByKind(*ratios.tolist())


_source: Callable[[], ByKind] = cache(measure)


def slowness() -> ByKind:
    """Measured on first need. A cluster's workers are other machines, taken as the reference."""
    return REFERENCE if ACTIVE_EXECUTOR.get() else _source()


def factor(shares: ByKind, machine: ByKind | None = None) -> float:
    """How many times as long work takes, if these are the shares of its time on the reference."""
    pairs = zip(shares, machine or slowness(), strict=True)
    return sum(share * ratio for share, ratio in pairs) / sum(shares)


@contextmanager
def replaced_by(source: Callable[[], ByKind]) -> Iterator[None]:
    """On every thread, so that a test can decide the machine's slowness."""
    global _source
    real, _source = _source, source
    try:
        yield
    finally:
        _source = real
