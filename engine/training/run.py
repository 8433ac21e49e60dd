"""Sharing one training run's time among the choice of columns and the methods."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import numpy as np

from engine.base import clock
from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.progress import CurvePoint, Event, Leaderboard, Monitor, Phase, Stopped, TimeLeft
from engine.base.settings import ColumnChoice, MethodName
from engine.learners.method import MethodResult
from engine.learners.plugin import RunContext
from engine.parallel.executor import WorkersLost
from engine.parallel.threads import usable_cores
from engine.roughset import selection, unasked
from engine.roughset.reduction import search_for
from engine.training.registry import PLUGINS, lead_method
from engine.training.result import Trace
from engine.training.suitability import is_usable

# The shares of the time that may go to a reduct that is optional, to one that was asked for, and
# to each of the methods that an automatic run tries beside the one that leads it.
OPTIONAL_REDUCT_SHARE = 0.12
REDUCT_SHARE = 0.3
EXTRA_MODEL_SHARE = 0.04
# A search within this share is too short to cost the ensemble a member.
QUICK_REDUCT_SHARE = 0.03
_SHORT_RUN_SECONDS = 2


class Run:
    """After `learn`, `result` has the model to deliver and `context.data` its allowed features."""

    def __init__(
        self, context: RunContext, monitor: Monitor, deadline: float, replay: Trace | None = None
    ) -> None:
        self.context = context
        self.results: dict[MethodName, MethodResult] = {}
        # The names of the methods that an automatic run had no time for.
        self.skipped: list[str] = []
        self._settings = settings = context.settings
        self._monitor, self._deadline, self._replay = monitor, deadline, replay
        self._method = lead_method(settings.method)
        self._plugin = PLUGINS[self._method]
        self._suitable = {
            method: plugin
            for method, plugin in PLUGINS.items()
            if is_usable(plugin, context.problem)
        }
        self._cores = usable_cores(settings.cores)
        self._search = search_for(settings.reduce, context.encoders, context.data.features.sources)

    @property
    def result(self) -> MethodResult:
        return self.results[self._method]

    @property
    def trace(self) -> Trace:
        records = {str(method): result.record for method, result in self.results.items()}
        return Trace(self.context.data.allowed, records)

    def learn(self) -> None:
        for plugin in self._suitable.values():
            plugin.check_settings(self.context)
        if earlier := self.context.resume or self._replay:
            self._allow(earlier.allowed)
        elif (required := self._required_features()) is not None:
            self._allow(required)
        elif self._may_try_reduct():
            self._try_reduct_and_learn()
            return
        if self._settings.published and not self._replay:
            self._monitor.report(TimeLeft(self._plugin.published_seconds(self.context)))
        self._learn_lead(self._monitor)

    @property
    def _left(self) -> float:
        return self._deadline - clock.now()

    def _allow(self, features: Iterable[list[int] | Array] | None) -> None:
        allowed = None if features is None else tuple(np.sort(each) for each in features)
        self.context = replace(self.context, data=replace(self.context.data, allowed=allowed))

    @property
    def _can_reduce(self) -> bool:
        n_features = len(self.context.data.every_feature)
        return self._settings.columns is not ColumnChoice.ALL and n_features > 1

    def _required_features(self) -> Iterable[list[int] | Array] | None:
        """The features of each fold and of the delivered model, if the settings restrict them."""
        if (selected := self._plugin.select_features(self.context)) is not None:
            return selected
        is_published = self._settings.published and self._plugin.tries_reduct
        is_asked = self._settings.columns is ColumnChoice.REDUCT or self._search.keep
        if self._can_reduce and (is_published or is_asked):
            return selection.reducts_within(
                self.context.data,
                self._search,
                self._monitor,
                self._cores,
                REDUCT_SHARE * self._left,
            )
        return None

    def _may_try_reduct(self) -> bool:
        if not (self._can_reduce and self._plugin.tries_reduct):
            return False
        data, left = self.context.data, self._left
        seconds = selection.expected_seconds(data, self._cores)
        return seconds <= OPTIONAL_REDUCT_SHARE * left and unasked.is_worth_seeking(
            data, self._search, self._monitor, is_quick=seconds <= QUICK_REDUCT_SHARE * left
        )

    def _try_reduct_and_learn(self) -> None:
        self._monitor.begin(tr(self._plugin.phase))
        unreduced, boards = self.context, self._only(lambda event: isinstance(event, Leaderboard))
        fallback = self._plugin.learn_fallback(unreduced, boards, self._deadline)
        if fallback is None:
            self._reduce_if_free()
            self._learn_lead(self._monitor)
            return
        n_members = len(fallback.members)
        with suppress(Stopped, WorkersLost):
            self._reduce_if_free()
            # The fallback's members are trained again first, and need no second report.
            self._learn_lead(
                self._only(lambda e: not isinstance(e, Leaderboard) or len(e.members) > n_members)
            )
        result = self.results.get(self._method)
        if result is None or (self._monitor.stopped and len(result.members) <= n_members):
            self.context, self.results = unreduced, {self._method: fallback}

    def _reduce_if_free(self) -> None:
        data = self.context.data
        with self._time_limit(2 * OPTIONAL_REDUCT_SHARE * self._left, self._monitor) as step:
            found = selection.select(data, self._search, step, self._cores, curve=False)
            if unasked.is_worth_using(data, self._search, found, step):
                self._allow([*found.features_of_fold, found.features])

    def _learn_lead(self, monitor: Monitor) -> None:
        is_automatic = self._settings.method is MethodName.AUTO and not self._settings.published
        context = replace(self.context, extra_models=self._extra_models() if is_automatic else None)
        self._learn(self._method, context, monitor, self._deadline)

    def _learn(
        self, method: MethodName, context: RunContext, monitor: Monitor, deadline: float
    ) -> None:
        plugin, started = PLUGINS[method], clock.now()
        monitor.begin(tr(plugin.phase))
        if self._replay:
            context = replace(context, replay=self._replay.records[method])
        result = plugin.learn(context, monitor, deadline)
        if not result.members:
            seconds = clock.now() - started
            row = context.data.leaderboard_row(result.name, result.oof_predictions, seconds)
            result = replace(result, members=(row,))
        self.results[method] = result

    def _extra_models(self) -> Iterator[MethodResult]:
        context = replace(self.context, is_extra=True)
        # A method's parts get no line on the leaderboard, so their curves are not shown either.
        names = {plugin.name for plugin in self._suitable.values()}
        quiet = self._only(
            lambda e: isinstance(e, Phase) or (isinstance(e, CurvePoint) and e.model in names)
        )
        # In a very short run, the ensemble cannot spare any method a greater share.
        has_time = self._settings.budget >= _SHORT_RUN_SECONDS
        # The order decides ties in the blend, so saved runs replay only in this one.
        for method, plugin in reversed(self._suitable.items()):
            if (expected := plugin.expected_seconds(context)) is None:
                continue
            seconds, most = (
                min(max(share, EXTRA_MODEL_SHARE) * self._settings.budget, self._left / 3)
                for share in (0, plugin.greatest_share if has_time else 0)
            )
            if self._replay:
                seconds = most = np.inf if method in self._replay.records else -np.inf
            if expected <= most:
                with suppress(Stopped, WorkersLost), self._time_limit(2 * most, quiet) as step:
                    self._learn(method, context, step, clock.now() + seconds)
            if method in self.results:
                yield self.results[method]
            else:
                self.skipped.append(plugin.name)
        self._monitor.report(Phase(tr(self._plugin.phase)))

    def _only(self, is_wanted: Callable[[Event], bool]) -> Monitor:
        def relay(event: Event) -> None:
            if is_wanted(event):
                self._monitor.report(event)

        return self._monitor.for_step(relay)

    @contextmanager
    def _time_limit(self, seconds: float, monitor: Monitor) -> Iterator[Monitor]:
        """Abandon the block after `seconds`. Only the user's own Stop is raised from it."""
        try:
            yield monitor.for_step(seconds=seconds)
        except Stopped:
            self._monitor.check()
