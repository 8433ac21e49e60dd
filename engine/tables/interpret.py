"""Deciding a column's kind and turning its cells into values."""

import re
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.arrays import Array
from engine.language import marked, tr
from engine.progress import Monitor
from engine.settings import Kind
from engine.tables import dates, numbers
from engine.tables.cells import (
    Cells,
    as_text,
    by_slices,
    factorise,
    is_text,
    matches,
    may_hold,
    sample,
    take,
)
from engine.tables.column import Column, Format
from engine.tables.labels import GAPS, NUMBER_GAPS, commonest, is_among, label_keys, plain
from engine.tables.notices import Notice, Topic, counted, quoted

# With fewer different numbers than this, a word among them ("5more") is a category too.
FEW_NUMBERS = 12
READABLE_SHARE = 0.8
STRAYS_SEEN = 500
_USUAL_GAPS = sorted({spell(gap) for gap in NUMBER_GAPS for spell in (str.lower, str.upper)})
UNSPACED_SCRIPT = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_UNREADABLE = {
    Kind.NUMBER: marked(
        "“{name}” has {cells} that cannot be read as a number ({examples}), taken as missing."
    ),
    Kind.DATE: marked(
        "“{name}” has {cells} that cannot be read as a date ({examples}), taken as missing."
    ),
}


@dataclass(frozen=True)
class Convention:
    """A decimal mark or date order: the user's, else the column's own, else the fallback."""

    forced: str | None = None
    fallback: str | None = None

    def given(self, evident: str | None) -> str | None:
        return self.forced or evident or self.fallback


@dataclass(frozen=True)
class Survey:
    """What a sample of a column's cells suggests."""

    kind: Kind
    decimal: str | None = None
    date_order: str | None = None

    def completed_by(self, later: "Survey") -> "Survey":
        """For a file in pieces: a convention, once seen, is kept."""
        return Survey(
            later.kind, self.decimal or later.decimal, self.date_order or later.date_order
        )


def survey(name: str, cells: Cells, gaps: tuple[str, ...]) -> Survey:
    if pa.types.is_timestamp(cells.type) or pa.types.is_date(cells.type):
        return Survey(Kind.DATE)
    if pa.types.is_boolean(cells.type):
        return Survey(Kind.CATEGORY)
    if not is_text(cells):
        return Survey(_number_or_date(name, as_text(sample(cells, 200))))
    some = sample(cells)
    if len(some) and _as_they_stand(some) is not None:
        decimal = numbers.evident_decimal(some) if may_hold(some, b".") else None
        return Survey(_number_or_date(name, some), decimal)
    tidy = plain(some)
    keys = tidy.filter(~is_among(tidy, (*NUMBER_GAPS, *gaps)))
    if not len(keys):
        only_none = is_among(tidy, ["none"]).any()
        return Survey(Kind.CATEGORY if only_none else Kind.NUMBER)
    numeric = numbers.looks_numeric(keys)
    if numeric.mean() >= READABLE_SHARE:
        return Survey(_number_or_date(name, keys), decimal=numbers.evident_decimal(keys))
    if dates.looks_dated(keys).mean() >= READABLE_SHARE:
        return Survey(Kind.DATE, date_order=dates.evident_order(keys))
    return Survey(Kind.TEXT if _is_prose(keys) else Kind.CATEGORY)


def _number_or_date(name: str, keys: Cells) -> Kind:
    compact = r"^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$"
    if len(keys) < (1 if "date" in name.lower() else 10) or not re.match(compact, keys[0].as_py()):
        return Kind.NUMBER
    return Kind.DATE if matches(keys, compact).all() else Kind.NUMBER


def _is_prose(keys: Cells) -> bool:
    spaces = pc.mean(pc.count_substring(keys, " ")).as_py()
    words = 1 + spaces + pc.mean(pc.count_substring_regex(keys, UNSPACED_SCRIPT)).as_py() / 2.5
    distinct = len(pc.unique(keys))
    return bool(distinct >= 20 and words >= 3 and (distinct >= 0.3 * len(keys) or words >= 7))


