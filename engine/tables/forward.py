"""Splitting rows forward in time: each block is scored by a model of earlier rows."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.base.settings import Metric

# The positions of the rows to learn from, and of those to score.
Split = tuple[Array, Array]

# Where most of a block's groups were seen earlier, one in so many is held out of the past.
_GROUP_PARTS = 3


@stored("forward_plan")
@dataclass(frozen=True)
class ForwardPlan:
    """Which rows are scored and learned from, in a table that was found to change over time."""

    # The rows from this day on (or all, with None) are cut into `blocks`, and the last are scored.
    since: float | None = None
    blocks: int = 7
    scored_blocks: int = 4
    # Each model learns from this share of the dated rows, the latest that it may see. None: all.
    memory: float | None = None

    def scoring(self, count: int) -> "ForwardPlan":
        """About the same rows scored, in `count` blocks."""
        blocks = math.ceil(count * self.blocks / self.scored_blocks)
        return replace(self, blocks=blocks, scored_blocks=count)

    def splits(self, times: Array, groups: Array | None) -> list[Split]:
        """Undated rows may be from any time, so they are on neither side."""
        counted = times if self.since is None else times[times >= self.since]
        edges = _edges(counted, self.blocks, self.scored_blocks)
        splits = []
        for number, (start, end) in enumerate(zip(edges, [*edges[1:], np.inf], strict=False)):
            train = self._remembered(times, start)
            test = np.flatnonzero((times >= start) & (times < end))
            if groups is not None:
                train, test = apart(train, test, groups, number)
            if len(train) >= 2 and len(test):
                splits.append((train, test))
        return splits

    def delivered(self, times: Array) -> Array:
        """The rows that the delivered model learns from."""
        return np.arange(len(times)) if self.memory is None else self._remembered(times, np.inf)

    def _remembered(self, times: Array, end: float) -> Array:
        rows = np.flatnonzero(times < end)
        if self.memory is None or not len(rows):
            return rows
        past = times[rows]
        surplus = max(0, len(rows) - max(2, round(self.memory * np.sum(~np.isnan(times)))))
        # Rows of one date are kept or forgotten together.
        start = np.partition(past, surplus)[surplus]
        kept: Array = rows[past >= (start if self.since is None else max(start, self.since))]
        return kept


@stored("time_order")
@dataclass(frozen=True)
class TimeOrder:
    """The audit's finding that later rows are clearly harder than rows held out at random."""

    column: str
    # The quick test's two figures, and whether they are accuracies, AUCs or RMSEs.
    at_random: float
    forward: float
    metric: Metric
    plan: ForwardPlan
    # Whether the date helps on later rows, by its season or its trend, and so stays an input.
    is_input: bool
    # False for a column of plain numbers that the user named as the time.
    is_dated: bool
    # Whether the rows keep getting harder, so that even the latest flatter those to come.
    is_fading: bool = False


def plain_splits(times: Array, groups: Array | None, count: int) -> list[Split]:
    """For a named time column along which no change was found: all but the first block are scored.

    Undated rows join the first block. A row whose group was seen earlier is not scored.
    """
    edges = _edges(times, count + 1, count)
    blocks = np.where(np.isnan(times), 0, edges.searchsorted(times, "right"))
    splits = []
    for block in range(1, len(edges) + 1):
        train, test = np.flatnonzero(blocks < block), np.flatnonzero(blocks == block)
        if groups is not None:
            test = test[~np.isin(groups[test], groups[train])]
        if len(train) >= 2 and len(test):
            splits.append((train, test))
    return splits


def _edges(times: Array, blocks: int, scored: int) -> Array:
    """Where each of the last `scored` of so many equal blocks starts. Equal times stay together."""
    dated = np.sort(times[~np.isnan(times)])
    if not len(dated) or dated[-1] == dated[0]:
        return dated[:0]
    starts = dated[np.arange(blocks - scored, blocks) * len(dated) // blocks]
    return np.unique(np.maximum(starts, dated[dated.searchsorted(dated[0], "right")]))


def apart(train: Array, test: Array, groups: Array, number: int = 0) -> Split:
    """No group on both sides. A panel has hardly any new groups, so some are held out in turn."""
    is_scored = ~np.isin(groups[test], groups[train])
    if is_scored.mean() < 1 / _GROUP_PARTS:
        is_scored |= groups[test] % _GROUP_PARTS == number % _GROUP_PARTS
    test = test[is_scored]
    return train[~np.isin(groups[train], groups[test])], test
