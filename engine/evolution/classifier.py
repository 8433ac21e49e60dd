"""The evolutionary classifier as an estimator."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.base import clock
from engine.base.arrays import Array, spread
from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.progress import Generation, Monitor, Stopped, TimeLeft
from engine.base.schema import stored
from engine.base.settings import EvolutionSettings
from engine.evaluation.calibration import calibrate
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.metrics import truth_probabilities
from engine.evolution import published
from engine.evolution.fold_searches import (
    MAX_COLUMNS,
    FoldSearches,
    default_searches,
    group_count,
    levels_of,
    published_searches,
)
from engine.evolution.prototypes import PrototypeEnsemble
from engine.evolution.scoring import NAME
from engine.evolution.state import SearchState, SteppedSearch
from engine.learners import costs
from engine.learners.data import TrainingData
from engine.learners.features.builder import FEW_LEVELS
from engine.learners.method import Method, MethodResult, Shortfall
from engine.parallel.executor import Deadline, WorkersLost, current_executor
from engine.parallel.threads import in_parallel
from engine.tables.encoding.encoders import ColumnEncoder

_WATCHED_ROWS = 1500
# Its pace is reported once it has been measured for so long.
_PACE_SECONDS = 1.0


@stored("option", oof_predictions="held_out")
@dataclass(frozen=True, eq=False)
class Option:
    """A model on the front, with its own out-of-fold probabilities."""

    model: PrototypeEnsemble
    oof_predictions: Array
    # Where it stands on the front's plot: its cost, and its error.
    place: tuple[float, ...]


@stored("evolved")
@dataclass(frozen=True, eq=False)
class Evolved:
    options: tuple[Option, ...]
    chosen: int
    # For each fold and then the whole table, the state of each group's search.
    states: tuple[tuple[SearchState, ...], ...]
    # The columns that the searches were held to, if any, in the same order.
    allowed: tuple[Array, ...] | None
    # Whether the user, and not the run, made the choice.
    is_picked: bool = False
    # What the searches' columns mean, so that a continued run encodes the table alike.
    encoders: tuple[ColumnEncoder, ...] = ()

    @property
    def generations(self) -> int:
        return min(state.generations for fold_searches in self.states for state in fold_searches)


def expected_seconds(data: TrainingData, cores: int) -> float:
    """The least time in which it makes a model worth comparing: a few generations."""
    width = min(MAX_COLUMNS, int(np.clip(data.features.levels, 1, FEW_LEVELS).sum()))
    cells = min(len(data.labels) * width, 5_000_000)
    per_fold = costs.least_evolution(cells, group_count(data))
    scoring = costs.least_evolution_scoring(len(data.truth), width, data.n_classes)
    return (len(data.plan.folds) + 1) * per_fold / cores + scoring


def _advance(
    search: SteppedSearch, generations: int, deadline: Deadline, monitor: Monitor
) -> SteppedSearch:
    while search.state.generations < generations and not (search.is_done or monitor.stopped):
        # Without a first generation there would be no model at all.
        if search.state.generations and deadline.left < 0:
            break
        search.step()
    return search


class EvolutionClassifier(Method):
    """After fitting, `evolved_` holds the front. Given as `resume` with the same rows and seed,
    the search goes on from there. `record_`, given as `replay`, makes the same model again."""

    def __init__(
        self,
        seconds: float = 30.0,
        cores: int | None = None,
        seed: int = 0,
        published: bool = False,
        settings: EvolutionSettings | None = None,
        resume: Evolved | None = None,
        replay: Sequence[int] | None = None,
    ) -> None:
        self.seconds = seconds
        self.cores = cores
        self.seed = seed
        self.published = published
        self.settings = settings
        self.resume = resume
        self.replay = replay

    def learn(self, data: TrainingData, monitor: Monitor, deadline: float) -> MethodResult:
        started = clock.now()
        all_searches = self._all_searches(data, monitor)
        error = None
        try:
            self._evolve(data, all_searches, monitor, deadline)
        except WorkersLost as lost:
            error = lost
        self.record_ = tuple(
            s.state.generations for fold_searches in all_searches for s in fold_searches.searches
        )
        if not all(self.record_):
            raise error or Stopped
        monitor.report(self._generation(data, all_searches))
        self.evolved_, oof_predictions = self._conclude(data, all_searches)
        leaderboard_row = data.leaderboard_row(NAME, oof_predictions, clock.now() - started)
        return MethodResult(
            NAME,
            self.evolved_.options[self.evolved_.chosen].model,
            oof_predictions,
            (leaderboard_row,),
            error,
            cut_short=self._shortfalls(all_searches[-1]) if self.published else (),
        )

    @property
    def _last_generation(self) -> int:
        settings = self.settings or EvolutionSettings()
        reached = self.resume.generations if self.resume else 0
        if self.published:
            return published.last_generation(settings, reached)
        return reached + settings.generations

    def _shortfalls(self, whole: FoldSearches) -> tuple[Shortfall, ...]:
        n_groups = len(whole.searches)
        work = (
            Shortfall(marked("generations"), min(self.record_), self._last_generation),
            Shortfall(marked("attribute groups"), n_groups, n_groups + whole.groups_left_out),
        )
        return tuple(each for each in work if each.done < each.planned)

    def _evolve(
        self,
        data: TrainingData,
        all_searches: list[FoldSearches],
        monitor: Monitor,
        deadline: float,
    ) -> None:
        """In shifts of a few generations, so that a Stop finds every fold about as far along."""
        # The delivered model goes first: folds that lag behind it can only understate its score.
        places = [(c, at) for c in all_searches for at in range(len(c.searches))][::-1]
        reached = self.resume.generations if self.resume else 0
        limits = [self._last_generation] * len(places) if self.replay is None else self.replay[::-1]
        if len(limits) != len(places):
            raise InputError(
                tr("This run had other attribute groups, so it cannot be replayed; train it again.")
            )
        executor, until, shift = current_executor(self.cores), Deadline(deadline), 1

        def generations_left() -> int:
            done = sum(each.searches[at].state.generations for each, at in places)
            return sum(limits) - done

        started, at_start = clock.now(), generations_left()
        with executor.pool(monitor) as pool:
            while True:
                before, reached = clock.now(), reached + shift
                for (fold_searches, at), most in zip(places, limits, strict=True):
                    search = fold_searches.searches[at]
                    if not search.is_done and search.state.generations < most:
                        pool.submit(
                            (fold_searches, at), _advance, search, min(most, reached), until
                        )
                if not (n_tasks := len(pool.pending)):
                    return
                while pool.pending:
                    for (fold_searches, at), search in pool.completed():
                        fold_searches.searches[at] = search
                if not all(
                    fold_searches.searches[at].state.generations for fold_searches, at in places
                ):
                    return
                took = clock.now() - before
                monitor.report(self._generation(data, all_searches))
                step = took / shift * min(1, executor.size / n_tasks)
                scoring = self._scoring_seconds(data, all_searches[-1])
                until.at = deadline - step - scoring
                spent, left = clock.now() - started, generations_left()
                if self.published and spent >= _PACE_SECONDS and left < at_start:
                    monitor.report(TimeLeft(spent * left / (at_start - left) + scoring))
                if monitor.stopped or until.left <= 0:
                    return
                wanted = min(executor.batch_seconds, until.left)
                shift = int(np.clip(shift * wanted / took, 1, 2 * shift))

    def _all_searches(self, data: TrainingData, monitor: Monitor) -> list[FoldSearches]:
        folds = data.plan.with_whole

        def found(number: int) -> FoldSearches:
            monitor.check()
            states = self.resume.states[number] if self.resume else ()
            common = data, folds[number], data.allowed_in(number), (self.seed, number), states
            if self.published:
                return published_searches(*common, self.settings or EvolutionSettings())
            return default_searches(*common)

        return in_parallel(found, range(len(folds)), self.cores)

    def _levels(self, data: TrainingData) -> range:
        return range(published.LEVELS if self.published else len(levels_of(data)))

    def _scoring_seconds(self, data: TrainingData, fold_searches: FoldSearches) -> float:
        sizes = {fold_searches.prototype_ensemble(level).size for level in self._levels(data)}
        n_levels = len(self._levels(data))
        seconds = costs.front_scoring(len(data.plan.scored), sizes, n_levels, data.n_classes)
        if self.published:
            seconds += costs.closing_searches(len(data.plan.folds) * len(fold_searches.searches))
        return seconds

    def _cost(self, fold_searches: FoldSearches, level: int) -> float:
        if not self.published:
            return fold_searches.prototype_ensemble(level).size
        fronts = [
            s.front for s in fold_searches.searches if isinstance(s, published.PublishedSearch)
        ]
        return float(np.mean([front[published.place(level, len(front)), 1] for front in fronts]))

    def _generation(self, data: TrainingData, all_searches: list[FoldSearches]) -> Generation:
        """The first fold's front and errors: it is the one whose rows are watched."""
        fold_searches, levels = all_searches[0], self._levels(data)
        some = spread(len(fold_searches.test_inputs), _WATCHED_ROWS)
        held_out = (
            fold_searches.test_inputs[some],
            data.labels[data.plan.folds[0].test[some]],
        )

        def error(level: int, rows: tuple[Array, Array]) -> float:
            return float(
                np.mean(
                    fold_searches.prototype_ensemble(level).decide(rows[0]).argmax(axis=1)
                    != rows[1]
                )
            )

        distinct = {self._cost(fold_searches, level): level for level in levels}
        scored = fold_searches.training if self.published else held_out
        front = tuple((cost, error(level, scored)) for cost, level in sorted(distinct.items()))
        best = levels[0 if self.published else -1]
        number = max(search.state.generations for search in fold_searches.searches)
        if self.published:
            # As its shortfall is counted: a Stop leaves some searches a generation ahead.
            number = min(s.state.generations for each in all_searches for s in each.searches)
        return Generation(number, front, error(best, fold_searches.training), error(best, held_out))

    def _conclude(
        self, data: TrainingData, all_searches: list[FoldSearches]
    ) -> tuple[Evolved, Array]:
        plan, whole = data.plan, all_searches[-1]
        labels, cross_fit = data.truth, plan.cross_fit
        # Levels at which the delivered model is the same are one option: the highest of them.
        levels = sorted({self._cost(whole, level): level for level in self._levels(data)}.values())

        def option(level: int) -> Option:
            oof_predictions = cross_fit.predict(
                all_searches[:-1],
                lambda own, _: own.prototype_ensemble(level).decide(own.test_inputs),
            ).astype(np.float32, copy=False)
            model = whole.prototype_ensemble(level)
            if not self.published:
                confidence, oof_predictions = calibrate(
                    data.task, oof_predictions, labels, cross_fit
                )
                model = replace(model, confidence=confidence)
            shares, truth = (
                (model.decide(whole.training[0]), whole.training[1])
                if self.published
                else (oof_predictions, labels)
            )
            return Option(
                model,
                oof_predictions,
                (self._cost(whole, level), float(np.mean(shares.argmax(axis=1) != truth))),
            )

        if self.published:
            levels[0] = 0
        options = tuple(in_parallel(option, levels, self.cores))
        chosen, oof_predictions = (
            (0, options[0].oof_predictions.copy())
            if self.published
            else choose_size([each.oof_predictions for each in options], labels, cross_fit)
        )
        states = tuple(
            tuple(search.state for search in fold_searches.searches)
            for fold_searches in all_searches
        )
        return Evolved(options, chosen, states, data.allowed), oof_predictions


def choose_size(
    predictions: Sequence[Array], labels: Array, cross_fit: CrossFit
) -> tuple[int, Array]:
    """The first model within half a percent of the best log loss, of models in order of size.

    Also returns the predictions of each fold's cross-fitted choice.
    """
    losses = -np.log([truth_probabilities(each, labels) for each in predictions])

    def smallest_good_enough(rows: Array | slice) -> int:
        means = losses[:, rows].mean(axis=1)
        return int(np.argmax(means <= means.min() * 1.005 + 1e-4))

    choices = cross_fit.fit(smallest_good_enough, default=len(predictions) - 1)
    return smallest_good_enough(slice(None)), cross_fit.select(choices, predictions)