def interpret(
    name: str,
    cells: Cells,
    kind: Kind,
    *,
    firm: bool,
    decimal: Convention,
    date_order: Convention,
    gaps: tuple[str, ...],
    monitor: Monitor | None = None,
) -> Column:
    """Read cells as `kind`. Unless that is firm, they may yet turn out to be categories."""
    column, monitor = None, monitor or Monitor()
    if kind is Kind.NUMBER:
        column = _numbers(name, cells, firm, decimal, gaps, monitor)
    elif kind is Kind.DATE:
        column = _dates(name, cells, date_order, gaps, monitor)
    if column is None or (not firm and _is_rather_categories(column)):
        return categories(
            name, cells, Kind.TEXT if kind is Kind.TEXT else Kind.CATEGORY, gaps, monitor
        )
    if len(column.unreadable):
        notice = unreadable_notice(name, kind, len(column.unreadable), strays(column))
        column = replace(column, notices=(notice,))
    return column


def strays(column: Column, most: int = STRAYS_SEEN) -> list[str]:
    """The first cells that could not be read."""
    cells: list[str] = as_text(take(column.cells, column.unreadable[:most])).to_pylist()
    return cells


def unreadable_notice(name: str, kind: Kind, count: int, first: list[str]) -> Notice:
    examples = quoted(dict.fromkeys(first))
    text = tr(_UNREADABLE[kind], name=name, cells=counted(count, "cell"), examples=examples)
    return Notice(Topic.UNREADABLE_CELLS, text, name)


def _is_rather_categories(column: Column) -> bool:
    failed = len(column.unreadable)
    if column.doubt or not failed or not is_text(column.cells):
        return False
    readable = len(column.values) - column.missing
    is_slip = failed <= 2 and readable >= 20 * failed
    return readable < READABLE_SHARE * (readable + failed) or (
        column.kind is Kind.NUMBER and not is_slip and column.distinct <= FEW_NUMBERS
    )


def categories(
    name: str, cells: Cells, kind: Kind, gaps: tuple[str, ...], monitor: Monitor | None = None
) -> Column:
    codes, spellings = factorise(as_text(cells))
    keys = by_slices(label_keys, spellings, monitor or Monitor())
    keys = pc.if_else(is_among(keys, (*GAPS, *gaps)), pa.scalar(None, keys.type), keys)
    groups, distinct_keys = factorise(keys)
    chosen = commonest(groups, np.bincount(codes + 1, minlength=len(spellings) + 1)[1:])
    labels = pc.utf8_trim_whitespace(spellings.take(chosen))
    notices = []
    if kind is Kind.CATEGORY and len(chosen) < np.count_nonzero(groups >= 0):
        other = int(np.setdiff1d(np.flatnonzero(groups >= 0), chosen)[0])
        text = tr(
            "In “{name}”, spellings that differ only slightly count as one, such as “{rare}” and "
            "{usual}.",
            name=name,
            rare=spellings[other].as_py()[:40],
            usual=quoted([labels[groups[other]].as_py()]),
        )
        notices.append(Notice(Topic.SPELLINGS, text, name))
    values = np.append(groups, np.int32(-1))[codes]
    return Column(name, Format(kind), cells, values, labels, distinct_keys, notices=tuple(notices))


def _numbers(
    name: str,
    cells: Cells,
    firm: bool,
    decimal: Convention,
    gaps: tuple[str, ...],
    monitor: Monitor,
) -> Column | None:
    """None if the cells are codes, or amounts in different units."""
    plain_values = _plain_numbers(cells, decimal, gaps)
    if plain_values is not None:
        if not firm and _may_be_codes(cells, plain_values) and numbers.has_codes(as_text(cells)):
            return None
        infinite = np.flatnonzero(np.isinf(plain_values))
        if len(infinite):
            plain_values = np.where(np.isinf(plain_values), np.nan, plain_values)
        return Column(name, Format(Kind.NUMBER, "."), cells, plain_values, unreadable=infinite)

    codes, spellings = factorise(as_text(cells))
    keys = by_slices(plain, spellings, monitor)
    units = numbers.units(keys)
    if not firm and (numbers.has_codes(keys) or len(units) > 1):
        return None
    digits = by_slices(numbers.bare, keys, monitor)
    mark = decimal.given(numbers.evident_decimal(keys, digits) if is_text(cells) else ".")
    parsed = by_slices(partial(numbers.parse, decimal=mark or "."), digits, monitor)
    doubt = None
    if mark is None and (unclear := matches(digits, "[.,]") & np.isfinite(parsed)).any():
        doubt = tr(
            "In “{name}”, the mark in {cell} could set off thousands or decimals; choose the "
            "decimal mark (--decimal point or comma).",
            name=name,
            cell=quoted([spellings[int(unclear.argmax())]]),
        )
    values, unreadable = _spread_over_rows(parsed, codes, keys, gaps)
    how = Format(Kind.NUMBER, mark, percent=units == ["%"])
    return Column(name, how, cells, values, unreadable=unreadable, doubt=doubt)


