"""Columns of any kind into the matrix of numbers that learners take. No label is read here."""

import dataclasses
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.base.arrays import Array, spread
from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.schema import stored
from engine.base.settings import Kind
from engine.parallel.threads import in_parallel
from engine.tables.cells import SLICE_CELLS, Cells, as_list, as_text, factorise
from engine.tables.column import Column, Format
from engine.tables.encoding.rarity import COMMON_SHARE, MIN_PEOPLE, People
from engine.tables.labels import keys_of
from engine.tables.reading.values.codebooks import are_gap_codes
from engine.tables.reading.values.conversion import sizes_of
from engine.tables.respelling import Vocabulary
from engine.tables.words import split_words, word_uses

DATE_PARTS = {
    "month": marked("{name} (month)"),
    "day": marked("{name} (day)"),
    "weekday": marked("{name} (weekday)"),
    "hour": marked("{name} (hour)"),
}
# What is shown for the values that a model does not name.
OTHER = marked("(other)")
MAX_WORDS = 500
WORD_CELLS = 30_000_000
_LARGEST = 1e30
_BLOCK_CELLS, _LEAST_BLOCK_ROWS = 1_000_000, 2048
_SAMPLE_ROWS = 20_000
# With more pooled values than this, a column is an open list, in which a new one is no news.
_MAX_CHECKSUMS = 100
# One in so many of all strings matches a pooled value's checksum, so none can be read back.
_CHECKSUM_ODDS = 256
_DIGEST_MARK = "\x1f"


@dataclass(frozen=True, eq=False)
class Features:
    """Rows of float32 with NaN for a gap."""

    matrix: Array
    # Per feature: how many categories its codes run over (0 for a quantity), and its input column.
    levels: Array
    sources: Array

    @staticmethod
    def of(matrix: Array, levels: Sequence[int] | None = None) -> "Features":
        """A plain matrix, in which every feature is a column of its own."""
        width = matrix.shape[1]
        sizes = np.zeros(width, dtype=np.int64) if levels is None else np.array(levels)
        values = np.clip(matrix, -_LARGEST, _LARGEST).astype(np.float32)
        return Features(values, sizes, np.arange(width))


