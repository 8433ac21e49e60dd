"""Amounts, dates and words that exist only for some outcomes, and so were written afterwards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from engine.base.arrays import Array, cross_count, spread
from engine.base.language import tr
from engine.base.settings import Kind
from engine.tables.audit.labelled import Labelled
from engine.tables.audit.presence import Presence
from engine.tables.audit.recodings import near_perfect_accuracy
from engine.tables.cells import flags
from engine.tables.column import Column, spell
from engine.tables.labels import NUMBER_GAPS, is_among
from engine.tables.notices import quoted
from engine.tables.words import word_uses

# So many different values are no scale of grades or small counts.
_VARIED = 10
_NOTHING = {*NUMBER_GAPS, "0", "not applicable", "无"}  # not translated: in a cell
_SYNONYMS = 3
_WORDS, _PHRASES = 2000, 20


@dataclass(frozen=True)
class Leak:
    reason: str
    # Whether to set the column aside; otherwise it is only pointed out.
    is_clear: bool
    # The columns that are set aside from the same formula.
    kept_without: str | None = None


class LeakFinder:
    """Screens each column on a sample, and takes the figures that it quotes from all the rows."""

    def __init__(self, columns: Sequence[Column], labelled: Labelled) -> None:
        self._columns, self._labelled = columns, labelled
        self._sample = labelled.screening_sample

    def find(self, column: Column, is_lenient: bool) -> Leak | None:
        """With `is_lenient`, a telling word is only pointed out."""
        filled = self._in_presence(column)
        if not _is_note(column) or (filled and filled.is_clear):
            return filled
        worded = self._in_words(column)
        return replace(worded, is_clear=False) if worded and is_lenient else worded or filled

    def why_near_perfect(self, column: Column) -> str | None:
        if not (accuracy := near_perfect_accuracy(column, self._labelled.sample)):
            return None
        return tr(
            "“{name}” alone gets {share} of rows right. It is kept; make sure that it is "
            "known before “{target}” is.",
            name=column.name,
            share=f"{accuracy:.1%}",
            target=self._labelled.target,
        )

    def _in_presence(self, column: Column) -> Leak | None:
        """Whether the column is empty, or holds a placeholder, for all but some of the classes."""
        found = [
            self._filled_for_some(column, placeholder, self._labelled)
            for placeholder in self._placeholders(column)
            if self._filled_for_some(column, placeholder, self._sample)
        ]
        return max(filter(None, found), key=lambda leak: leak.is_clear, default=None)

    def _placeholders(self, column: Column) -> Iterator[float | None]:
        """What may stand for "nothing" besides a gap: no value, the commonest one, or zero."""
        if column.missing:
            yield None
        rows = self._sample.rows
        values, counts = np.unique(column.values[rows][~column.gaps[rows]], return_counts=True)
        if len(values) > 1 and counts.max() > 2:
            commonest = values[counts.argmax()]
            yield commonest
            if column.kind is Kind.NUMBER and commonest != 0 and 0 in values:
                yield 0

    def _filled_for_some(
        self, column: Column, placeholder: float | None, labelled: Labelled
    ) -> Leak | None:
        values, is_gap = column.values[labelled.rows], column.gaps[labelled.rows]
        filled = ~is_gap if placeholder is None else ~is_gap & (values != placeholder)
        presence = Presence.of(filled, labelled)
        if not presence.is_lopsided(0.1, len(self._columns)):
            return None
        distinct = np.unique(values[filled])
        is_amount = _is_amount(column, distinct, int(presence.counts.sum()))
        if placeholder is not None and not _may_mean_nothing(
            column, placeholder, distinct, is_amount
        ):
            return None
        # The share of the holders' rows from which it is pointed out, and set aside.
        notable, clear = (0.1, 0.2) if is_amount else (0.5, 0.5)
        if placeholder == 0 and column.kind is Kind.NUMBER and self._zeros_are_usual:
            if presence.holders.sum() > 1:
                return None
            notable, clear = 0.5, 0.9
        if presence.rate < notable:
            return None
        # A grade that is given to most of many classes still tells those apart.
        is_general = not is_amount and presence.holders.sum() > max(2, len(labelled.classes) / 2)
        is_clear = presence.rate >= clear and presence.has_few_strays and not is_general
        return Leak(why_filled(column, placeholder, presence, labelled), is_clear)

    @cached_property
    def _zeros_are_usual(self) -> bool:
        """As among word frequencies or pixels, where a zero is a measurement like any other."""
        rows = self._sample.rows[spread(len(self._sample.rows), 1000)]
        some = [self._columns[at] for at in spread(len(self._columns), 200)]
        samples = (column.values[rows] for column in some if column.kind is Kind.NUMBER)
        n_sparse = sum(np.mean(each == 0) > 0.25 and len(np.unique(each)) > 2 for each in samples)
        return bool(n_sparse >= max(20, len(some) / 3))

    def _in_words(self, column: Column) -> Leak | None:
        """Whether a word of a text, among its commonest, marks some classes."""
        sample = self._sample
        distinct, positions, numbers = word_uses(column, sample.rows)
        commonest = np.argsort(-np.bincount(numbers), kind="stable")[:_WORDS]
        words = distinct.take(commonest).to_pylist()
        places = pd.Index(commonest).get_indexer(pd.Index(numbers))
        # Shape (n_words, n_classes); the rarer words are counted together first, and dropped.
        counts = cross_count(
            places + 1, len(words) + 1, sample.labels[positions], len(sample.classes)
        )[1:]
        n_tests = len(words) * len(self._columns)
        each = (Presence(row, sample.class_counts) for row in counts)
        telling = {
            w: p for w, p in zip(words, each, strict=True) if w and p.is_lopsided(0.2, n_tests)
        }
        if not telling:
            return None
        # The word with the fewest exceptions first and, of two as good, that of the rarer class.
        best, *rest = sorted(
            telling, key=lambda w: (telling[w].stray_share - telling[w].rate, telling[w].cells)
        )
        chosen = [best]
        if telling[best].rate < 0.5:
            holders = telling[best].holders
            chosen += [w for w in rest if (telling[w].holders == holders).all()][: _SYNONYMS - 1]
        return self._marked_by(column, chosen, n_tests)

    def _marked_by(self, column: Column, words: list[str], n_tests: int) -> Leak | None:
        labelled = self._labelled
        # Searching for the letters is far quicker than splitting every text into words.
        may_have = np.any([flags(pc.match_substring(column.keys, w)) for w in words], axis=0)
        has_it = np.append(may_have, False)[column.values[labelled.rows]]
        has_it[has_it] = _has_any(column, words, labelled.rows[has_it])
        presence = Presence.of(has_it, labelled)
        if not presence.is_lopsided(0.2, n_tests):
            return None
        figures = {"words": quoted(words, _SYNONYMS), **presence.spelled(labelled)}
        if len(words) == 1:
            reason = tr(
                "the word {words} is in {count} of the {rows}, and in {strays} "
                "of the other {others}",
                **figures,
            )
        else:
            reason = tr(
                "one of the words {words} is in {count} of the {rows}, and in "
                "{strays} of the other {others}",
                **figures,
            )
        # Any text on a subject has some words of its own, as have the names of products.
        clear = 0.5 if len(words) == 1 and column.kind is Kind.TEXT else 0.9
        return Leak(reason, presence.rate >= clear and presence.has_few_strays)


def why_filled(
    column: Column, placeholder: float | None, presence: Presence, labelled: Labelled
) -> str:
    if placeholder is None:
        return tr(
            "it is filled in for {count} of the {rows}, and for {strays} of the other {others}",
            **presence.spelled(labelled),
        )
    return tr(
        "it has a value other than {value} in {count} of the {rows}, and in {strays} of the other "
        "{others}",
        value=_spelled(column, placeholder),
        **presence.spelled(labelled),
    )


def _is_note(column: Column) -> bool:
    """Free text, or many short phrases, which are read as categories."""
    if column.kind is not Kind.CATEGORY or column.distinct < _PHRASES:
        return column.kind is Kind.TEXT
    some = column.keys.take(spread(len(column.keys), 200))
    return bool(flags(pc.match_substring_regex(some, r"\pL \pL")).mean() > 0.5)


def _has_any(column: Column, words: Sequence[str], rows: Array) -> Array:
    distinct, positions, numbers = word_uses(column, rows)
    return np.bincount(positions[is_among(distinct, words)[numbers]], minlength=len(rows)) > 0


def _may_mean_nothing(column: Column, value: float, others: Array, is_amount: bool) -> bool:
    """A value that is merely common, like "no smell" among smells, is no placeholder."""
    if column.is_coded:
        return is_amount or (len(others) > 1 and column.keys[int(value)].as_py() in _NOTHING)
    return is_amount and (value == 0 or not others[0] < value < others[-1])


def _is_amount(column: Column, distinct: Array, n_filled: int) -> bool:
    """Whether the filled cells are sums, dates or free text, and not flags, grades or counts."""
    if column.kind is Kind.CATEGORY:
        return False
    is_varied = len(distinct) >= min(_VARIED, max(5, 0.8 * n_filled))
    return bool(is_varied or (not column.is_coded and np.abs(distinct).min() >= _VARIED))


def _spelled(column: Column, value: float) -> str:
    if column.is_coded:
        return quoted([column.labels[int(value)].as_py()])
    return spell(value + 0.0, column.kind)
