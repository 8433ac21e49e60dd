"""A column of categories in SQL, and values that depend on nothing but its category."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Array
from engine.export.graph import Lookup, TextOp
from engine.export.sql.terms import (
    NULL,
    Op,
    Term,
    among,
    case,
    compare,
    constant,
    is_null,
    named,
    negated,
    term,
    text_call,
)

# With more categories than this, a list of their names is too long to read or to repeat.
_FEW_LEVELS = 50
_BRANCHES = 16


class Category:
    """Its states are the codes and, last, a gap. Case and outer spaces count as in Discern."""

    def __init__(self, lookup: Lookup, text: Term, prefers_names: bool) -> None:
        """`text` is the lookup's source."""
        matches_case, is_column = lookup.matches_case, text.op is Op.TEXT_COLUMN
        self.name: str = text.value if is_column else "text"
        codes = np.array([*lookup.codes.values(), lookup.default])
        n_levels = int(np.nan_to_num(codes, nan=-1).max()) + 1
        self.codes = np.append(np.arange(n_levels, dtype=float), np.nan)
        self.goes_by_name = prefers_names and n_levels <= _FEW_LEVELS
        # SQLite and PostgreSQL lower ASCII alone here, so other capitals are replaced one by one.
        letters = () if matches_case else sorted(set("".join(lookup.codes)))
        capitals = {
            capital: capital.lower()[0]
            for letter in letters
            for capital in (letter, letter.upper())
            if len(capital) == 1 and not capital.isascii() and capital != capital.lower()
        }
        if is_column:
            self._text = text if matches_case else term(Op.LOWER_TEXT_COLUMN, value=self.name)
        else:
            self._text = text_call(TextOp.TRIM, text)
            self._text = self._text if matches_case else text_call(TextOp.LOWER, self._text)
        for pair in capitals.items():
            self._text = term(Op.REPLACE, self._text, *map(constant, pair))
        if capitals:
            self._text = named(self._text, "lower", self.name)
        table = str.maketrans(capitals)
        self._unseen = n_levels if np.isnan(lookup.default) else int(lookup.default)
        self._spellings: dict[int, dict[str, None]] = defaultdict(dict)
        for spelling, code in lookup.codes.items():
            key = spelling.strip(" ")
            key = key if matches_case else key.translate(table).encode().lower().decode()
            # PostgreSQL's text cannot hold a NUL.
            if "\0" not in key:
                self._spellings[n_levels if np.isnan(code) else int(code)][key] = None

    @cached_property
    def _key(self) -> Term:
        """NULL for the words that mean a gap, unless any unlisted word is one."""
        gap = len(self.codes) - 1
        if self._unseen == gap:
            return self._text
        is_gap = among(self._text, self._spellings[gap])
        return named(case([(is_gap, NULL)], self._text), "category", self.name)

    @cached_property
    def code(self) -> Term:
        return named(self.by_name(self.codes), "code", self.name)

    def is_among(self, chosen: Array) -> Term:
        """`chosen` has a flag for each state."""
        if chosen[self._unseen]:
            return negated(self.is_among(~chosen))
        states = np.flatnonzero(chosen[:-1]).tolist()
        keys = [key for state in states for key in self._spellings[state]]
        return among(self._key, keys, bool(chosen[-1]))

    def by_name(self, values: Array) -> Term:
        """`values` has one for each state."""
        results = [constant(value) for value in values.tolist()]
        default, keys = results[self._unseen], defaultdict[Term, list[str]](list)
        for state, result in enumerate(results[:-1]):
            if result is not default:
                keys[result] += self._spellings[state]
        branches = [(among(self._key, own), result) for result, own in keys.items()]
        if results[-1] is not default:
            branches.insert(0, (is_null(self._key), results[-1]))
        return case(branches, default)


@dataclass(frozen=True, eq=False)
class ByCategory:
    category: Category
    # One for each of its states.
    values: Array

    @cached_property
    def term(self) -> Term:
        category, values = self.category, self.values
        if values.dtype == bool:
            return category.is_among(values)
        if np.array_equal(values, category.codes, equal_nan=True):
            return category.code
        if category.goes_by_name or len(values) == 1:
            return category.by_name(values)
        return case([(is_null(category.code), values[-1])], look_up(category.code, values[:-1]))


def look_up(index: Term, values: Array, start: int = 0) -> Term:
    """The value at `index` - `start`. A long list is searched as a tree."""
    if (values == values[0]).all() or np.isnan(values).all():
        return constant(values[0])
    step = -(-len(values) // _BRANCHES)
    *pieces, (_, last) = (
        (start + at + step, look_up(index, values[at : at + step], start + at))
        for at in range(0, len(values), step)
    )
    return case(((compare(index, "<", end), piece) for end, piece in pieces), last)
