"""The ways in which a model can be worse in a segment, and what the tests of each task share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self

import numpy as np
import pandas as pd

from engine.base.arrays import Array

# A test asks whether a gap is beyond this share of a material one, since no model is exactly as
# good everywhere, and on many rows any gap at all is significant.
TOLERANCE = 0.25


class Flaw(StrEnum):
    RANKING = auto()
    BIAS = auto()
    ERROR = auto()


@dataclass(frozen=True)
class Evidence:
    flaw: Flaw
    # In standard errors.
    z: float
    # The class whose rate is wrong, or the ratio of a number's misses to the usual ones.
    label: int | None = None
    error_ratio: float | None = None


class FlawTests(ABC):
    """A quick screen of very many segments from sums, and a careful test of a few."""

    flaws: tuple[Flaw, ...]
    # (n_signals, n_rows): what the screen needs summed. The first is 1, and so counts the rows.
    signals: Array
    # (n_outputs, n_rows): bounded errors, by which a leak shows.
    residuals: Array

    def __init__(self, predictions: Array, truth: Array, groups: Array | None) -> None:
        self.predictions, self.truth = predictions, truth
        self.groups = None if groups is None else pd.factorize(groups)[0]

    def take(self, rows: Array) -> Self:
        groups = None if self.groups is None else self.groups[rows]
        return type(self)(self.predictions[rows], self.truth[rows], groups)

    @abstractmethod
    def screen(self, sums: Array, members: Array, wholes: Sequence[Array]) -> Array:
        """Rough z-scores, (n_flaws, n_conditions).

        `sums` are the signals' in each of a column's cells, (n_signals, n_cells), and `members`
        say which cells make up each condition, (n_cells, n_conditions). `wholes` are the sums over
        all rows, for each column that the conditions read.
        """

    @abstractmethod
    def test(self, flaw: Flaw, inside: Array, cells: Sequence[Array]) -> Evidence | None:
        """None unless the rows flagged `inside` are materially worse.

        `cells` are the rows' codes, (n_rows,), in each column that defines the segment.
        """

    def explained_by(self, codes: Array) -> float:
        """The share of the errors' variance that lies between these cells, less chance's."""
        sizes = np.maximum(np.bincount(codes), 1)
        centred = self.residuals - self.residuals.mean(axis=1, keepdims=True)
        between = sum(float((np.bincount(codes, own) ** 2 / sizes).sum()) for own in centred)
        return between / (float(np.square(centred).sum()) or 1) - len(sizes) / len(codes)

    def sum_variance(self, values: Array, rows: Array) -> float:
        """Of the sum of `values`, which belong to these rows and have an expectation of zero."""
        sums = values if self.groups is None else np.bincount(self.groups[rows], values)
        return float(sums @ sums)

    def design_effect(self, values: Array, rows: Array) -> float:
        """Kish's for these rows, by how alike `values`, (n_rows,), are within all the groups.

        A few groups can agree by luck, so their own spread is not enough to go by.
        """
        if self.groups is None:
            return 1.0
        centred, sizes = values - values.mean(), np.bincount(self.groups)
        sums, own = np.bincount(self.groups, centred), np.bincount(self.groups[rows])
        squares, n_pairs = float(centred @ centred), max(1, sizes @ sizes - len(values))
        correlation = (sums @ sums - squares) / n_pairs * len(values) / (squares or 1)
        return float(1 + np.clip(correlation, 0, 1) * (own @ own / own.sum() - 1))
