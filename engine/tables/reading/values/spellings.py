"""A column's different cells, so that each is read once however many rows have it."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.tables.cells import Cells, by_slices, factorise
from engine.tables.labels import NUMBER_GAPS, is_among, label_keys, tidy
from engine.tables.notices import quoted


@dataclass(frozen=True, eq=False)
class Spellings:
    """Of a column of numbers or dates, leaving out the words that mean “no value”."""

    text: Cells
    # Each row's spelling, or -1.
    codes: Array

    @staticmethod
    def of(cells: Cells, gaps: tuple[str, ...], monitor: Monitor) -> "Spellings":
        codes, found = factorise(cells)
        text = by_slices(tidy, found.cast(pa.string()), monitor)
        keys = by_slices(label_keys, text, monitor) if gaps else pc.utf8_lower(text)
        is_kept = ~is_among(keys, (*NUMBER_GAPS, *gaps))
        if is_kept.all():
            return Spellings(text, codes)
        renumbered = np.append(np.where(is_kept, is_kept.cumsum() - 1, -1), -1)
        return Spellings(text.filter(is_kept), renumbered[codes])

    @property
    def uses(self) -> Array:
        return np.bincount(self.codes + 1, minlength=len(self.text) + 1)[1:]

    def values(self, of_spelling: Array) -> Array:
        """Each row's, with NaN for a gap."""
        finite = np.where(np.isfinite(of_spelling), of_spelling, np.nan)
        values: Array = np.append(finite, np.nan)[self.codes]
        return values

    def rows(self, chosen: Array) -> Array:
        return np.flatnonzero(np.append(chosen, False)[self.codes] if chosen.any() else ())

    def first(self, chosen: Array) -> str:
        """An example, to go inside a sentence."""
        return quoted([self.text[int(chosen.argmax())].as_py()])
