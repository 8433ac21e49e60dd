"""Choosing the reduct, on all rows and again inside every fold that scores it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from engine.base.arrays import Array, spread
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Discretiser
from engine.evaluation.chance import shows_signal
from engine.learners.costs import reduct_search
from engine.learners.data import TrainingData
from engine.parallel.threads import in_parallel, one_thread_per_task
from engine.roughset import ranking
from engine.roughset.decision_table import DecisionTable, Discretisation, renumber
from engine.roughset.evidence import (
    Cost,
    Trial,
    Verdict,
    cross_fit_size,
    judge,
    sizes_to_try,
    smallest_as_good,
)
from engine.roughset.reducts import eliminate, greedy_reduct, rows_to_keep
from engine.roughset.thinning import Thinning
from engine.roughset.trials import TrialRunner
from engine.roughset.twins import find_twins

# Beside each kept column's best feature, so many words and parts of dates are kept at most.
_MAX_PARTS = 150


@dataclass(frozen=True)
class ReductSearch:
    """How to look for a reduct, in terms of feature positions."""

    discretisation: Discretisation = field(default_factory=Discretisation)
    tolerance: float | None = None
    backward: bool = False
    pinned: tuple[int, ...] = ()
    barred: tuple[int, ...] = ()
    # The number of columns, if the user has picked it.
    keep: int | None = None

    @property
    def by_dependency(self) -> bool:
        return self.keep is None and (self.backward or self.tolerance is not None)

    def candidates(self, count: int) -> list[int]:
        barred = set(self.barred)
        return [feature for feature in range(count) if feature not in barred]

    def run(
        self, table: DecisionTable, twins: Collection[int], monitor: Monitor
    ) -> tuple[list[int], list[int] | None]:
        """All features from most to least useful, and the reduct if dependency decides it."""
        candidates = self.candidates(len(table.sizes))
        distinct = [feature for feature in candidates if feature not in twins]
        ranked = ranking.rank(table, distinct, self.pinned, monitor)
        order = [*ranked.order, *twins, *self.barred]
        if not self.by_dependency:
            return order, None
        needed = rows_to_keep(table, candidates, self.tolerance or 0)
        if self.backward:
            return order, eliminate(table, candidates, needed, self.pinned, monitor)
        leads = ranked.order[: ranked.sure]
        return order, greedy_reduct(table, candidates, needed, self.pinned, leads, monitor)


@dataclass(frozen=True, eq=False)
class Found:
    """What the search finds in one set of rows."""

    cuts: list[Array]
    # Every feature, from most to least useful, and every feature's column.
    order: list[int]
    sources: Array
    by_dependency: list[int] | None

    @cached_property
    def _by_column(self) -> tuple[Array, Array]:
        """The features column by column, less the weakest parts, and their columns' ranks."""
        order = np.array(self.order)
        ranks = renumber(self.sources[order])
        is_part = pd.Index(ranks).duplicated()
        kept = np.flatnonzero(~is_part | (is_part.cumsum() <= _MAX_PARTS))
        kept = kept[np.argsort(ranks[kept], kind="stable")]
        return order[kept], ranks[kept]

    def leading(self, n_columns: int) -> list[int]:
        """The features of the best columns. A longer list starts with every shorter one."""
        features, ranks = self._by_column
        chosen: list[int] = features[: ranks.searchsorted(n_columns)].tolist()
        return chosen if n_columns <= ranks[-1] else list(dict.fromkeys([*chosen, *self.order]))


@dataclass(frozen=True, eq=False)
class Selection:
    features: list[int]
    features_of_fold: list[list[int]]
    found: Found
    # For each feature that only repeats another, that other.
    twins: dict[int, int]
    # The chosen features' trial, that of all features, and one for each number of best columns.
    trial: Trial
    everything: Trial
    curve: dict[int, Trial]
    # In the lead measure and then in any other whose loss that one hides.
    costs: tuple[Cost, ...]
    verdict: Verdict

    @property
    def costs_nothing(self) -> bool:
        return self.verdict is Verdict.AS_GOOD and len(self.features) < len(self.found.order)


def expected_seconds(data: TrainingData, cores: int) -> float:
    """Roughly how long `select` takes without a tolerance."""
    count, n_columns = len(data.features.levels), int(data.features.sources[-1]) + 1
    rows = min(len(data.labels), ranking.MAX_ROWS)
    searching = reduct_search(rows, count, min(count, ranking.STEPS), data.n_classes)
    parts = min(_MAX_PARTS, count - n_columns)
    lengths = [*(size + parts for size in sizes_to_try(1, n_columns)[:-1]), count]
    trials = TrialRunner(data, Monitor()).seconds(lengths)
    return (len(data.plan.folds) + 1) * searching + trials / cores


