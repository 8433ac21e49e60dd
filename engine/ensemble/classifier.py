"""The automated ensemble as an estimator."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.ensemble.league import League
from engine.ensemble.planner import Planner
from engine.ensemble.portfolio import default_portfolio, published_portfolio
from engine.ensemble.workshop import Job, Workshop
from engine.learners.costs import Shape
from engine.learners.method import Course, Method, Outcome
from engine.learners.training import Recipe
from engine.progress import Monitor, Stopped
from engine.threads import usable_cores


@dataclass(frozen=True)
class Entry:
    """A line of the record from which a run can be replayed exactly."""

    recipe: Recipe
    rounds: tuple[int, ...]


class EnsembleClassifier(Method):
    """Bagged boosted trees, networks, forests and linear models, weighted into one.

    After fitting, `record_` lists the members that finished. Given as `replay`, it makes the same
    model again on any number of cores, however long that takes.
    """

    def __init__(
        self,
        seconds: float = 30.0,
        cores: int | None = None,
        seed: int = 0,
        published: bool = False,
        tune: bool = True,
        max_members: int = 200,
        replay: Sequence[Entry] | None = None,
    ) -> None:
        self.seconds = seconds
        self.cores = cores
        self.seed = seed
        self.published = published
        self.tune = tune
        self.max_members = max_members
        self.replay = replay

    def learn(self, course: Course, monitor: Monitor, deadline: float) -> Outcome:
        league = League(course, monitor, deadline - self.seconds)
        workshop = Workshop(course, monitor, deadline - league.cost, usable_cores(self.cores))
        planner = self._planner(course, workshop)
        for member in workshop.run(planner.next_job if self.replay is None else self._replayer()):
            league.admit(member)
            if league.is_due and time.perf_counter() + 2 * league.cost < workshop.deadline:
                outcome = league.outcome()
                weights = np.array([standing.weight for standing in outcome.members[1:]])
                planner.observe(tuple(league.members), weights, league.loss)
                workshop.deadline = deadline - 1.2 * league.cost
        if not league.members:
            raise workshop.error or Stopped
        self.record_ = tuple(Entry(member.recipe, member.rounds_run) for member in league.members)
        return replace(league.outcome(), error=workshop.error)

    def _planner(self, course: Course, workshop: Workshop) -> Planner:
        fold = course.plan.folds[-1]
        levels = course.features.levels[course.allowed_in(-1)]
        shape = Shape.of(len(fold.train), len(fold.test), course.classes, levels)
        portfolio = (published_portfolio if self.published else default_portfolio)(shape)
        return Planner(portfolio, shape, workshop, self.seed, self.tune, self.max_members)

    def _replayer(self) -> Callable[[], Job | None]:
        jobs = iter([Job(entry.recipe, rounds=entry.rounds) for entry in self.replay or ()])
        return lambda: next(jobs, None)
