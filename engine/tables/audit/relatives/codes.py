"""Columns whose repeated values may each stand for one subject."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine.base.arrays import Array, cross_count, spread
from engine.base.settings import Kind
from engine.tables.audit.groups import sets_by_value
from engine.tables.audit.relatives.evidence import Evidence, Pairs, Sample, are_equal, typical_size
from engine.tables.column import Column
from engine.tables.headings import (
    is_named_as_category,
    is_named_as_id,
    is_named_as_quantity,
    is_named_as_subject,
)

_MAX_COLUMNS = 48
_SAMPLE_ROWS = 5000
_BANDS = 6
_MIN_VALUES = 10
_MIN_PAIRS = 15
# The gain in kappa, and that gain times the share of rows that repeat a value. A column that looks
# like no code needs far more, since equal measurements often have an innocent cause.
_MIN_GAIN, _MIN_HARM, _MIN_HARM_OF_MEASURE = 0.1, 0.01, 0.25
_MIN_Z = 3.5
# The kappa of labels that belong to the subject, allowing for a few slips.
_EXACT = 0.98
# Whole numbers from this size up are seldom measurements.
_LONG_NUMBER = 1e5


@dataclass(frozen=True, eq=False)
class Code:
    column: Column
    sample: Sample
    # Positions of some labelled rows, in the order of their values, and those values.
    positions: Array
    values: Array
    set_size: float
    n_sets: float
    repeating_share: float
    # A value such as 0 or "guest" that stands for no one in particular.
    filler: float | None

    @cached_property
    def _pairs(self) -> tuple[Pairs, Pairs]:
        """Rows with the same value, and rows with neighbouring values."""
        ends = np.hstack(
            [np.arange(len(self.values) - lag) + np.array([[0], [lag]]) for lag in (1, 2, 3)]
        )
        is_same = self.values[ends[0]] == self.values[ends[1]]
        return self.positions[ends[:, is_same]], self.positions[ends[:, ~is_same]]

    def share_within(self, groups: Array) -> float:
        """Of the pairs of rows with the same value, the share that are in one group."""
        return float(np.mean(np.equal(*groups[self._pairs[0]])))

    def evidence(self, groups: Array) -> Evidence | None:
        """If rows with the same value, and not yet in one group, share their labels."""
        same, neighbours = (_across(pairs, groups) for pairs in self._pairs)
        if min(same.shape[1], neighbours.shape[1]) < _MIN_PAIRS:
            return None
        # Rows with the same measurement are alike too, but no more than those with the next one.
        controls = None if self.column.is_coded else neighbours
        evidence = Evidence(self.sample, same, controls, self.column.name)
        harm = _MIN_HARM if self.looks_like_code and not self._is_measure else _MIN_HARM_OF_MEASURE
        gain = max(
            _MIN_GAIN if self.column.is_coded or self.is_serial else 2 * _MIN_GAIN,
            harm / self.repeating_share,
        )
        is_shared = evidence.shares_labels(gain, _MIN_Z) or (
            # Subjects are often numbered class by class.
            self.looks_like_code
            and evidence.has_one_label
            and Evidence(self.sample, same, None).shares_labels(gain, _MIN_Z)
            and (evidence.shares_inputs or self._counts_off_subjects(evidence))
        )
        return evidence if is_shared else None

    def marks_subjects(self, evidence: Evidence) -> bool:
        """Rather than a category. The heading decides only where the rows leave that open."""
        if self.n_sets < self.sample.fewest_sets or self.is_named_category(evidence):
            return False
        return evidence.marks_subjects(self.set_size, self.n_sets) or (
            self.looks_like_code and (is_named_as_subject(self.column.name) or self._is_by_design)
        )

    def is_named_category(self, evidence: Evidence) -> bool:
        # A product may well have one price.
        is_telling = evidence.repeats_measurements if self.sample.is_number else evidence.is_telling
        return is_named_as_category(self.column.name) and not is_telling

    @property
    def _is_by_design(self) -> bool:
        name = self.column.name
        return not is_named_as_quantity(name) and self.sample.is_designed(self.sets())

    @cached_property
    def looks_like_code(self) -> bool:
        """Text, or whole numbers that are serial, long, or all of one length."""
        if self.column.is_coded or not self._is_whole:
            return self.column.is_coded
        least, most = self.values[0], self.values[-1]
        is_even = least >= _LONG_NUMBER / 10 and len(f"{least:.0f}") == len(f"{most:.0f}")
        return bool(self.is_serial or is_even or np.median(self.values) >= _LONG_NUMBER)

    @cached_property
    def _is_measure(self) -> bool:
        """Whether a numeric target moves with the values, so that equal ones are bound to agree."""
        if not self.sample.is_number or self.column.is_coded or is_named_as_id(self.column.name):
            return False
        return self._has_trend()

    @cached_property
    def is_serial(self) -> bool:
        """Whole numbers with few unused ones between them."""
        steps = np.diff(np.unique(self.values))
        return self._is_whole and bool(np.mean(steps <= 2) >= 0.9)

    @property
    def _is_whole(self) -> bool:
        return self.column.kind is Kind.NUMBER and not (self.values % 1).any()

    def _counts_off_subjects(self, evidence: Evidence) -> bool:
        """The days of a year count off rows too, but their labels mix where a season turns."""
        if evidence.kappa < _EXACT or is_named_as_quantity(self.column.name):
            return False
        sizes = np.unique(self.values, return_counts=True)[1]
        return self.is_serial and are_equal(sizes)

    def is_only_a_name(self, has_one_label: bool) -> bool:
        """Rather than something to learn from, such as a subject's income or a description."""
        if self.column.kind is Kind.CATEGORY or (self.is_serial and has_one_label):
            return True
        return self._is_whole and self.looks_like_code and not self._has_trend()

    def _has_trend(self) -> bool:
        """Whether the labels differ among the quarters of the values, by a chi-squared test."""
        labels = self.sample.strata(self.positions[np.unique(self.values, return_index=True)[1]])
        quarters = np.arange(len(labels)) * 4 // len(labels)
        counts = cross_count(quarters, 4, labels, labels.max() + 1)
        counts = counts[:, counts.any(axis=0)]
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(labels)
        freedom = 3 * (counts.shape[1] - 1)
        return bool(
            ((counts - expected) ** 2 / expected).sum() > freedom + 3 * (2 * freedom) ** 0.5
        )

    def sets(self) -> Array:
        return sets_by_value(self.column, self.sample.rows, self.filler)


