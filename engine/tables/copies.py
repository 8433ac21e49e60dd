"""Finding rows that repeat one another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from engine.arrays import Array, first_positions
from engine.tables.column import Column

_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Copies:
    """Rows that are equal in every input share a number in `sets`."""

    sets: Array
    duplicates: int
    conflicting: int
    # The inputs allow so few combinations that separate cases are bound to coincide.
    natural: bool


def equal_rows(columns: Sequence[Column], rows: Array) -> Array:
    """Number the rows 0, 1, … so that equal rows share a number."""
    fingerprints = np.zeros(len(rows), dtype=np.uint64)
    undecided = np.arange(len(rows))
    for done, column in enumerate(columns, 1):
        values = column.values[rows[undecided]].astype(np.float64) + 0.0
        values[np.isnan(values)] = np.nan
        mixed = (fingerprints[undecided] ^ values.view(np.uint64)) * _MIX
        mixed ^= mixed >> np.uint64(29)
        fingerprints[undecided] = (mixed * _MIX) ^ (mixed >> np.uint64(32))
        # A few columns tell most rows apart, and those rows need not be looked at again.
        if done in (3, 8, 20, 60):
            undecided = undecided[pd.Index(fingerprints[undecided]).duplicated(keep=False)]
            if not len(undecided):
                return np.arange(len(rows))
    sets: Array = pd.factorize(fingerprints)[0]
    return sets


def originals(columns: Sequence[Column], rows: Array) -> Array:
    sets = equal_rows(columns, rows)
    return rows[first_positions(sets, sets.max() + 1)]


def find_copies(inputs: Sequence[Column], rows: Array, labels: Array) -> Copies:
    sets = equal_rows(inputs, rows)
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
    return Copies(sets, repeats, int(is_mixed[sets].sum()), bool(natural))


def _combinations(inputs: Sequence[Column], rows: Array) -> float:
    """How many equally likely rows the inputs would allow if they were independent."""
    combinations = 1.0
    for column in inputs:
        shares = np.unique(column.values[rows], return_counts=True)[1] / len(rows)
        combinations /= float(shares @ shares)
        if combinations > 1e4 * len(rows):
            break
    return combinations
