"""The evolutionary classifier as an estimator."""

import time
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Array, spread
from engine.evaluation.calibration import calibrate
from engine.evaluation.metrics import truth_probabilities
from engine.evolution import published
from engine.evolution.colony import Colony, default_colony, levels_of, published_colony
from engine.evolution.prototypes import Committee
from engine.evolution.state import Search, SearchState
from engine.language import marked
from engine.learners.method import Course, Method, Outcome
from engine.progress import Generation, Monitor
from engine.settings import EvolutionSettings
from engine.threads import in_parallel

NAME = marked("Evolution")
_REPORT_SECONDS = 0.05
_WATCHED_ROWS = 1500


@dataclass(frozen=True, eq=False)
class Option:
    """A model on the front, with its own out-of-fold probabilities."""

    model: Committee
    held_out: Array
    # Where it stands on the front's plot: its cost, and its error.
    place: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Evolved:
    options: tuple[Option, ...]
    chosen: int
    # For each fold and then the whole table, the state of each group's search.
    states: tuple[tuple[SearchState, ...], ...]
    # The columns that the searches were held to, if any, in the same order.
    allowed: tuple[Array, ...] | None

    @property
    def generations(self) -> int:
        return min(state.generations for colony in self.states for state in colony)


class EvolutionClassifier(Method):
    """After fitting, `evolved_` holds the front. Given as `resume` with the same rows and seed,
    the search goes on from there."""

    def __init__(
        self,
        seconds: float = 30.0,
        cores: int | None = None,
        seed: int = 0,
        published: bool = False,
        settings: EvolutionSettings | None = None,
        resume: Evolved | None = None,
    ) -> None:
        self.seconds = seconds
        self.cores = cores
        self.seed = seed
        self.published = published
        self.settings = settings
        self.resume = resume

    def learn(self, course: Course, monitor: Monitor, deadline: float) -> Outcome:
        started = time.perf_counter()
        colonies = self._colonies(course, monitor)
        searches = [search for colony in colonies for search in colony.searches]
        limit = (self.settings or EvolutionSettings()).generations + (
            self.resume.generations if self.resume else 0
        )
        reserve, reported = 0.0, 0.0

        def advance(search: Search) -> float:
            before = time.perf_counter()
            if not search.state.generations:
                monitor.check()
            elif monitor.stopped or before + reserve > deadline:
                return 0
            search.step()
            return time.perf_counter() - before

        # Every fold takes each generation together, so a Stop finds them all as far along.
        while going := [
            s for s in searches if not s.is_done and (self.published or s.state.generations < limit)
        ]:
            longest = max(in_parallel(advance, going, self.cores))
            if not longest:
                break
            now = time.perf_counter()
            if now > reported + _REPORT_SECONDS:
                monitor.report(self._generation(course, colonies))
                reported = time.perf_counter()
                reserve = longest + self._scoring_seconds(course, colonies[-1])
        monitor.report(self._generation(course, colonies))
        self.evolved_, held_out = self._conclude(course, colonies)
        standing = course.standing(NAME, held_out, time.perf_counter() - started)
        return Outcome(
            NAME, self.evolved_.options[self.evolved_.chosen].model, held_out, (standing,)
        )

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
        labels, folds = course.labels[plan.scored], plan.fold_of_row[plan.scored]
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
