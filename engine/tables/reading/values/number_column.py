"""Reading a column as numbers: its decimal mark, its value labels and its codes for gaps."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.cells import Cells, as_text, is_text, matches, may_hold
from engine.tables.column import Column, Format, Hints, spell
from engine.tables.labels import FEW_NUMBERS, NUMBER_GAPS, is_among
from engine.tables.notices import Notice, Topic
from engine.tables.reading.values import codebooks, numbers, units
from engine.tables.reading.values.amounts import Amounts, CellShape, only_known
from engine.tables.reading.values.conversion import Converted, in_one_unit
from engine.tables.reading.values.spellings import Spellings

_USUAL_GAPS = sorted({spell(gap) for gap in NUMBER_GAPS for spell in (str.lower, str.upper)})
# Among numbers this large, “m” is a million.
_LARGE = 10_000
_ENOUGH_THOUSANDS, _HANDFUL = 8, 4
_TICKS_A_SECOND = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}


def read_numbers(name: str, cells: Cells, hints: Hints, monitor: Monitor) -> Column | None:
    """None if the cells are codes or categories after all."""
    coded = codebooks.as_codes(cells, hints.codebook)
    values = _plain_numbers(coded, hints)
    if values is None:
        column = _spelled_numbers(name, coded, hints, monitor)
    elif not hints.is_firm and _are_codes(coded, values):
        column = None
    else:
        column = _typed_numbers(name, coded, values, hints)
    if column is None:
        return None
    if hints.codebook:
        values = codebooks.without_gap_codes(column.values, hints.codebook)
        column = replace(column, cells=cells, values=values)
    if hints.trained:
        column = replace(column, format=replace(hints.trained, decimal=column.format.decimal))
    return column


def _plain_numbers(cells: Cells, hints: Hints) -> Array | None:
    """The quick way, for cells that Arrow can cast as they stand, but for gaps such as NA."""
    if pa.types.is_duration(cells.type) or pa.types.is_time(cells.type):
        ticks = cells.cast(pa.int32() if pa.types.is_time32(cells.type) else pa.int64())
        return numbers.cast(ticks) / _TICKS_A_SECOND[cells.type.unit]
    if hints.gaps:
        return None
    if is_text(cells):
        mark = hints.decimal
        is_settled = mark.forced or (mark.trained != "," and mark.shown)
        if is_settled != "." and may_hold(cells, b"."):
            return None
    elif pa.types.is_float32(cells.type) or pa.types.is_decimal(cells.type):
        # By way of its shortest spelling, so that 5.1 stays 5.1 and not 5.0999999.
        cells = as_text(cells)
    values = numbers.as_they_stand(cells)
    if values is None and is_text(cells) and (is_gap := is_among(cells, _USUAL_GAPS)).any():
        return numbers.as_they_stand(pc.if_else(is_gap, pa.scalar(None, cells.type), cells))
    return values


def _are_codes(cells: Cells, values: Array) -> bool:
    if not (numbers.all_whole(values[:200]) and numbers.all_whole(values)):
        return False
    if (np.abs(values) >= 1e15).any():
        return not pa.types.is_floating(cells.type) and numbers.has_codes(as_text(cells))
    has_zeros = is_text(cells) and pc.any(pc.starts_with(cells.filter(values > 0), "0")).as_py()
    return bool(has_zeros) and numbers.has_codes(cells)


def _typed_numbers(name: str, cells: Cells, values: Array, hints: Hints) -> Column:
    if len(infinite := np.flatnonzero(np.isinf(values))):
        values = np.where(np.isinf(values), np.nan, values)
    unit = units.SECONDS if pa.types.is_temporal(cells.type) else ""
    unit = units.FRACTION if hints.is_share else unit
    found = Converted(values)
    if unit or hints.unit or (hints.trained and hints.trained.unit == units.PERCENT):
        shapes: list[CellShape | None] = [CellShape((1.0,), units.named(unit) if unit else None)]
        found = in_one_unit(name, values, np.zeros(len(values), np.int8), shapes, None, hints)
    known = hints.decimal
    mark = (known.forced or known.trained or known.shown) if is_text(cells) else known.trained
    lost = np.flatnonzero(np.isnan(found.values) & ~np.isnan(values)) if unit else infinite
    return _column(name, cells, mark or ".", found, lost, np.flatnonzero(found.unsure))


def _column(
    name: str, cells: Cells, mark: str, found: Converted, unreadable: Array, unsure: Array
) -> Column:
    return Column(
        name,
        Format(Kind.NUMBER, mark, unit=found.unit),
        cells,
        found.values,
        unreadable=unreadable,
        unsure=unsure,
        units=found.named,
        doubt=found.doubt,
        notices=tuple(Notice(Topic.UNITS, text, name) for text in found.remarks),
    )


def _spelled_numbers(name: str, cells: Cells, hints: Hints, monitor: Monitor) -> Column | None:
    spellings = Spellings.of(as_text(cells), hints.gaps, monitor)
    if not hints.is_firm and numbers.has_codes(spellings.text):
        return None
    amounts, uses = Amounts.of(spellings.text, monitor), spellings.uses
    settled = _evident_mark(amounts, hints, monitor) if is_text(cells) else "."
    mark = settled or _likely_mark(amounts)
    numerals = amounts.numerals.values(mark, bool(hints.decimal.forced), monitor)
    dimensions, shapes = _meanings(amounts, numerals, uses, hints)
    found = in_one_unit(
        name, amounts.values(shapes, numerals), amounts.shape_of, shapes, uses, hints
    )
    if not hints.is_firm and _are_labels(amounts, shapes, uses, bool(found.doubt)):
        return None
    lost = spellings.rows(~np.isfinite(found.values)) if not found.doubt else np.empty(0, np.int64)
    unsure = spellings.rows(found.unsure)
    found = replace(found, values=spellings.values(found.values))
    column = _column(
        name, cells, mark if is_text(cells) else hints.decimal.trained or mark, found, lost, unsure
    )

    def having(trait: str) -> Array:
        chosen: Array = np.array([bool(s and getattr(s, trait)) for s in shapes])[amounts.shape_of]
        return chosen

    notices, doubt = list(column.notices), column.doubt
    if (limits := having("is_limit")).any():
        text = tr(
            "In “{name}”, a cell such as {cell} counts as its limit.",
            name=name,
            cell=spellings.first(limits),
        )
        notices.append(Notice(Topic.UNITS, text, name))
    if having("is_entry").any():
        text = tr("In “{name}”, debits (DR) count as negative, and credits as positive.", name=name)
        notices.append(Notice(Topic.UNITS, text, name))
    unclear = np.zeros(len(uses), dtype=bool)
    unclear[amounts.owners[amounts.numerals.unclear & np.isfinite(numerals)]] = is_text(cells)
    if unclear.any() and not settled and hints.must_ask:
        doubt = doubt or tr(
            "In “{name}”, the mark in {cell} could set off thousands or decimals; choose the "
            "decimal mark (--decimal point or comma).",
            name=name,
            cell=spellings.first(unclear),
        )
    elif unclear.any() and not settled:
        notices.append(_second_reading(name, amounts, mark))
    elif not hints.decimal.forced and amounts.numerals.proofs[numbers.OTHER_MARK[mark]]:
        text = tr(
            "“{name}” has cells with decimal points and cells with decimal commas, and each is "
            "read as it stands; to allow only one, choose the decimal mark (--decimal).",
            name=name,
        )
        notices.append(Notice(Topic.CONVENTION, text, name))
    return replace(
        column,
        format=replace(column.format, dimensions=tuple(sorted(dimensions))),
        is_two_way=bool(unclear.any()),
        doubt=doubt,
        notices=tuple(notices),
    )


def _evident_mark(amounts: Amounts, hints: Hints, monitor: Monitor) -> str | None:
    numerals, known = amounts.numerals, hints.decimal
    mark = known.given(numerals.proofs) or amounts.evident_decimal
    if known.trained and mark and not known.forced:
        if not numerals.unclear.any():
            return mark if numerals.proofs else known.trained
        sizes = hints.trained and hints.trained.sizes
        if mark != known.trained and sizes:
            # One slip of the pen does not make every other cell a thousand times too small.
            def likely(decimal: str) -> int:
                read = np.abs(numerals.values(decimal, True, monitor)[numerals.unclear])
                return int(np.count_nonzero((read >= sizes.least / 2) & (read <= 2 * sizes.most)))

            return mark if likely(mark) >= likely(known.trained) else known.trained
    return mark


def _likely_mark(amounts: Amounts) -> str:
    """850 beside 77.346 suggests thousands, since a decimal would be written 850.000."""
    numerals = amounts.numerals
    points = np.count_nonzero(matches(numerals.text, r"\.") & numerals.unclear)
    is_grouped = points >= _ENOUGH_THOUSANDS and matches(numerals.text, r"^-?[1-9]\d\d$").any()
    return "," if is_grouped and amounts.shapes == ["#"] else "."


def _second_reading(name: str, amounts: Amounts, mark: str) -> Notice:
    numeral = amounts.numerals.text.filter(amounts.numerals.unclear)[:1]
    taken, other = (numbers.parse(numeral, each)[0] for each in (mark, numbers.OTHER_MARK[mark]))
    text = tr(
        "In “{name}”, “{cell}” is read as {taken}; if it means {other}, choose the decimal mark "
        "(--decimal {mark}).",
        name=name,
        cell=numeral[0].as_py(),
        taken=spell(taken, Kind.NUMBER).replace(",", ""),
        other=spell(other, Kind.NUMBER).replace(",", ""),
        mark="comma" if mark == "." else "point",
    )
    return Notice(Topic.AMBIGUOUS, text, name)


def _meanings(
    amounts: Amounts, numerals: Array, uses: Array, hints: Hints
) -> tuple[frozenset[str], list[CellShape | None]]:
    """With a model, what a word means follows from the training rows alone."""
    if trained := hints.trained:
        dimensions = frozenset(trained.dimensions)
        is_large = bool(trained.sizes and trained.sizes.most >= _LARGE)
        dimensions |= {units.MONEY} if is_large and not trained.unit else set()
        # A model that has no unit on record learned from cells without their multipliers.
        shapes = amounts.understood(dimensions, multiplies=trained.unit is not None)
        return dimensions, only_known(shapes, [units.named(trained.unit or "")])
    dimensions = amounts.dimensions
    is_bare = np.array([shape == "#" for shape in amounts.shapes])[amounts.shape_of[amounts.owners]]
    if not dimensions and (np.abs(numerals[is_bare]) >= _LARGE).any():
        dimensions = frozenset([units.MONEY])
    if hints.unit:
        dimensions |= {units.named(hints.unit).dimension}
    shapes = amounts.in_known_units(amounts.understood(dimensions), uses)
    named = [shape.unit for shape in shapes if shape and shape.unit]
    return dimensions | {unit.dimension for unit in named if units.is_known(unit)}, shapes


def _are_labels(
    amounts: Amounts, shapes: list[CellShape | None], uses: Array, is_mixed: bool
) -> bool:
    """A few values that recur, such as 3G, <=50K and “2 stars”, are names for groups."""
    if len(uses) > FEW_NUMBERS or uses.sum() < 3 * len(uses):
        return False
    # So are the two or three terms of a loan, in words or in different units.
    is_worded = any(re.search("[a-z]{4}", text) for text in amounts.shapes)
    if len(uses) <= _HANDFUL and (is_worded or len({s.unit for s in shapes if s and s.unit}) > 1):
        return True
    return is_mixed or any(
        shape.is_limit
        or re.search("#[A-Z]$", text)
        or (shape.unit and not units.is_known(shape.unit))
        for text, shape in zip(amounts.shapes, shapes, strict=True)
        if shape
    )