def _plain_numbers(cells: Cells, decimal: Convention, gaps: tuple[str, ...]) -> Array | None:
    """The quick way, for cells that Arrow can cast as they stand, but for gaps such as NA."""
    if gaps:
        return None
    if is_text(cells):
        if decimal.given(None) != "." and pc.any(pc.match_substring(cells, ".")).as_py():
            return None
    elif pa.types.is_float32(cells.type):
        # By way of its shortest spelling, so that 5.1 stays 5.1 and not 5.0999999.
        cells = as_text(cells)
    values = _as_they_stand(cells)
    if values is None and is_text(cells) and (is_gap := is_among(cells, _USUAL_GAPS)).any():
        return _as_they_stand(pc.if_else(is_gap, pa.scalar(None, cells.type), cells))
    return values


def _as_they_stand(cells: Cells) -> Array | None:
    try:
        return numbers.cast(cells)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return None


def _may_be_codes(cells: Cells, values: Array) -> bool:
    if not (numbers.all_whole(values[:200]) and numbers.all_whole(values)):
        return False
    if (np.abs(values) >= 1e15).any():
        return not pa.types.is_floating(cells.type)
    return is_text(cells) and bool(pc.any(pc.starts_with(cells.filter(values > 0), "0")).as_py())


def _dates(
    name: str, cells: Cells, date_order: Convention, gaps: tuple[str, ...], monitor: Monitor
) -> Column:
    if pa.types.is_timestamp(cells.type) or pa.types.is_date(cells.type):
        return Column(name, Format(Kind.DATE), cells, dates.from_typed(cells))
    codes, spellings = factorise(as_text(cells))
    keys = by_slices(plain, spellings, monitor)
    order = date_order.given(dates.evident_order(keys, monitor))
    parsed = by_slices(partial(dates.parse, order=order or "dmy"), keys, monitor)
    doubt = None
    if order is None and matches(keys, r"^\d\d?[-/]\d\d?[-/]").any():
        unclear = np.abs(parsed - by_slices(partial(dates.parse, order="mdy"), keys, monitor)) > 0
        if unclear.any():
            doubt = tr(
                "In “{name}”, {cell} could have the day or the month first; choose the date order "
                "(--date-order dmy or mdy).",
                name=name,
                cell=quoted([spellings[int(unclear.argmax())]]),
            )
    if np.isnan(parsed).any():
        parsed = np.where(np.isnan(parsed), dates.from_serial(numbers.parse(keys, ".")), parsed)
    values, unreadable = _spread_over_rows(parsed, codes, keys, gaps)
    how = Format(Kind.DATE, date_order=order)
    return Column(name, how, cells, values, unreadable=unreadable, doubt=doubt)


def _spread_over_rows(
    parsed: Array, codes: Array, keys: Cells, gaps: tuple[str, ...]
) -> tuple[Array, Array]:
    """Each row's value from its spelling's, and the rows whose spelling could not be read."""
    is_gap = is_among(label_keys(keys) if gaps else keys, (*NUMBER_GAPS, *gaps))
    failed = ~np.isfinite(parsed)
    values = np.append(np.where(failed | is_gap, np.nan, parsed), np.nan)[codes]
    return values, np.flatnonzero(np.append(failed & ~is_gap, False)[codes])
