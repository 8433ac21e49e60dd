"""How much a file may ask for when it is opened, going by its size on disk, which cannot lie.

Real files unpack to under 10 times their size, counting a text as often as it is named. The JSON
that packs best, a long evolution whose front stands still, has about 4 values to a byte.
"""

from engine.tables.limits import MAX_BYTES

_SPARE_BYTES, _BYTES_PER_BYTE = 64_000_000, 50
_SPARE_VALUES, _VALUES_PER_BYTE = 1_000_000, 10
# An array is held once however often it is named, but is checked each time.
_NAMINGS_PER_BYTE = 8


class Oversized(Exception):
    """A file asks for more than any real one of its size."""


class Allowance:
    def __init__(self, file_size: int) -> None:
        self._bytes = min(_SPARE_BYTES + _BYTES_PER_BYTE * file_size, 2 * MAX_BYTES + 8 * file_size)
        self._values = _SPARE_VALUES + _VALUES_PER_BYTE * file_size

    def spend(self, n_bytes: int = 0, n_values: int = 0) -> None:
        self._bytes -= n_bytes
        self._values -= n_values
        if min(self._bytes, self._values) < 0:
            raise Oversized

    def spend_on_naming(self, array_bytes: int) -> None:
        self.spend(array_bytes // _NAMINGS_PER_BYTE)


def count_values(document: bytes) -> int:
    """At least as many as parsing this JSON would make; each can take 30 times its text."""
    return sum(map(document.count, (b",", b"[", b"{")))
