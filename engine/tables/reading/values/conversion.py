"""Bringing a column's amounts into one unit: the model's, the user's, or else the commonest."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.language import tr
from engine.tables.column import Hints, Sizes
from engine.tables.notices import quoted
from engine.tables.reading.values import units
from engine.tables.reading.values.amounts import CellShape
from engine.tables.reading.values.units import Unit

_MAIN_SHARE = 0.8
_MOST_DECIMALS = 4
# So many different values that all suit fractions are not small percentages by chance.
_ENOUGH_FRACTIONS = 5


@dataclass
class Converted:
    """NaN for an amount that cannot be had in `unit`."""

    values: Array
    unit: str
    # Which values may be in another unit all the same.
    unsure: Array
    named: tuple[str, ...] = ()
    remarks: list[str] = field(default_factory=list)
    doubt: str | None = None


def sizes_of(values: Array) -> Sizes | None:
    some = np.abs(values[spread(len(values), 2000)])
    some = np.sort(some[some > 0])
    if not len(some):
        return None
    least, typical, most = (float(f"{some[at]:.2g}") for at in (0, len(some) // 2, -1))
    small = some[some < 1e9][:: 1 + len(some) // 100]
    decimals = (at for at in range(_MOST_DECIMALS) if (small.round(at) == small).all())
    return Sizes(least, typical, most, next(decimals, _MOST_DECIMALS))


def in_one_unit(
    name: str,
    amounts: Array,
    shape_of: Array,
    shapes: list[CellShape | None],
    uses: Array | None,
    hints: Hints,
) -> Converted:
    """Each amount is in the unit of its shape, and stands in `uses` rows (or in one)."""
    trained = hints.trained
    own = [shape.unit if shape else None for shape in shapes]
    unit = (trained.unit or "") if trained else ""
    rows = np.bincount(shape_of, np.isfinite(amounts) * (1 if uses is None else uses), len(own))
    named: Counter[Unit] = Counter()
    for each, count in zip(own, rows, strict=True):
        if each and count:
            named[each] += int(count)
    is_bare = np.array([not each for each in own])[shape_of] & np.isfinite(amounts)
    found = Converted(amounts.copy(), unit, np.zeros(len(amounts), dtype=bool))
    found.named = tuple(each.name for each, _ in named.most_common())
    target = _target(named, hints)
    is_mixed = not (trained or hints.unit) and _is_mixed(named, target)
    if is_mixed and hints.is_firm:
        text = tr(
            "“{name}” mixes {units}, whose amounts are taken as they stand.",
            name=name,
            units=quoted(found.named, 4),
        )
        found.remarks.append(text)
        return found
    if is_mixed:
        found.doubt = tr(
            "“{name}” mixes {units}, which cannot be converted; convert them in the file, or "
            "choose the unit whose amounts to keep (--unit COL=UNIT).",
            name=name,
            units=quoted(found.named, 4),
        )
    if not trained and target:
        is_certain = hints.unit or target.dimension in (units.SHARE, units.MONEY)
        found.unit = target.name if is_certain or named.total() >= rows.sum() / 2 else ""
        if is_bare.any() and not (is_certain or is_mixed):
            text = tr(
                "In “{name}”, numbers without a unit are taken to be in “{unit}” like the others.",
                name=name,
                unit=target.name,
            )
            found.remarks.append(text)
    for each in named:
        chosen = np.array([each == other for other in own])[shape_of]
        _convert(name, found, chosen, each, target or _implied(each, hints), hints)
    if target and target.name == units.PERCENT and is_bare.any():
        sizes = trained.sizes if trained else sizes_of(found.values[~is_bare])
        _read_fractions(name, found, is_bare, sizes, is_one_table=not trained)
    return found


def _target(named: Counter[Unit], hints: Hints) -> Unit | None:
    if chosen := hints.trained.unit if hints.trained else hints.unit:
        return units.named(chosen)
    if hints.trained or not named:
        return None
    ranked = [unit for unit, _ in named.most_common()]
    # “$” is whichever dollar the other cells name.
    alike = [unit for unit in ranked if units.conversion(unit, ranked[0])]
    return next((unit for unit in alike if not units.is_symbol(unit)), ranked[0])


def _implied(unit: Unit, hints: Hints) -> Unit | None:
    """Bare training numbers were fractions or percentages, by their size."""
    sizes = hints.trained and hints.trained.sizes
    if unit.dimension != units.SHARE or not sizes:
        return None
    return units.named(units.FRACTION if sizes.typical < 1 else units.PERCENT)


def _is_mixed(named: Counter[Unit], target: Unit | None) -> bool:
    kept = sum(count for unit, count in named.items() if target and units.conversion(unit, target))
    return kept < _MAIN_SHARE * named.total()


def _convert(
    name: str, found: Converted, chosen: Array, unit: Unit, target: Unit | None, hints: Hints
) -> None:
    if target is None:
        if hints.trained and hints.trained.unit is not None:
            found.unsure |= chosen & (not units.is_currency(unit))
            text = tr(
                "“{name}” had no unit in training, so its amounts in “{unit}” are taken as they "
                "stand.",
                name=name,
                unit=unit.name,
            )
            found.remarks.append(text)
    elif (steps := units.conversion(unit, target)) is None:
        found.values[chosen] = np.nan
        text = tr(
            "In “{name}”, amounts in “{unit}” cannot be converted to “{target}”.",
            name=name,
            unit=unit.name,
            target=target.name,
        )
        found.remarks += [] if found.doubt else [text]
    elif steps != (1, 0):
        found.values[chosen] = _rounded(found.values[chosen] * steps[0] + steps[1])
        text = tr(
            "In “{name}”, amounts in “{unit}” are converted to “{target}”.",
            name=name,
            unit=unit.name,
            target=target.name,
        )
        found.remarks.append(text)


def _read_fractions(
    name: str, found: Converted, is_bare: Array, sizes: Sizes | None, is_one_table: bool
) -> None:
    """Beside percentages, a bare 0.135 may be how a spreadsheet holds 13.5%.

    It is if no percentage was nearly so small or so finely written, or if every bare one could be.
    """
    if sizes is None:
        return
    size = np.abs(found.values)
    is_bare = is_bare & (size > 0)
    could_be = is_bare & (100 * size <= max(1.5 * sizes.most, 100 * (sizes.most >= 30)))
    if (could_be == is_bare).all() and (
        is_one_table or len(np.unique(size[could_be])) >= _ENOUGH_FRACTIONS
    ):
        are_fractions = could_be
    else:
        is_finer = (size.round(sizes.decimals) != size) & (sizes.decimals < _MOST_DECIMALS)
        are_fractions = could_be & ((size < sizes.least / 10) | is_finer) & (not is_one_table)
        # The other rows never change this reading, but 40.25 among them casts doubt on it.
        is_disputed = (is_finer & is_bare & ~could_be).any()
        found.unsure |= could_be & (size != size.round()) & (is_disputed | ~are_fractions)
    if are_fractions.any():
        found.values[are_fractions] = _rounded(100 * found.values[are_fractions])
        text = tr("In “{name}”, fractions are read as percentages: 0.135 is 13.5%.", name=name)
        found.remarks.append(text)


def _rounded(values: Array) -> Array:
    """To twelve digits, so that 0.07 × 100 is 7 and no tree tells the two apart."""
    with np.errstate(all="ignore"):
        scale = 10 ** (11 - np.floor(np.log10(np.abs(values))))
        rounded = np.round(values * scale) / scale
    return np.where(np.isfinite(rounded), rounded, values)
