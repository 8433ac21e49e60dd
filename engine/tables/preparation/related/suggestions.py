"""Which columns are likely to be the key, and which says when a related row came to be."""

from dataclasses import dataclass
from functools import cache
from pathlib import PurePath

import numpy as np

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.tables.column import Column
from engine.tables.headings import is_named_as_id, is_named_as_person_code
from engine.tables.labels import name_words
from engine.tables.preparation.related.keys import Keys, read_keys
from engine.tables.reading.values.numbers import all_whole
from engine.tables.table import Table

_MAX_CANDIDATES = 30
_CODE_WORDS = {"id", "key", "no", "nr", "number", "code", "ref"}
# Fewer different values than this are common to two columns by chance.
_FEW_VALUES = 10


@dataclass(frozen=True)
class KeySuggestion:
    key: str
    related_key: str
    # The share of the main table's rows whose key the related table has.
    matched_share: float
    # Good enough to be used unasked.
    is_plain: bool = False


def table_name(file: str) -> str:
    """orders, of orders.csv.gz."""
    name = PurePath(file)
    return " ".join((name.with_suffix("") if name.suffix == ".gz" else name).stem.split())


def subject_of(table: Table) -> str:
    """Its sheet's name if it is one of several, or else its file's."""
    sheet = table.options.sheet if len(table.sheets) > 1 else None
    return table_name(sheet or table.source.name)


def own_name(column: str) -> str:
    """Without the name of the related table that brought it."""
    return column.rpartition(": ")[2]


def _words(name: str) -> frozenset[str]:
    words = (word.removesuffix("s") for word in name_words(own_name(name)))
    return frozenset(w if w in _CODE_WORDS or len(w) < 6 else w.removesuffix("id") for w in words)


def _may_be_key(column: Column) -> bool:
    if column.is_coded:
        return column.kind is Kind.CATEGORY
    return column.kind is Kind.NUMBER and all_whole(column.values[:1000])


def _is_named_as_key(name: str) -> bool:
    return is_named_as_id(own_name(name)) or is_named_as_person_code(own_name(name))


def _candidates(table: Table, other: Table) -> list[Column]:
    shared = set(map(_words, other.names))
    columns = sorted(
        filter(_may_be_key, table.columns),
        key=lambda c: (not _is_named_as_key(c.name), _words(c.name) not in shared),
    )
    return columns[:_MAX_CANDIDATES]


def suggest_keys(main: Table, related: Table, monitor: Monitor) -> list[KeySuggestion]:
    """Pairs of columns that share values, the likeliest first. Only the first can be plain."""
    subjects = [_words(subject_of(table)) for table in (main, related)]

    @cache
    def keys(column: Column) -> Keys | None:
        monitor.check()
        try:
            return read_keys(column, "").folded()
        except InputError:
            return None

    def rank(own: Column, other: Column) -> int:
        """By the names alone: 0 is the likeliest."""
        first, second = _words(own.name) - _CODE_WORDS, _words(other.name) - _CODE_WORDS
        is_named = _is_named_as_key(own.name) or _is_named_as_key(other.name)
        if first and first == second:
            return 0 if is_named else 1
        # “id” in customers.csv is “customer_id” in another table, as may be a first column.
        if first == subjects[1] and (not second or other is related.columns[0]):
            return 0
        if second == subjects[0] and (not first or own is main.columns[0]):
            return 0
        return 2

    pairs = [(a, b) for a in _candidates(main, related) for b in _candidates(related, main)]
    for wanted in range(3):
        found = []
        for own, other in (pair for pair in pairs if rank(*pair) == wanted):
            if not ((first := keys(own)) and (second := keys(other))):
                continue
            share = float(np.mean(first.places_in(second) >= 0))
            is_listed = first.are_unique or second.are_unique
            is_varied = min(len(first.distinct), len(second.distinct)) >= _FEW_VALUES
            # Small whole numbers are found in any column of ids.
            is_code = own.is_coded or _is_named_as_key(own.name) or own is main.columns[0]
            if share and (wanted < 2 or (is_listed and is_varied and is_code)):
                is_sure = wanted == 0 or (is_listed and (wanted == 1 or own.is_coded))
                found.append((not is_sure, -share, own.name, other.name))
        if found:
            is_plain = sum(not is_unsure for is_unsure, *_ in found) == 1
            return [
                KeySuggestion(key, related_key, -share, is_plain and not is_unsure)
                for is_unsure, share, key, related_key in sorted(found)
            ]
    return []


def date_columns(table: Table, but: str | None = None) -> list[str]:
    """The likeliest to date a row come first: the fullest, and of those the leftmost."""
    dates = [c for c in table.columns if c.kind is Kind.DATE and c.name != but]
    return [column.name for column in sorted(dates, key=lambda column: column.missing)]
