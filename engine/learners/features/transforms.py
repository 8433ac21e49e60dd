"""The ways in which encoded features are presented to a learner. Each is saved with its model."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.learners.products import row_product

_PIECE_ROWS = 1024


class Transform(Protocol):
    def apply(self, matrix: Array) -> Array:
        """(n_rows, n_columns) in float32, from `matrix`, which is (n_rows, n_features)."""


@stored("joined")
@dataclass(frozen=True, eq=False)
class Joined:
    parts: tuple[Transform, ...]

    def apply(self, matrix: Array) -> Array:
        def joined(rows: Array) -> Array:
            return np.hstack([part.apply(rows) for part in self.parts])

        # In pieces that fit the processor's cache, which is several times quicker on many rows.
        first = joined(matrix[:_PIECE_ROWS])
        if len(matrix) <= _PIECE_ROWS:
            return first
        values = np.empty((len(matrix), first.shape[1]), dtype=np.float32)
        values[:_PIECE_ROWS] = first
        for start in range(_PIECE_ROWS, len(matrix), _PIECE_ROWS):
            values[start : start + _PIECE_ROWS] = joined(matrix[start : start + _PIECE_ROWS])
        return values


@stored("picked")
@dataclass(frozen=True, eq=False)
class Picked:
    """Some of another transform's columns."""

    source: Transform
    columns: Array

    def apply(self, matrix: Array) -> Array:
        return self.source.apply(matrix).take(self.columns, axis=1)


@stored("plain")
@dataclass(frozen=True, eq=False)
class Plain:
    """Features as they are, with `gap` in place of a missing value."""

    features: Array
    gap: Array | None = None

    def apply(self, matrix: Array) -> Array:
        values = matrix.take(self.features, axis=1)
        return values if self.gap is None else np.where(np.isnan(values), self.gap, values)


@stored("scaled")
@dataclass(frozen=True, eq=False)
class Scaled:
    """Centred, scaled, and bent smoothly into (-3, 3), so that outliers cannot dominate."""

    features: Array
    centres: Array
    scales: Array

    def apply(self, matrix: Array) -> Array:
        values = matrix.take(self.features, axis=1)
        values -= self.centres
        with np.errstate(over="ignore"):
            values *= self.scales
        np.clip(values, -1e6, 1e6, out=values)
        values /= np.sqrt(1 + values * values / 9)
        values[np.isnan(values)] = 0
        return values


@stored("standardised")
@dataclass(frozen=True, eq=False)
class Standardised:
    """Centred and scaled, and unlike `Scaled` straight between `lows` and `highs`."""

    features: Array
    lows: Array
    highs: Array
    centres: Array
    scales: Array

    def apply(self, matrix: Array) -> Array:
        values = matrix.take(self.features, axis=1)
        np.clip(values, self.lows, self.highs, out=values)
        values -= self.centres
        values *= self.scales
        values[np.isnan(values)] = 0
        return values


@stored("ramps")
@dataclass(frozen=True, eq=False)
class PiecewiseLinear:
    """Each column rises from -½ to ½ as its feature goes from `low` to `high`."""

    features: Array
    lows: Array
    highs: Array

    def apply(self, matrix: Array) -> Array:
        values = matrix.take(self.features, axis=1)
        np.clip(values, self.lows, self.highs, out=values)
        values -= self.lows
        values /= self.highs - self.lows
        values -= 0.5
        values[np.isnan(values)] = 0
        return values


@stored("indicators")
@dataclass(frozen=True, eq=False)
class Indicators:
    """Whether a feature has a code; the code NaN stands for a gap."""

    features: Array
    codes: Array

    def apply(self, matrix: Array) -> Array:
        values = matrix.take(self.features, axis=1)
        found = values == self.codes
        if np.isnan(self.codes).any():
            found |= np.isnan(values) & np.isnan(self.codes)
        result: Array = found.astype(np.float32)
        return result


@stored("ratios")
@dataclass(frozen=True, eq=False)
class Ratios:
    """a / (|a| + |b|), which orders rows as a / b does and stays finite."""

    numerators: Array
    denominators: Array

    def apply(self, matrix: Array) -> Array:
        top, bottom = matrix.take(self.numerators, axis=1), matrix.take(self.denominators, axis=1)
        result: Array = top / (np.abs(top) + np.abs(bottom) + np.float32(1e-30))
        return result


