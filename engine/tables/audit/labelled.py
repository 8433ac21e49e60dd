"""The rows that the audit checks a column against, and samples of them."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.language import tr
from engine.tables.notices import quoted

SAMPLE_ROWS = 20_000
_ROWS_OF_A_RARE_CLASS = 100


@dataclass(frozen=True, eq=False)
class Labelled:
    target: str
    classes: tuple[str, ...]
    # Ascending positions in the table, and the class of each; both of shape (n_rows,).
    rows: Array
    labels: Array

    @cached_property
    def class_counts(self) -> Array:
        return np.bincount(self.labels, minlength=len(self.classes))

    def rows_of(self, is_chosen: Array, count: int) -> str:
        """A phrase for the `count` rows of some classes."""
        names = quoted(compress(self.classes, is_chosen), 4)
        return tr("{rows} rows of {classes}", rows=f"{count:,}", classes=names)

    def take(self, positions: Array) -> "Labelled":
        if len(positions) == len(self.rows):
            return self
        return replace(self, rows=self.rows[positions], labels=self.labels[positions])

    @cached_property
    def sample(self) -> "Labelled":
        return self.take(spread(len(self.rows), SAMPLE_ROWS))

    @cached_property
    def screening_sample(self) -> "Labelled":
        """The sample, and enough rows of each rare class to show what sets it apart."""
        chosen = [spread(len(self.rows), SAMPLE_ROWS)]
        most = min(_ROWS_OF_A_RARE_CLASS, SAMPLE_ROWS // len(self.classes))
        wanted = np.minimum(self.class_counts, most)
        for label in np.flatnonzero(self.sample.class_counts < wanted):
            own = np.flatnonzero(self.labels == label)
            chosen.append(own[spread(len(own), wanted[label])])
        return self.take(np.unique(np.concatenate(chosen)))


class ZeroOrNot(Labelled):
    """A number as two classes: zero, and any other value."""

    def rows_of(self, is_chosen: Array, count: int) -> str:
        if is_chosen[0]:
            return tr("{rows} rows where “{target}” is 0", rows=f"{count:,}", target=self.target)
        return tr("{rows} rows where “{target}” is not 0", rows=f"{count:,}", target=self.target)
