"""The sizes past which input is refused."""

from engine.base.errors import InputError
from engine.base.language import marked, tr

MAX_ROWS = 20_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 500_000_000
MAX_BYTES = 2_000_000_000
MAX_CLASSES = 500
MIN_ROWS = 10
# A target's values then fit float32, and their errors' fourth powers float64.
MAX_TARGET_SIZE = 1e30
PIECE_BYTES = 16 << 20


def piece_bytes(columns: int) -> int:
    """How much of a file is parsed at once: more of a wide one, as each column has a fixed cost."""
    return int(PIECE_BYTES * min(max(1, columns / 2000), 4))


def cores_for(rows: int) -> int | None:
    """Short columns are worked on by one thread: more would only contend for the interpreter."""
    return 1 if rows < 2000 else None


def most_rows(columns: int) -> int:
    return min(MAX_ROWS, MAX_CELLS // max(1, columns))


def check_shape(rows: int, columns: int) -> None:
    for count, limit, refusal in (
        (columns, MAX_COLUMNS, marked("The table has {count} columns, over the limit of {limit}.")),
        (rows, MAX_ROWS, marked("The table has {count} rows, over the limit of {limit}.")),
        (
            rows * columns,
            MAX_CELLS,
            marked("The table has {count} cells, over the limit of {limit}."),
        ),
    ):
        if count > limit:
            raise InputError(tr(refusal, count=f"{count:,}", limit=f"{limit:,}"))


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            tr("The file is over the limit of {size} GB, unpacked.", size=f"{MAX_BYTES / 1e9:g}")
        )
