"""Finding where a value first reaches a cut, through every rounding on its way there."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.export.sql.terms import Term

_INFINITY_BITS = 0x7FF << 52


@dataclass(frozen=True)
class RisingPath:
    """How a value comes from `origin`, by functions that never fall."""

    origin: Term
    functions: tuple[Callable[[Array], Array], ...] = ()

    def then(self, function: Callable[[Array], Array]) -> "RisingPath":
        return RisingPath(self.origin, (*self.functions, function))

    def apply(self, values: Array) -> Array:
        with np.errstate(over="ignore", under="ignore"):
            for function in self.functions:
                values = function(values).astype(np.float64)
        return values

    def least_reaching(self, cuts: Array) -> Array:
        """For each cut, the least double that gives it or more; infinite if all or none do."""
        if not self.functions:
            return cuts
        # A bisection over the doubles, numbered in their order.
        below, above = np.full(len(cuts), -_INFINITY_BITS), np.full(len(cuts), _INFINITY_BITS)
        for _ in range(64):
            middle = (below >> 1) + (above >> 1) + ((below | above) & 1)
            reaches = self.apply(_numbered(middle)) >= cuts
            below, above = np.where(reaches, below, middle), np.where(reaches, middle, above)
        return np.where(above == 1 - _INFINITY_BITS, -np.inf, _numbered(above))


def _numbered(numbers: Array) -> Array:
    doubles: Array = np.copysign(np.abs(numbers).view(np.float64), numbers)
    return doubles
