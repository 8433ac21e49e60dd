"""The evolutionary classifier as an estimator."""

import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from joblib import delayed

from engine.base.arrays import Array, spread
from engine.base.language import marked
from engine.base.progress import Generation, Monitor, Stopped
from engine.base.schema import stored
from engine.base.settings import EvolutionSettings
from engine.evaluation.calibration import calibrate
from engine.evaluation.metrics import truth_probabilities
from engine.evolution import published
from engine.evolution.fold_searches import (
    MAX_COLUMNS,
    Colony,
    default_colony,
    group_count,
    levels_of,
    published_colony,
)
from engine.evolution.prototypes import Committee
from engine.evolution.state import Search, SearchState
from engine.learners.features.builder import FEW_LEVELS
from engine.learners.method import Course, Method, Outcome
from engine.parallel.executor import CrewLost, Deadline, crew_of
from engine.parallel.threads import in_parallel
from engine.tables.encoding.encoders import ColumnEncoder

NAME = marked("Evolution")
_WATCHED_ROWS = 1500


@stored("option")
@dataclass(frozen=True, eq=False)
class Option:
    """A model on the front, with its own out-of-fold probabilities."""

    model: Committee
    held_out: Array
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
        return min(state.generations for colony in self.states for state in colony)


def expected_seconds(course: Course, cores: int) -> float:
    """The least time in which it makes a model worth comparing: a few generations."""
    width = min(MAX_COLUMNS, int(np.clip(course.features.levels, 1, FEW_LEVELS).sum()))
    cells = min(len(course.labels) * width, 5_000_000)
    per_fold = cells * 1.5e-8 + group_count(course) * (0.03 + min(0.04, cells * 2e-8))
    scoring = len(course.truth) * (width * 3e-8 + course.classes * 1.5e-6)
    return (len(course.plan.folds) + 1) * per_fold / cores + scoring


