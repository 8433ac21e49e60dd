"""The automated ensemble as an estimator."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from engine.base import clock
from engine.base.progress import Monitor, Stopped
from engine.ensemble.builder import EnsembleBuilder
from engine.ensemble.number_portfolio import number_portfolio
from engine.ensemble.planner import Planner
from engine.ensemble.portfolio import class_portfolio, keeping_rows, obeying
from engine.ensemble.published import PublishedPlanner, published_configs
from engine.evaluation.regression import Regression
from engine.learners import workload
from engine.learners.data import TrainingData
from engine.learners.method import Method, MethodResult
from engine.learners.scheduler import FoldScheduler, Job, ReplayRecord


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
        replay: Sequence[ReplayRecord] | None = None,
        keeps_rows: bool = False,
    ) -> None:
        self.seconds = seconds
        self.cores = cores
        self.seed = seed
        self.published = published
        self.tune = tune
        self.max_members = max_members
        self.replay = replay
        self.keeps_rows = keeps_rows

    def learn(
        self,
        data: TrainingData,
        monitor: Monitor,
        deadline: float,
        extra_models: Iterable[MethodResult] | None = None,
    ) -> MethodResult:
        """`extra_models` are other methods', and may join. They are asked for once the first
        members are in, so that an early Stop finds a good model."""
        started = deadline - self.seconds if math.isfinite(deadline) else math.inf
        builder = EnsembleBuilder(data, monitor, min(started, clock.now()))
        scheduler = FoldScheduler(data, monitor, deadline - builder.cost, self.cores)
        shape = data.shape(data.allowed_in(-1))
        portfolio = (
            number_portfolio(shape, data.labels, data.task.is_absolute)
            if isinstance(data.task, Regression)
            else class_portfolio(shape)
        )
        if data.directions is not None:
            n_bound = int(abs(data.directions[data.allowed_in(-1)]).sum())
            portfolio = obeying(portfolio, shape.quantities - n_bound)
        if self.keeps_rows:
            portfolio = keeping_rows(portfolio)
        planner = Planner(portfolio, shape, scheduler, self.seed, self.tune, self.max_members)

        def reweigh() -> None:
            if builder.is_due and 2 * builder.cost < scheduler.deadline.left:
                builder.method_result()
                planner.observe(tuple(builder.members), builder.weights, builder.loss)
                scheduler.deadline.at = deadline - 1.2 * builder.cost

        def train(next_job: Callable[[], Job | None]) -> None:
            for member in scheduler.run(next_job):
                builder.add_member(member)
                reweigh()

        next_job, next_leader, planned = planner.next_job, planner.next_leader, 0
        if self.published:
            configs = published_configs(data, self.seed, self.tune)[: self.max_members]
            next_job = next_leader = PublishedPlanner(configs, data, scheduler).next_job
            planned = len(configs)
        if self.replay is not None:
            next_job = next_leader = self._replayer()
        if extra_models is not None:
            train(next_leader)
            for extra_model in extra_models:
                builder.add_extra_model(extra_model)
                reweigh()
        train(next_job)
        if not builder.members:
            raise scheduler.error or Stopped
        self.record_ = tuple(map(ReplayRecord.of, builder.members))
        cut_short = workload.shortfalls(builder.members, planned)
        return replace(builder.method_result(), error=scheduler.error, cut_short=cut_short)

    def _replayer(self) -> Callable[[], Job | None]:
        jobs = iter([Job(record.config, rounds=record.rounds) for record in self.replay or ()])
        return lambda: next(jobs, None)
