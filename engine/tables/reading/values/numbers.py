"""Numerals under either decimal mark: 1,234.5 or 1.234,5, 1 234, 1'234 and 1.2e3."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.tables.cells import Cells, by_slices, matches, may_hold

OTHER_MARK = {".": ",", ",": "."}
# A point that cannot set off thousands.
_SURELY_POINT = r"(?:^|[^\d.])(?:0?\.\d|\d{4,}\.\d|\d+\.(?:\d\d?|\d{4,})(?:[^\d.]|$))"


def pattern(decimal: str) -> str:
    thousands = OTHER_MARK[decimal]
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{2,3}})*[{thousands} '’]\d{{3}}"
    digits = rf"(?:(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return rf"^[+-]?{digits}(?:[eE][+-]?\d+)?$"


@dataclass(frozen=True, eq=False)
class Numerals:
    text: Cells
    # For each decimal mark, which numerals can be read with it.
    fits: dict[str, Array]

    @staticmethod
    def of(text: Cells, monitor: Monitor | None = None) -> "Numerals":
        tests = {mark: partial(matches, pattern=pattern(mark)) for mark in OTHER_MARK}
        fits = {mark: by_slices(test, text, monitor or Monitor()) for mark, test in tests.items()}
        return Numerals(text, fits)

    @cached_property
    def proofs(self) -> Counter[str]:
        """For each decimal mark, how many numerals can be read with it alone."""
        counts = {
            mark: int(np.count_nonzero(self.fits[mark] & ~self.fits[other]))
            for mark, other in OTHER_MARK.items()
        }
        return +Counter(counts)

    @cached_property
    def unclear(self) -> Array:
        """Which have another value under each mark, as 4,124 has."""
        either: Array = self.fits["."] & self.fits[","]
        if either.any():
            either[either] = matches(self.text.filter(either), "[.,]")
        return either

    def values(self, decimal: str, is_strict: bool, monitor: Monitor | None = None) -> Array:
        """NaN for no numeral. Unless strict, one that fits only the other mark is read so."""
        other = OTHER_MARK[decimal]
        values = np.full(len(self.text), np.nan)
        for mark, chosen in (
            (decimal, self.fits[decimal]),
            (other, self.fits[other] & ~self.fits[decimal] & (not is_strict)),
        ):
            if chosen.any():
                read = partial(parse, decimal=mark)
                values[chosen] = by_slices(read, self.text.filter(chosen), monitor or Monitor())
        return values


def parse(numerals: Cells, decimal: str) -> Array:
    """Every filled cell must fit `pattern(decimal)`."""
    for mark in f"{OTHER_MARK[decimal]} '’+":
        if may_hold(numerals, mark.encode()[:1]):
            numerals = pc.replace_substring(numerals, mark, "")
    return cast(pc.replace_substring(numerals, ",", ".") if decimal == "," else numerals)


def proves_point(plain_numbers: Cells) -> bool:
    """For cells that `cast` takes: a quicker way to what `Numerals.proofs` would say."""
    # The first cells nearly always settle it, and Arrow compiles a pattern at every call.
    first = plain_numbers[:3].to_pylist()
    is_sure = any(re.search(_SURELY_POINT, cell or "", re.ASCII) for cell in first)
    return is_sure or bool(matches(plain_numbers, _SURELY_POINT).any())


def cast(cells: Cells) -> Array:
    """Raises ArrowInvalid unless every filled cell is a plain number."""
    numbers: Array = pc.cast(cells, pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    return numbers


def as_they_stand(cells: Cells) -> Array | None:
    try:
        return cast(cells)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return None


def has_codes(text: Cells) -> bool:
    """Leading zeros, or more digits than a float holds, mark a code rather than an amount."""
    return bool(matches(text, r"^(?:0\d+(?: ?[A-Za-z]+)?|\d{16,})$").any())


def all_whole(values: Array) -> bool:
    return not (values > np.floor(values)).any()
