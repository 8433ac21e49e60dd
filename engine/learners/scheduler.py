"""Running members' folds on all cores, against one deadline."""

import math
from collections import deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from engine.base import clock
from engine.base.progress import CurvePoint, Monitor, Stopped
from engine.base.schema import stored
from engine.learners.bagging import Member, bag_folds
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureBuilder
from engine.learners.training import FoldResult, FoldTraining, LearnerConfig
from engine.parallel.executor import (
    ACTIVE_EXECUTOR,
    Deadline,
    TaskPool,
    WorkersLost,
    current_executor,
)

# A refit that the clock cuts shorter than this is not the model that was scored.
_REFIT_SHARE = 0.6


@stored("entry", config="recipe")
@dataclass(frozen=True)
class ReplayRecord:
    """What it takes to train one member again exactly."""

    config: LearnerConfig
    rounds: tuple[int, ...]

    @staticmethod
    def of(member: Member) -> "ReplayRecord":
        return ReplayRecord(member.config, member.rounds_run)


@dataclass(eq=False)
class Job:
    """One member to train. Tasks change nothing in it but their own entry in `paused`."""

    config: LearnerConfig
    # Seconds for each fold: the most that it gets, and the least that is of any use.
    allowance: float = math.inf
    least: float = 0.0
    # For a replay: how many rounds each fold, and then the refit, ran.
    rounds: tuple[int, ...] | None = None
    # Once its folds are scored, the rounds for the model that learns from every row.
    refit_rounds: int | None = None
    abandoned: bool = False
    # The mean of its folds' least losses, once all have ended.
    loss: float | None = None
    # False runs every round, however the held-out loss goes, so that the work is known beforehand.
    stops_early: bool = True
    # Whether a time limit made `config` smaller.
    is_scaled_down: bool = False
    # Whether folds that run out of time are kept in `paused`, for another job to go on with.
    may_pause: bool = False
    # Both by fold. A job that goes on starts with those of the one before it.
    paused: dict[int, FoldTraining] = field(default_factory=dict)
    results: tuple[FoldResult, ...] = ()

    def going_on(self, allowance: float) -> "Job":
        return Job(self.config, allowance, may_pause=True, paused=self.paused, results=self.results)

    def rounds_of(self, number: int) -> int | None:
        """The rounds that a fold must run; None if it ends when its loss stalls."""
        if self.rounds:
            return self.rounds[number]
        return self.refit_rounds or (None if self.stops_early else self.config.max_rounds)


class _SharedData:
    """What every task reads: the rows, and a cache of feature builders."""

    def __init__(self, data: TrainingData) -> None:
        self.data = data
        self.folds = data.plan.with_whole if data.needs_refit else data.plan.folds
        self._feature_builders: dict[bytes, FeatureBuilder] = {}

    def feature_builder(self, config: LearnerConfig, number: int) -> FeatureBuilder:
        allowed = self.data.allowed_among(config.features, number)
        key = allowed.tobytes()
        if key not in self._feature_builders:
            # Of two threads that get here at once, both use the first one's builder.
            self._feature_builders.setdefault(key, self.data.feature_builder(allowed))
        return self._feature_builders[key]


def _train(
    shared: Callable[[], _SharedData],
    job: Job,
    number: int,
    waves: int,
    deadline: Deadline,
    monitor: Monitor,
) -> FoldResult | Exception | None:
    """`waves` is how many tasks as long as this one must still run, one after another."""
    started, at_most = clock.now(), deadline.left / waves
    seconds = min(job.allowance * (3 if job.refit_rounds else 1), at_most)
    if job.abandoned or monitor.stopped or (job.least and seconds < job.least):
        return None

    def out_of_time(setting_up: float, winding_up: float) -> bool:
        # After a slow set-up, train for at least as long again.
        granted = min(at_most, max(seconds, 2 * setting_up))
        overdue = clock.now() + winding_up > started + granted
        return monitor.stopped or job.abandoned or (overdue and job.rounds is None)

    def report(rounds: int, loss: float) -> None:
        monitor.report(CurvePoint(job.config.name, number, rounds, loss))

    if job.results and number not in job.paused:
        return job.results[number]
    try:
        training = job.paused.pop(number, None) or FoldTraining(
            job.config,
            shared().feature_builder(job.config, number),
            shared().folds[number],
            shared().data.labels,
            number,
            monitor.check,
        )
        result = training.run(out_of_time, report, job.rounds_of(number))
        if job.may_pause and result.is_cut_short:
            job.paused[number] = training
        return result
    except Stopped:
        return None
    except Exception as error:
        # One member's failure must not cost the members that are finished.
        return error


