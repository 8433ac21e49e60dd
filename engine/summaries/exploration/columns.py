"""Each column against the target, in the rows that models learn from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, cross_count
from engine.base.progress import Monitor
from engine.base.settings import Kind
from engine.summaries.exploration.bins import Bins, bin_rows
from engine.summaries.exploration.link import LinkScorer
from engine.tables.audit.identifiers import why_identifier
from engine.tables.audit.problem import Problem
from engine.tables.column import Column

# For the link, rarer categories than this count as one.
_ROWS_OF_A_CATEGORY = 5


@dataclass(frozen=True, eq=False)
class ColumnSummary:
    column: Column
    bins: Bins
    # (n_bins,): the rows in each.
    sizes: Array
    # (n_bins, n_outputs): each class's rate or the target's mean. No outputs without labels.
    means: Array
    # None for the target itself, and without labels.
    link: float | None


class Explorer:
    """It reads only `rows`: none of a final test's, and none outside a filter."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.has_labels = bool(len(problem.rows))

    @cached_property
    def rows(self) -> Array:
        if self.has_labels:
            return self.problem.rows
        table = self.problem.table
        return np.arange(table.rows) if table.outside is None else np.flatnonzero(~table.outside)

    @cached_property
    def ranged(self) -> Problem:
        return self.problem.in_ranges()

    def summary(self, column: Column) -> ColumnSummary:
        problem = self.problem
        bins, places = bin_rows(column, self.rows)
        sizes = np.bincount(places)
        if not self.has_labels:
            return ColumnSummary(column, bins, sizes, np.zeros((len(sizes), 0)), None)
        labels, weights = problem.labels, problem.sample_weight
        if problem.is_number:
            totals = np.bincount(places, weighting.times(labels, weights))[:, None]
        else:
            totals = cross_count(places, len(sizes), labels, len(problem.classes), weights)
        means = totals / np.bincount(places, weights)[:, None]
        link = None if column.name == problem.target.name else self._link(column, places)
        return ColumnSummary(column, bins, sizes, means, link)

    def summaries(self, columns: Iterable[Column], monitor: Monitor) -> dict[str, ColumnSummary]:
        found = {}
        for column in columns:
            monitor.check()
            found[column.name] = self.summary(column)
        return found

    def sees_the_same(self, other: "Explorer") -> bool:
        """Whether their summaries are alike, as they usually are after a change of roles."""
        new, old = self.problem, other.problem
        arrays = [(new.rows, old.rows), (new.labels, old.labels), (new.groups, old.groups)]
        arrays.append((new.sample_weight, old.sample_weight))
        return (
            new.table.columns == old.table.columns
            and (new.target.name, new.classes) == (old.target.name, old.classes)
            and new.reasons.keys() == old.reasons.keys()
            and all(np.array_equal(np.asarray(one), np.asarray(two)) for one, two in arrays)
        )

    @cached_property
    def _scorer(self) -> LinkScorer:
        problem = self.problem
        return LinkScorer(problem.labels, problem.is_number, problem.groups, problem.sample_weight)

    def _link(self, column: Column, places: Array) -> float:
        problem = self.problem
        # In a table that is sorted by its target, row numbers would seem to give the answer.
        if column.name in problem.reasons and why_identifier(
            column, self.rows, self.ranged.labels, problem.is_number
        ):
            return 0.0
        if column.kind is Kind.CATEGORY:
            # A gap is 0, and the rare categories are 1.
            places = column.values[self.rows].astype(np.int64) + 2
            is_rare = np.bincount(places)[places] < _ROWS_OF_A_CATEGORY
            places = np.where(places == 1, 0, np.where(is_rare, 1, places))
        return self._scorer.link(places)


def ranked(summaries: Mapping[str, ColumnSummary], problem: Problem) -> list[ColumnSummary]:
    """Without the target, the strongest link first. Ties keep the table's order."""
    names = (name for name in problem.table.names if name != problem.target.name)
    return sorted((summaries[name] for name in names), key=lambda each: -(each.link or 0))
