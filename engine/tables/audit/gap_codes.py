"""Values that probably stand for “no value” in a column of numbers or dates, such as -999."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.language import tr
from engine.base.settings import Kind, Role
from engine.tables.column import Column, spell
from engine.tables.notices import Notice, Topic, counted, quoted
from engine.tables.preparation.lineage import sources_of
from engine.tables.preparation.steps import MarkGaps

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem

# 99, 999.9 and the like, with the neighbours that surveys use for “refused” and “don't know”.
_CODE = re.compile(r"-?(9+[6-9]|99+\.9+|777+|888+)")
# These count only in a column that has no other negative values.
_SMALL_CODES = (-1, -2, -7, -8, -9)
# The ends and the zeros of common calendars, in days since 1970.
_CODE_DAYS = np.array(
    ["0001-01-01", "1753-01-01", "1899-12-30", "1899-12-31", "1900-01-01", "1970-01-01",
     "2099-12-31", "2999-12-31", "9999-01-01", "9999-12-31"],
    dtype="datetime64[D]",
).astype(float)  # fmt: skip
# A code lies beyond the other values by so many times their range.
_FAR = 2
_MOST_CODES, _FEWEST_OTHERS, _MANY_OTHERS = 4, 2, 20


def gap_codes(values: Array, kind: Kind) -> list[float]:
    """In ascending order. `values` have no gaps."""
    if not len(values) or not any(_may_be_code(v, kind) for v in (values.min(), values.max())):
        return []
    distinct, counts = np.unique(values, return_counts=True)
    n_low, n_high = (_count_leading(end, kind) for end in (distinct, distinct[::-1]))
    # Of -999, -1, 0, … the first may be a code while the second is not.
    ways = [(low, high) for low in range(n_low + 1) for high in range(n_high + 1)]
    for low, high in sorted(ways, key=sum, reverse=True):
        others = slice(low, len(distinct) - high)
        ends = [*range(low), *range(others.stop, len(distinct))]
        if len(distinct[others]) >= _FEWEST_OTHERS and all(
            _stands_out(distinct[at], counts[at], distinct[others], counts[others], kind)
            for at in ends
        ):
            return [float(distinct[at]) for at in ends]
    return []


def _may_be_code(value: float, kind: Kind) -> bool:
    if kind is Kind.DATE:
        return np.floor(value) in _CODE_DAYS
    return value in _SMALL_CODES or bool(_CODE.fullmatch(f"{value:.15g}"))


def _count_leading(values: Array, kind: Kind) -> int:
    some = values[:_MOST_CODES]
    return next((at for at, value in enumerate(some) if not _may_be_code(value, kind)), len(some))


def _stands_out(code: float, count: int, others: Array, counts: Array, kind: Kind) -> bool:
    low, high = others[0], others[-1]
    is_far = max(low - code, code - high) / _FAR >= high - low
    if kind is Kind.DATE:
        return bool(is_far)
    if code in _SMALL_CODES:
        # In a balance or a change, -1 is as rare as its neighbours, and has negative ones.
        is_heap = count >= 3 * max(2, np.median(counts[1:4]))
        return bool(low >= 0 and len(others) >= _MANY_OTHERS and is_heap)
    if code < 0 <= low:
        return True
    # Among prices such as 49 and 12.99, nines are one more price.
    some = others[spread(len(others), 200)]
    are_prices = np.mean([f"{value:.12g}".endswith("9") for value in some]) > 1 / 3
    # A long tail has lone values far out, and a few of those look like codes by chance.
    return bool(is_far and not are_prices and (count > 1 or len(f"{abs(code):.15g}") > 3))


def gap_step(problem: "Problem", name: str) -> MarkGaps | None:
    """The step that reads a column's likely codes as gaps, if it has any."""
    found = _found(problem, problem.table.column(name))
    return found[0] if found else None


def _found(problem: "Problem", column: Column) -> tuple[MarkGaps, int] | None:
    """With the number of training rows that it would change."""
    if column.is_coded or column.doubt:
        return None
    values = column.values[problem.rows]
    if not (codes := gap_codes(values[~np.isnan(values)], column.kind)):
        return None
    is_date = column.kind is Kind.DATE
    texts = tuple(spell(code, Kind.DATE) if is_date else f"{code:.15g}" for code in codes)
    return MarkGaps(column.name, texts), int(np.isin(values, codes).sum())


def on_gap_codes(problem: "Problem") -> Iterator[Notice]:
    """In the file's columns that the inputs or a derived target come from."""
    used = [name for name, role in problem.roles.items() if role in (Role.INPUT, Role.TARGET)]
    names = set(sources_of(problem.table.applied, used)) - {problem.target.name}
    for column in problem.table.columns:
        if column.name in names and (found := _found(problem, column)):
            text = tr(
                "“{name}” has {values} in {rows}, unlike its other values; if that means “no "
                "value”, mark it as a gap (--mark-gap COL=VALUE).",
                name=column.name,
                values=quoted(found[0].values, _MOST_CODES),
                rows=counted(found[1], "row"),
            )
            yield Notice(Topic.GAP_CODE, text, column.name)
