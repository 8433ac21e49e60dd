"""An estimate as a person would write it: to a few digits, with its column's unit."""

import math

from engine.tables.column import Format


def rounded(value: float, digits: int = 3) -> str:
    """To so many significant digits, such as 18,400 or 0.0213."""
    if not value or not math.isfinite(value):
        return f"{value:zg}"
    value = float(f"{value:.{digits}g}")
    size = math.floor(math.log10(abs(value)))
    if not -7 < size < 15:
        return f"{value:.{digits - 1}e}"
    return f"{value:,.{max(0, digits - 1 - size)}f}"


def amount(value: float, column_format: Format, digits: int = 3) -> str:
    """Such as $18,400, 2.5% or 3.20 kg."""
    text, unit = rounded(value, digits), column_format.unit or ""
    if unit == "%":
        return f"{text}%"
    if len(unit) == 1 and not unit.isalpha() and unit != "°":
        return f"{'-' * (value < 0)}{unit}{text.lstrip('-')}"
    return f"{text} {unit}".strip()
