"""What a sample of a column's cells suggests: its kind, and its decimal mark or date order."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array, spread
from engine.base.settings import Kind
from engine.tables.cells import (
    Cells,
    Codebook,
    as_text,
    is_ascii,
    is_text,
    matches,
    may_hold,
    sample,
)
from engine.tables.column import Convention
from engine.tables.labels import FEW_NUMBERS, NUMBER_GAPS, is_among, label_keys, tidy
from engine.tables.reading.values import codebooks, dates, numbers
from engine.tables.reading.values.amounts import Amounts, may_be_amount

READABLE_SHARE = 0.8
UNSPACED_SCRIPT = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_FEW_PLACEHOLDERS = 3
_COMPACT_DATE = r"^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$"
_IP_ADDRESS = r"^(?:(?:1?\d?\d|2[0-5]\d)\.){3}(?:1?\d?\d|2[0-5]\d)$"
_LENGTH_OF_TIME = re.compile(r"duration|elapsed|length|spent|wait|runtime|lap|pace|时长|耗时|用时")


@dataclass(frozen=True)
class Survey:
    kind: Kind
    decimal: str | None = None
    date_order: str | None = None

    def completed_by(self, later: "Survey") -> "Survey":
        """For a file in pieces: a convention holds until a piece shows another."""
        return Survey(
            later.kind, later.decimal or self.decimal, later.date_order or self.date_order
        )


def survey(name: str, cells: Cells, gaps: tuple[str, ...], codebook: Codebook | None) -> Survey:
    if pa.types.is_timestamp(cells.type) or pa.types.is_date(cells.type):
        return Survey(Kind.DATE)
    if pa.types.is_boolean(cells.type) or codebooks.labels_most(cells, codebook):
        return Survey(Kind.CATEGORY)
    if not (is_text(cells) or pa.types.is_time(cells.type)):
        is_whole = not pa.types.is_duration(cells.type)
        return Survey(
            _number_or_date(name, as_text(sample(cells, 200))) if is_whole else Kind.NUMBER
        )
    some = as_text(sample(cells))
    if len(some) and numbers.as_they_stand(some) is not None:
        has_point = may_hold(some, b".") and numbers.proves_point(some)
        return Survey(_number_or_date(name, some), "." if has_point else None)
    some = tidy(some)
    keys = label_keys(some) if gaps else pc.utf8_lower(some)
    text = some.filter(~is_among(keys, (*NUMBER_GAPS, *gaps)))
    if not len(text):
        return Survey(Kind.CATEGORY if is_among(keys, ["none"]).any() else Kind.NUMBER)
    if _may_be_quantities(text) and (found := _quantities(name, text)):
        return found
    return Survey(Kind.TEXT if _is_prose(text) else Kind.CATEGORY)


def _may_be_quantities(text: Cells) -> bool:
    """Spares most columns of categories a look that costs milliseconds, for a wide table's sake."""
    distinct = pc.unique(text)
    some = distinct.take(spread(len(distinct), 40)).to_pylist()
    return any(may_be_amount(cell) or dates.may_be_date(cell) for cell in some)


def _quantities(name: str, text: Cells) -> Survey | None:
    amounts, dated = Amounts.of(text), dates.looks_dated(text)
    numeric = amounts.readable(any_word=True)
    is_clock = numeric & dated
    has_days = matches(text.filter(numeric & ~dated), r"[a-z].*:|\d\.\d\d:").any()
    if is_clock.any() and not (has_days or _are_lengths_of_time(name, text.filter(is_clock))):
        numeric = numeric & ~is_clock
    elif is_clock.any():
        dated = dated & ~is_clock
    if dated.mean() >= 1 - READABLE_SHARE:
        # A spreadsheet shows a date as its serial number once the cell has lost its format.
        dated = dated | matches(text, r"^[1-6]\d{4}(?:[.,]\d+)?$")
    if matches(text, _IP_ADDRESS).all():
        return None
    if dated.sum() <= numeric.sum() and _prevail(text, numeric):
        return Survey(_number_or_date(name, text), amounts.evident_decimal)
    if _prevail(text, dated):
        proofs = dates.order_proofs(dates.tidied(text))
        return Survey(Kind.DATE, date_order=Convention().given(proofs))
    return None


def _prevail(text: Cells, readable: Array) -> bool:
    distinct, others = len(pc.unique(text.filter(readable))), pc.unique(text.filter(~readable))
    return bool(readable.mean() >= READABLE_SHARE) or are_placeholders(others, distinct)


def are_placeholders(others: Cells, distinct_values: int) -> bool:
    """Among many different values, one or two words are ways of giving none, however common."""
    if len(others) > _FEW_PLACEHOLDERS:
        return False
    are_words = any(letter.isalnum() for cell in others.to_pylist() for letter in cell)
    return distinct_values > (FEW_NUMBERS if are_words else 2)


def _are_lengths_of_time(name: str, clocks: Cells) -> bool:
    """Times of day stop at 24:00, and are seldom all in the small hours."""
    hours = numbers.cast(pc.struct_field(pc.extract_regex(clocks, r"^(?P<hours>\d+)"), 0))
    most = np.nanmax(hours, initial=0)
    return bool(most > 24 or (most < 3 and len(clocks) > 5) or _LENGTH_OF_TIME.search(name.lower()))


def _number_or_date(name: str, text: Cells) -> Kind:
    is_enough = len(text) >= (1 if "date" in name.lower() else 10)
    is_date = is_enough and re.match(_COMPACT_DATE, text[0].as_py())
    return Kind.DATE if is_date and matches(text, _COMPACT_DATE).all() else Kind.NUMBER


def _is_prose(text: Cells) -> bool:
    distinct = len(pc.unique(pc.utf8_lower(text)))
    if distinct < 20:
        return False
    words = 1 + pc.mean(pc.count_substring(text, " ")).as_py()
    if not is_ascii(text):
        words += pc.mean(pc.count_substring_regex(text, UNSPACED_SCRIPT)).as_py() / 2.5
    return bool(words >= 3 and (distinct >= 0.3 * len(text) or words >= 7))
