"""Which spellings are the same label, and which mean “no value”."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.tables.cells import Cells, chunks_of, flags, is_ascii, matches, may_hold, raw, replace
from engine.tables.notices import quoted

GAPS = (
    "", "?", "n/a", "#n/a", "#na", "<na>", "nan", "null", "\\n", "#div/0!", "#value!", "#ref!",
    "#name?", "#num!", "#null!",
)  # fmt: skip
# Among categories these can be real values (North America, no garage); among numbers they cannot.
NUMBER_GAPS = (
    *GAPS,
    "na",
    "n.a.",
    "n.a",
    "nat",
    "none",
    "nil",
    "missing",
    "-",
    "--",
    "–",
    "—",
    ".",
)
# With no more different numbers than this, a word among them ("5more") is a category too.
FEW_NUMBERS = 12


def unwrapped(text: Cells) -> Cells:
    """Without what only keeps a spreadsheet from changing a cell: '=1, '007 and ="007"."""
    if not may_hold(text, b"'="):
        return text
    return replace(text, r"""^'?="([^"]*)"$|^'(\s*[=+@-]|[\d.,]+$)""", r"\1\2")


def tidy(text: Cells) -> Cells:
    """Single spaces, and ordinary forms of wide or composed characters."""
    if is_ascii(text):
        if all(raw(chunk)[0].min(initial=0xFF) > ord(" ") for chunk in chunks_of(text)):
            return unwrapped(text)
    else:
        unusual = ~flags(pc.string_is_ascii(text)) & flags(pc.is_valid(text))
        # Arrow's utf8_normalize decomposes but does not compose again.
        normal = [unicodedata.normalize("NFKC", cell) for cell in text.filter(unusual).to_pylist()]
        text = pc.replace_with_mask(text, unusual, pa.array(normal, text.type))
        text = replace(text, "[\u200b\ufeff]", "")
    words = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(unwrapped(text)))
    return pc.binary_join(words, pa.scalar(" ", text.type))


def plain(text: Cells) -> Cells:
    return pc.utf8_lower(tidy(text))


def cased_keys(text: Cells) -> Cells:
    """Equal for spellings of one label, such as 1.0 and 1, or a word with and without a stop."""
    keys = tidy(text)
    # Compiling the last pattern takes a millisecond, which tells in a table of many columns.
    if not (may_hold(keys, b".,\0") and matches(keys, r"[.,]00?$|[.\x00]$").any()):
        return keys
    return replace(keys, r"^(-?\d+)[.,]00?$|(\pL)[.\x00]$", r"\1\2")


def label_keys(text: Cells) -> Cells:
    return pc.utf8_lower(cased_keys(text))


def padded_digits(keys: Cells) -> int:
    """The one length of all the numerals among these, if some reach it by leading zeros; or 0."""
    numerals = keys.filter(pc.ascii_is_decimal(keys))
    if not pc.any(pc.starts_with(numerals, "0")).as_py():
        return 0
    lengths: list[int] = pc.unique(pc.binary_length(numerals)).to_pylist()
    return lengths[0] if len(lengths) == 1 and lengths[0] > 1 else 0


def with_zeros(text: Cells, digits: int) -> Cells:
    """Numerals get back the leading zeros that a spreadsheet drops."""
    if not digits:
        return text
    bare = replace(text, r"^\s*(\d+)(?:[.,]00?)?\s*$", r"\1")
    is_short = pc.and_(pc.ascii_is_decimal(bare), pc.less(pc.binary_length(bare), digits))
    return pc.if_else(is_short, pc.ascii_lpad(bare, digits, "0"), text)


def keys_of(texts: Iterable[str]) -> list[str]:
    keys: list[str] = label_keys(pa.array(list(texts), pa.string())).to_pylist()
    return keys


def is_among(keys: Cells, words: Iterable[str]) -> Array:
    return flags(pc.is_in(keys, pa.array(list(words), keys.type)))


def commonest(group_of_spelling: Array, uses: Array) -> Array:
    """The most used spelling in each of the groups 0, 1, …; group -1 is passed over."""
    order = np.lexsort((-uses, group_of_spelling))
    order = order[group_of_spelling[order] >= 0]
    leaders: Array = order[np.diff(group_of_spelling[order], prepend=-1) != 0]
    return leaders


def locate(wanted: Sequence[str], names: Sequence[str]) -> list[int | None]:
    """The position of each wanted name: its exact spelling or, failing that, a close one."""
    positions: dict[str, int] = {name: index for index, name in enumerate(names)}
    if all(name in positions for name in wanted):
        return [positions[name] for name in wanted]

    def loosely(texts: Sequence[str]) -> list[str]:
        return [key.replace("_", " ") for key in keys_of(texts)]

    taken = set(wanted)
    loose = {key: index for index, key in enumerate(loosely(names)) if names[index] not in taken}
    return [
        positions.get(name, loose.get(key))
        for name, key in zip(wanted, loosely(wanted), strict=True)
    ]


def find(name: str, names: Sequence[str], noun: str) -> int:
    (position,) = locate([name], names)
    if position is None:
        raise InputError(
            tr(
                "There is no {noun} “{name}”; the choices are {choices}.",
                noun=tr(noun),
                name=name,
                choices=quoted(names, 12),
            )
        )
    return position


def name_words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+|#", re.sub(r"([a-z])([A-Z])", r"\1 \2", name).lower())
