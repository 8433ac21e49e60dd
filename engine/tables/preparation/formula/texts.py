"""The operations that take or give text, on Arrow compute, and the limits on what they make."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.tables.cells import Cells, as_text, factorise, flags, is_ascii
from engine.tables.labels import cased_keys, label_keys
from engine.tables.preparation.computed import MAX_TEXT_BYTES
from engine.tables.preparation.formula.expression import DAY, Op

# Of all the text that one formula makes, on its way and at its end.
MAX_TOTAL_BYTES = 1_000_000_000
# With two digits of exponent at most, so that no database overflows on one.
NUMBER_PATTERN = "^ *[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9][0-9]?)? *$"
_DATE_PATTERN = (
    r"^ *(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)"
    r"(?:[ T](?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?)? *$"
)
_LONGEST_VALUE = 24
_WHOLE_BELOW = 2.0**53


class TextBudget:
    """Text is measured before it is made, since each REPLACE could multiply it."""

    def __init__(self) -> None:
        self._left = MAX_TOTAL_BYTES

    def spend(self, sizes: Array) -> None:
        self._left -= int(sizes.sum(dtype=np.int64))
        if self._left < 0 or sizes.max(initial=0) > MAX_TEXT_BYTES:
            raise InputError(
                tr(
                    "A formula can make texts of up to {each} bytes, and {total} MB in all.",
                    each=f"{MAX_TEXT_BYTES:,}",
                    total=f"{MAX_TOTAL_BYTES // 1_000_000:,}",
                )
            )


def sizes_of(text: Cells) -> Array:
    return _integers(pc.binary_length(text))


def _integers(values: Cells) -> Array:
    return np.array(values.fill_null(0), np.int64)


def _floats(values: Cells) -> Array:
    return np.array(values.cast(pa.float64()).fill_null(np.nan))


def gaps(text: Cells) -> Array:
    return flags(text.is_null()) if text.null_count else np.zeros(len(text), bool)


def condition(holds: Array, is_gap: Array) -> Array:
    """`holds` must be false at a gap."""
    found: Array = holds.view(np.int8) - (~(holds | is_gap)).view(np.int8)
    return found


def _condition(values: Cells) -> Array:
    return condition(flags(values), gaps(values))


def _broadcast(args: Sequence[Cells]) -> list[Any]:
    is_single = all(len(each) == 1 for each in args)
    return [each[0] if len(each) == 1 and not is_single else each for each in args]


def choose(places: Array, options: Sequence[Cells], budget: TextBudget) -> Cells:
    sizes = np.zeros(np.broadcast_shapes(places.shape, *((len(each),) for each in options)), int)
    if all(len(each) == 1 for each in options):
        return take(pa.concat_arrays(options), places, budget)
    for at, option in enumerate(options):
        np.copyto(sizes, sizes_of(option), where=places == at)
    budget.spend(sizes)
    return pc.choose(*_broadcast([pa.array(places), *options]))


def take(text: Cells, places: Array, budget: TextBudget) -> Cells:
    budget.spend(sizes_of(text)[places])
    return text.take(places)


def keys(text: Cells, matches_case: bool) -> Cells:
    codes, distinct = factorise(text)
    found = (cased_keys if matches_case else label_keys)(distinct)
    return found.take(pa.array(codes, mask=codes < 0))


def _among(value: tuple[tuple[str, ...], bool], _: TextBudget, text: Cells) -> Array:
    items, matches_case = value
    found = pc.is_in(keys(text, matches_case), keys(pa.array(items, pa.string()), matches_case))
    return condition(flags(found), gaps(text))


def _compared(function: str) -> Callable[..., Array]:
    def kernel(matches_case: bool, _: TextBudget, *args: Cells) -> Array:
        own = _broadcast([keys(each, matches_case) for each in args])
        return _condition(pc.call_function(function, own))

    return kernel


def _like(pattern: str, _: TextBudget, text: Cells) -> Array:
    parts = re.findall("(?s)!.|.", pattern)
    wild = {"%": ".*", "_": "."}
    regex = "".join(wild.get(part) or f"\\x{{{ord(part[-1]):x}}}" for part in parts)
    return _condition(pc.match_substring_regex(_lower(text), f"(?s)^{regex}$"))


def _lower(text: Cells) -> Cells:
    return pc.ascii_lower(text) if is_ascii(text) else pc.utf8_lower(text)


def _no_longer(function: Callable[[Cells], Cells]) -> Callable[..., Cells]:
    def kernel(_: None, budget: TextBudget, text: Cells) -> Cells:
        budget.spend(sizes_of(text))
        return function(text)

    return kernel


def _sliced(text: Cells, starts: Array, counts: Array, budget: TextBudget) -> Cells:
    """`starts` count from 0 or, if negative, from the end."""
    is_gap = np.isnan(starts + counts)
    if len(is_gap) == 1 and not is_gap[0]:
        budget.spend(np.minimum(sizes_of(text), 4 * int(counts[0])))
        start, end = int(starts[0]), int(starts[0] + counts[0])
        return pc.utf8_slice_codeunits(text, start, None if start < 0 else end)
    # Arrow slices every cell alike.
    rows, starts, counts, is_gap = np.broadcast_arrays(np.arange(len(text)), starts, counts, is_gap)
    budget.spend(sizes_of(text)[rows])
    cells = text.take(pa.array(rows, mask=is_gap)).to_pylist()
    cuts = (np.nan_to_num(each).astype(int).tolist() for each in (starts, counts))
    cut = (cell and cell[start:][:count] for cell, start, count in zip(cells, *cuts, strict=True))
    return pa.array(cut, pa.string())


def _concat(_: None, budget: TextBudget, *args: Cells) -> Cells:
    budget.spend(sum(map(sizes_of, args), np.zeros(1, np.int64)))
    return pc.binary_join_element_wise(*_broadcast(args), "")


def _replace(value: tuple[str, str], budget: TextBudget, text: Cells) -> Cells:
    old, new = value
    growth = len(new.encode()) - len(old.encode())
    budget.spend(sizes_of(text) + growth * _integers(pc.count_substring(text, old)))
    return pc.replace_substring(text, old, new)


def _position(part: str, _: TextBudget, text: Cells) -> Array:
    places = _floats(pc.find_substring(text, part))
    if not is_ascii(text):
        # Those places are in bytes.
        before = pc.list_element(pc.split_pattern(text, part, max_splits=1), 0)
        places = np.where(places > 0, _floats(pc.utf8_length(before)), places)
    return places + 1


def _split_part(value: tuple[str, int], budget: TextBudget, text: Cells) -> Cells:
    separator, number = value
    budget.spend(sizes_of(text))
    parts = pc.split_pattern(text, separator, max_splits=number)
    return pc.binary_join(pc.list_slice(parts, number - 1, number), "")


def _number_to_text(_: None, budget: TextBudget, numbers: Array) -> Cells:
    budget.spend(np.full(len(numbers), _LONGEST_VALUE))
    return spelled(numbers)


def spelled(numbers: Array) -> Cells:
    """Arrow alone would write a long whole number with an exponent."""
    codes, distinct = factorise(pa.array(numbers + 0.0, mask=~np.isfinite(numbers)))
    values = np.array(distinct)
    is_whole = (values == np.floor(values)) & (np.abs(values) < _WHOLE_BELOW)
    wholes = as_text(pa.array(np.where(is_whole, values, 0).astype(np.int64)))
    return pc.if_else(is_whole, wholes, as_text(distinct)).take(pa.array(codes, mask=codes < 0))


def _date_to_text(_: None, budget: TextBudget, moments: Array) -> Cells:
    budget.spend(np.full(len(moments), _LONGEST_VALUE))
    codes, distinct = factorise(pa.array(moments, mask=np.isnan(moments)))
    text = as_text(distinct.cast(pa.int64(), safe=False).cast(pa.timestamp("ms")))
    return text.take(pa.array(codes, mask=codes < 0))


def _text_to_number(_: None, __: TextBudget, text: Cells) -> Array:
    is_number = pc.match_substring_regex(text, NUMBER_PATTERN)
    return _floats(pc.if_else(is_number, pc.utf8_trim(text, " "), pa.scalar(None, text.type)))


def _text_to_date(_: None, budget: TextBudget, text: Cells) -> Array:
    found = pc.extract_regex(text, _DATE_PATTERN)
    year, month, day, hour, minute, second = (
        np.nan_to_num(_text_to_number(None, budget, part)).astype(np.int64)
        for part in found.flatten()
    )
    months = ((year - 1970) * 12 + month - 1).astype("M8[M]")
    days = months.astype("M8[D]") + (day - 1)
    is_date = (year > 0) & (month > 0) & (month <= 12) & (days.astype("M8[M]") == months)
    moments = days.astype(np.int64) * DAY + ((hour * 60 + minute) * 60 + second) * 1000
    return np.where(is_date, moments, np.nan)


# Each takes the expression's value, the budget, and then the arguments.
KERNELS: dict[Op, Callable[..., Any]] = {
    Op.TEXT_AMONG: _among,
    Op.TEXT_EQUAL: _compared("equal"),
    Op.TEXT_LESS: _compared("less"),
    Op.LIKE: _like,
    Op.LOWER: _no_longer(_lower),
    Op.UPPER: _no_longer(pc.utf8_upper),
    Op.TRIM: _no_longer(lambda text: pc.utf8_trim(text, " ")),
    Op.LENGTH: lambda _, __, text: _floats(pc.utf8_length(text)),
    Op.SUBSTRING: lambda _, budget, text, start, count: _sliced(text, start - 1, count, budget),
    Op.RIGHT: lambda _, budget, text, count: _sliced(text, -count, count, budget),
    Op.CONCAT: _concat,
    Op.REPLACE: _replace,
    Op.POSITION: _position,
    Op.SPLIT_PART: _split_part,
    Op.NUMBER_TO_TEXT: _number_to_text,
    Op.DATE_TO_TEXT: _date_to_text,
    Op.TEXT_TO_NUMBER: _text_to_number,
    Op.TEXT_TO_DATE: _text_to_date,
}
