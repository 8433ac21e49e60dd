"""The ensemble article's comparison: untuned, tuned, and tuned on the reduct."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from engine import study
from engine.base import clock
from engine.base.language import marked, tr
from engine.base.model_names import lineage
from engine.base.progress import LeaderboardRow, Monitor, Stopped
from engine.base.settings import TrainSettings
from engine.ensemble import published
from engine.ensemble.builder import EnsembleBuilder
from engine.ensemble.published import KINDS
from engine.ensemble.scoring import NAME
from engine.experiments.findings import Listing, require_classes, with_mark
from engine.learners import costs, workload
from engine.learners.bagging import Member, best_member, least_loss
from engine.learners.data import TrainingData
from engine.learners.method import Shortfall
from engine.learners.scheduler import FoldScheduler
from engine.parallel.executor import current_executor
from engine.parallel.threads import one_thread_per_task, usable_cores
from engine.roughset import selection
from engine.roughset.reduction import search_for
from engine.tables.audit.problem import Problem
from engine.tables.encoding.encoders import ColumnEncoder
from engine.training.learning_curves import Curve, LearningCurves

UNTUNED, TUNED, ON_REDUCT = marked("Untuned"), marked("Tuned"), marked("Tuned on the reduct")
# By kind of model: the accuracy when tuned on the reduct, where the text gives it, and the weight.
PUBLISHED = dict(zip(KINDS, [(0.9855, 0.4), (0.9891, 0.3), (None, 0.3)], strict=True))


@dataclass(frozen=True)
class TuningCondition:
    """One that was not reached has no columns, standings or curves."""

    name: str
    columns: int | None = None
    # The ensemble, then each kind of model: its best try as chosen by the other folds, with the
    # weight and time of all tries.
    standings: tuple[LeaderboardRow, ...] = ()
    # Per kind of model, its best try's rounds and mean held-out losses.
    curves: dict[str, Curve] = field(default_factory=dict)
    # The settings that were tried for each kind, its usual ones among them.
    tries: int = 0
    cut_short: bool = True


@dataclass(frozen=True)
class TuningComparison:
    conditions: tuple[TuningCondition, ...]
    cut_short: tuple[Shortfall, ...]

    @property
    def remarks(self) -> list[str]:
        _, tuned, on_reduct = self.conditions
        remarks = [
            tr("“{name}” got no further than the usual settings.", name=tr(each.name))
            for each in (tuned, on_reduct)
            if each.tries == 1
        ]
        if on_reduct.columns is not None and on_reduct.columns == tuned.columns:
            remarks.append(tr("The article's exact reduct keeps every column of this table."))
        return remarks

    def listing(self) -> Listing:
        headings = [tr("Condition"), tr("Columns"), tr("Model"), tr("Accuracy")]
        headings += [tr("Published (Dry Bean)"), tr("Weight"), tr("Published weight")]
        rows = []
        for condition in self.conditions:
            name = with_mark(condition.name, condition.cut_short)
            if not condition.standings:
                rows.append([name, "", tr("Not reached"), *[""] * 5])
            for row in condition.standings:
                figures = PUBLISHED if condition.name == ON_REDUCT else {}
                accuracy, weight = figures.get(row.name, (None, None))
                rows.append(
                    [
                        name,
                        str(condition.columns),
                        tr(row.name),
                        f"{row.accuracy:.2%}",
                        f"{accuracy:.2%}" if accuracy else "",
                        f"{row.weight:.2f}",
                        f"{weight:.2f}" if weight else "",
                        f"{row.seconds:.1f}",
                    ]
                )
        return [*headings, tr("Seconds")], rows


def seconds_needed(problem: Problem, settings: TrainSettings, monitor: Monitor) -> float:
    require_classes(problem)
    _, data = study.prepare(problem, settings.seed, cores=settings.cores, monitor=monitor)
    cores = current_executor(settings.cores).size
    training = published.seconds_for(published.published_configs(data, settings.seed), data, cores)
    n_rows, n_features = len(data.labels), len(data.every_feature)
    per_search = costs.published_reduct_search(n_rows, n_features)
    return 2 * training + len(data.plan.with_whole) * per_search


def compare_conditions(
    problem: Problem, settings: TrainSettings, monitor: Monitor | None = None
) -> TuningComparison:
    """A time limit leaves fewer tries. Each condition's first is always made, on a smaller scale
    if need be, and later ones count only if whole. Stop can leave a condition with no figures."""
    require_classes(problem)
    monitor, deadline = monitor or Monitor(), clock.now() + (settings.seconds or math.inf)
    n_tries = 1 + published.TUNING_TRIES
    steps = [TUNED, ON_REDUCT] * n_tries
    searches: dict[str, _Search] = {}
    with one_thread_per_task():
        with suppress(Stopped):
            encoders, data = study.prepare(
                problem, settings.seed, settings.metric, settings.cores, monitor=monitor
            )
            for done, name in enumerate(steps):
                if name not in searches:
                    started = clock.now()
                    own = data
                    if name == ON_REDUCT:
                        own = _on_reduct(problem, encoders, data, settings, monitor)
                    searches[name] = _Search(own, settings, clock.now() - started)
                monitor.begin(tr(name if done else UNTUNED), done / len(steps))
                left = deadline - clock.now()
                if searches[name].n_tries:
                    searches[name].try_next(monitor.for_step(seconds=left))
                else:
                    searches[name].try_next(monitor, left / 2 if name == TUNED else left)
        if not any(search.n_tries for search in searches.values()):
            monitor.check()

        def condition(name: str, search: _Search | None, tries: int) -> TuningCondition:
            if search is None or not search.n_tries:
                return TuningCondition(name)
            return search.condition(name, tries)

        conditions = (
            condition(UNTUNED, searches.get(TUNED), 1),
            condition(TUNED, searches.get(TUNED), n_tries),
            condition(ON_REDUCT, searches.get(ON_REDUCT), n_tries),
        )
    members = [member for search in searches.values() for member in search.members]
    return TuningComparison(conditions, workload.shortfalls(members, len(steps) * len(KINDS)))


def best_try(data: TrainingData, tries: Sequence[Member]) -> Member:
    """The best on all rows, with the predictions of each fold's cross-fitted choice."""
    return best_member(tries, data.plan, partial(least_loss, tries, data.task, data.truth))


