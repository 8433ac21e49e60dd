"""Giving freed memory back to the system."""

import ctypes
import platform

import pyarrow as pa

_MANY_ROWS = 500_000
# glibc's parameters of mallopt, and the bytes to which each is set.
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
_THRESHOLDS = {_TRIM_THRESHOLD: 4 << 20, _MMAP_THRESHOLD: 2 << 20}


def release_memory(rows: int) -> None:
    """Left alone, glibc keeps freed arrays of up to 32 MB, apart for each thread.

    That is quicker, and harmless unless the table has many `rows`.
    """
    if rows < _MANY_ROWS:
        return
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        for parameter, size in _THRESHOLDS.items():
            libc.mallopt(parameter, size)
        libc.malloc_trim(0)
