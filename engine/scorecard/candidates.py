"""The fine bins from which a card's few are merged. Every cut is one that a person would write."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Kind
from engine.learners.discretise import equal_shares
from engine.scorecard.card import Bins
from engine.tables.encoding.encoders import ColumnEncoder

FINE_BINS = 32
# A card names no more of a column's categories. The rarer ones go with the unseen.
_NAMED_CATEGORIES = 60
_NONE = np.empty(0, dtype=np.int64)
# Multiples of a value's power of ten, from the roundest: 10, 5, 1, 0.5 and so on.
_STEPS = np.outer(10.0 ** -np.arange(13), [10, 5]).ravel()
_CALENDAR = ("Y", "M", "D", "h", "m", "s")


@dataclass(frozen=True)
class Source:
    """The column that a feature comes from."""

    feature: int
    encoder: ColumnEncoder
    # A part of a date, or a word of a text. Empty for the column itself.
    part: str

    @property
    def levels(self) -> int:
        return self.encoder.levels[0]

    @property
    def is_date(self) -> bool:
        return self.encoder.format.kind is Kind.DATE and not self.part

    def encode(self, values: Array) -> Array:
        """Exactly as cells are, so that one which equals a cut still does in float32."""
        offset, scale = (0.0, 1.0) if self.part else (self.encoder.offset, self.encoder.scale)
        with np.errstate(over="ignore"):
            return ((values - offset) * scale).astype(np.float32)

    def decode(self, values: Array) -> Array:
        exact = values.astype(np.float64)
        return exact if self.part else exact / self.encoder.scale + self.encoder.offset

    def intervals(self, cuts: Array) -> Bins:
        """Of cuts that float32 cannot tell apart, the first is kept."""
        encoded, first = np.unique(self.encode(cuts), return_index=True)
        is_finite = np.isfinite(encoded)
        return Bins(self.feature, cuts[first[is_finite]], encoded[is_finite], _NONE)

    def groups(self, bin_of_code: Array) -> Bins:
        numbered = np.unique(bin_of_code, return_inverse=True)[1].astype(np.int64)
        return Bins(self.feature, np.empty(0), np.empty(0, dtype=np.float32), numbered)


def sources_of(encoders: Sequence[ColumnEncoder]) -> list[Source]:
    """By feature."""
    parts = [(each, part) for each in encoders for part in ("", *each.terms)[: len(each.levels)]]
    return [Source(feature, *pair) for feature, pair in enumerate(parts)]


def fine_bins(source: Source, values: Array) -> Bins:
    """No label is read."""
    if source.levels:
        return source.groups(np.minimum(np.arange(source.levels), _NAMED_CATEGORIES))
    marks, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(marks) > FINE_BINS:
        marks = marks[equal_shares(counts, np.zeros(len(marks), dtype=np.int64), FINE_BINS)]
    return source.intervals(_roundest(source, marks[:-1], marks[1:]))


def _roundest(source: Source, below: Array, above: Array) -> Array:
    """In the column's units, a cut over each encoded value of `below` and at most its `above`."""
    low, high = source.decode(below), source.decode(above)
    # (n_cuts, n_steps, 2): the multiples on both sides of `high`, which float32 has blurred.
    if source.is_date:
        moments = (high * 86_400).astype("datetime64[s]")
        starts = [moments.astype(f"datetime64[{unit}]")[:, None] + [0, 1] for unit in _CALENDAR]
        seconds = np.stack([each.astype("datetime64[s]") for each in starts], axis=1)
        tries = seconds.astype(np.int64) / 86_400
    else:
        steps = 10 ** np.floor(np.log10(np.maximum(abs(low), abs(high))))[:, None] * _STEPS
        with np.errstate(all="ignore"):
            tries = (np.floor(high[:, None] / steps)[..., None] + [0, 1]) * steps[..., None]
    tries = tries.reshape(len(tries), 2 * tries.shape[1])
    encoded = source.encode(tries)
    fits = (encoded > below[:, None]) & (encoded <= above[:, None])
    cuts: Array = tries[np.arange(len(tries)), fits.argmax(axis=1)][fits.any(axis=1)]
    # 3 × 0.1 is not 0.3.
    return cuts if source.is_date else np.array([float(f"{cut:.15g}") + 0.0 for cut in cuts])
