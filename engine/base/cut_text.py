"""The cuts between ranges, as a user types them."""

import math
import re

from engine.base.errors import InputError
from engine.base.language import tr

MAX_RANGES = 20
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")


def parse_cuts(text: str) -> tuple[float, ...]:
    """Ascending. Commas, semicolons and spaces all part one cut from the next."""
    parts = re.findall(r"[^\s,;]+", text)
    try:
        cuts = [float(part) + 0.0 for part in parts]
    except ValueError:
        cuts = []
    if not 0 < len(cuts) < MAX_RANGES or not all(map(math.isfinite, cuts)):
        raise InputError(
            tr(
                "“{text}” is not a list of 1 to {most} cuts, such as 100000,250000.",
                text=text,
                most=MAX_RANGES - 1,
            )
        )
    # 100,250 is two cuts, but 1,000 and 250,100 are one number each.
    is_padded = any(re.match(r"0\d", part) for part in parts)
    if is_padded or (_GROUPED.fullmatch(text.strip()) and cuts != sorted(set(cuts))):
        raise InputError(
            tr(
                "“{text}” seems to set off thousands; write each cut in plain digits, lowest "
                "first, such as 1000,25000.",
                text=text,
            )
        )
    return tuple(sorted(set(cuts)))
