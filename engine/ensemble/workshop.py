"""Running members' folds on all cores, against one deadline."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from engine.learners.bagging import Bag, Member, bag_folds
from engine.learners.method import Course
from engine.learners.training import FoldResult, Recipe, train_fold
from engine.progress import CurvePoint, Monitor

# A refit that the clock cuts shorter than this is not the model that was scored.
_REFIT_SHARE = 0.6


@dataclass(eq=False)
class Job:
    """One member in the making."""

    recipe: Recipe
    # Seconds for each fold: the most that it gets, and the least that is of any use.
    allowance: float = math.inf
    least: float = 0.0
    # For a replay: how many rounds each fold, and then the refit, ran.
    rounds: tuple[int, ...] | None = None
    results: dict[int, FoldResult] = field(default_factory=dict)
    scored: Member | None = None
    abandoned: bool = False


class Workshop:
    def __init__(self, course: Course, monitor: Monitor, deadline: float, cores: int) -> None:
        self.deadline = deadline
        self.error: Exception | None = None
        self._course, self._monitor, self._cores = course, monitor, cores
        self._folds = course.plan.with_whole if course.needs_refit else course.plan.folds
        if course.allowed is None:
            self._presenters = [course.presenter(course.every_feature)] * len(self._folds)
        else:
            self._presenters = [course.presenter(allowed) for allowed in course.allowed]
        self._refits: deque[Job] = deque()
        self._booked: dict[tuple[Job, int], float] = {}

    def free_seconds(self) -> float:
        """The time of all cores together that no task has a claim on. Most tasks end early."""
        left = self.deadline - time.perf_counter()
        return left * self._cores - 0.5 * sum(min(left, s) for s in list(self._booked.values()))

    def allowance(self, share: float) -> float:
        """Seconds for each fold of a member that may take this share of the free time."""
        tasks = len(self._folds)
        waves = math.ceil(len(self._course.plan.folds) / self._cores) + self._course.needs_refit
        return min(
            share * self.free_seconds() / tasks, (self.deadline - time.perf_counter()) / waves
        )

    def run(self, next_job: Callable[[], Job | None]) -> Iterator[Member]:
        """Yield members as they finish. `next_job` is asked again whenever the cores fall idle."""
        parallel = Parallel(
            self._cores,
            backend="threading",
            return_as="generator_unordered",
            pre_dispatch="n_jobs",
            batch_size=1,
        )
        with parallel:
            busy = True
            while busy and not self._monitor.stopped:
                busy = False
                for job, number, result in parallel(self._tasks(next_job)):
                    busy = True
                    if member := self._collect(job, number, result):
                        yield member

    def _tasks(self, next_job: Callable[[], Job | None]) -> Iterator[Any]:
        folds = len(self._course.plan.folds)
        while not self._monitor.stopped:
            if self._refits:
                job, numbers = self._refits.popleft(), range(folds, folds + 1)
            elif proposed := next_job():
                job, numbers = proposed, range(folds)
            else:
                return
            for number in numbers:
                self._booked[job, number] = job.allowance
                yield delayed(self._train)(job, number)

    def _train(self, job: Job, number: int) -> tuple[Job, int, FoldResult | None]:
        started = time.perf_counter()
        is_refit = job.scored is not None
        to_come = len(self._course.plan.folds) - number
        waves = 1 if is_refit else math.ceil(to_come / self._cores) + self._course.needs_refit
        at_most = (self.deadline - started) / waves
        seconds = min(job.allowance * (3 if is_refit else 1), at_most)
        if job.abandoned or self._monitor.stopped or (job.least and seconds < job.least):
            job.abandoned = True
            del self._booked[job, number]
            return job, number, None

        def out_of_time(setting_up: float, winding_up: float) -> bool:
            # A setting up that took longer than foreseen must not have been for nothing.
            granted = min(at_most, max(seconds, 2 * setting_up))
            overdue = time.perf_counter() + winding_up > started + granted
            return self._monitor.stopped or job.abandoned or (overdue and job.rounds is None)

        def report(rounds: int, loss: float) -> None:
            self._monitor.report(CurvePoint(job.recipe.name, number, rounds, loss))

        rounds = job.scored.rounds_chosen if job.scored else None
        try:
            result = train_fold(
                job.recipe,
                self._presenters[number],
                self._folds[number],
                self._course.labels,
                number,
                out_of_time=out_of_time,
                report=report,
                rounds=job.rounds[number] if job.rounds else rounds,
            )
        except Exception as error:
            # One member's failure must not cost the members that are finished.
            job.abandoned, self.error, result = True, error, None
        del self._booked[job, number]
        return job, number, result

    def _collect(self, job: Job, number: int, result: FoldResult | None) -> Member | None:
        if result is None or job.abandoned:
            return None
        if (scored := job.scored) is not None:
            if job.least and result.rounds < _REFIT_SHARE * scored.rounds_chosen:
                return None
            return replace(
                scored,
                bag=Bag(job.recipe.name, (result.at(result.rounds).model,)),
                rounds_run=(*scored.rounds_run, result.rounds),
                seconds=scored.seconds + result.seconds,
            )
        job.results[number] = result
        if len(job.results) < len(self._course.plan.folds):
            return None
        results = [job.results.pop(number) for number in sorted(job.results)]
        member = bag_folds(job.recipe, results, self._course.plan)
        if not np.isfinite(member.held_out).all():
            return None
        if not self._course.needs_refit:
            return member
        job.scored = member
        self._refits.append(job)
        return None