@stored("encoder")
@dataclass(frozen=True)
class ColumnEncoder:
    name: str
    format: Format
    # Numbers are stored as (value - offset) * scale, so that float32 loses nothing that matters.
    offset: float = 0.0
    scale: float = 1.0
    # The keys of a column's categories, the words of a text, or the parts of a date.
    terms: tuple[str, ...] = ()
    # The least and greatest number seen in training.
    low: float = 0.0
    high: float = 0.0
    # Whether rare categories were pooled. They and new ones take the code after the last term's.
    has_other: bool = False
    # These tell a pooled category from a new one. There are none where new ones are to be expected.
    checksums: tuple[int, ...] = ()
    # For exports: how the terms and gaps were typed, where that is not the term itself. None in a
    # model from format version 1 or 2, and for a column that does not hold categories.
    typed: tuple[str, ...] | None = None

    @property
    def levels(self) -> list[int]:
        if self.format.kind is Kind.CATEGORY:
            return [max(1, len(self.terms) + self.has_other)]
        return [0] * (1 if self.format.kind is Kind.NUMBER else len(self.terms) + 1)

    @property
    def feature_names(self) -> list[str]:
        if self.format.kind is Kind.TEXT:
            return [
                tr("{name} (words)", name=self.name),
                *(tr("{name} has “{word}”", name=self.name, word=word) for word in self.words),
            ]
        parts = self.terms if self.format.kind is Kind.DATE else ()
        return [self.name, *(tr(DATE_PARTS[part], name=self.name) for part in parts)]

    @property
    def words(self) -> list[str]:
        return [OTHER if term.startswith(_DIGEST_MARK) else term for term in self.terms]

    def spellings(self, column: Column, codes: Sequence[int]) -> tuple[str, ...]:
        """Categories as they were typed in the training column."""
        terms = [self.terms[code] if code < len(self.terms) else None for code in codes]
        places = pc.index_in(pa.array(terms, column.keys.type), column.keys)
        return tuple(column.labels.take(places).fill_null(OTHER).to_pylist())

    def encode(self, column: Column, rows: Array, lookup: Array | None = None) -> Array:
        """One row of the result per feature. `lookup` spares making one at every call."""
        values = column.values[rows]
        if self.format.kind is Kind.CATEGORY:
            keys, filled = column.keys, values >= 0
            if lookup is None and len(values) < len(keys):
                keys, values = keys.take(values[filled]), np.where(filled, filled.cumsum() - 1, -1)
            codes: Array = (self.lookup(keys) if lookup is None else lookup)[values]
            return codes[None]
        if self.format.kind is Kind.TEXT:
            return self._word_features(column.keys, values)
        with np.errstate(over="ignore"):
            amounts: Array = ((values - self.offset) * self.scale).clip(-_LARGEST, _LARGEST)
        if not self.terms:
            return amounts[None]
        return np.stack([amounts, *(_date_part(values, part) for part in self.terms)])

    def restore(self, feature_value: float) -> float:
        """A number or date in the column's own units again."""
        return float(str(np.float32(feature_value))) / self.scale + self.offset

    def unseen(self, column: Column) -> Array:
        """Which rows hold a category that the training rows did not, where that is news."""
        if self.format.kind is not Kind.CATEGORY or (self.has_other and not self.checksums):
            return np.zeros(len(column.values), dtype=bool)
        is_new = ~(self.lookup(column.keys)[:-1] < len(self.terms))
        if self.checksums:
            found = _checksums(column.keys.filter(is_new), len(self.checksums))
            is_new[is_new] = ~np.isin(found, self.checksums)
        result: Array = np.append(is_new, False)[column.values]
        return result

    def far_out(self, column: Column) -> Array:
        """Which rows hold a number further from the training range than that range is wide."""
        if self.format.kind is not Kind.NUMBER:
            return np.zeros(len(column.values), dtype=bool)
        reach = self.high - self.low
        return (column.values < self.low - reach) | (column.values > self.high + reach)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.terms)

    @cached_property
    def _has_digests(self) -> bool:
        return any(term.startswith(_DIGEST_MARK) for term in self.terms)

    def lookup(self, keys: Cells) -> Array:
        """The code of each of a column's categories, and last NaN for a gap.

        One that is not among the terms is "other" or, if no such level was learned, a gap.
        """
        codes = self._find(keys)
        if self.has_other:
            codes = np.nan_to_num(codes, nan=len(self.terms))
        return np.append(codes, np.nan)

    def _find(self, keys: Cells) -> Array:
        """Each key's position among the terms, or NaN."""
        codes = self._vocabulary.exact(keys)
        if self._has_digests:
            absent = np.isnan(codes)
            digests = pa.array(map(digest, keys.filter(absent).to_pylist()), pa.string())
            codes[absent] = self._vocabulary.exact(digests)
        is_category = self.format.kind is Kind.CATEGORY
        return self._vocabulary.with_respelled(codes, keys) if is_category else codes

    def _word_features(self, keys: Cells, codes: Array) -> Array:
        """The number of words, then whether each word of the vocabulary occurs."""
        filled = np.flatnonzero(codes >= 0)
        words, owners = split_words(keys.take(codes[filled]))
        numbers, distinct = factorise(words)
        found = np.nan_to_num(self._find(distinct), nan=-1).astype(np.int64)[numbers]
        features = np.zeros((len(self.terms) + 1, len(codes)), dtype=np.float32)
        features[0, filled] = np.bincount(owners, minlength=len(filled))
        features[1 + found[found >= 0], filled[owners[found >= 0]]] = 1
        return features


def shown_term(spelling: str) -> str:
    return tr(OTHER) if spelling == OTHER else spelling


def digest(key: str) -> str:
    """A term that matches `key` without spelling it, for a model that was fitted unpooled."""
    return _DIGEST_MARK + hashlib.blake2b(key.encode(), digest_size=8).hexdigest()


