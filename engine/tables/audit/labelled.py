"""The rows that the audit checks a column against, and samples of them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.base.arrays import Array, spread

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