def _on_reduct(
    problem: Problem,
    encoders: tuple[ColumnEncoder, ...],
    data: TrainingData,
    settings: TrainSettings,
    monitor: Monitor,
) -> TrainingData:
    reducing = study.published_reduction(problem, settings.reduce)
    search = search_for(reducing, encoders, data.features.sources)
    found = selection.reducts_within(data, search, monitor, usable_cores(settings.cores), math.inf)
    return replace(data, allowed=tuple(np.sort(each) for each in found))


class _Search:
    """The three kinds of model on one set of columns, a try of each at a time."""

    def __init__(self, data: TrainingData, settings: TrainSettings, seconds: float) -> None:
        self._data, self._cores = data, settings.cores
        self._configs = published.published_configs(data, settings.seed)
        self._curves = LearningCurves()
        # The seconds that it had taken before its first try, and after each.
        self._elapsed = [seconds]
        self.members: list[Member] = []

    @property
    def n_tries(self) -> int:
        return len(self.members) // len(KINDS)

    def try_next(self, monitor: Monitor, seconds: float = math.inf) -> None:
        """The three models share `seconds` by their costs. A try that is stopped is left out."""
        data, started = self._data, clock.now()
        configs = self._configs[len(self.members) :][: len(KINDS)]
        cores = min(current_executor(self._cores).size, len(data.plan.folds))
        pace = seconds / published.seconds_for(configs, data, cores)
        shape = data.shape(data.allowed_in(-1))
        jobs = (
            workload.full_job(each, shape, max(0.01, pace * workload.fold_seconds(each, shape)))
            for each in configs
        )
        step = monitor.for_step(lambda event: self._curves.add([event]))
        scheduler = FoldScheduler(data, step, math.inf, self._cores, refits=False)
        made = list(scheduler.run(lambda: next(jobs, None)))
        if len(made) < len(configs) or (step.stopped and any(m.is_cut_short for m in made)):
            raise scheduler.error or Stopped
        self.members += sorted(made, key=lambda member: member.config.seed)
        self._elapsed.append(self._elapsed[-1] + clock.now() - started)

    def condition(self, name: str, planned_tries: int) -> TuningCondition:
        data, n_tries = self._data, min(self.n_tries, planned_tries)
        members = self.members[: n_tries * len(KINDS)]
        builder = EnsembleBuilder(data, Monitor(), clock.now())
        for member in members:
            builder.add_member(member)
        ensemble = builder.method_result()
        standings = [
            data.leaderboard_row(NAME, ensemble.oof_predictions, self._elapsed[n_tries], 1)
        ]
        curves, of_tries = {}, self._curves.by_model()
        for first, kind in enumerate(KINDS):
            best = best_try(data, members[first :: len(KINDS)])
            weight = sum(each.weight for each in ensemble.members if lineage(each.name) == kind)
            standings.append(data.leaderboard_row(kind, best.oof_predictions, best.seconds, weight))
            curves[kind] = of_tries.get(best.config.name, [])
        columns = len(np.unique(data.features.sources[data.allowed_in(-1)]))
        is_cut_short = n_tries < planned_tries or any(each.is_cut_short for each in members)
        return TuningCondition(name, columns, tuple(standings), curves, n_tries, is_cut_short)
