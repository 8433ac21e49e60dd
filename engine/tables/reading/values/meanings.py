"""What the words beside a column's numerals mean, by the whole column or by a model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.tables.column import Hints
from engine.tables.labels import FEW_NUMBERS
from engine.tables.notices import Notice, Topic
from engine.tables.reading.values import units
from engine.tables.reading.values.amounts import Amounts, CellShape, only_known
from engine.tables.reading.values.spellings import Spellings

# Among numbers this large, “m” is a million.
_LARGE = 10_000
# 12B is no twelve billion where the next smaller number is 40.
_WIDEST_LEAP = 3000
_HANDFUL = 4
_HOURS = re.compile(r"hour|hrs|stunde|heure|hora|小时|工时", re.IGNORECASE)
_REMARKS = {
    "is_limit": marked("In “{name}”, a cell such as {cell} counts as its limit."),
    "is_entry": marked(
        "In “{name}”, a cell such as {cell} is a debit (DR), which is negative, or a credit (CR)."
    ),
    "has_letter": marked("In “{name}”, the letter in a cell such as {cell} multiplies its number."),
}


@dataclass(frozen=True, eq=False)
class Meanings:
    amounts: Amounts
    dimensions: frozenset[str]
    shapes: list[CellShape | None]

    @staticmethod
    def of(name: str, amounts: Amounts, numerals: Array, uses: Array, hints: Hints) -> "Meanings":
        """With a model, what a word means follows from the training rows alone."""
        if trained := hints.trained:
            dimensions = frozenset(trained.dimensions)
            is_large = bool(trained.sizes and trained.sizes.most >= _LARGE)
            dimensions |= {units.MONEY} if is_large and not trained.unit else set()
            if units.MINUTES_SECONDS not in dimensions and _is_coarse(trained.unit):
                dimensions |= {units.HOURS_MINUTES}
            # A model that has no unit on record learned from cells without their multipliers.
            shapes = amounts.understood(dimensions, multiplies=trained.unit is not None)
            return Meanings(
                amounts, dimensions, only_known(shapes, [units.named(trained.unit or "")])
            )
        dimensions = amounts.dimensions
        is_bare = np.array([shape == "#" for shape in amounts.shapes])[amounts.shape_of]
        if not dimensions and (np.abs(numerals[is_bare[amounts.owners]]) >= _LARGE).any():
            dimensions = frozenset([units.MONEY])
        if hints.unit:
            dimensions = dimensions - {units.MONEY} | {units.named(hints.unit).dimension}
        if any(shape.count(":") == 1 for shape in amounts.shapes):
            has_hours = _is_coarse(hints.unit) if hints.unit else _HOURS.search(name)
            dimensions |= {units.HOURS_MINUTES if has_hours else units.MINUTES_SECONDS}
        shapes = amounts.in_known_units(amounts.understood(dimensions), uses)
        named = [shape.unit for shape in shapes if shape and shape.unit]
        if not any(map(units.is_currency, named)):
            shapes = _without_leaps(amounts, shapes, numerals)
        dimensions |= {unit.dimension for unit in named if units.is_known(unit)}
        return Meanings(amounts, dimensions, shapes)

    @property
    def short_clocks(self) -> Array:
        """Which cells are such as 25:11, which has two readings."""
        pairs = zip(self.amounts.shapes, self.shapes, strict=True)
        return self._cells([bool(shape) and text.count(":") == 1 for text, shape in pairs])

    def _cells(self, of_shape: list[bool]) -> Array:
        chosen: Array = np.array(of_shape)[self.amounts.shape_of]
        return chosen

    def notices(self, name: str, spellings: Spellings, hints: Hints) -> Iterator[Notice]:
        for trait, remark in _REMARKS.items():
            chosen = self._cells([bool(shape and getattr(shape, trait)) for shape in self.shapes])
            if chosen.any():
                topic = Topic.LIMITS if trait == "is_limit" else Topic.UNITS
                yield Notice(topic, tr(remark, name=name, cell=spellings.first(chosen)), name)
        is_guess = units.MINUTES_SECONDS in self.dimensions and not (hints.unit or hints.trained)
        if is_guess and (clocks := self.short_clocks).any():
            text = tr(
                "In “{name}”, {cell} is read as minutes and seconds; if it means hours and "
                "minutes, choose the unit h (--unit COL=h).",
                name=name,
                cell=spellings.first(clocks),
            )
            yield Notice(Topic.AMBIGUOUS, text, name)

    def are_labels(self, uses: Array, is_mixed: bool) -> bool:
        """A few values that recur, such as 3G, <=50K and “2 stars”, are names for groups."""
        if len(uses) > FEW_NUMBERS or uses.sum() < 3 * len(uses):
            return False
        texts, named = self.amounts.shapes, {s.unit for s in self.shapes if s and s.unit}
        # So are the two or three terms of a loan, in words or in different units.
        is_worded = any(re.search("[a-z]{4}", text) for text in texts)
        return (
            is_mixed
            or (len(uses) <= _HANDFUL and (is_worded or len(named) > 1))
            or not all(map(units.is_known, named))
            or any(re.search("#[A-Zabc]$", text) for text in texts)
            or any(shape and shape.is_limit for shape in self.shapes)
        )


def _is_coarse(unit: str | None) -> bool:
    """Whether it is a unit of time in which 1:30 means an hour and a half."""
    found = units.named(unit or "")
    return found.dimension == units.TIME and found.size >= 60


def _without_leaps(
    amounts: Amounts, shapes: list[CellShape | None], numerals: Array
) -> list[CellShape | None]:
    if not any(shape and shape.has_letter for shape in shapes):
        return shapes
    sizes = np.nan_to_num(np.abs(amounts.values(shapes, numerals)))
    factors = np.array([abs(shape.factors[0]) if shape else 0 for shape in shapes])
    of_cell = factors[amounts.shape_of]
    for factor in np.unique(factors[factors > 1]):
        smaller = sizes[of_cell < factor].max(initial=0)
        if smaller and sizes[of_cell == factor].min() > _WIDEST_LEAP * smaller:
            pairs = zip(shapes, factors, strict=True)
            return [
                None if shape and shape.has_letter and own >= factor else shape
                for shape, own in pairs
            ]
    return shapes
