"""Taking a file in steps, so that neither another thread nor Stop has to wait for long."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, TypeVar

from engine.base.progress import Monitor
from engine.tables.limits import check_bytes

Item = TypeVar("Item")
BLOCK_BYTES = 1 << 20


@dataclass(frozen=True)
class Blocks:
    """Each loop over this starts at the file's beginning, even while another is under way."""

    file: IO[bytes]
    monitor: Monitor
    # Whether all of it is to be held in memory, which is what the limit on size is for.
    is_kept: bool = True
    # The encoding of a model's training file, which a few new rows are too short to reveal.
    usual_encoding: str | None = None
    # Where `file` is on disk. None for what was unpacked or is in memory.
    path: Path | None = None

    def __iter__(self) -> Iterator[bytes]:
        position = 0
        while block := self._read_at(position):
            position += len(block)
            if self.is_kept:
                check_bytes(position)
            yield block

    def _read_at(self, position: int) -> bytes:
        self.monitor.check()
        if self.file.tell() != position:
            # A packed file seeks by unpacking from its start, so in steps that Stop can end.
            for step in (*range(0, position, BLOCK_BYTES), position):
                self.monitor.check()
                self.file.seek(step)
        return self.file.read(BLOCK_BYTES)


def stoppable(work: Callable[[], Item], monitor: Monitor) -> Item:
    """For a library that reads a whole file in one call: on Stop it is left to finish unheeded."""
    pool = ThreadPoolExecutor(1)
    job = pool.submit(work)
    pool.shutdown(wait=False)
    while not wait([job], timeout=0.1).done:
        monitor.check()
    return job.result()


def split_head(blocks: Iterable[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """At least the first `size` bytes if there are so many, and the blocks after them."""
    head, rest = b"", iter(blocks)
    while len(head) < size and (block := next(rest, None)) is not None:
        head += block
    return head, rest


def peek(blocks: Iterable[bytes], size: int) -> tuple[bytes, Iterator[bytes]]:
    """The first `size` bytes, and all the blocks."""
    head, rest = split_head(blocks, size)
    return head[:size], chain([head], rest)


def gathered(
    items: Iterable[Item], weigh: Callable[[Item], int], weight: int
) -> Iterator[tuple[list[Item], bool]]:
    """Runs of items that reach `weight`, each with whether it is the last. Never none at all."""
    run: list[Item] = []
    total = 0
    for item in items:
        if total >= weight:
            yield run, False
            run, total = [], 0
        run.append(item)
        total += weigh(item)
    yield run, True