def _checksums(keys: Cells, n_pooled: int) -> list[int]:
    return [int(digest(key)[1:], 16) % (_CHECKSUM_ODDS * n_pooled) for key in keys.to_pylist()]


def fit_encoders(
    columns: Sequence[Column],
    rows: Array,
    monitor: Monitor | None = None,
    people: People | None = None,
) -> tuple[ColumnEncoder, ...]:
    people = people or People(len(rows))
    texts = sum(column.kind is Kind.TEXT for column in columns)
    words = int(np.clip(WORD_CELLS / len(rows), 30, MAX_WORDS) / max(1, texts) ** 0.5)
    some_rows = rows[spread(len(rows), _SAMPLE_ROWS)]
    encoders = []
    for column in columns:
        if monitor:
            monitor.check()
        if column.kind is Kind.CATEGORY:
            encoders.append(_fit_categories(column, rows, people))
        elif column.kind is Kind.TEXT:
            terms = tuple(vocabulary(column, rows, people)[:words])
            how = labelling_only(column, people.count_values(column, rows)[1])
            encoders.append(ColumnEncoder(column.name, how, terms=terms))
        else:
            encoders.append(_fit_quantity(column, rows, some_rows))
    return tuple(encoders)


def encode(
    encoders: Sequence[ColumnEncoder],
    columns: Sequence[Column | None],
    rows: Array,
    cores: int | None = None,
    monitor: Monitor | None = None,
) -> Features:
    levels = [encoder.levels for encoder in encoders]
    starts = np.cumsum([0, *map(len, levels)])
    matrix = np.empty((len(rows), starts[-1]), dtype=np.float32)
    step = max(_LEAST_BLOCK_ROWS, min(_BLOCK_CELLS // max(1, starts[-1]), SLICE_CELLS))

    lookups = {
        at: encoders[at].lookup(column.keys)
        for at, column in enumerate(columns if len(rows) > step else ())
        if column is not None and encoders[at].format.kind is Kind.CATEGORY
    }

    def fill(first: int) -> None:
        some = rows[first : first + step]
        # Filled feature by feature and then turned, which is quicker than writing with a stride.
        block = np.full((starts[-1], len(some)), np.nan, dtype=np.float32)
        for at, column in enumerate(columns):
            if monitor:
                monitor.check()
            if column is not None:
                block[starts[at] : starts[at + 1]] = encoders[at].encode(
                    column, some, lookups.get(at)
                )
        matrix[first : first + step] = block.T

    in_parallel(fill, range(0, len(rows), step), cores)
    sources = np.repeat(np.arange(len(encoders)), np.diff(starts))
    return Features(matrix, np.concatenate(levels), sources)


def _fit_categories(column: Column, rows: Array, people: People) -> ColumnEncoder:
    counts = np.bincount(column.values[rows] + 1, minlength=len(column.keys) + 1)[1:]
    holders, is_common = people.count_values(column, rows)
    is_common &= counts > 0
    # Commonest first, and ties by spelling: the order of the rows must not show through.
    kept = column.keys.filter(is_common)
    by_spelling = pc.sort_indices(kept).to_numpy()
    terms = kept.take(by_spelling[np.argsort(-counts[is_common][by_spelling], kind="stable")])
    pooled = column.keys.filter((counts > 0) & ~is_common)
    # Good and Turing: values that one person has are about as frequent as new ones will be.
    lone = counts[holders == 1]
    expects_new = len(lone) >= MIN_PEOPLE and lone.sum() >= COMMON_SHARE * counts.sum()
    is_open = expects_new or len(pooled) > _MAX_CHECKSUMS
    if len(pooled) and not is_open and column.format.codebook:
        # A file without value labels holds a pooled category as its code.
        labels = column.format.codebook.labels
        codes = pa.array(keys_of(labels), pooled.type)
        pooled = pa.concat_arrays([pooled, codes.filter(_are_labels_among(labels, pooled))])
    return ColumnEncoder(
        column.name,
        labelling_only(column, is_common),
        terms=tuple(as_list(terms)),
        has_other=len(pooled) > 0,
        checksums=() if is_open else tuple(sorted(_checksums(pooled, len(pooled)))),
        typed=_typed(column, rows, is_common),
    )


def _typed(column: Column, rows: Array, is_common: Array) -> tuple[str, ...]:
    codes, spellings = factorise(as_text(column.shown))
    # Both end with a place for the code -1, that of an empty cell or a gap.
    is_kept = np.zeros(len(spellings) + 1, dtype=bool)
    is_kept[codes[rows]] = np.append(is_common, True)[column.values[rows]]
    kept = spellings.filter(is_kept[:-1])
    return tuple(sorted(set(as_list(kept)).difference(as_list(column.keys.filter(is_common)))))


def labelling_only(column: Column, is_common: Array) -> Format:
    """The column's format, less the value labels of rare values, which may be people's names."""
    if not (book := column.format.codebook):
        return column.format
    is_kept = _are_labels_among(book.labels, column.keys.filter(is_common))
    is_kept = is_kept | are_gap_codes(pa.array(keys_of(book.labels), pa.string()), book)
    book = dataclasses.replace(book, labels=dict(compress(book.labels.items(), is_kept)))
    return dataclasses.replace(column.format, codebook=book)


def _are_labels_among(labels: Mapping[str, str], keys: Cells) -> Array:
    wanted = set(keys_of(keys.to_pylist()))
    return np.array([key in wanted for key in keys_of(labels.values())], dtype=bool)


def _fit_quantity(column: Column, rows: Array, some_rows: Array) -> ColumnEncoder:
    name, how = column.name, column.format
    values = column.values[some_rows]
    values = values[~column.gaps[some_rows]] if column.missing else values
    if not len(values):
        return ColumnEncoder(name, how)
    how = dataclasses.replace(how, sizes=sizes_of(values) if column.kind is Kind.NUMBER else None)
    seen = column.values if len(rows) == len(column.values) else column.values[rows]
    low, high = float(np.nanmin(seen)), float(np.nanmax(seen))
    size = max(abs(low), abs(high))
    offset = low if high / 2 - low / 2 < size / 2000 or column.kind is Kind.DATE else 0.0
    scale = 1.0
    if not 1e-9 < size < 1e15 and (nonzero := np.abs(values[values != 0])).size:
        # By the usual size and not the greatest, or one wild value would flatten the rest.
        usual = float(np.sort(nonzero)[len(nonzero) // 2])
        scale = 1.0 if 1e-9 < usual < 1e15 else 1 / max(usual, 1e-300)
    parts = [part for part in DATE_PARTS if column.kind is Kind.DATE]
    varying = tuple(part for part in parts if np.ptp(_date_part(values, part)) > 0)
    return ColumnEncoder(name, how, offset, scale, varying, low, high)


def _date_part(days: Array, part: str) -> Array:
    whole = np.floor(days + 1e-9)
    if part == "hour":
        hours: Array = np.round((days - whole) * 24, 3)
        return hours
    if part == "weekday":
        weekdays: Array = (whole + 3) % 7
        return weekdays
    dates = np.nan_to_num(whole).astype(np.int64).astype("datetime64[D]")
    months = dates.astype("datetime64[M]")
    number = months.astype(np.int64) % 12 if part == "month" else (dates - months).astype(np.int64)
    return np.where(np.isnan(days), np.nan, number + 1)


def vocabulary(column: Column, rows: Array, people: People) -> list[str]:
    """The words that enough people use, commonest first, less those in nearly every text."""
    some = spread(len(rows), _SAMPLE_ROWS)
    rows, people = rows[some], people.take(some)
    distinct, positions, numbers = word_uses(column, rows)
    counts = np.bincount(numbers, minlength=len(distinct))
    _, is_common = people.seen_in(column, rows).count(numbers, positions, len(distinct))
    is_useful = is_common & (counts <= 0.95 * np.count_nonzero(~column.gaps[rows]))
    useful = pa.table({"word": distinct, "count": counts}).filter(is_useful)
    ranked = useful.sort_by([("count", "descending"), ("word", "ascending")])
    return [word for word in ranked["word"].to_pylist() if word]
