"""Reading a column as numbers: its decimal mark, its value labels and its codes for gaps."""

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
from engine.tables.labels import NUMBER_GAPS, is_among
from engine.tables.notices import Notice, Topic
from engine.tables.reading.values import codebooks, numbers, units
from engine.tables.reading.values.amounts import Amounts, CellShape
from engine.tables.reading.values.conversion import Converted, in_one_unit
from engine.tables.reading.values.meanings import Meanings
from engine.tables.reading.values.spellings import Spellings

_USUAL_GAPS = sorted({spell(gap) for gap in NUMBER_GAPS for spell in (str.lower, str.upper)})
# So many cells with a point, and so many of three digits without, are no accident.
_ENOUGH_MARKED, _ENOUGH_BARE = 8, 3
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
    is_infinite = np.isinf(values)
    if is_infinite.any():
        values = np.where(is_infinite, np.nan, values)
    known = hints.decimal
    mark = (
        (known.forced or known.trained or known.shown) if is_text(cells) else known.trained
    ) or "."
    unit = units.SECONDS if pa.types.is_temporal(cells.type) else ""
    unit = units.FRACTION if hints.is_share else unit
    if not (unit or hints.unit or (hints.trained and hints.trained.unit == units.PERCENT)):
        how = Format(Kind.NUMBER, mark, unit="")
        return Column(name, how, cells, values, unreadable=is_infinite.nonzero()[0])
    shapes: list[CellShape | None] = [CellShape((1.0,), units.named(unit) if unit else None)]
    found = in_one_unit(name, values, np.zeros(len(values), np.int8), shapes, None, hints)
    lost = np.flatnonzero(is_infinite | (np.isnan(found.values) & ~np.isnan(values)))
    return _column(name, cells, mark, found, lost, np.flatnonzero(found.unsure))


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
    meanings = Meanings.of(name, amounts, numerals, uses, hints)
    values = amounts.values(meanings.shapes, numerals)
    found = in_one_unit(name, values, amounts.shape_of, meanings.shapes, uses, hints)
    if not hints.is_firm and meanings.are_labels(uses, bool(found.doubt)):
        return None
    lost = spellings.rows(~np.isfinite(found.values)) if not found.doubt else np.empty(0, np.int64)
    if meanings.short_clocks.any():
        found.named = tuple(dict.fromkeys([*found.named, "h"]))
        # The training rows did not show what a clock of two parts means.
        if hints.trained and not {units.HOURS_MINUTES, units.MINUTES_SECONDS} & {
            *hints.trained.dimensions
        }:
            found.unsure |= meanings.short_clocks
    unsure = spellings.rows(found.unsure)
    found = replace(found, values=spellings.values(found.values))
    column = _column(
        name, cells, mark if is_text(cells) else hints.decimal.trained or mark, found, lost, unsure
    )
    notices, doubt = [*column.notices, *meanings.notices(name, spellings, hints)], column.doubt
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
        format=replace(column.format, dimensions=tuple(sorted(meanings.dimensions))),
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
    bare = np.count_nonzero(matches(numerals.text, r"^-?[1-9]\d\d$"))
    is_grouped = points >= _ENOUGH_MARKED and bare >= _ENOUGH_BARE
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
