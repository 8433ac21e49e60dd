"""Keys as people save them: 12, 12.0, 0012 and " 12" are one key, and no digit is ever lost."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.settings import Kind
from engine.tables.cells import Cells, as_list, as_text, factorise, matches, replace
from engine.tables.column import Column, spell
from engine.tables.labels import GAPS, is_among, tidy
from engine.tables.notices import quoted
from engine.tables.preparation.related.times import seconds

_NUMBER = r"^-?\d+(?:\.\d+)?$"
# As a spreadsheet writes a long number once it has rounded it.
_ROUNDED = r"^\d(?:[.,]\d+)?[eE]\+\d+$"
# Where spelling tells keys apart, this share may have a twin in the other table by chance.
_FEW_RESPELLED = 0.1


@dataclass(frozen=True, eq=False)
class Keys:
    name: str
    # Each row's place in `distinct`, or -1.
    codes: Array
    distinct: Cells
    # The first cell as it was saved, for a sentence.
    example: str
    are_dates: bool = False

    @property
    def are_unique(self) -> bool:
        return len(self.distinct) == np.count_nonzero(self.codes >= 0)

    def folded(self) -> "Keys":
        """Without regard to case or leading zeros."""
        return self._respelled(_folded(self.distinct))

    def variants(self) -> list[str]:
        """Two keys that differ only in case or leading zeros."""
        groups, _ = factorise(_folded(self.distinct))
        places = np.flatnonzero(groups == np.bincount(groups).argmax())[:2]
        return as_list(self.distinct.take(places))

    def spelled(self, is_exact: bool) -> "Keys":
        return self if is_exact else self.folded()

    def places_in(self, other: "Keys") -> Array:
        """For each row, the other's code of its key, or -1."""
        places = pc.fill_null(pc.index_in(self.distinct, other.distinct), -1).to_numpy()
        found: Array = np.append(places, np.int32(-1))[self.codes]
        return found

    def _respelled(self, spellings: Cells) -> "Keys":
        groups, distinct = factorise(spellings)
        codes = np.append(groups, np.int32(-1))[self.codes]
        return Keys(self.name, codes, distinct, self.example, self.are_dates)


# A column's keys are wanted again for each suggestion, and each change to a request.
_READ: WeakKeyDictionary[Column, Keys] = WeakKeyDictionary()


def _folded(keys: Cells) -> Cells:
    return replace(pc.utf8_lower(keys), r"^0+(\d+)$", r"\1")


def read_keys(column: Column, file: str, are_dates: bool = False) -> Keys:
    """From the cells as they were saved, since a column's values are floats."""
    if are_dates:
        codes, moments = factorise(pa.array(seconds(column.values), mask=column.gaps))
        example = spell(column.present[0], Kind.DATE) if len(moments) else ""
        return Keys(column.name, codes, as_text(moments), example, are_dates=True)
    if column not in _READ:
        _READ[column] = _spelled_keys(column, file)
    return _READ[column]


def _spelled_keys(column: Column, file: str) -> Keys:
    codes, saved = factorise(column.cells)
    text = tidy(_in_full(saved).cast(pa.string()))
    if (is_rounded := matches(text, _ROUNDED)).any():
        raise InputError(
            tr(
                "In “{file}”, keys in “{name}” such as {cell} were rounded when they were saved; "
                "export that column as text.",
                file=file,
                name=column.name,
                cell=quoted([text[int(is_rounded.argmax())].as_py()]),
            )
        )
    text = pc.if_else(is_among(pc.utf8_lower(text), GAPS), pa.scalar(None, text.type), text)
    example = next(iter(text.drop_null()[:1].to_pylist()), "")
    is_grouped = matches(text, r"^[1-9]\d{0,2}(?:,\d{3})+$")
    text = pc.if_else(is_grouped, pc.replace_substring(text, ",", ""), text)
    text = replace(text, r"^(-?\d+)[.,]00?$", r"\1")
    return Keys(column.name, codes, text, example)._respelled(text)


def _in_full(saved: Cells) -> Cells:
    """A float keeps its exponent only if it is too large to have kept every digit."""
    if pa.types.is_decimal(saved.type):
        return replace(as_text(saved), r"\.0+$", "")
    if not pa.types.is_floating(saved.type):
        return as_text(saved)
    values = saved.to_numpy(zero_copy_only=False)
    is_exact = (np.abs(values) < 2.0 ** (np.finfo(values.dtype).nmant + 1)) & (
        values == np.floor(values)
    )
    whole = pa.array(np.where(is_exact, values, 0).astype(np.int64))
    if is_exact.all():
        return as_text(whole)
    others = as_text(saved).to_numpy(zero_copy_only=False)
    is_large = np.isfinite(values) & (values == np.floor(values)) & ~is_exact
    others[is_large] = [f"{abs(value):e}" for value in values[is_large]]
    return pc.if_else(is_exact, as_text(whole), pa.array(others, pa.string()))


def need_exact_match(main: Keys, related: Keys, file: str) -> bool:
    """Whether spellings such as 007 and 7, or aB and Ab, are different things in these tables."""
    loose = main.folded(), related.folded()
    has_variants = [
        len(folded.distinct) < len(keys.distinct)
        for keys, folded in zip((main, related), loose, strict=True)
    ]
    if not any(has_variants):
        return False
    n_exact, n_loose = (
        [np.count_nonzero(one.places_in(other) >= 0) for one, other in (pair, pair[::-1])]
        for pair in ((main, related), loose)
    )
    if all(has_variants) and n_exact == n_loose:
        # Both tables tell them apart in just the same way.
        return True
    # A table that lists each key once has no slips of spelling, but a few orders may have.
    is_list = related.are_unique and 2 * len(loose[1].distinct) > len(related.distinct)
    if not (main.are_unique and has_variants[0]) and not (is_list and has_variants[1]):
        return False
    if not all(has_variants) and n_loose[0] - n_exact[0] > _FEW_RESPELLED * n_loose[0]:
        lister = main if has_variants[0] else related
        raise InputError(
            tr(
                "“{name}” has the different keys {cells}, but the table and “{file}” do not spell "
                "their keys alike; save the key as text in both.",
                name=lister.name,
                cells=quoted(lister.variants()),
                file=file,
            )
        )
    return True


def are_of_other_kinds(main: Keys, related: Keys) -> bool:
    """One has only numbers, and the other none."""
    first, second = (matches(keys.distinct, _NUMBER) for keys in (main, related))
    if not (len(first) and len(second)):
        return False
    return bool((first.all() and not second.any()) or (second.all() and not first.any()))


def mismatch(main: Keys, related: Keys, file: str) -> InputError:
    if not (len(main.distinct) and len(related.distinct)):
        empty = related if len(main.distinct) else main
        return InputError(
            tr(
                "“{name}” is empty, so it cannot be the key of “{file}”.",
                name=empty.name,
                file=file,
            )
        )
    return InputError(
        tr(
            "No key matches: “{name}” has values such as {cell}, but “{related}” in “{file}” has "
            "values such as {other}.",
            name=main.name,
            cell=quoted([main.example]),
            related=related.name,
            file=file,
            other=quoted([related.example]),
        )
    )