class FoldScheduler:
    """All of its state, and `next_job`, stay on the thread that iterates over `run`."""

    def __init__(
        self,
        data: TrainingData,
        monitor: Monitor,
        deadline: float,
        cores: int | None,
        refits: bool = True,
    ) -> None:
        self.deadline = Deadline(deadline)
        self.error: Exception | None = None
        self._plan, self._monitor, self._executor = data.plan, monitor, current_executor(cores)
        self._shared = self._executor.share(_SharedData(data))
        self._needs_refit = refits and data.needs_refit
        self._pending: Collection[tuple[Job, int]] = ()
        self._results: dict[Job, dict[int, FoldResult]] = {}
        self._scored: dict[Job, Member] = {}
        self._refits: deque[Job] = deque()

    def free_seconds(self) -> float:
        """The time of all cores together that no task has a claim on. Most tasks end early."""
        if math.isinf(left := self.deadline.left):
            return left
        claims = sum(min(left, job.allowance) for job, _ in self._pending)
        return left * self._executor.size - 0.5 * claims

    def allowance(self, share: float) -> float:
        """Seconds for each fold of a member that may take this share of the free time."""
        tasks = len(self._plan.folds) + self._needs_refit
        return min(share * self.free_seconds() / tasks, self.deadline.left / self._waves(0))

    @property
    def can_pause(self) -> bool:
        """A cluster's learners stay on its workers, and a refit would have to start again."""
        return not (self._needs_refit or ACTIVE_EXECUTOR.get())

    def _waves(self, number: int) -> int:
        to_come = len(self._plan.folds) - number
        return math.ceil(to_come / self._executor.size) + self._needs_refit

    def run(self, next_job: Callable[[], Job | None]) -> Iterator[Member]:
        """Yield members as they finish. `next_job` is called whenever few tasks are queued."""
        try:
            if not isinstance(self.error, WorkersLost):
                yield from self._run(next_job)
        except WorkersLost as error:
            self.error = error

    def _run(self, next_job: Callable[[], Job | None]) -> Iterator[Member]:
        with self._executor.pool(self._monitor) as pool:
            self._pending = pool.pending.values()
            self._fill(pool, next_job)
            while pool.pending:
                for (job, number), result in pool.completed():
                    if member := self._collect(job, number, result):
                        yield member
                self._fill(pool, next_job)

    def _fill(self, pool: TaskPool[tuple[Job, int]], next_job: Callable[[], Job | None]) -> None:
        """Queue enough tasks to keep the workers busy while this thread handles a result."""
        n_folds = len(self._plan.folds)
        while not self._monitor.stopped:
            if self._refits:
                job, numbers = self._refits.popleft(), range(n_folds, n_folds + 1)
            elif len(pool.pending) < 2 * self._executor.size - 1 and (proposed := next_job()):
                job, numbers = proposed, range(n_folds)
            else:
                return
            for number in numbers:
                waves = self._waves(number)
                pool.submit((job, number), _train, self._shared, job, number, waves, self.deadline)

    def _collect(
        self, job: Job, number: int, result: FoldResult | Exception | None
    ) -> Member | None:
        if isinstance(result, Exception):
            self.error = result
        if job.abandoned or not isinstance(result, FoldResult):
            job.abandoned = True
            self._results.pop(job, None)
            self._scored.pop(job, None)
            return None
        if scored := self._scored.pop(job, None):
            if job.least and result.rounds < _REFIT_SHARE * scored.rounds_chosen:
                return None
            return replace(
                scored,
                bag=replace(scored.bag, models=(result.at(result.rounds).model,)),
                rounds_run=(*scored.rounds_run, result.rounds),
                seconds=scored.seconds + result.seconds,
                is_cut_short=scored.is_cut_short or result.is_cut_short,
            )
        self._results.setdefault(job, {})[number] = result
        if len(self._results[job]) < len(self._plan.folds):
            return None
        results = [found for _, found in sorted(self._results.pop(job).items())]
        job.loss = float(np.mean([each.least_loss for each in results]))
        job.results = tuple(results) if job.paused else ()
        member = bag_folds(job.config, results, self._plan)
        member = replace(member, is_cut_short=member.is_cut_short or job.is_scaled_down)
        if not np.isfinite(member.oof_predictions).all():
            return None
        if not self._needs_refit:
            return member
        job.refit_rounds, self._scored[job] = member.rounds_chosen, member
        self._refits.append(job)
        return None
