"""Rows from the highest score down: what each tenth holds, and how much the top ones capture.

Rows with equal scores cannot be told apart. Where they straddle a cut, each side gets its share of
their total, so that no figure depends on the order of the rows in a file.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base.arrays import Array

N_DECILES = 10
_POINTS = 300


@dataclass(frozen=True, eq=False)
class Ranking:
    # (n_rows,): the rows' positions, highest score first.
    order: Array
    # (n_levels,): each different score, highest first.
    levels: Array
    # (n_levels + 1,): how many rows lie above each level, and last all of them.
    seen: Array

    @staticmethod
    def of(scores: Array) -> "Ranking":
        order = np.argsort(-scores)
        ranked = scores[order]
        starts = np.flatnonzero(np.append(True, ranked[1:] != ranked[:-1]))
        return Ranking(order, ranked[starts].astype(np.float64), np.append(starts, len(order)))

    @cached_property
    def sizes(self) -> Array:
        return np.diff(self.seen)

    def running(self, values: Array) -> Array:
        """The total of `values`, (n_rows,), over each count of rows in `seen`."""
        return np.append(0, np.cumsum(values[self.order], dtype=np.float64))[self.seen]

    def by_row(self, of_levels: Array) -> Array:
        """From one value for each level to one for each row."""
        values = np.empty(len(self.order), of_levels.dtype)
        values[self.order] = of_levels.repeat(self.sizes)
        return values

    def cuts(self, count: int) -> Array:
        """The rows above each of `count` equal parts, and last all of them. No part is empty."""
        n_rows = len(self.order)
        count = min(count, n_rows)
        return (np.arange(count + 1) * n_rows + count // 2) // count

    def totals(self, values: Array, count: int) -> Array:
        """The total of `values` in each part, best first."""
        return np.diff(np.interp(self.cuts(count), self.seen, self.running(values)))


@dataclass(frozen=True, eq=False)
class Parts:
    """Equal parts of the rows, best first. Each array has shape (n_parts,)."""

    rows: Array
    # The total of the outcomes: a count of positives, or an amount.
    actual: Array
    mean_score: Array
    lowest_score: Array
    highest_score: Array

    @staticmethod
    def of(ranking: Ranking, outcomes: Array, count: int) -> "Parts":
        cuts = ranking.cuts(count)
        scores = ranking.levels.repeat(ranking.sizes)
        rows = np.diff(cuts)
        means = np.add.reduceat(scores, cuts[:-1]) / rows
        totals = ranking.totals(outcomes, count)
        return Parts(rows, totals, means, scores[cuts[1:] - 1], scores[cuts[:-1]])

    @property
    def mean_actual(self) -> Array:
        means: Array = self.actual / self.rows
        return means

    @property
    def gap(self) -> float:
        """The mean distance of score from outcome: of probabilities, the calibration error."""
        return float(np.average(np.abs(self.mean_score - self.mean_actual), weights=self.rows))


@dataclass(frozen=True, eq=False)
class Gains:
    deciles: Parts
    # (n_points,) each: a share of the rows, the outcomes' total in so many of the best-scored
    # rows, and the most that so many rows could hold.
    shares: Array
    found: Array
    at_best: Array
    # None if shares of the total mean nothing: it is zero, or gains and losses largely cancel.
    total: float | None

    @staticmethod
    def of(ranking: Ranking, outcomes: Array) -> "Gains":
        counts = np.union1d(ranking.cuts(_POINTS), ranking.cuts(N_DECILES))
        best = np.append(0, np.cumsum(np.sort(outcomes)[::-1], dtype=np.float64))
        is_sizeable = best[-1] > np.abs(outcomes).sum() / 2
        return Gains(
            Parts.of(ranking, outcomes, N_DECILES),
            counts / len(outcomes),
            np.interp(counts, ranking.seen, ranking.running(outcomes)),
            best[counts],
            float(best[-1]) if is_sizeable else None,
        )

    @property
    def captured(self) -> Array | None:
        """The share of the total in each decile and those above it."""
        return None if self.total is None else np.cumsum(self.deciles.actual) / self.total

    @property
    def lift(self) -> Array | None:
        """Each decile's mean outcome over that of all rows."""
        parts = self.deciles
        return None if self.total is None else parts.mean_actual * parts.rows.sum() / self.total


def gini_and_influences(ranking: Ranking, amounts: Array) -> tuple[float, Array]:
    """The area between the gains curve and guessing's, over that of a perfect ranking.

    For outcomes of 0 and 1 it is 2 AUC - 1. The amounts, (n_rows,), must vary.
    """
    centred, n_rows = amounts - amounts.mean(), len(amounts)

    def covariance_with_rank(ranked: Ranking) -> tuple[float, Array]:
        ranks = ranked.by_row(0.5 - (ranked.seen[:-1] + ranked.sizes / 2) / n_rows)
        running = ranked.running(centred) / n_rows
        # A row counts through its own rank, and by raising the ranks of the rows above it.
        influences = centred * ranks + ranked.by_row((running[:-1] + running[1:]) / 2)
        return float(np.mean(centred * ranks)), influences - influences.mean()

    (own, by_own), (best, by_best) = map(covariance_with_rank, (ranking, Ranking.of(amounts)))
    return own / best, (by_own - own / best * by_best) / best
