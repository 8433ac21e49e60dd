"""Amounts as people type them: $1.2M, (40), 506.21 DR, 13.5%, <1.2, 5 ft 11 in, 26:30:00.

A cell is parted into its numerals and its shape, which is the text with # for each numeral. A
column has few shapes, so each is understood once, and its meaning applied to all its cells.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.tables.cells import Cells, by_slices, factorise, matches, may_hold, replace
from engine.tables.reading.values import units
from engine.tables.reading.values.numbers import Numerals
from engine.tables.reading.values.units import Unit

_NUMERAL = r"[.,]?\d+(?:[.,]\d+|[ '’]\d{3})*(?:[eE][+-]?\d+)?"
_MOST_TERMS, _LONGEST_SHAPE = 5, 48
_CLOCK = r"^[^:]*\d(?::[0-5]\d){1,2}(?:[.,]\d+)?$"
_LIMIT = re.compile(r"^(?:[<>]=?|[≤≥~≈]) ?|(?<=#)\+|\+$")
_BRACKETED = re.compile(r"\(([^()#]*#[^()#]*)\)")
_SIGNED = re.compile(r"(?P<before>[+-]?) ?(?P<prefix>[^#+-]*?) ?(?P<sign>[+-]?) ?(?P<terms>#.*)")
_WORD = re.compile(r"(?:[^\s#\d()\[\]=@:;,_*&<>+-]{1,12}(?: |$)){1,3}")
# What follows the numeral in 1st and 5 pm is no unit.
_NO_UNITS = {"st", "nd", "rd", "th", "am", "pm", "a.m", "p.m"}
# The unit of a last term that has none, as in 5'11 and 1h30.
_NEXT_SMALLER = {"ft": "in", "h": "min", "min": "s"}


@dataclass(frozen=True)
class CellShape:
    # What each numeral is multiplied by, sign included, to give the amount in `unit`.
    factors: tuple[float, ...]
    unit: Unit | None = None
    # The amount is a limit, as in <1.2 and 65+.
    is_limit: bool = False
    # The sign is a debit's or a credit's.
    is_entry: bool = False
    # The multiplier is a single letter, which could also be part of a name such as flat 12B.
    has_letter: bool = False


@dataclass(frozen=True, eq=False)
class Amounts:
    """Some different cells, parted."""

    shapes: list[str]
    shape_of: Array
    numerals: Numerals
    # For each numeral, its cell and its place among that cell's numerals.
    owners: Array
    places: Array

    @staticmethod
    def of(text: Cells, monitor: Monitor | None = None) -> "Amounts":
        """`text` has been through `labels.tidy`, and has no nulls."""
        monitor, cells = monitor or Monitor(), np.arange(len(text))
        if matches(text, r"^-?[\d.,]*$").all():
            return Amounts(["#"], 0 * cells, Numerals.of(text, monitor), cells, 0 * cells)
        text = by_slices(_prepared, text, monitor)
        codes, found = factorise(by_slices(lambda t: replace(t, _NUMERAL, "#"), text, monitor))
        shapes = found.to_pylist()
        terms = np.array([s.count("#") if len(s) <= _LONGEST_SHAPE else 0 for s in shapes])[codes]
        terms[terms > _MOST_TERMS] = 0
        if any(":" in shape for shape in shapes):
            terms[matches(text, ":") & ~matches(text, _CLOCK)] = 0
        parts, owners = [text[:0]], [cells[:0]]
        for place in range(terms.max(initial=0)):
            owners.append(np.flatnonzero(terms > place))
            parts.append(_numeral_at(place, text.take(owners[-1]), monitor))
        places = np.repeat(np.arange(-1, len(owners) - 1), [len(each) for each in owners])
        numerals = Numerals.of(pa.concat_arrays(parts), monitor)
        return Amounts(shapes, codes, numerals, np.concatenate(owners), places)

    @cached_property
    def dimensions(self) -> frozenset[str]:
        """Those of the words that have only one meaning."""
        return units.dimensions_of({word for shape in self.shapes for word in _words(shape)})

    def understood(
        self, dimensions: frozenset[str], multiplies: bool = True
    ) -> list[CellShape | None]:
        return [understand(shape, dimensions, multiplies) for shape in self.shapes]

    def values(self, shapes: list[CellShape | None], numerals: Array) -> Array:
        """Each cell's amount in its shape's unit, given its numerals' values; NaN if it is none."""
        factors = np.full((len(shapes), _MOST_TERMS), np.nan)
        for at, shape in enumerate(shapes):
            if shape:
                factors[at, : len(shape.factors)] = shape.factors
        with np.errstate(over="ignore", invalid="ignore"):
            terms = numerals * factors[self.shape_of[self.owners], self.places]
        count = len(self.shape_of)
        sums = np.bincount(self.owners, terms, minlength=count)
        return np.where(np.bincount(self.owners, minlength=count) > 0, sums, np.nan)

    def in_known_units(
        self, shapes: list[CellShape | None], uses: Array | None = None
    ) -> list[CellShape | None]:
        """An unknown word is a unit if most rows have it, set apart: 120 bpm, but not 860xx."""
        rows = np.bincount(self.shape_of, uses, len(shapes))
        apart: Counter[Unit] = Counter()
        for text, shape, count in zip(self.shapes, shapes, rows, strict=True):
            if shape and shape.unit and not re.search("#[A-Za-z]", text):
                apart[shape.unit] += count
        return only_known(shapes, [u for u, count in apart.items() if count > rows.sum() / 2])

    def readable(self, any_word: bool = False) -> Array:
        """Which cells are amounts. With `any_word`, a word that most of them have is a unit."""
        shapes = self.understood(self.dimensions)
        kept = self.in_known_units(shapes) if any_word else only_known(shapes, ())
        fits = self.numerals.fits["."] | self.numerals.fits[","]
        return np.isfinite(self.values(kept, np.where(fits, 1.0, np.nan)))

    @property
    def evident_decimal(self) -> str | None:
        """The mark that more cells prove. Dollars and pounds are written with a point."""
        proofs = self.numerals.proofs.most_common()
        if proofs and (len(proofs) == 1 or proofs[0][1] > proofs[1][1]):
            return proofs[0][0]
        return "." if any(re.match(r"[(+-]?[$£¥₹]", shape) for shape in self.shapes) else None


