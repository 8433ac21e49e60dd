"""The sizes past which input is refused."""

from engine.errors import InputError

MAX_ROWS = 20_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 500_000_000
MAX_BYTES = 2_000_000_000
MAX_CLASSES = 500
MIN_ROWS = 10


def check_shape(rows: int, columns: int) -> None:
    for count, limit, unit in (
        (columns, MAX_COLUMNS, "columns"),
        (rows, MAX_ROWS, "rows"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"The table has {count:,} {unit}, over the limit of {limit:,}.")


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The file is over the limit of {MAX_BYTES / 1e9:g} GB, unpacked.")
