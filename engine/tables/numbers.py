"""Numbers as people type them: 1,234.5 or 1.234,5, $1,200, 13.5%, (40), 12 kg."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.arrays import Array
from engine.tables.cells import Cells, matches, may_hold, replace

_CURRENCY = r"(?:(?:us|[acr]|hk|nz)?\$|[€£¥₹₩₽元]|usd|eur|gbp|chf|cny|rmb|kr\.?)"
_UNIT = r"(?:%|[kcm]?m[23]?|[kmμ]?g|lbs?|oz|m?l|°[cf]?|m?s|min|h|km/h|mph|kwh?|[kmg]b)"
# A point that cannot set off thousands, or one in dollars or pounds.
_SURELY_POINT = r"(?:^|[^\d.])(?:0?\.\d|\d{4,}\.\d|\d+\.(?:\d\d?|\d{4,})(?:[^\d.]|$))|[$£¥₹]"
_UNIT_SUFFIX = rf"\d ?(?P<unit>{_UNIT}|{_CURRENCY})$"


def _pattern(decimal: str) -> str:
    thousands = "," if decimal == "." else "."
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{2,3}})*[{thousands} '’]\d{{3}}"
    digits = rf"(?:(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return rf"^[+-]?(?:{digits}(?:e[+-]?\d+)?|inf|infinity)$"


def bare(keys: Cells) -> Cells:
    """Digits, marks and a leading sign, from cells that `labels.plain` has tidied."""
    if matches(keys, r"^-?[\d.,]*$").all():
        return keys
    text = keys
    if may_hold(text, "−–'".encode()):
        text = replace(replace(text, "[−–]", "-"), "^'", "")
    text = replace(text, rf"^([(+-]?) ?{_CURRENCY} ?", r"\1")
    text = replace(text, rf"(\d) ?(?:{_UNIT}|{_CURRENCY})(\)?)$", r"\1\2")
    if not may_hold(text, b"(-"):
        return text
    return replace(text, r"^\((\d.*)\)$|^([\d., ]+)-$", r"-\1\2")


def units(keys: Cells) -> list[str]:
    """The different units that follow the numbers."""
    found = pc.struct_field(pc.extract_regex(keys, _UNIT_SUFFIX), "unit")
    return sorted(pc.unique(found.drop_null()).to_pylist())


def fits(digits: Cells, decimal: str) -> Array:
    return matches(digits, _pattern(decimal))


def looks_numeric(keys: Cells) -> Array:
    digits = bare(keys)
    either: Array = fits(digits, ".") | fits(digits, ",")
    return either


def evident_decimal(keys: Cells, digits: Cells = None) -> str | None:
    """The decimal mark, if some cells can be read in only one way. `digits` is `bare(keys)`."""
    if not may_hold(keys, b",") or not matches(keys, ",").any():
        # The first cells nearly always settle it, and Arrow compiles a pattern at every call.
        is_sure = any(re.search(_SURELY_POINT, key or "", re.ASCII) for key in keys[:3].to_pylist())
        return "." if is_sure or matches(keys, _SURELY_POINT).any() else None
    digits = bare(keys) if digits is None else digits
    point, comma = fits(digits, "."), fits(digits, ",")
    dollars_or_pounds = matches(keys, r"^[(+-]?[$£¥₹]") & point
    lead = int(((point & ~comma) | dollars_or_pounds).sum()) - int((comma & ~point).sum())
    return None if lead == 0 else "." if lead > 0 else ","


def parse(digits: Cells, decimal: str) -> Array:
    """NaN where a cell is not a number written with this decimal mark."""
    text = pc.if_else(fits(digits, decimal), digits, pa.scalar(None, digits.type))
    text = replace(text, "[, '’+]" if decimal == "." else "[. '’+]", "")
    return cast(pc.replace_substring(text, ",", "."))


def cast(cells: Cells) -> Array:
    """Raises ArrowInvalid unless every filled cell is a plain number."""
    numbers: Array = pc.cast(cells, pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    return numbers


def has_codes(text: Cells) -> bool:
    """Leading zeros, or more digits than a float holds, mark a code rather than an amount."""
    return bool(matches(text, r"^(?:0\d+|\d{16,})$").any())


def all_whole(values: Array) -> bool:
    return not (values > np.floor(values)).any()