def only_known(shapes: list[CellShape | None], others: Container[Unit]) -> list[CellShape | None]:
    return [
        None if s and s.unit and not (units.is_known(s.unit) or s.unit in others) else s
        for s in shapes
    ]


def looks_numeric(text: Cells) -> Array:
    return Amounts.of(pc.fill_null(text, "")).readable()


def may_be_amount(cell: str) -> bool:
    return understand(re.sub(_NUMERAL, "#", cell), frozenset(), True) is not None


def rough_values(text: Cells) -> Array:
    """Each cell's amount in its own unit, by what these cells alone show."""
    amounts = Amounts.of(pc.fill_null(text, ""))
    numerals = amounts.numerals.values(amounts.evident_decimal or ".", is_strict=False)
    return amounts.values(only_known(amounts.understood(amounts.dimensions), ()), numerals)


def _prepared(text: Cells) -> Cells:
    if may_hold(text, b"\xe2"):
        text = replace(text, "[−–]", "-")
    if matches(text, r"[^\x00-@]\.\d|[mMtT][23]\b|\d\.\d\d:").any():
        # .NET writes days before a stop: 7.21:11:00
        text = replace(text, r"^(-?\d+)\.(\d\d:\d\d:)", r"\1d \2")
        # The stop in “Rs.500” is no decimal mark, and the 2 in “m2” no numeral.
        text = replace(text, r"(\pL)\.(\d)", r"\1 \2")
        text = replace(replace(text, r"(?i)(m|ft)2$", r"\1²"), r"(?i)(m)3$", r"\1³")
    return text


def _numeral_at(place: int, text: Cells, monitor: Monitor) -> Cells:
    pattern = f"(?:{_NUMERAL}\\D+?)" * place + f"(?P<numeral>{_NUMERAL})"
    return by_slices(lambda t: pc.struct_field(pc.extract_regex(t, pattern), 0), text, monitor)


def _words(shape: str) -> Iterator[str]:
    if "#" in shape and len(shape) <= _LONGEST_SHAPE:
        for word in re.findall(r"[^\s#(),+<>=-]+", _with_time_units(shape)):
            yield from _parted(word)


def _with_time_units(shape: str, has_hours: bool = False) -> str:
    """Clock readings and ISO 8601 durations as terms with units."""
    if re.fullmatch(r"P(?:#[WD])*(?:T(?:#[HMS])+)?", shape):
        return shape[1:].lower().replace("t", "").replace("m", "min").replace("w", "wk")
    return (
        shape.replace("#:#:#", "#h#min#s")
        .replace("#:#", "#h#min" if has_hours else "#min#s")
        .replace(" and #", " #")
    )


