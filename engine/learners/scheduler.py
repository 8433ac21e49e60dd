"""Running members' folds on all cores, against one deadline."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from joblib import delayed

from engine.base.progress import CurvePoint, Monitor, Stopped
from engine.base.schema import stored
from engine.learners.bagging import Bag, Member, bag_folds
from engine.learners.features.builder import Presenter
from engine.learners.method import Course
from engine.learners.training import FoldResult, Recipe, train_fold
from engine.parallel.executor import CrewLost, Deadline, crew_of

# A refit that the clock cuts shorter than this is not the model that was scored.
_REFIT_SHARE = 0.6


@stored("entry")
@dataclass(frozen=True)
class Entry:
    """A line of the record from which a member can be made again exactly."""

    recipe: Recipe
    rounds: tuple[int, ...]

    @staticmethod
    def of(member: Member) -> "Entry":
        return Entry(member.recipe, member.rounds_run)


@dataclass(eq=False)
class Job:
    """One member in the making."""

    recipe: Recipe
    # Seconds for each fold: the most that it gets, and the least that is of any use.
    allowance: float = math.inf
    least: float = 0.0
    # For a replay: how many rounds each fold, and then the refit, ran.
    rounds: tuple[int, ...] | None = None
    # Once its folds are scored, the rounds for the model that learns from every row.
    refit_rounds: int | None = None
    abandoned: bool = False


class _Bench:
    """What every task reads: the rows, and the views that are fitted to them."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.folds = course.plan.with_whole if course.needs_refit else course.plan.folds
        self._presenters: dict[bytes, Presenter] = {}

    def presenter(self, recipe: Recipe, number: int) -> Presenter:
        allowed = self.course.allowed_among(recipe.features, number)
        key = allowed.tobytes()
        if key not in self._presenters:
            self._presenters[key] = self.course.presenter(allowed)
        return self._presenters[key]


def _train(
    ticket: int,
    bench: Callable[[], _Bench],
    job: Job,
    number: int,
    waves: int,
    deadline: Deadline,
    monitor: Monitor,
) -> tuple[int, FoldResult | Exception | None]:
    """`waves` is how many tasks as long as this one must still run, one after another."""
    started, at_most = time.perf_counter(), deadline.left / waves
    seconds = min(job.allowance * (3 if job.refit_rounds else 1), at_most)
    if job.abandoned or monitor.stopped or (job.least and seconds < job.least):
        return ticket, None

    def out_of_time(setting_up: float, winding_up: float) -> bool:
        # A setting up that took longer than foreseen must not have been for nothing.
        granted = min(at_most, max(seconds, 2 * setting_up))
        overdue = time.perf_counter() + winding_up > started + granted
        return monitor.stopped or job.abandoned or (overdue and job.rounds is None)

    def report(rounds: int, loss: float) -> None:
        monitor.report(CurvePoint(job.recipe.name, number, rounds, loss))

    try:
        return ticket, train_fold(
            job.recipe,
            bench().presenter(job.recipe, number),
            bench().folds[number],
            bench().course.labels,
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


class Workshop:
    def __init__(
        self,
        course: Course,
        monitor: Monitor,
        deadline: float,
        cores: int | None,
        refits: bool = True,
    ) -> None:
        self.deadline = Deadline(deadline)
        self.error: Exception | None = None
        self._plan, self._monitor, self._crew = course.plan, monitor, crew_of(cores)
        self._bench = self._crew.share(_Bench(course))
        self._needs_refit = refits and course.needs_refit
        self._tickets = 0
        self._booked: dict[int, tuple[Job, int]] = {}
        self._results: dict[Job, dict[int, FoldResult]] = {}
        self._scored: dict[Job, Member] = {}
        self._refits: deque[Job] = deque()

    def free_seconds(self) -> float:
        """The time of all cores together that no task has a claim on. Most tasks end early."""
        left = self.deadline.left
        claims = sum(min(left, job.allowance) for job, _ in list(self._booked.values()))
        return left * self._crew.size - 0.5 * claims

    def allowance(self, share: float) -> float:
        """Seconds for each fold of a member that may take this share of the free time."""
        tasks = len(self._plan.folds) + self._needs_refit
        return min(share * self.free_seconds() / tasks, self.deadline.left / self._waves(0))

    def _waves(self, number: int) -> int:
        to_come = len(self._plan.folds) - number
        return math.ceil(to_come / self._crew.size) + self._needs_refit

    def run(self, next_job: Callable[[], Job | None]) -> Iterator[Member]:
        """Yield members as they finish. `next_job` is asked again whenever the cores fall idle."""
        try:
            if not isinstance(self.error, CrewLost):
                yield from self._run(next_job)
        except CrewLost as error:
            self.error = error

    def _run(self, next_job: Callable[[], Job | None]) -> Iterator[Member]:
        with self._crew.working(self._monitor) as (parallel, monitor):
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
                    self._tickets, self._bench, job, number, waves, self.deadline, monitor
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
                bag=Bag(job.recipe.name, (result.at(result.rounds).model,)),
                rounds_run=(*scored.rounds_run, result.rounds),
                seconds=scored.seconds + result.seconds,
            )
        self._results.setdefault(job, {})[number] = result
        if len(self._results[job]) < len(self._plan.folds):
            return None
        results = [found for _, found in sorted(self._results.pop(job).items())]
        member = bag_folds(job.recipe, results, self._plan)
        if not np.isfinite(member.held_out).all():
            return None
        if not self._needs_refit:
            return member
        job.refit_rounds, self._scored[job] = member.rounds_chosen, member
        self._refits.append(job)
        return None
