"""An estimate as a person would write it: to a few digits, with its column's unit."""

import math
import re

from engine.tables.column import Format, Sizes
from engine.tables.reading.values import units

# The reader keeps units in lower case.
# not translated: symbols
_CASED = "W kW MW Wh kWh MWh GWh B kB MB GB TB KiB MiB GiB TiB Mbps Gbps Pa hPa kPa MPa Hz dB"
_SYMBOLS = {units.named(symbol.lower()).name: symbol for symbol in _CASED.split()}


def rounded(value: float, digits: int = 3) -> str:
    """To so many significant digits, such as 18,400 or 0.0213."""
    if not value or not math.isfinite(value):
        return f"{value:zg}"
    value = float(f"{value:.{digits}g}")
    size = math.floor(math.log10(abs(value)))
    if not -7 < size < 15:
        return f"{value:.{digits - 1}e}"
    return f"{value:,.{max(0, digits - 1 - size)}f}"


def amount(value: float, column_format: Format, digits: int = 3, is_exact: bool = False) -> str:
    """Such as $18,400, 2.5% or 3.20 kg. A figure that is no estimate has no padding: 3.2 kg."""
    unit, digits = column_format.unit or "", digits + _shared_digits(value, column_format.sizes)
    if unit == units.FRACTION:
        value, unit = 100 * value, units.PERCENT
    text = rounded(value, digits)
    if is_exact:
        text = re.sub(r"\.0+$|(\.\d*[1-9])0+$", r"\1", text)
    if unit in (units.PERCENT, "‰", "°"):
        return f"{text}{unit}"
    if unit and not unit[-1].isalpha() and units.is_currency(units.named(unit)):
        return f"{'-' if value < 0 else ''}{unit}{text.lstrip('-')}"
    return f"{text} {unit_symbol(unit)}".strip()


def unit_symbol(unit: str) -> str:
    return _SYMBOLS.get(unit, unit)


def _shared_digits(value: float, sizes: Sizes | None) -> int:
    """The leading digits that say nothing, where all of a column's values are near 1,013."""
    # Sizes pass over zeros, so those of 0 and 1 look narrow.
    if sizes is None or sizes.most == 1 or abs(value) < 0.9 * sizes.least:
        return 0
    return round(math.log10(sizes.most / max(sizes.most - sizes.least, sizes.most / 100)))