def _parted(suffix: str) -> list[str]:
    """One word, or a multiplier and what follows it: “k€”, “Mio. EUR”, “万元”, “€ DR”."""
    if not units.is_known(units.named(suffix)):
        for cut in range(len(suffix) - 1, 0, -1):
            first, rest = suffix[:cut].strip(), suffix[cut:].strip()
            leader, follower = units.unit_called(first, [units.MONEY]), units.named(rest)
            is_apart = " " in suffix[cut - 1 : cut + 1]
            if units.is_sign(follower) and is_apart:
                return [*_parted(first), rest]
            if units.is_multiplier(leader) and (is_apart or units.is_currency(follower)):
                return [first, rest]
    return [suffix]


@lru_cache(maxsize=4096)
def understand(shape: str, dimensions: frozenset[str], multiplies: bool) -> CellShape | None:
    """None unless every part of the shape has a meaning. See `units.unit_called` for the rest."""
    if len(shape) > _LONGEST_SHAPE or not 0 < shape.count("#") <= _MOST_TERMS:
        return None
    text, limits = _LIMIT.subn("", _with_time_units(shape, units.HOURS_MINUTES in dimensions))
    text, brackets = _BRACKETED.subn(r"\1", text)
    # A whole amount may be closed with a stop or a dash: 5. and 100,-
    text, dashes = re.subn(r"(?<=#)-(?!.*#)|-$", "", re.sub(r"#(?:[.,]-+|\.(?!#))", "#", text))
    parts = _SIGNED.fullmatch(text.strip())
    if (
        not parts
        or re.search(r"[A-Z]-#", text)
        or dashes + brackets + len(parts["before"] + parts["sign"]) > 1
    ):
        return None
    sign = -1 if dashes or brackets or "-" in parts["before"] + parts["sign"] else 1
    suffixes = [suffix.strip(" ,") for suffix in parts["terms"].split("#")[1:]]
    if not all(
        _WORD.fullmatch(s) and s.lower().rstrip(".") not in _NO_UNITS for s in suffixes if s
    ):
        return None
    if len(suffixes) > 1:
        return None if parts["prefix"] else _compound(suffixes, sign, bool(limits))
    if not all(units.may_lead(word, f"{word}#" in text) for word in parts["prefix"].split()):
        return None
    leaders = [units.unit_called(word) for word in parts["prefix"].split()]
    words = _parted(suffixes[0]) if suffixes[0] else []
    found = [*leaders, *(units.unit_called(word, dimensions, multiplies) for word in words)]
    factors = [unit for unit in found if units.is_multiplier(unit) or units.is_sign(unit)]
    factor = sign * float(np.prod([unit.size for unit in factors]))
    unit = _as_one([unit for unit in found if unit not in factors])
    # 416 Main St and 306 Oak Dr are addresses.
    if unit and not units.is_known(unit) and " " in suffixes[0] and not suffixes[0].islower():
        return None
    has_letter = (
        any(len(word) == 1 and word.isascii() for word in words[:1])
        and found[len(leaders)] in factors
    )
    return CellShape((factor,), unit, bool(limits), any(map(units.is_sign, factors)), has_letter)


def _as_one(found: list[Unit]) -> Unit | None:
    """“$5 USD” is in USD, and “$5/hr” in a unit of its own."""
    if len(found) < 2 or (len(found) == 2 and units.conversion(*found)):
        return found[-1] if found else None
    return units.named("".join(unit.name for unit in found))


def _compound(suffixes: list[str], sign: int, is_limit: bool) -> CellShape | None:
    """Terms in ever smaller units of one dimension."""
    dimensions = {units.plain_dimension(suffix) or "" for suffix in suffixes}
    found = [units.unit_called(suffix, dimensions, multiplies=False) for suffix in suffixes]
    if not suffixes[-1] and found[-2].name in _NEXT_SMALLER:
        found[-1] = units.named(_NEXT_SMALLER[found[-2].name])
    last = units.named(units.SECONDS) if found[-1].dimension == units.TIME else found[-1]
    if any(map(units.is_multiplier, found)) or not all(
        first.dimension == second.dimension and first.size > second.size
        for first, second in pairwise(found)
    ):
        return None
    return CellShape(tuple(sign * unit.size / last.size for unit in found), last, is_limit)
