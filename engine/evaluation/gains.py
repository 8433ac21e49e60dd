"""Rows from the highest score down: what each tenth holds, and how much the top ones capture.

Rows with equal scores cannot be told apart. Where they straddle a cut, each side gets its share of
their total, so that no figure depends on the order of the rows in a file. With weights, a
count of rows is a weighted one, and a cut may fall inside a row in the same way.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array
from engine.evaluation.metrics import rows_worth, wilson_interval

N_DECILES = 10
_POINTS = 300


@dataclass(frozen=True, eq=False)
class Ranking:
    # (n_rows,): the rows' positions, highest score first.
    order: Array
    # (n_levels,): each different score, highest first.
    levels: Array
    # (n_levels + 1,): where each level starts in `order`, and last its length.
    starts: Array
    sample_weight: Array | None = None

    @staticmethod
    def of(scores: Array, sample_weight: Array | None = None) -> "Ranking":
        order = np.argsort(-scores)
        ranked = scores[order]
        starts = np.flatnonzero(np.append(True, ranked[1:] != ranked[:-1]))
        levels = ranked[starts].astype(np.float64)
        return Ranking(order, levels, np.append(starts, len(order)), sample_weight)

    @cached_property
    def seen(self) -> Array:
        """(n_levels + 1,): how many rows lie above each level, and last all of them."""
        return self.starts if self.sample_weight is None else self.running(np.ones(len(self.order)))

    @cached_property
    def sizes(self) -> Array:
        return np.diff(self.seen)

    def running(self, values: Array) -> Array:
        """The total of `values`, (n_rows,), over each count of rows in `seen`."""
        ranked = weighting.times(values, self.sample_weight)[self.order]
        return np.append(0, np.cumsum(ranked, dtype=np.float64))[self.starts]

    def by_row(self, of_levels: Array) -> Array:
        """From one value for each level to one for each row."""
        values = np.empty(len(self.order), of_levels.dtype)
        values[self.order] = of_levels.repeat(np.diff(self.starts))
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
    # With weights, (2, n_parts): the total of their squares, and of those times the outcomes.
    squares: Array | None = None

    @staticmethod
    def of(ranking: Ranking, outcomes: Array, count: int) -> "Parts":
        cuts, levels, sample_weight = ranking.cuts(count), ranking.levels, ranking.sample_weight
        rows, squares = np.diff(cuts), None
        if sample_weight is None:
            sums = np.add.reduceat(levels.repeat(ranking.sizes), cuts[:-1])
        else:
            sums = ranking.totals(ranking.by_row(levels), count)
            both = sample_weight, sample_weight * outcomes
            squares = np.array([ranking.totals(each, count) for each in both])
        edges = ranking.seen[1:-1]
        lowest = levels[edges.searchsorted(cuts[1:], "left")]
        highest = levels[edges.searchsorted(cuts[:-1], "right")]
        return Parts(rows, ranking.totals(outcomes, count), sums / rows, lowest, highest, squares)

    def rate_interval(self, parts: slice = slice(None)) -> tuple[float, float]:
        """Of hits: Wilson's 95% interval of their share in these parts together."""
        count = self.rows[parts].sum().item()
        rate = min(1.0, float(self.actual[parts].sum() / count))
        if self.squares is not None:
            of_all, of_hits = self.squares[:, parts].sum(axis=1).tolist()
            variance = max(0.0, of_hits * (1 - 2 * rate) + of_all * rate**2)
            count = rows_worth(rate, variance**0.5 / count, count**2 / of_all)
        return wilson_interval(rate, count)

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
        sample_weight = ranking.sample_weight
        if sample_weight is None:
            best = np.append(0, np.cumsum(np.sort(outcomes)[::-1], dtype=np.float64))[counts]
        else:
            perfect = Ranking.of(outcomes.astype(np.float64), sample_weight)
            best = np.interp(counts, perfect.seen, perfect.running(outcomes))
        is_sizeable = best[-1] > weighting.total(np.abs(outcomes), sample_weight) / 2
        return Gains(
            Parts.of(ranking, outcomes, N_DECILES),
            counts / len(outcomes),
            np.interp(counts, ranking.seen, ranking.running(outcomes)),
            best,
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
    sample_weight, n_rows = ranking.sample_weight, len(amounts)
    centred = amounts - weighting.mean(amounts, sample_weight)

    def covariance_with_rank(ranked: Ranking) -> tuple[float, Array]:
        ranks = ranked.by_row(0.5 - (ranked.seen[:-1] + ranked.sizes / 2) / n_rows)
        running = ranked.running(centred) / n_rows
        # A row counts through its own rank, and by raising the ranks of the rows above it.
        influences = centred * ranks + ranked.by_row((running[:-1] + running[1:]) / 2)
        covariance = weighting.mean(centred * ranks, sample_weight)
        return covariance, weighting.mean_influences(influences, sample_weight)

    perfect = Ranking.of(amounts, sample_weight)
    (own, by_own), (best, by_best) = map(covariance_with_rank, (ranking, perfect))
    return own / best, (by_own - own / best * by_best) / best