def _search_everywhere(
    data: TrainingData, search: ReductSearch, monitor: Monitor, cores: int | None, effort: float
) -> tuple[list[Found], dict[int, int]]:
    """What is found for each fold and last for all rows, and the twins that come last in each."""
    monitor.begin(tr("Searching for reducts"))
    preferred = dict.fromkeys([*search.pinned, *search.candidates(len(data.every_feature))])
    twins = find_twins(data.features, list(preferred), monitor)
    twins = {twin: first for twin, first in twins.items() if twin not in search.pinned}

    def search_in(rows: Array) -> Found:
        most = max(500, int(ranking.MAX_ROWS * effort))
        drawn = Thinning(data, rows, most).apply(rows)
        for_cuts = rows if effort == 1 else rows[spread(len(rows), most)]
        cuts, some = (
            search.discretisation.cuts(data, for_cuts, monitor),
            drawn[spread(len(drawn), most)],
        )
        table = DecisionTable.of(data, rows if search.by_dependency else some, cuts, monitor)
        order, reduct = search.run(table, twins, monitor)
        return Found(cuts, order, data.features.sources, reduct)

    *in_folds, found = in_parallel(search_in, [fold.train for fold in data.plan.with_whole], cores)
    order = ranking.reconcile(found.order, [each.order for each in in_folds], found.sources)
    return [*in_folds, replace(found, order=order)], twins


def _n_columns(data: TrainingData, without: Iterable[int] = ()) -> int:
    return len(np.unique(np.delete(data.features.sources, list(without))))


def _picked_size(data: TrainingData, search: ReductSearch) -> int:
    """The user's number of columns, as far as the pinned and barred ones allow."""
    return min(max(search.keep or 1, len(search.pinned)), _n_columns(data, search.barred))


def reducts_within(
    data: TrainingData, search: ReductSearch, monitor: Monitor, cores: int, seconds: float
) -> list[list[int]]:
    """Each fold's reduct and, last, that of all rows, found in about `seconds` if they can be."""
    if search.by_dependency or search.keep:
        everywhere, _ = _search_everywhere(data, search, monitor, cores, 1)
        size = _picked_size(data, search)
        return [found.by_dependency or found.leading(size) for found in everywhere]
    effort = min(1, max(0.01, seconds / expected_seconds(data, cores)))
    selection = select(data, search, monitor, cores, effort=effort)
    return [*selection.features_of_fold, selection.features]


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
    (*in_folds, found), twins = _search_everywhere(data, search, monitor, cores, effort)
    n_columns, n_distinct = _n_columns(data), _n_columns(data, [*twins, *search.barred])
    picked, sizes = _picked_size(data, search), []
    if curve or not search.by_dependency:
        sizes = sizes_to_try(len(search.pinned), n_distinct)
        spaced = np.linspace(0, len(sizes) - 1, max(4, round(len(sizes) * effort**0.5)))
        sizes = [sizes[at] for at in spaced.round().astype(int)]
    sizes = sorted({*sizes, n_columns, *[picked] * bool(search.keep)})
    runner = TrialRunner(data, monitor, effort)
    tried = [[each.leading(size) for each in in_folds] for size in sizes]
    trials = runner.run(tried, cores)
    if found.by_dependency:
        tried.append([each.by_dependency or [] for each in in_folds])
        trials += runner.run(tried[-1:], cores)
    whole = len(sizes) - 1

    def choose(trials: list[Trial]) -> Selection:
        by_size, everything = dict(zip(sizes, trials, strict=False)), trials[whole]
        targets = everything.targets
        has_signal = any(
            shows_signal(
                data.task, each.predictions, targets.truth, targets.groups, targets.sample_weight
            )
            for each in trials
        )
        if found.by_dependency:
            reduct, of_folds, trial = found.by_dependency, tried[-1], trials[-1]
        else:
            size, fold_sizes = picked, [picked] * len(in_folds)
            if not search.keep:
                allowed = [by_size[each] for each in sizes if each <= n_distinct]
                fold_sizes = [sizes[at] for at in cross_fit_size(allowed, everything)]
                # Without a signal, the best size would be the luckiest, and its score flattering.
                size = sizes[
                    smallest_as_good(allowed, everything) if has_signal else len(allowed) - 1
                ]
            reduct, trial = found.leading(size), by_size[size]
            of_folds = [each.leading(n) for each, n in zip(in_folds, fold_sizes, strict=True)]
        monitor.check()
        costs = judge(trial, everything)
        verdict = costs[-1].verdict if has_signal else Verdict.NO_SIGNAL
        return Selection(reduct, of_folds, found, twins, trial, everything, by_size, costs, verdict)

    @cache
    def with_network(at: int) -> Trial:
        return runner.with_network(trials[at], tried[at], cores)

    def falls_short(trial: Trial) -> bool:
        cost = judge(trial, with_network(whole))[-1]
        return cost.verdict is Verdict.COSTS and cost.loss > cost.allowed

    first = choose(trials)
    chosen = trials.index(first.trial)
    may_be_wrong = runner.has_network and chosen != whole and first.verdict is not Verdict.COSTS
    if may_be_wrong and falls_short(first.trial) and falls_short(with_network(chosen)):
        # The ranking is blind to what the network needs, so no shorter run can be trusted.
        retried = {chosen, sizes.index(n_distinct) if n_distinct in sizes else whole, whole}
        return choose([with_network(at) if at in retried else t for at, t in enumerate(trials)])
    return first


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
