"""Choosing the reduct, on all rows and again inside every fold that scores it."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from engine.base.arrays import Array, spread
from engine.base.language import tr
from engine.base.progress import Monitor, Phase
from engine.base.settings import Discretiser
from engine.learners.data import TrainingData
from engine.learners.proxy import ProxyModel
from engine.parallel.threads import in_parallel, one_thread_per_task
from engine.roughset import ranking
from engine.roughset.decision_table import DecisionTable, Discretisation
from engine.roughset.evidence import (
    Trial,
    costs_nothing,
    cross_fit_size,
    sizes_to_try,
    smallest_within_noise,
)
from engine.roughset.reducts import eliminate, greedy_reduct, rows_to_keep


@dataclass(frozen=True)
class ReductSearch:
    """How to look for a reduct, in terms of feature positions."""

    discretisation: Discretisation = field(default_factory=Discretisation)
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
    costs_nothing: bool

    @property
    def everything(self) -> Trial:
        return self.curve[max(self.curve)]


def expected_seconds(data: TrainingData, cores: int) -> float:
    """Roughly how long `select` takes without a tolerance."""
    count = len(data.features.levels)
    proxy = ProxyModel(data, Monitor())
    rows = min(len(data.labels), ranking.MAX_ROWS)
    searching = (
        count * 4e-4
        + min(count, ranking.STEPS) * rows * (min(count, 300) + 60) * (2 + data.n_classes) * 1.5e-9
    )
    trials = sum(proxy.seconds(size) for size in sizes_to_try(1, count))
    return (len(data.plan.folds) + 1) * searching + trials / cores


def _search_everywhere(
    data: TrainingData, search: ReductSearch, monitor: Monitor, cores: int | None, effort: float
) -> list[tuple[list[Array], list[int], list[int] | None]]:
    """The cuts, the order and any reduct by dependency: for each fold, and last for all rows."""

    def search_in(rows: Array) -> tuple[list[Array], list[int], list[int] | None]:
        some = rows[spread(len(rows), max(500, int(ranking.MAX_ROWS * effort)))]
        cuts = search.discretisation.cuts(data, rows if effort == 1 else some, monitor)
        table = DecisionTable.of(data, rows if search.by_dependency else some, cuts, monitor)
        return cuts, *search.run(table, monitor)

    monitor.begin(tr("Searching for reducts"))
    return in_parallel(search_in, [fold.train for fold in data.plan.with_whole], cores)


def reducts_within(
    data: TrainingData, search: ReductSearch, monitor: Monitor, cores: int, seconds: float
) -> list[list[int]]:
    """Each fold's reduct and, last, that of all rows, found in about `seconds` if they can be."""
    if search.by_dependency:
        return [
            reduct or [] for _, _, reduct in _search_everywhere(data, search, monitor, cores, 1)
        ]
    effort = min(1, max(0.01, seconds / expected_seconds(data, cores)))
    found = select(data, search, monitor, cores, effort=effort)
    return [*found.features_of_fold, found.features]


def select(
    data: TrainingData,
    search: ReductSearch,
    monitor: Monitor,
    cores: int | None = None,
    curve: bool = True,
    effort: float = 1,
) -> Selection:
    """Without `curve`, a reduct found by dependency is compared with all columns only.

    An `effort` under 1 saves time by using fewer rows and trying fewer sizes.
    """
    *in_folds, (cuts, order, reduct) = _search_everywhere(data, search, monitor, cores, effort)
    orders = [fold_order for _, fold_order, _ in in_folds]
    sizes = sizes_to_try(len(search.pinned), len(order)) if curve or not reduct else [len(order)]
    spaced = np.linspace(0, len(sizes) - 1, max(4, round(len(sizes) * effort**0.5)))
    sizes = [sizes[at] for at in np.unique(spaced.round().astype(int))]
    proxy, finished = ProxyModel(data, monitor, effort), []

    truth = data.labels[proxy.rows]

    def try_size(size: int) -> Trial:
        trial = Trial.of(proxy.predict_oof([found[:size] for found in orders]), truth)
        finished.append(size)
        monitor.report(Phase(tr("Testing columns on held-out rows"), len(finished) / len(sizes)))
        return trial

    trials = in_parallel(try_size, sizes[::-1], cores)[::-1]
    if reduct is None:
        reduct = order[: sizes[smallest_within_noise(trials)]]
        per_fold, trial = cross_fit_size(trials, proxy.cross_fit)
        of_folds = [found[: sizes[at]] for found, at in zip(orders, per_fold, strict=True)]
    else:
        of_folds = [found or [] for _, _, found in in_folds]
        trial = Trial.of(proxy.predict_oof(of_folds, cores), truth)
    monitor.check()
    is_free = len(reduct) < len(order) and costs_nothing(trial, trials[-1], proxy.handicap)
    by_size = dict(zip(sizes, trials, strict=True))
    return Selection(reduct, of_folds, order, cuts, trial, by_size, is_free)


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
        data = TrainingData.of(X, np.unique(y, return_inverse=True)[1], self.seed)
        discretisation = Discretisation(Discretiser(self.discretiser), self.bins)
        search = ReductSearch(discretisation, self.tolerance, self.backward)
        with one_thread_per_task():
            self.selection_ = select(data, search, monitor or Monitor(), curve=False)
        return self

    def _get_support_mask(self) -> Array:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self.selection_.features)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.target_tags.required = True
        return tags
