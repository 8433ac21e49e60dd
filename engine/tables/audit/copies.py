"""Finding rows that repeat one another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.base.arrays import Array, first_positions
from engine.base.language import tr
from engine.tables.amount_text import amount
from engine.tables.column import Column
from engine.tables.notices import Notice, Topic

_MIX = np.uint64(0x9E3779B97F4A7C15)
_NOTABLE_ROWS = 20


@dataclass(frozen=True)
class Copies:
    """Rows that are equal in every input share a number in `sets`."""

    sets: Array
    duplicates: int
    # The rows of sets with more than one class. A number is expected to vary, so it has none.
    conflicting: int
    # The inputs allow so few combinations that separate cases are bound to coincide.
    natural: bool
    # Of a number: the rows of sets in which it varies, and its standard deviation within those.
    varying: int = 0
    scatter: float = 0

    @property
    def share(self) -> float:
        """Of rows that have a copy; natural repeats are not copies."""
        return 0 if self.natural else float(np.mean(np.bincount(self.sets)[self.sets] > 1))


def equal_rows(columns: Sequence[Array], rows: Array) -> Array:
    """Number the ascending `rows` 0, 1, … so that those equal in every column share a number."""
    undecided = np.arange(len(rows))
    fingerprints = np.zeros(len(rows), dtype=np.uint64)
    for done, column in enumerate(columns, 1):
        is_whole = len(undecided) == len(column)
        values = np.add(column if is_whole else column[rows[undecided]], 0.0, dtype=np.float64)
        values[np.isnan(values)] = np.nan
        fingerprints += np.uint64(done)
        fingerprints ^= values.view(np.uint64)
        for shift in (29, 32):
            fingerprints *= _MIX
            fingerprints ^= fingerprints >> np.uint64(shift)
        # A few columns tell most rows apart, and those rows need not be looked at again.
        if done in (3, 8, 20, 60):
            ranked = np.sort(fingerprints)
            repeated = ranked[1:][ranked[1:] == ranked[:-1]]
            if not len(repeated):
                return np.arange(len(rows))
            if len(repeated) < len(ranked) / 4:
                has_twin = pd.Index(fingerprints).isin(repeated)
                undecided, fingerprints = undecided[has_twin], fingerprints[has_twin]
    codes, distinct = pd.factorize(fingerprints)
    first = np.arange(len(rows))
    first[undecided] = undecided[first_positions(codes, len(distinct))][codes]
    sets: Array = (np.cumsum(first == np.arange(len(rows))) - 1)[first]
    return sets


def originals(columns: Sequence[Column], rows: Array) -> Array:
    sets = equal_rows([column.values for column in columns], rows)
    count = sets.max() + 1
    return rows if count == len(rows) else rows[first_positions(sets, count)]


def find_copies(inputs: Sequence[Column], rows: Array, labels: Array) -> Copies:
    sets = equal_rows([column.values for column in inputs], rows)
    count = int(sets.max()) + 1
    if count == len(rows):
        return Copies(sets, 0, 0, natural=False)
    first = first_positions(sets, count)
    is_mixed = np.bincount(sets, labels != labels[first][sets]) > 0
    repeats = len(rows) - count
    combinations = _combinations(inputs, rows)
    by_chance = len(rows) + combinations * np.expm1(-len(rows) / combinations)
    # Copies share their label, so repeats that often disagree are separate cases too.
    often_disagree = is_mixed.sum() >= 0.25 * np.count_nonzero(np.bincount(sets) > 1)
    natural = by_chance >= 0.7 * repeats or (often_disagree and by_chance >= 0.1 * repeats)
    mixed = np.flatnonzero(is_mixed[sets])
    if labels.dtype.kind != "f" or not len(mixed):
        return Copies(sets, repeats, len(mixed), bool(natural))
    return Copies(sets, repeats, 0, bool(natural), len(mixed), _scatter(labels[mixed], sets[mixed]))


def on_scatter(copies: Copies, target: Column) -> Iterator[Notice]:
    if copies.varying >= max(_NOTABLE_ROWS, len(copies.sets) / 100) and not copies.natural:
        text = tr(
            "{count} rows share their inputs with a row that has another “{target}”. No model can "
            "tell them apart, so it will be off by about {amount} or more on such rows.",
            count=f"{copies.varying:,}",
            target=target.name,
            amount=amount(copies.scatter, target.format),
        )
        yield Notice(Topic.CONFLICTS, text)


def _scatter(values: Array, sets: Array) -> float:
    """The pooled standard deviation within the sets."""
    sets, size = pd.factorize(sets)[0], np.abs(values).max()
    shrunk = values / size
    deviations = shrunk - (np.bincount(sets, shrunk) / np.bincount(sets))[sets]
    return float(size * np.sqrt(deviations @ deviations / (len(sets) - sets.max() - 1)))


def _combinations(inputs: Sequence[Column], rows: Array) -> float:
    """How many equally likely rows the inputs would allow if they were independent."""
    combinations = 1.0
    for column in inputs:
        shares = np.unique(column.values[rows], return_counts=True)[1] / len(rows)
        combinations /= float(shares @ shares)
        if combinations > 1e4 * len(rows):
            break
    return combinations