@stored("sums")
@dataclass(frozen=True, eq=False)
class Sums:
    """left + factor × right."""

    left: Array
    right: Array
    factors: Array

    def apply(self, matrix: Array) -> Array:
        with np.errstate(over="ignore", invalid="ignore"):
            values: Array = matrix.take(self.right, axis=1) * self.factors
            values += matrix.take(self.left, axis=1)
        return values


@stored("chained")
@dataclass(frozen=True, eq=False)
class Chained:
    """`second` reads the columns that `first` makes."""

    first: Transform
    second: Transform

    def apply(self, matrix: Array) -> Array:
        return self.second.apply(self.first.apply(matrix))


@stored("rates")
@dataclass(frozen=True, eq=False)
class TargetEncoding:
    """What the training rows of a category, or in older models of a pair, say about the target."""

    features: Array
    levels: Array
    # One row per combination of codes, in which each feature's code `levels` stands for a gap.
    table: Array

    def apply(self, matrix: Array) -> Array:
        result: Array = self.table[combined_codes(matrix, self.features, self.levels)]
        return result


def combined_codes(matrix: Array, features: Array, levels: Array) -> Array:
    codes = np.fmin(matrix.take(features, axis=1), levels).astype(np.int64)
    return np.asarray(np.ravel_multi_index(tuple(codes.T), tuple(levels + 1), mode="clip"))


@stored("binned")
@dataclass(frozen=True, eq=False)
class Binned:
    """How many of its cuts each feature reaches. A gap has the bin after the last."""

    features: Array
    cuts: tuple[Array, ...]

    @property
    def sizes(self) -> Array:
        return np.array([len(cuts) + 2 for cuts in self.cuts], dtype=np.int64)

    def apply(self, matrix: Array) -> Array:
        columns = matrix.take(self.features, axis=1).T.copy()
        for column, cuts in zip(columns, self.cuts, strict=True):
            column[:] = cuts.searchsorted(column, "right") + np.isnan(column)
        return columns.T


@stored("cell_encoding")
@dataclass(frozen=True, eq=False)
class CellEncoding:
    """`TargetEncoding` for combinations of `Binned` columns, of which few occur. Others get 0."""

    features: Array
    sizes: Array
    # (n_cells,), ascending, from `cell_keys`; and (n_cells, 1).
    keys: Array
    table: Array

    def apply(self, matrix: Array) -> Array:
        keys = cell_keys(matrix, self.features, self.sizes)
        places = self.keys[1:].searchsorted(keys, "right")
        values: Array = self.table[places] * (self.keys[places] == keys)[:, None]
        return values


def cell_keys(codes: Array, features: Array, sizes: Array) -> Array:
    """(n_rows,): whole numbers, which float64 holds exactly."""
    keys: Array = codes[:, features] @ (np.cumprod(sizes, dtype=np.float64) / sizes)
    return keys


@stored("cosines")
@dataclass(frozen=True, eq=False)
class Cosines:
    """cos(frequency × feature + phase), which are all (n_columns,)."""

    features: Array
    frequencies: Array
    phases: Array

    def apply(self, matrix: Array) -> Array:
        values = matrix.take(self.features, axis=1)
        values *= self.frequencies
        values += self.phases
        return np.cos(values, out=values)


@stored("projected")
@dataclass(frozen=True, eq=False)
class Projected:
    source: Transform
    weights: Array
    offsets: Array

    def apply(self, matrix: Array) -> Array:
        values = row_product(self.source.apply(matrix), self.weights)
        values += self.offsets
        return values


@stored("rectified")
@dataclass(frozen=True, eq=False)
class Rectified:
    source: Transform

    def apply(self, matrix: Array) -> Array:
        values: Array = np.maximum(self.source.apply(matrix), 0)
        return values


@stored("waves")
@dataclass(frozen=True, eq=False)
class FourierFeatures:
    """Random Fourier features: a kernel's geometry without keeping any training row."""

    phases: Transform

    def apply(self, matrix: Array) -> Array:
        phases = self.phases.apply(matrix)
        values = np.hstack([np.cos(phases), np.sin(phases)])
        values *= np.float32(phases.shape[1] ** -0.5)
        return values