def _across(pairs: Pairs, groups: Array) -> Pairs:
    """One pair for every two groups: more would only repeat what it says."""
    low, high = np.sort(groups[pairs].astype(np.int64), axis=0)
    first = np.unique(low * len(groups) + high, return_index=True)[1]
    return pairs[:, first[low[first] != high[first]]]


def candidate_codes(columns: Sequence[Column], sample: Sample) -> list[Code]:
    """Categories first, then those with the most values."""
    found = (_as_code(column, sample) for column in _likeliest(columns, sample.rows))
    codes = [code for code in found if code]
    return sorted(codes, key=lambda code: (code.column.kind is not Kind.CATEGORY, -code.n_sets))


def _likeliest(columns: Sequence[Column], rows: Array) -> Iterator[Column]:
    """Of a wide table's varied columns: text, then whole numbers, from its two sides inwards."""
    some = rows[spread(len(rows), 300)]
    ranked = []
    for at, column in enumerate(columns):
        values = column.values[some]
        if len(columns) <= _MAX_COLUMNS or len(pd.unique(values)) >= _MIN_VALUES:
            rank = 0 if column.is_coded else 1 + bool((values % 1 > 0).any())
            ranked.append((rank, min(at, len(columns) - at), at))
    return (columns[at] for _, _, at in sorted(ranked)[:_MAX_COLUMNS])


def _as_code(column: Column, sample: Sample) -> Code | None:
    rows, random = sample.rows, np.random.default_rng(0)
    positions = np.arange(len(rows))
    if len(rows) > _SAMPLE_ROWS:
        positions = random.choice(len(rows), _SAMPLE_ROWS, replace=False)
    n_drawn = len(positions)
    positions = positions[~column.gaps[rows[positions]]]
    values = column.values[rows[positions]]
    distinct, sizes = np.unique(values, return_counts=True)
    if len(distinct) < _MIN_VALUES:
        return None
    filler = None
    if sizes.max() >= max(0.05 * n_drawn, 5 * np.partition(sizes, -2)[-2]):
        filler = distinct[sizes.argmax()]
        positions, sizes = positions[values != filler], sizes[distinct != filler]
    n_filled = len(positions) * len(rows) / n_drawn
    # A sample thins out each set. Large ones are still seen; small ones must be taken whole.
    set_size = 1 + (typical_size(sizes) - 1) * len(rows) / n_drawn
    n_sets = max(len(sizes), n_filled / set_size)
    if n_drawn < len(rows) and np.mean(sizes == 1) > 0.3:
        positions = _in_bands(
            column, rows, np.sort(column.values[rows[positions]]), n_filled, filler
        )
        sizes = np.unique(column.values[rows[positions]], return_counts=True)[1]
        set_size, n_sets = typical_size(sizes), len(sizes) * n_filled / len(positions)
        if len(positions) > 4 * _SAMPLE_ROWS:
            positions = random.choice(positions, 4 * _SAMPLE_ROWS, replace=False)
    if sizes.max() == 1:
        return None
    # Shuffled, so that the file's order cannot make neighbours alike.
    positions = random.permutation(positions)
    values = column.values[rows[positions]]
    order = np.argsort(values, kind="stable")
    share = sizes[sizes > 1].sum() / sizes.sum() * n_filled / len(rows)
    return Code(column, sample, positions[order], values[order], set_size, n_sets, share, filler)


def _in_bands(
    column: Column, rows: Array, ranked: Array, n_filled: float, filler: float | None
) -> Array:
    """Positions of all rows in a few narrow ranges of the values. `ranked` are some values."""
    values = column.values if len(rows) == len(column.values) else column.values[rows]
    width = min(1, _SAMPLE_ROWS / n_filled) / _BANDS
    is_inside = np.zeros(len(rows), dtype=bool)
    for centre in (np.arange(_BANDS) + 0.5) / _BANDS:
        low, high = (
            ranked[int((centre + side * width / 2) * (len(ranked) - 1))] for side in (-1, 1)
        )
        is_inside |= (values >= low) & (values <= high)
    positions = np.flatnonzero(is_inside)
    return positions if filler is None else positions[values[positions] != filler]
