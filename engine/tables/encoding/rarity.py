"""Whether enough different people share something for a model or a report to hold it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from engine.base.arrays import Array, spread
from engine.tables.column import Column
from engine.tables.headings import is_named_as_person_code
from engine.tables.labels import name_words
from engine.tables.subset import column_subset

MIN_PEOPLE = 5
# What so large a share of a table has is a kind of row, so in a small table fewer people will do.
COMMON_SHARE = 0.05
_MIN_PEOPLE_OF_FEW = 3
# Nor does a value stand out for its three or four rows in a list of at most so many such values.
_SHORT_LIST = 50

# A column of people has at least so many values. Judged by its name alone, it also has at most so
# many rows to a value, since "name" or "phone" may head a list of products.
_MANY_VALUES = _FEW_ROWS = 20
_EMAIL_OR_PHONE = r"\S@\S+\.\pL|^\+\d[\d ().-]{7,}$|^\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}$"
_PERSONAL = {"name", "surname", "username", "login", "email", "mail", "phone", "mobile", "address"}
_PERSONAL |= {"telephone", "iban", "passport", "ssn", "姓名", "邮箱", "电话", "手机号", "地址"}
_WHOSE = {"first", "last", "full", "family", "customer", "client", "patient", "user", "contact"}
_WHOSE |= {"member", "employee", "student", "person", "guest", "owner", "holder"}


def min_people(total: int) -> int:
    """How many of `total` people must share something."""
    return min(total, int(np.clip(np.ceil(COMMON_SHARE * total), _MIN_PEOPLE_OF_FEW, MIN_PEOPLE)))


@dataclass(frozen=True, eq=False)
class People:
    """Whose the rows are. Each grouping gives the rows of one person one number."""

    n_rows: int
    groupings: tuple[Array, ...] = ()
    most_needed: int = MIN_PEOPLE

    @staticmethod
    def of(columns: Sequence[Column], rows: Array, groups: Array | None) -> "People":
        """By the problem's groups, and by any column of people's codes, names or addresses."""
        named = (_by_value(column, rows) for column in columns if _lists_people(column, rows))
        return People(len(rows), (*(() if groups is None else (groups,)), *named))

    def take(self, positions: Array) -> "People":
        return People(len(positions), tuple(each[positions] for each in self.groupings))

    def seen_in(self, column: Column, rows: Array) -> "People":
        """As one coded column shows them."""
        counts = np.bincount(column.values[rows] + 1)[1:]
        n_values = np.count_nonzero(counts)
        rows_each = counts.sum() / max(1, n_values)
        if n_values <= _SHORT_LIST and _MIN_PEOPLE_OF_FEW <= rows_each <= MIN_PEOPLE:
            return replace(self, most_needed=_MIN_PEOPLE_OF_FEW)
        if 2 * counts[counts < min_people(self.n_rows)].sum() <= counts.sum():
            return self
        # Most rows have a rare value, so one that repeats is taken for one person's too.
        return People(self.n_rows, (*self.groupings, _by_value(column, rows)))

    @cached_property
    def _needed(self) -> Array:
        totals = (self.n_rows, *(len(pd.unique(each)) for each in self.groupings))
        return np.array([min(min_people(total), self.most_needed) for total in totals])

    def count(self, items: Array, positions: Array, n_items: int) -> tuple[Array, Array]:
        """How many people have each item, and whether that is enough.

        The row at `positions[i]` has `items[i]`, and no such pair is given twice.
        """
        counts = [np.bincount(items, minlength=n_items)]
        for grouping in self.groupings:
            pairs = pd.unique(grouping[positions].astype(np.int64) * n_items + items)
            counts.append(np.bincount(pairs % n_items, minlength=n_items))
        return np.min(counts, axis=0), (counts - self._needed[:, None]).min(axis=0) >= 0

    def weights(self, items: Array, positions: Array) -> Array:
        """For each pair, as in `count`: 1 shared among one person's rows that have that item."""
        repeats, n_items = np.ones(len(items)), items.max(initial=0) + 1
        for grouping in self.groupings:
            pairs = pd.factorize(grouping[positions].astype(np.int64) * n_items + items)[0]
            repeats = np.maximum(repeats, np.bincount(pairs)[pairs])
        return 1 / repeats

    def count_values(self, column: Column, rows: Array) -> tuple[Array, Array]:
        """`count` for each of a coded column's values."""
        codes = column.values[rows]
        filled = np.flatnonzero(codes >= 0)
        return self.seen_in(column, rows).count(codes[filled], filled, len(column.keys))


def _lists_people(column: Column, rows: Array) -> bool:
    if len(rows) < len(column.values) and (column.is_coded or is_named_as_person_code(column.name)):
        column = column_subset(column, rows)
    if is_named_as_person_code(column.name) and column.distinct >= _MANY_VALUES:
        return True
    if not column.is_coded or column.distinct < _MANY_VALUES:
        return False
    is_sparse = len(column.values) - column.missing <= _FEW_ROWS * column.distinct
    if is_sparse and _is_personal(name_words(column.name)):
        return True
    return bool(_are_addresses(column, spread(column.distinct, 200)).mean() > 0.5)


def _is_personal(words: list[str]) -> bool:
    if words[-1:] == ["name"] and len(words) > 1:
        return words[-2] in _WHOSE
    return bool(words) and words[-2 if words[1:][-1:] == ["number"] else -1] in _PERSONAL


def _are_addresses(column: Column, codes: Array) -> Array:
    found = pc.match_substring_regex(column.labels.take(codes), _EMAIL_OR_PHONE)
    result: Array = found.to_numpy(zero_copy_only=False)
    return result


def _by_value(column: Column, rows: Array) -> Array:
    """A gap, or a common filler such as "none", joins no rows."""
    values = column.values[rows]
    codes = values.astype(np.int64) if column.is_coded else pd.factorize(values)[0]
    fillers = np.flatnonzero(np.bincount(codes + 1)[1:] >= COMMON_SHARE * len(rows))
    if column.is_coded:
        fillers = fillers[~_are_addresses(column, fillers)]
    is_alone = np.isin(codes, [-1, *fillers])
    return np.where(is_alone, codes.max(initial=0) + 1 + np.arange(len(rows)), codes)
