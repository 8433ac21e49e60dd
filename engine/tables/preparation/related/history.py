"""A related table's rows in order of key and time, so that each main row's are one range."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.base.arrays import Array
from engine.tables.preparation.related.times import DAY, HALF_SPAN

# Related rows that are summarised at once: few enough for the cache, and for Stop to act.
BLOCK_ROWS = 250_000


def _stamps(codes: Array, moments: Array | int) -> Array:
    """Integers that sort by key, then by time."""
    stamps: Array = codes.astype(np.int64) * (2 * HALF_SPAN) + HALF_SPAN + moments
    return stamps


@dataclass(frozen=True, eq=False)
class Block:
    """Some main rows, and the related rows of their keys that count for at least one of them."""

    # (n_main,): positions in the main table, their keys' codes and their as-of moments.
    main_rows: Array
    codes: Array
    as_of: Array
    # (n_related,): positions in the related table, in order of key and time, and their stamps.
    rows: Array
    stamps: Array
    # (n_related,): the keys, numbered 0, 1, ….
    groups: Array
    # (n_main,): the range of `rows` that counts for each main row.
    starts: Array
    ends: Array

    @property
    def related_codes(self) -> Array:
        return self.stamps // (2 * HALF_SPAN)

    @property
    def moments(self) -> Array:
        moments: Array = self.stamps % (2 * HALF_SPAN) - HALF_SPAN
        return moments

    def since(self, days: int) -> Array:
        """Where each main row's window of so many days starts."""
        moments = np.maximum(self.as_of - days * DAY, -HALF_SPAN)
        return self.stamps.searchsorted(_stamps(self.codes, moments))


class History:
    def __init__(self, codes: Array, moments: Array | None) -> None:
        """Each related row's key, or -1, and when it was known. Without `moments`, all count."""
        stamps = _stamps(codes, -HALF_SPAN if moments is None else moments)
        self.rows = np.argsort(stamps, kind="stable")
        self.stamps = stamps[self.rows]

    def ranges(self, codes: Array, as_of: Array) -> tuple[Array, Array]:
        """Of `rows`: those of each key that were known strictly before each moment."""
        starts = self.stamps.searchsorted(_stamps(codes, -HALF_SPAN))
        ends = self.stamps.searchsorted(_stamps(codes, as_of))
        return starts, np.where(codes >= 0, ends, starts)

    def blocks(self, main_rows: Array, codes: Array, as_of: Array) -> list[Callable[[], Block]]:
        """Each is made when it is called for, to spare memory. A key's rows are never parted."""
        order = np.argsort(_stamps(codes, as_of))
        main_rows, codes, as_of = main_rows[order], codes[order], as_of[order]
        starts, ends = self.ranges(codes, as_of)
        # The last main row of each key has the longest range.
        lasts = np.flatnonzero(np.diff(codes, append=-2))
        sizes, n_main = (ends - starts)[lasts], np.diff(lasts, prepend=-1)

        def block(keys: Array) -> Block:
            own, lengths = (
                slice(lasts[keys[0]] + 1 - n_main[keys[0]], lasts[keys[-1]] + 1),
                sizes[keys],
            )
            shifts = starts[lasts[keys]] - (np.cumsum(lengths) - lengths)
            chosen = np.arange(lengths.sum()) + np.repeat(shifts, lengths)
            own_shifts = np.repeat(shifts, n_main[keys])
            return Block(
                main_rows[own],
                codes[own],
                as_of[own],
                self.rows[chosen],
                self.stamps[chosen],
                np.repeat(np.arange(len(keys)), lengths),
                starts[own] - own_shifts,
                ends[own] - own_shifts,
            )

        cuts = np.flatnonzero(np.diff(np.cumsum(sizes + n_main) // BLOCK_ROWS)) + 1
        return [partial(block, keys) for keys in np.split(np.arange(len(lasts)), cuts) if len(keys)]
