"""Running members' folds on all cores, against one deadline."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from joblib import delayed

from engine.base import clock
from engine.base.progress import CurvePoint, Monitor, Stopped
from engine.base.schema import stored
from engine.learners.bagging import Bag, Member, bag_folds
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureBuilder
from engine.learners.training import FoldResult, LearnerConfig, train_fold
from engine.parallel.executor import Deadline, WorkersLost, current_executor

# A refit that the clock cuts shorter than this is not the model that was scored.
_REFIT_SHARE = 0.6


@stored("entry", config="recipe")
@dataclass(frozen=True)
class ReplayRecord:
    """A line of the record from which a member can be made again exactly."""

    config: LearnerConfig
    rounds: tuple[int, ...]

    @staticmethod
    def of(member: Member) -> "ReplayRecord":
        return ReplayRecord(member.config, member.rounds_run)


@dataclass(eq=False)
class Job:
    """One member in the making."""

    config: LearnerConfig
    # Seconds for each fold: the most that it gets, and the least that is of any use.
    allowance: float = math.inf
    least: float = 0.0
    # For a replay: how many rounds each fold, and then the refit, ran.
    rounds: tuple[int, ...] | None = None
    # Once its folds are scored, the rounds for the model that learns from every row.
    refit_rounds: int | None = None
    abandoned: bool = False


class _SharedData:
    """What every task reads: the rows, and the views that are fitted to them."""

    def __init__(self, data: TrainingData) -> None:
        self.data = data
        self.folds = data.plan.with_whole if data.needs_refit else data.plan.folds
        self._feature_builders: dict[bytes, FeatureBuilder] = {}

    def feature_builder(self, config: LearnerConfig, number: int) -> FeatureBuilder:
        allowed = self.data.allowed_among(config.features, number)
        key = allowed.tobytes()
        if key not in self._feature_builders:
            self._feature_builders[key] = self.data.feature_builder(allowed)
        return self._feature_builders[key]


def _train(
    ticket: int,
    shared: Callable[[], _SharedData],
    job: Job,
    number: int,
    waves: int,
    deadline: Deadline,
    monitor: Monitor,
) -> tuple[int, FoldResult | Exception | None]:
    """`waves` is how many tasks as long as this one must still run, one after another."""
    started, at_most = clock.now(), deadline.left / waves
    seconds = min(job.allowance * (3 if job.refit_rounds else 1), at_most)
    if job.abandoned or monitor.stopped or (job.least and seconds < job.least):
        return ticket, None

    def out_of_time(setting_up: float, winding_up: float) -> bool:
        # A setting up that took longer than foreseen must not have been for nothing.
        granted = min(at_most, max(seconds, 2 * setting_up))
        overdue = clock.now() + winding_up > started + granted
        return monitor.stopped or job.abandoned or (overdue and job.rounds is None)

    def report(rounds: int, loss: float) -> None:
        monitor.report(CurvePoint(job.config.name, number, rounds, loss))

    try:
        return ticket, train_fold(
            job.config,
            shared().feature_builder(job.config, number),
            shared().folds[number],
            shared().data.labels,
            number,
            out_of_time=out_of_time,
            report=report,
            rounds=job.rounds[number] if job.rounds else job.refit_rounds,
            check=monitor.check,
        )
    except Stopped:
        return ticket, None
    except Exception as error:
        # One member's failure must not cost the members that are finished.
        return ticket, error


class FoldScheduler:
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
        self._tickets = 0
        self._booked: dict[int, tuple[Job, int]] = {}
        self._results: dict[Job, dict[int, FoldResult]] = {}
        self._scored: dict[Job, Member] = {}
        self._refits: deque[Job] = deque()

    def free_seconds(self) -> float:
        """The time of all cores together that no task has a claim on. Most tasks end early."""
        left = self.deadline.left
        claims = sum(min(left, job.allowance) for job, _ in list(self._booked.values()))
        return left * self._executor.size - 0.5 * claims

    def allowance(self, share: float) -> float:
        """Seconds for each fold of a member that may take this share of the free time."""
        tasks = len(self._plan.folds) + self._needs_refit
        return min(share * self.free_seconds() / tasks, self.deadline.left / self._waves(0))

    def _waves(self, number: int) -> int:
        to_come = len(self._plan.folds) - number
        return math.ceil(to_come / self._executor.size) + self._needs_refit

    def run(self, next_job: Callable[[], Job | None]) -> Iterator[Member]:
        """Yield members as they finish. `next_job` is asked again whenever the cores fall idle."""
        try:
            if not isinstance(self.error, WorkersLost):
                yield from self._run(next_job)
        except WorkersLost as error:
            self.error = error

    def _run(self, next_job: Callable[[], Job | None]) -> Iterator[Member]:
        with self._executor.working(self._monitor) as (parallel, monitor):
            busy = True
            while busy and not self._monitor.stopped:
                busy = False
                for ticket, result in parallel(self._tasks(next_job, monitor)):
                    busy = True
                    if member := self._collect(*self._booked.pop(ticket), result):
                        yield member

    def _tasks(self, next_job: Callable[[], Job | None], monitor: Monitor) -> Iterator[Any]:
        folds = len(self._plan.folds)
        while not self._monitor.stopped:
            if self._refits:
                job, numbers = self._refits.popleft(), range(folds, folds + 1)
            elif proposed := next_job():
                job, numbers = proposed, range(folds)
            else:
                return
            for number in numbers:
                self._tickets += 1
                self._booked[self._tickets] = job, number
                waves = self._waves(number)
                yield delayed(_train)(
                    self._tickets, self._shared, job, number, waves, self.deadline, monitor
                )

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
                bag=Bag(job.config.name, (result.at(result.rounds).model,)),
                rounds_run=(*scored.rounds_run, result.rounds),
                seconds=scored.seconds + result.seconds,
            )
        self._results.setdefault(job, {})[number] = result
        if len(self._results[job]) < len(self._plan.folds):
            return None
        results = [found for _, found in sorted(self._results.pop(job).items())]
        member = bag_folds(job.config, results, self._plan)
        if not np.isfinite(member.oof_predictions).all():
            return None
        if not self._needs_refit:
            return member
        job.refit_rounds, self._scored[job] = member.rounds_chosen, member
        self._refits.append(job)
        return None
