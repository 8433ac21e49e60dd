"""Noticing training rows in a file, without keeping anything that tells of any one of them.

Each row hashes to a bucket and a sign, and a model keeps only the majority sign of each bucket.
Half of all conceivable rows agree with their bucket, and at most seven in ten training rows do,
so one row shows nothing while hundreds together are plain. No label is hashed.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from engine.base.arrays import Array, first_positions
from engine.base.schema import stored
from engine.tables.column import Column

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem

ROWS_A_BUCKET = 4
_FEWEST_BUCKETS, _MOST_BUCKETS = 10, 1 << 16
# A wide table is hashed on its first so many columns, if those tell its rows apart.
_WIDTHS = (16, 64, 256)
# Standard errors by which the agreement must beat chance: under one fresh file in 4,000 does.
_CLEAR = 3.5
# A smaller share of training rows hardly moves a score.
_NOTABLE_SHARE = 0.1
# The midpoint rule is exact to rounding with these, up to a load of 10,000.
_ANGLES = 512
_MIX = np.uint64(0x9E3779B97F4A7C15)


@stored("row_sketch")
@dataclass(frozen=True, eq=False)
class RowSketch:
    columns: tuple[str, ...]
    # How many different training rows there are.
    n_rows: int
    # The majority sign of each bucket, 1 or -1; shape (n_buckets,).
    signs: Array
    # The chance that a new case equals a training row in these columns, as among few categories.
    coincidence: float

    def fits(self, columns_used: Sequence[str]) -> bool:
        return (
            set(self.columns) <= set(columns_used)
            and bool(np.isin(self.signs, (1, -1)).all())
            and self.signs.shape == (_n_buckets(self.n_rows),)
            and 0 < self.n_rows < 1 << 32
            and 0 <= self.coincidence <= 1
        )


@dataclass(frozen=True)
class Overlap:
    """The share of a file's different labelled rows that the model was trained on."""

    # 0 unless the share is notable and beyond chance.
    share: float
    # What the share is at least, allowing for the error of an estimate.
    least: float


def row_hashes(columns: Sequence[Column], rows: Array) -> Array:
    """Equal for equal rows in any file, format or order. Saved models depend on this function."""
    hashes = np.zeros(len(rows), dtype=np.uint64)
    for column in columns:
        values = column.values[rows]
        if column.is_coded:
            checksums = [zlib.crc32(key.encode()) for key in column.keys.to_pylist()]
            cells = np.array([*checksums, 0xFFFFFFFF], dtype=np.uint32)[values]
        else:
            # Single precision forgives the last digits, which formats round differently.
            cells = (values.clip(-1e38, 1e38) + 0.0).astype(np.float32).view(np.uint32)
            cells[np.isnan(values)] = 0xFFFFFFFF
        hashes += cells
        hashes += _MIX
        for shift in (29, 32):
            hashes *= _MIX
            hashes ^= hashes >> np.uint64(shift)
    return hashes


def _n_buckets(n_rows: int) -> int:
    return max(1, min(n_rows // ROWS_A_BUCKET, _MOST_BUCKETS))


def _sums(hashes: Array, n_buckets: int) -> Array:
    buckets = (hashes >> np.uint64(1)).astype(np.int64) % n_buckets
    return np.bincount(buckets, (hashes & np.uint64(1)) * 2.0 - 1, n_buckets)


def chance_of_tipping(load: float) -> float:
    """That a row decides a bucket of `load` others: their signs, Skellam, add up to 0 or -1.

    This is exp(-x) (I0(x) + I1(x)), by the Bessel functions' integral, which spares loading SciPy.
    """
    cosines = np.cos((np.arange(_ANGLES) + 0.5) * np.pi / _ANGLES)
    return float(np.mean(np.exp(load * (cosines - 1)) * (1 + cosines)))


def _majority(sums: Array) -> Array:
    return np.where(sums >= 0, 1, -1).astype(np.int32)


def sketch_rows(problem: "Problem", names: Sequence[str]) -> RowSketch:
    """`names` are the columns that a scored file must have, the most telling first."""
    rows, copies = problem.rows, problem.copies
    if copies and copies.duplicates and not copies.natural:
        rows = rows[first_positions(copies.sets, len(rows) - copies.duplicates)]
    for width in _WIDTHS:
        columns = tuple(names[:width])
        codes, distinct = pd.factorize(row_hashes([problem.table.column(n) for n in columns], rows))
        # Good and Turing: a new case has a twin about as often as a training case does.
        coincidence = float(np.mean(np.bincount(codes)[codes] > 1))
        if coincidence < 0.01 or width >= len(names):
            break
    signs = _majority(_sums(distinct, _n_buckets(len(distinct))))
    return RowSketch(columns, len(distinct), signs, round(coincidence, 2))


class OverlapTally:
    """Estimates the overlap piece by piece, or counts it if the training table is at hand."""

    def __init__(self, sketch: RowSketch, trained_on: "Problem | None" = None) -> None:
        self._sketch, self._trained_on = sketch, trained_on
        self._sums = np.zeros(len(sketch.signs))
        self._n_rows = self._n_matches = 0

    def add(self, columns: Mapping[str, Column], rows: Array) -> None:
        names = self._sketch.columns
        hashes = pd.unique(row_hashes([columns[name] for name in names], rows))
        self._n_rows += len(hashes)
        self._sums += _sums(hashes, len(self._sums))
        if problem := self._trained_on:
            seen = row_hashes([problem.table.column(name) for name in names], problem.rows)
            self._n_matches += int(pd.Index(hashes).isin(seen).sum())

    def overlap(self) -> Overlap | None:
        """None if the training rows were too few, or too much alike, to be told from new ones."""
        sketch, count, chance = self._sketch, self._n_rows, self._sketch.coincidence
        if chance >= 0.9 or not (self._trained_on or len(sketch.signs) >= _FEWEST_BUCKETS):
            return None
        is_same = count == sketch.n_rows and (_majority(self._sums) == sketch.signs).all()
        if is_same and not self._trained_on:
            return Overlap(1.0, 1.0)
        variance = chance * (1 - chance) * (1 / count + 2 / sketch.n_rows)
        share, error = (self._n_matches / count, 0.0) if self._trained_on else self._estimate()
        needed = max(_NOTABLE_SHARE, _CLEAR * np.sqrt(variance + error**2))
        if share - chance < needed:
            return Overlap(0.0, 0.0)
        share, least = ((each - chance) / (1 - chance) for each in (share, share - 2 * error))
        return Overlap(min(share, 1.0), min(least, 1.0))

    def _estimate(self) -> tuple[float, float]:
        """The share and its standard error, from how far the rows agree with their buckets."""
        load = self._sketch.n_rows / len(self._sums)
        if_all_seen = self._n_rows * chance_of_tipping(load)
        agreement = float(self._sums @ self._sketch.signs)
        return agreement / if_all_seen, float(np.linalg.norm(self._sums)) / if_all_seen