def _advance(
    ticket: int, search: Search, generations: int, deadline: Deadline, monitor: Monitor
) -> tuple[int, Search]:
    while search.state.generations < generations and not (search.is_done or monitor.stopped):
        # Without a first generation there would be no model at all.
        if search.state.generations and deadline.left < 0:
            break
        search.step()
    return ticket, search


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

    def learn(self, course: Course, monitor: Monitor, deadline: float) -> Outcome:
        started = time.perf_counter()
        colonies = self._colonies(course, monitor)
        error = None
        try:
            self._evolve(course, colonies, monitor, deadline)
        except CrewLost as lost:
            error = lost
        self.record_ = tuple(s.state.generations for colony in colonies for s in colony.searches)
        if not all(self.record_):
            raise error or Stopped
        monitor.report(self._generation(course, colonies))
        self.evolved_, held_out = self._conclude(course, colonies)
        standing = course.standing(NAME, held_out, time.perf_counter() - started)
        return Outcome(
            NAME, self.evolved_.options[self.evolved_.chosen].model, held_out, (standing,), error
        )

    def _evolve(
        self, course: Course, colonies: list[Colony], monitor: Monitor, deadline: float
    ) -> None:
        """In shifts of a few generations, so that a Stop finds every fold about as far along."""
        # The delivered model goes first: folds that lag behind it can only understate its score.
        places = [(c, at) for c in colonies for at in range(len(c.searches))][::-1]
        limit = (self.settings or EvolutionSettings()).generations
        reached = self.resume.generations if self.resume else 0
        limits = [sys.maxsize if self.published else reached + limit] * len(places)
        if self.replay is not None:
            limits = list(self.replay[::-1])
        crew, until, shift = crew_of(self.cores), Deadline(deadline), 1

        def tasks(monitor: Monitor) -> Iterator[Any]:
            for ticket, ((colony, at), most) in enumerate(zip(places, limits, strict=True)):
                search = colony.searches[at]
                if not search.is_done and search.state.generations < most:
                    yield delayed(_advance)(ticket, search, min(most, reached), until, monitor)

        with crew.working(monitor) as (parallel, line):
            while True:
                before, reached = time.perf_counter(), reached + shift
                if not (going := list(tasks(line))):
                    return
                for ticket, search in parallel(going):
                    colony, at = places[ticket]
                    colony.searches[at] = search
                if not all(colony.searches[at].state.generations for colony, at in places):
                    return
                took = time.perf_counter() - before
                monitor.report(self._generation(course, colonies))
                step = took / shift * min(1, crew.size / len(going))
                until.at = deadline - step - self._scoring_seconds(course, colonies[-1])
                if monitor.stopped or until.left <= 0:
                    return
                wanted = min(crew.shift_seconds, until.left)
                shift = int(np.clip(shift * wanted / took, 1, 2 * shift))

    def _colonies(self, course: Course, monitor: Monitor) -> list[Colony]:
        folds = course.plan.with_whole

        def found(number: int) -> Colony:
            monitor.check()
            states = self.resume.states[number] if self.resume else ()
            common = course, folds[number], course.allowed_in(number), (self.seed, number), states
            if self.published:
                return published_colony(*common, self.settings or EvolutionSettings())
            return default_colony(*common)

        return in_parallel(found, range(len(folds)), self.cores)

    def _levels(self, course: Course) -> range:
        return range(published.LEVELS if self.published else len(levels_of(course)))

    def _scoring_seconds(self, course: Course, colony: Colony) -> float:
        sizes = {colony.committee(level).size for level in self._levels(course)}
        per_row = sum(size * 4e-9 + course.classes * 4e-7 for size in sizes)
        return 0.02 + len(course.plan.scored) * (per_row + len(self._levels(course)) * 2e-7)

    def _cost(self, colony: Colony, level: int) -> float:
        if not self.published:
            return colony.committee(level).size
        fronts = [s.front for s in colony.searches if isinstance(s, published.PublishedSearch)]
        return float(np.mean([front[published.place(level, len(front)), 1] for front in fronts]))

    def _generation(self, course: Course, colonies: list[Colony]) -> Generation:
        """The first fold's front and errors: it is the one whose rows are watched."""
        colony, levels = colonies[0], self._levels(course)
        some = spread(len(colony.held_out), _WATCHED_ROWS)
        held_out = colony.held_out[some], course.labels[course.plan.folds[0].test[some]]

        def error(level: int, rows: tuple[Array, Array]) -> float:
            return float(np.mean(colony.committee(level).decide(rows[0]).argmax(axis=1) != rows[1]))

        distinct = {self._cost(colony, level): level for level in levels}
        judged = colony.training if self.published else held_out
        front = tuple((cost, error(level, judged)) for cost, level in sorted(distinct.items()))
        best = levels[0 if self.published else -1]
        number = max(search.state.generations for search in colony.searches)
        return Generation(number, front, error(best, colony.training), error(best, held_out))

    def _conclude(self, course: Course, colonies: list[Colony]) -> tuple[Evolved, Array]:
        plan, whole = course.plan, colonies[-1]
        labels, folds = course.truth, plan.fold_of_scored
        # Levels at which the delivered model is the same are one option: the highest of them.
        levels = sorted(
            {self._cost(whole, level): level for level in self._levels(course)}.values()
        )

        def option(level: int) -> Option:
            held_out = np.empty((len(labels), course.classes), dtype=np.float32)
            for number, colony in enumerate(colonies[:-1]):
                held_out[folds == number] = colony.committee(level).decide(colony.held_out)
            model = whole.committee(level)
            if not self.published:
                confidence, held_out = calibrate(held_out, labels, folds)
                model = replace(model, confidence=confidence)
            shares, truth = (
                (model.decide(whole.training[0]), whole.training[1])
                if self.published
                else (held_out, labels)
            )
            return Option(
                model,
                held_out,
                (self._cost(whole, level), float(np.mean(shares.argmax(axis=1) != truth))),
            )

        if self.published:
            levels[0] = 0
        options = tuple(in_parallel(option, levels, self.cores))
        chosen, held_out = 0, options[0].held_out.copy()
        if not self.published:
            losses = np.array([-np.log(truth_probabilities(o.held_out, labels)) for o in options])
            chosen = _smallest_good_enough(losses)
            for number in np.unique(folds):
                own = folds == number
                at = _smallest_good_enough(losses[:, ~own]) if not own.all() else 0
                held_out[own] = options[at].held_out[own]
        states = tuple(tuple(search.state for search in colony.searches) for colony in colonies)
        return Evolved(options, chosen, states, course.allowed), held_out


def _smallest_good_enough(losses: Array) -> int:
    """The first option within half a percent of the best log loss."""
    means = losses.mean(axis=1)
    return int(np.argmax(means <= means.min() * 1.005 + 1e-4))
