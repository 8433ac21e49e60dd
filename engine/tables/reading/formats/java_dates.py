"""Dates written to a pattern of Java's SimpleDateFormat, as an ARFF file declares them."""

import datetime
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.cells import Cells, flags, in_one_piece, replace

_PIECE = re.compile(r"'((?:[^']|'')*)'|([A-Za-z])\2*|.", re.DOTALL)
_NUMBERS = {
    "y": "year", "Y": "year", "M": "month", "L": "month", "d": "day", "D": "day_of_year",
    "H": "hour", "k": "hour", "h": "hour", "K": "hour", "m": "minute", "s": "second",
    "S": "fraction",
}  # fmt: skip
_ZONE = r"(?:Z|UTC|GMT|(?:UTC|GMT)?(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)"
_WORDS = {
    "M": r"(?P<month_name>[a-z]{3})[a-z]*", "L": r"(?P<month_name>[a-z]{3})[a-z]*",
    "a": "(?P<half>[ap])m", "E": "[a-z]+", "u": "[1-7]", "G": "AD",
    "z": _ZONE, "Z": _ZONE, "X": _ZONE,
}  # fmt: skip
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ORDER = ("year", "month", "day", "hour", "minute", "second", "fraction")
_COVERS = {"month_name": ("month",), "day_of_year": ("month", "day")}


def parse_java_dates(text: Cells, pattern: str) -> Cells:
    """Timestamps, or times of day if the pattern has no date. Null where a cell does not fit."""
    expression = _expression(pattern)
    if expression is None:
        return pa.nulls(len(text), pa.timestamp("us"))
    found = in_one_piece(pc.extract_regex(text, expression))
    fields = dict(zip((field.name for field in found.type), found.flatten(), strict=True))
    fits = flags(found.is_valid()).copy()
    letters = re.sub("'[^']*'", "", pattern)

    def number(name: str, least: int, most: int) -> Array:
        if name not in fields:
            return np.full(len(text), least)
        digits = pc.utf8_lpad(fields[name], 1, "0")
        values: Array = pc.fill_null(digits.cast(pa.int64()), least).to_numpy()
        fits[(values < least) | (values > most)] = False
        return values

    def reads(name: str, word: str) -> Array:
        return flags(pc.equal(pc.utf8_lower(fields[name]), word))

    year = number("year", 0, 9999) if "year" in fields else np.full(len(text), 1970)
    if "year" in fields:
        # Java puts two digits within the 80 years before today and the 20 after.
        first = datetime.date.today().year - 80
        is_short = flags(pc.equal(pc.utf8_length(fields["year"]), 2))
        year = np.where(is_short, first + (year - first) % 100, year)
    if "month_name" in fields:
        index = pc.index_in(pc.utf8_lower(fields["month_name"]), pa.array(_MONTHS))
        fields["month"] = pc.add(pc.fill_null(index, -1), 1).cast(pa.string())
    month = (12 * (year - 1970) + number("month", 1, 12) - 1).astype("datetime64[M]")
    day = month.astype("datetime64[D]") + number("day", 1, 31) + number("day_of_year", 1, 366) - 2
    period = "datetime64[Y]" if "day_of_year" in fields else "datetime64[M]"
    fits &= (day.astype(period) == month.astype(period)) & (year > 0)

    hour = number("hour", 0, 24 if "k" in letters else 23) % 24
    if "half" in fields:
        hour = np.where(hour > 12, hour, hour % 12 + 12 * reads("half", "p"))
    minutes = 60 * hour + number("minute", 0, 59)
    if "sign" in fields:
        offset = 60 * number("hours", 0, 23) + number("minutes", 0, 59)
        minutes -= np.where(reads("sign", "-"), -offset, offset)
    if "fraction" in fields:
        # Up to three digits count milliseconds, so that 1.5 is five of them past the second.
        digits = pc.utf8_rpad(pc.utf8_lpad(fields["fraction"], 3, "0"), 6, "0")
        fields["fraction"] = replace(digits, r"^(\d{6})\d+", r"\1")
    ticks = (60 * minutes + number("second", 0, 59)) * 10**6 + number("fraction", 0, 10**6)
    if not fields.keys() & {"year", "month", "day", "day_of_year"}:
        return pa.array(ticks % (86_400 * 10**6), mask=~fits).cast(pa.time64("us"))
    ticks += day.astype("datetime64[us]").astype(np.int64)
    return pa.array(ticks, mask=~fits).cast(pa.timestamp("us", "UTC" if "sign" in fields else None))


def _expression(pattern: str) -> str | None:
    """None if the pattern counts weeks or makes no sense, as yyyy-mm-dd with its minutes."""
    parts, pieces = [], list(_PIECE.finditer(pattern))
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        letter, count = piece[2], len(piece[0])
        if letter is None:
            literal = piece[0] if piece[1] is None else piece[1].replace("''", "'") or "'"
            parts += [rf"\x{{{ord(character):x}}}" for character in literal]
        elif letter in _WORDS and (letter not in _NUMBERS or count > 2):
            parts.append(_WORDS[letter])
        elif letter in _NUMBERS:
            # The number of letters matters only where another number follows at once.
            abuts = following is not None and following[2] in _NUMBERS and following[0][:3] != "MMM"
            width = min(count, 9) if abuts else "1,9"
            parts.append(rf"(?P<{_NUMBERS[letter]}>\d{{{width}}})")
        else:
            return None
    expression = "".join(parts)
    names = re.findall(r"\?P<(\w+)>", expression)
    units = [unit for name in names for unit in _COVERS.get(name, [name]) if unit in _ORDER]
    places = sorted(map(_ORDER.index, units))
    is_run = bool(places) and places == list(range(places[0], places[0] + len(places)))
    return f"(?i)^{expression}$" if is_run and len(set(names)) == len(names) else None
