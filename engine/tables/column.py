"""One interpreted column."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from engine.arrays import Array
from engine.settings import Kind
from engine.tables.cells import Cells
from engine.tables.notices import Notice


@dataclass(frozen=True)
class Format:
    """How a column was read. A model keeps it, so that new rows are read the same way."""

    kind: Kind
    decimal: str | None = None
    date_order: str | None = None
    # The cells carried a % sign, so 13.5% was read as 13.5.
    percent: bool = False


@dataclass(frozen=True, eq=False)
class Column:
    """Numbers and dates (days since 1970) are floats with NaN for a gap.

    Categories and text are codes into `labels` and `keys`, with -1 for a gap.
    """

    name: str
    format: Format
    cells: Cells
    values: Array
    labels: Cells = None
    keys: Cells = None
    # Rows whose cell held something that is not of the column's kind.
    unreadable: Array = field(default_factory=lambda: np.empty(0, dtype=np.int64))
    # Why the column cannot be read until the user chooses a setting.
    doubt: str | None = None
    notices: tuple[Notice, ...] = ()

    @property
    def kind(self) -> Kind:
        return self.format.kind

    @property
    def is_coded(self) -> bool:
        return self.labels is not None

    @cached_property
    def gaps(self) -> Array:
        result: Array = self.values < 0 if self.is_coded else np.isnan(self.values)
        return result if result.any() else _no_gaps(len(result))

    @cached_property
    def missing(self) -> int:
        return int(np.count_nonzero(self.gaps))

    @property
    def present(self) -> Array:
        return self.values[~self.gaps] if self.missing else self.values

    @cached_property
    def distinct(self) -> int:
        return len(self.labels if self.is_coded else np.unique(self.present))


@lru_cache(maxsize=1)
def _no_gaps(rows: int) -> Array:
    """One array for all the complete columns of a table."""
    flags = np.zeros(rows, dtype=bool)
    flags.flags.writeable = False
    return flags


def spell(value: float, kind: Kind) -> str:
    """A number or a date as it is shown to the user."""
    if kind is Kind.DATE:
        moment = np.datetime64(round(value * 1440), "m")
        return str(moment).replace("T", " ").removesuffix(" 00:00")
    return f"{value:,.10g}" if 1e4 <= abs(value) < 1e10 else f"{value:.7g}"
