"""Choosing the reduct, on all rows and again inside every fold that scores it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from engine.arrays import Array, spread
from engine.learners.method import Course
from engine.progress import Monitor, Phase
from engine.roughset import ranking
from engine.roughset.decision_table import Cutting, DecisionTable
from engine.roughset.evidence import (
    Judge,
    Trial,
    costs_nothing,
    sizes_to_try,
    smallest_within_noise,
)
from engine.roughset.reducts import eliminate, greedy_reduct, rows_to_keep
from engine.settings import Discretiser
from engine.threads import in_parallel, one_thread_per_task


@dataclass(frozen=True)
class Search:
    """How to look for a reduct, in terms of feature positions."""

    cutting: Cutting = field(default_factory=Cutting)
    tolerance: float | None = None
    backward: bool = False
    pinned: tuple[int, ...] = ()
    barred: tuple[int, ...] = ()

    @property
    def by_dependency(self) -> bool:
        return self.backward or self.tolerance is not None

    def candidates(self, count: int) -> list[int]:
        barred = set(self.barred)
        return [feature for feature in range(count) if feature not in barred]

    def run(self, table: DecisionTable, monitor: Monitor) -> tuple[list[int], list[int] | None]:
        """All candidates from most to least useful, and the reduct if dependency decides it."""
        candidates = self.candidates(len(table.sizes))
        ranked = ranking.rank(table, candidates, self.pinned, monitor)
        if not self.by_dependency:
            return ranked.order, None
        needed = rows_to_keep(table, candidates, self.tolerance or 0)
        if self.backward:
            return ranked.order, eliminate(table, candidates, needed, self.pinned, monitor)
        leads = ranked.order[: ranked.sure]
        return ranked.order, greedy_reduct(table, candidates, needed, self.pinned, leads, monitor)


@dataclass(frozen=True, eq=False)
class Selection:
    features: list[int]
    features_of_fold: list[list[int]]
    order: list[int]
    cuts: list[Array]
    # The chosen features' trial, and one for each size along `order`, ending with all of them.
    trial: Trial
    curve: dict[int, Trial]

    @property
    def everything(self) -> Trial:
        return self.curve[max(self.curve)]

    @property
    def costs_nothing(self) -> bool:
        return len(self.features) < len(self.order) and costs_nothing(self.trial, self.everything)


def expected_seconds(course: Course, cores: int) -> float:
    """Roughly how long `select` takes without a tolerance."""
    count = len(course.features.levels)
    judge = Judge(course, Monitor())
    rows = min(len(course.labels), ranking.MAX_ROWS)
    searching = count * 4e-4 + rows * min(count, 250) * min(count + 5, 45) * 2e-8
    trials = sum(judge.seconds(size) for size in sizes_to_try(1, count))
    return (len(course.plan.folds) + 1) * searching + trials / cores


def select(
    course: Course, search: Search, monitor: Monitor, cores: int | None = None, curve: bool = True
) -> Selection:
    """Without `curve`, a reduct found by dependency is compared with all columns only."""

    def search_in(rows: Array) -> tuple[list[Array], list[int], list[int] | None]:
        cuts = search.cutting.cuts(course, rows, monitor)
        if not search.by_dependency:
            rows = rows[spread(len(rows), ranking.MAX_ROWS)]
        return cuts, *search.run(DecisionTable.of(course, rows, cuts, monitor), monitor)

    monitor.begin("Searching for reducts")
    row_sets = [*(fold.train for fold in course.plan.folds), np.arange(len(course.labels))]
    *in_folds, (cuts, order, reduct) = in_parallel(search_in, row_sets, cores)
    orders = [fold_order for _, fold_order, _ in in_folds]
    sizes = sizes_to_try(len(search.pinned), len(order)) if curve or not reduct else [len(order)]
    judge, finished = Judge(course, monitor), []

    def try_size(size: int) -> Trial:
        trial = judge.trial([fold_order[:size] for fold_order in orders])
        finished.append(size)
        monitor.report(Phase("Testing columns on held-out rows", len(finished) / len(sizes)))
        return trial

    trials = in_parallel(try_size, sizes[::-1], cores)[::-1]
    if reduct is None:
        reduct = order[: sizes[smallest_within_noise(trials)]]
        per_fold, trial = _cross_fitted(trials, judge.fold_of_row, len(orders))
        of_folds = [found[: sizes[at]] for found, at in zip(orders, per_fold, strict=True)]
    else:
        of_folds = [found or [] for _, _, found in in_folds]
        trial = judge.trial(of_folds)
    monitor.check()
    return Selection(reduct, of_folds, order, cuts, trial, dict(zip(sizes, trials, strict=True)))


def _cross_fitted(
    trials: Sequence[Trial], fold_of_row: Array, folds: int
) -> tuple[list[int], Trial]:
    """For each fold, the size that the other folds would choose; and what those sizes score."""
    choices = []
    correct, losses = trials[-1].correct.copy(), trials[-1].losses.copy()
    for fold in range(folds):
        own = fold_of_row == fold
        at = len(trials) - 1 if own.all() else smallest_within_noise([t.take(~own) for t in trials])
        correct[own], losses[own] = trials[at].correct[own], trials[at].losses[own]
        choices.append(at)
    return choices, Trial(correct, losses)


class ReductSelector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keeps a reduct's columns, with their original values."""

    def __init__(
        self,
        discretiser: str = "kmeans",
        bins: int | None = None,
        tolerance: float | None = None,
        backward: bool = False,
        seed: int = 0,
    ) -> None:
        self.discretiser = discretiser
        self.bins = bins
        self.tolerance = tolerance
        self.backward = backward
        self.seed = seed

    def fit(self, X: Any, y: Any, monitor: Monitor | None = None) -> Self:
        X, y = validate_data(self, X, y, ensure_all_finite="allow-nan")
        check_classification_targets(y)
        course = Course.of(X, np.unique(y, return_inverse=True)[1], self.seed)
        cutting = Cutting(Discretiser(self.discretiser), self.bins)
        search = Search(cutting, self.tolerance, self.backward)
        with one_thread_per_task():
            self.selection_ = select(course, search, monitor or Monitor(), curve=False)
        return self

    def _get_support_mask(self) -> Array:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self.selection_.features)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.target_tags.required = True
        return tags
