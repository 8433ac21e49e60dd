"""How a sheet shows a column: its number format and its width. Neither changes a value."""

import math
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.cells import Cells, as_text, in_one_piece
from engine.tables.headings import is_named_as_category, is_named_as_id, is_named_as_quantity
from engine.tables.reading.values import numbers

# not translated: Excel's own codes
GROUPED = "#,##0"
_MOST_EXACT_DECIMALS, _MOST_DECIMALS, _SIGNIFICANT_DIGITS = 4, 6, 3
# In characters. A heading shares its cell with the filter's button.
_NARROWEST, _WIDEST, _MARGIN, _BUTTON = 8, 50, 2, 2
_MEASURED_TEXTS = 20


def number_format(name: str, cells: Cells, is_share: bool) -> str | None:
    """Excel's code, "" for its default, or None if these cells hold no number to go by."""
    values = _numbers_in(cells)
    if not len(values):
        return None
    if is_share:
        # Small chances, and rates such as 3.25%, need a second decimal.
        is_fine = _decimals(values) == 4 or np.median(np.abs(values)) < 0.01
        return "0.00%" if is_fine else "0.0%"
    sizes = np.abs(values[values != 0])
    if not len(sizes):
        return None
    if _is_exact(values, 0):
        return GROUPED if _are_amounts(name, values) else ""
    decimals = _decimals(values)
    if decimals > _MOST_EXACT_DECIMALS:
        small = float(np.quantile(sizes, 0.1))
        decimals = max(2, _SIGNIFICANT_DIGITS - math.floor(math.log10(small)))
    if decimals > _MOST_DECIMALS or sizes.max() >= 1e15:
        return ""
    return f"{'0' if _are_dates(sizes) else GROUPED}.{'0' * decimals}"


def _numbers_in(cells: Cells) -> Array:
    kind = cells.type
    if pa.types.is_union(kind):
        return np.concatenate([_numbers_in(part) for part in _parts(cells)])
    if not (pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)):
        return np.empty(0)
    values = numbers.cast(cells)
    finite: Array = values[np.isfinite(values)]
    return finite


def _parts(union: Cells) -> list[Cells]:
    """The cells of each type."""
    union = in_one_piece(union)
    return [union.field(at) for at in range(union.type.num_fields)]


def _is_exact(values: Array, decimals: int) -> bool:
    small = values[np.abs(values) < 1e15]
    return bool(np.allclose(small.round(decimals), small, rtol=1e-14, atol=0))


def _decimals(values: Array) -> int:
    """The fewest that show every value in full, or one more than is ever shown so."""
    counts = range(_MOST_EXACT_DECIMALS + 1)
    return next((count for count in counts if _is_exact(values, count)), len(counts))


def _are_dates(sizes: Array) -> bool:
    """Such as 2024, 202403 or 20240331."""
    low, high = sizes.min(), sizes.max()
    return any(1500 * scale <= low <= high < 2200 * scale for scale in (1, 100, 10_000))


def _are_amounts(name: str, whole: Array) -> bool:
    """Rather than identifiers, codes or years, which take no separators. In doubt, they are not."""
    sizes = np.abs(whole[whole != 0])
    low, high = sizes.min(), sizes.max()
    if _are_dates(sizes) or not 1000 <= high < 1e15 or is_named_as_id(name):
        return False
    if is_named_as_quantity(name):
        return True
    if is_named_as_category(name) or len(f"{low:.0f}") == len(f"{high:.0f}"):
        return False
    # Codes are positive, and one in ten of them ends in 0.
    return bool(whole.min() < 0 or (len(sizes) >= 10 and np.mean(sizes % 10 == 0) > 0.5))


def heading_width(name: str) -> float:
    # Bold letters are wider.
    return min(max(1.1 * _text_width(name) + _BUTTON + _MARGIN, _NARROWEST), _WIDEST)


def cells_width(cells: Cells, code: str) -> float:
    """Wide enough for every number, which Excel would show as ####, and for most text."""
    if pa.types.is_union(cells.type):
        return max(cells_width(part, code) for part in _parts(cells))
    if len(values := _numbers_in(cells)):
        if pa.types.is_decimal(cells.type):
            code = f"{code.partition('.')[0]}.{'0' * cells.type.scale}"
        return min(max(_number_width(values, code), _NARROWEST) + _MARGIN, _WIDEST)
    text = in_one_piece(as_text(cells)).drop_null()
    longest = np.argsort(pc.binary_length(text).to_numpy())[-_MEASURED_TEXTS:]
    widths = (_text_width(each[: 2 * _WIDEST]) for each in text.take(longest).to_pylist())
    return min(max(widths, default=0) + _MARGIN, _WIDEST)


def _number_width(values: Array, code: str) -> int:
    if not code and not _is_exact(values, 0):
        # Excel's default shows at most this many characters.
        return 11
    decimals = len(code.partition(".")[2].rstrip("%"))
    spec = f"{',' * (',' in code)}.{decimals}{'%' if '%' in code else 'f'}"
    return max(len(format(float(end), spec)) for end in (values.min(), values.max()))


def _text_width(text: str) -> float:
    """In widths of a digit. Chinese, Japanese and Korean characters take two."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1.25 if letter.isupper() else 1
        for letter in text
    )
