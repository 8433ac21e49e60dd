"""The automated ensemble as an estimator."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from engine.base.progress import Monitor, Stopped
from engine.ensemble.builder import League
from engine.ensemble.planner import Planner
from engine.ensemble.portfolio import default_portfolio, published_portfolio
from engine.learners.method import Course, Method, Outcome
from engine.learners.scheduler import Entry, Job, Workshop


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

    def learn(
        self,
        course: Course,
        monitor: Monitor,
        deadline: float,
        guests: Iterable[Outcome] | None = None,
    ) -> Outcome:
        """`guests` are other methods' models, which may join. They are asked for once the first
        members are in, so that an early Stop finds a good model."""
        league = League(course, monitor, min(deadline - self.seconds, time.perf_counter()))
        workshop = Workshop(course, monitor, deadline - league.cost, self.cores)
        shape = course.shape(course.allowed_in(-1))
        portfolio = (published_portfolio if self.published else default_portfolio)(shape)
        planner = Planner(portfolio, shape, workshop, self.seed, self.tune, self.max_members)

        def reweigh() -> None:
            if league.is_due and 2 * league.cost < workshop.deadline.left:
                league.outcome()
                planner.observe(tuple(league.members), league.weights, league.loss)
                workshop.deadline.at = deadline - 1.2 * league.cost

        def train(next_job: Callable[[], Job | None]) -> None:
            for member in workshop.run(next_job):
                league.admit(member)
                reweigh()

        next_job = planner.next_job if self.replay is None else self._replayer()
        if guests is not None:
            train(planner.next_leader if self.replay is None else next_job)
            for guest in guests:
                league.host(guest)
                reweigh()
        train(next_job)
        if not league.members:
            raise workshop.error or Stopped
        self.record_ = tuple(map(Entry.of, league.members))
        return replace(league.outcome(), error=workshop.error)

    def _replayer(self) -> Callable[[], Job | None]:
        jobs = iter([Job(entry.recipe, rounds=entry.rounds) for entry in self.replay or ()])
        return lambda: next(jobs, None)
