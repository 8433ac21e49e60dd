"""One interpreted column."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.base.settings import Kind
from engine.tables.cells import Cells, Codebook
from engine.tables.notices import Notice


@stored("sizes")
@dataclass(frozen=True)
class Sizes:
    """Roughly how large a column's numbers are, zeros aside."""

    least: float
    typical: float
    most: float
    # The most decimals that any has, up to a few.
    decimals: int


@stored("format")
@dataclass(frozen=True)
class Format:
    """How a column was read. A model keeps it, so that new rows are read the same way."""

    kind: Kind
    decimal: str | None = None
    date_order: str | None = None
    # The unit that the numbers are in, "" for none, or None in a model that has no record.
    unit: str | None = None
    # What the words beside the numbers measured, which settles the meaning of one such as “m”.
    dimensions: tuple[str, ...] = ()
    sizes: Sizes | None = None
    # Dates are clock times in this zone; with "", as they are written.
    zone: str = "UTC"
    # The first of the hundred years in which two-digit years fall.
    first_year: int = 1950
    matches_case: bool = False
    codebook: Codebook | None = None
    # Of categories such as 007: the length that leading zeros give every numeral. Otherwise 0.
    digits: int = 0


@dataclass(frozen=True)
class Convention:
    """What is known of a column's decimal mark or date order before all its cells are seen."""

    forced: str | None = None
    trained: str | None = None
    # What a sample of the column proves or, failing that, the file's other columns.
    shown: str | None = None

    def given(self, proofs: Counter[str]) -> str | None:
        """`proofs` counts the cells that fit one convention alone. A mixture proves nothing new."""
        ranked = proofs.most_common()
        is_tied = len(ranked) > 1 and (self.trained or ranked[0][1] == ranked[1][1])
        if is_tied:
            return self.forced or self.trained or self.shown
        return self.forced or (ranked[0][0] if ranked else self.shown or self.trained)


@dataclass(frozen=True)
class Hints:
    """What the user, the file and a model say of a column."""

    trained: Format | None = None
    decimal: Convention = Convention()
    date_order: Convention = Convention()
    # Keys of the words that mean “no value”, besides the usual ones.
    gaps: tuple[str, ...] = ()
    unit: str | None = None
    matches_case: bool | None = None
    codebook: Codebook | None = None
    # The numbers are fractions that the file shows as percentages.
    is_share: bool = False
    # Neither decimal mark is the likelier one, where the cells prove none.
    must_ask: bool = False
    # The kind is the user's, the file's or a model's, so the cells cannot overturn it.
    is_firm: bool = False


def _no_rows() -> Array:
    return np.empty(0, dtype=np.int64)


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
    unreadable: Array = field(default_factory=_no_rows)
    # Rows whose number may not be in the unit that a model was trained on.
    unsure: Array = field(default_factory=_no_rows)
    # Some cell would have another value under the other decimal mark or date order.
    is_two_way: bool = False
    # The different units that the cells name.
    units: tuple[str, ...] = ()
    # Why the column cannot be read until the user chooses a setting.
    doubt: str | None = None
    notices: tuple[Notice, ...] = ()
    # The cells with value labels in place of their codes, where the categories are those labels.
    labelled: Cells = None
    # See `Sheet`.
    original: Cells = None
    is_share: bool = False
    has_types: bool = False
    # A step worked the numbers out, so their many digits are nobody's spelling.
    is_computed: bool = False
    # If these are only some of a table's rows, where each stands in the whole.
    source_rows: Array | None = None

    def in_source(self, rows: Array) -> Array:
        return rows if self.source_rows is None else self.source_rows[rows]

    @property
    def shown(self) -> Cells:
        return self.cells if self.labelled is None else self.labelled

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
