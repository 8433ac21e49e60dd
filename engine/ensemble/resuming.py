"""Giving more time to a member that the clock stopped while it was still learning fast."""

import math

import numpy as np

from engine.learners.costs import FoldShape
from engine.learners.scheduler import FoldScheduler, Job
from engine.learners.training import Family, FoldResult

# Added to a loss before a gain is taken as a share of it, since near zero any gain looks large.
LOSS_OFFSET = 0.02
# These learn the same however their rounds are parted.
_FAMILIES = {Family.BOOSTING, Family.NETWORK, Family.FOREST, Family.LOGISTIC}
# A paused member keeps every fold's inputs in memory, so only a few of modest size are paused.
_MOST_CELLS, _MOST_PAUSED = 3_000_000, 3
# The most of the free time that one extension takes.
_SHARE = 0.7
# The share of its loss that twice the rounds are taken to remove, where no curve shows it.
_UNKNOWN_GAIN = 0.15


def _recent_gain(result: FoldResult) -> float:
    """Over the last two checkpoints. Curves flatten, so twice the rounds gain about as much."""
    if len(result.losses) == 1:
        return _UNKNOWN_GAIN * result.losses[0]
    return min(result.losses[: max(1, len(result.losses) - 2)]) - result.least_loss


class Resumer:
    def __init__(self, shape: FoldShape, scheduler: FoldScheduler) -> None:
        self._shape, self._scheduler = shape, scheduler
        self._jobs: list[Job] = []
        self._best_loss = math.inf

    def watched(self, job: Job) -> Job:
        rows = job.config.max_rows or self._shape.rows
        job.may_pause = (
            self._scheduler.can_pause
            and not self._shape.is_lazy
            and job.config.family in _FAMILIES
            and rows * self._shape.width(job.config.feature_set) <= _MOST_CELLS
        )
        self._jobs.append(job)
        return job

    def propose(self, least_gain: float) -> Job | None:
        """More rounds for a member that would then beat the best one by this share of its loss."""
        ended = [job for job in self._jobs if job.loss is not None]
        self._best_loss = min([self._best_loss, *(job.loss or 0 for job in ended)])
        paused = sorted((job for job in ended if job.paused), key=self._gain, reverse=True)
        running = [job for job in self._jobs if job.loss is None and not job.abandoned]
        self._jobs = running + paused[:_MOST_PAUSED]
        if not paused or not self._gain(paused[0]) > least_gain * (self._best_loss + LOSS_OFFSET):
            return None
        self._jobs.remove(paused[0])
        return self.watched(paused[0].going_on(self._allowance(paused[0])))

    def _allowance(self, job: Job) -> float:
        return max(0, min(_seconds(job), self._scheduler.allowance(_SHARE)))

    def _gain(self, job: Job) -> float:
        doublings = math.log2(1 + self._allowance(job) / _seconds(job))
        if doublings < 0.2:
            return -math.inf
        losses = [each.least_loss - doublings * _recent_gain(each) for each in job.results]
        return self._best_loss - float(np.mean(losses))


def _seconds(job: Job) -> float:
    """What a fold has taken so far."""
    return max(1e-3, float(np.mean([each.seconds for each in job.results])))
