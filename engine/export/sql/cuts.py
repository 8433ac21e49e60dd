"""Conditions on a feature, moved back to the raw column so that no rounding can change them."""

import math

import numpy as np

from engine.base.arrays import Array
from engine.export.sql.paths import RisingPath
from engine.export.sql.terms import (
    Op,
    Term,
    compare,
    term,
)

_DAY_SECONDS = 86_400
# Some 8,000 years, beyond which a cut is no date that a database holds.
_MOST_DAYS = 3e6


def below(path: RisingPath, cuts: Array, is_noted: bool = False) -> list[Term]:
    """Whether the path's value is under each cut. A gap is not."""
    cuts = cuts.astype(np.float64)
    conditions = []
    for cut, edge in zip(cuts.tolist(), path.least_reaching(cuts).tolist(), strict=True):
        # No double lies between the two, so either will do. The even one is the rounder.
        is_odd = np.float64(edge).view(np.int64) & 1
        sign, value = ("<=", math.nextafter(edge, -math.inf)) if is_odd else ("<", edge)
        if is_noted and math.isfinite(value) and (note := _note(path, edge, cut)):
            conditions.append(compare(path.origin, sign, term(Op.CUT, value=(value, note))))
        else:
            conditions.append(compare(path.origin, sign, value))
    return conditions


def _note(path: RisingPath, edge: float, cut: float) -> str | None:
    """The roundest number, or the date, that Discern cannot tell from the cut."""
    if path.origin.op is Op.DATE_COLUMN:
        if abs(edge) > _MOST_DAYS:
            return None
        if path.apply(np.ceil([edge]))[0] == cut:
            return str(np.datetime64(math.ceil(edge), "D"))
        return str(np.datetime64(math.ceil(edge * _DAY_SECONDS), "s"))
    rounded = np.array([0, *(float(f"{edge:.{digits}e}") for digits in range(14))])
    alike = rounded[path.apply(rounded) == cut]
    return f"{alike[0]:.14g}" if len(alike) and alike[0] != edge else None
