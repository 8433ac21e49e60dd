"""Whether something is found in some classes and hardly ever in the others."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Array
from engine.tables.audit.labelled import Labelled

# The chance that luck alone lines up some column of a table with its classes.
_FALSE_ALARMS = 0.005


@dataclass(frozen=True, eq=False)
class Presence:
    """How many rows of each class have something. Both arrays have shape (n_classes,)."""

    counts: Array
    totals: Array

    @staticmethod
    def of(has_it: Array, labelled: Labelled) -> "Presence":
        counts = np.bincount(labelled.labels[has_it], minlength=len(labelled.classes))
        return Presence(counts, labelled.class_counts)

    @cached_property
    def holders(self) -> Array:
        """Which classes have it as more than an exception."""
        rates = self.counts / np.maximum(self.totals, 1)
        # A class of a row or two must not set the standard.
        found: Array = rates > 0.1 * (self.counts / (self.totals + 2)).max()
        return found

    @cached_property
    def cells(self) -> tuple[int, int, int, int]:
        """The holders' rows that have it, all their rows, and the same for the other classes."""
        inside, rows = int(self.counts @ self.holders), int(self.totals @ self.holders)
        return inside, rows, int(self.counts.sum()) - inside, int(self.totals.sum()) - rows

    @property
    def rate(self) -> float:
        return self.cells[0] / max(1, self.cells[1])

    @property
    def stray_share(self) -> float:
        """Of the rows that have it, those of the other classes."""
        return self.cells[2] / max(1, int(self.counts.sum()))

    @property
    def stray_rate(self) -> float:
        return self.cells[2] / max(1, self.cells[3])

    @property
    def has_few_strays(self) -> bool:
        """Beside a rare class, a few rows in a thousand are already a large share."""
        return self.stray_rate <= 0.04 and self.stray_share <= (
            0.4 if self.stray_rate <= 0.01 else 0.1
        )

    def is_lopsided(self, least_rate: float, n_tests: int) -> bool:
        """Whether the holders have it and the others hardly ever do, beyond chance."""
        inside, rows, strays, other_rows = self.cells
        if not other_rows or self.rate < least_rate or self.stray_rate > 0.05:
            return False
        n_holders = int(self.holders.sum())
        # Among many classes, some are bound to lack a thing that is often lacking.
        if n_holders > 1 and self.rate < 0.5:
            return False
        if n_holders > 2 and (self.rate < 0.7 or rows - inside > other_rows):
            return False
        if self.stray_share > (0.5 if self.rate >= 0.5 else 0.02):
            return False
        # A bound on Fisher's exact test, corrected for every other way to pick as many classes.
        log_chance = _log_ways(rows, inside) + _log_ways(other_rows, strays)
        p_value = (strays + 1) * math.exp(
            log_chance - _log_ways(rows + other_rows, inside + strays)
        )
        n_ways = math.comb(len(self.holders), n_holders)
        return bool(p_value * n_ways * n_tests < _FALSE_ALARMS)

    def spelled(self, labelled: Labelled) -> dict[str, str]:
        count, rows, strays, others = self.cells
        return {
            "count": f"{count:,}",
            "rows": labelled.rows_of(self.holders, rows),
            "strays": f"{strays:,}",
            "others": f"{others:,}",
        }


def _log_ways(count: int, chosen: int) -> float:
    return math.lgamma(count + 1) - math.lgamma(chosen + 1) - math.lgamma(count - chosen + 1)
