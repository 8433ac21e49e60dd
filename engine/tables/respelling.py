"""Recognising a category that a spreadsheet has respelled: 1234 for 01234, or 1 for True."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array
from engine.tables.cells import Cells, matches
from engine.tables.labels import label_keys

_FEW_KEYS = 200
_NUMBER = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,3})?"
# As spreadsheets write them in the languages that have their own words.
_TRUTH = {
    **dict.fromkeys(["true", "wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro"], "1"),
    **dict.fromkeys(["false", "falsch", "faux", "falso", "onwaar"], "0"),
}


class Vocabulary:
    """The keys of the categories that a model knows."""

    def __init__(self, terms: Sequence[str]) -> None:
        self._terms = pa.array(terms, pa.string())
        self._code_of_term = {term: code for code, term in enumerate(terms)}

    def codes(self, keys: Cells) -> Array:
        """Each key's place among the terms, or NaN if it is none, or could be more than one."""
        return self.with_respelled(self.exact(keys), keys)

    def exact(self, keys: Cells) -> Array:
        if len(keys) > _FEW_KEYS:
            return np.array(pc.index_in(keys, self._terms).to_numpy(zero_copy_only=False), float)
        # Arrow would index all the terms anew, even for the one row of a what-if.
        return np.array([self._code_of_term.get(key, np.nan) for key in keys.to_pylist()], float)

    def with_respelled(self, codes: Array, keys: Cells) -> Array:
        if len(unknown := np.flatnonzero(np.isnan(codes))):
            loose = _loosened(keys.take(unknown))
            codes[unknown] = [self._code_of_loose.get(key, np.nan) for key in loose]
        return codes

    @cached_property
    def _code_of_loose(self) -> dict[str, float]:
        codes: dict[str, float] = {}
        for code, key in enumerate(_loosened(self._terms)):
            codes[key] = np.nan if key in codes else code
        return codes


def _loosened(keys: Cells) -> list[str]:
    """What is left of each key once a spreadsheet has opened and saved it."""
    keys = label_keys(keys)
    loose = [_TRUTH.get(key, key) for key in keys.to_pylist()]
    for at in np.flatnonzero(matches(keys, f"^{_NUMBER}$")):
        # Two long codes that share their first 15 digits are different codes.
        is_long = len(loose[at]) > 15 and re.fullmatch(r"\d+", loose[at])
        loose[at] = (
            loose[at].lstrip("0") if is_long else f"{float(loose[at].replace(',', '.')):.15g}"
        )
    return loose
