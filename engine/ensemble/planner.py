"""Deciding what to train next: the portfolio in order, then tuning while that still pays."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base.arrays import Array
from engine.ensemble.portfolio import Candidate
from engine.ensemble.resuming import LOSS_OFFSET, Resumer
from engine.ensemble.tuning import Tuner
from engine.learners.bagging import Member
from engine.learners.configs import fit_to_time
from engine.learners.costs import FoldShape, estimate, first_predictions
from engine.learners.scheduler import FoldScheduler, Job
from engine.learners.training import LearnerConfig

# The first model is there to be ready at once.
FIRST_MODEL_SECONDS = 0.08
# A member with a share this small is meant to be quick, on as few rows as that takes.
_SAMPLED_SHARE = 0.045
# The leading members get their full share, however their family has done so far.
_FULL_SHARE_MEMBERS = 6
_LEADERS = 4
# Stop once this many members in a row have not lowered the ensemble's loss by this share.
PATIENCE = 24
WORTHWHILE_GAIN = 0.002
PERFECT = 1e-4
# Training a member further comes before a new one if it promises to lower the loss by this share.
_BEFORE_NEW_MEMBERS = 0.015


class Planner:
    """Proposes the portfolio in order, then variations on the members that `observe` has seen."""

    def __init__(
        self,
        portfolio: Sequence[Candidate],
        shape: FoldShape,
        scheduler: FoldScheduler,
        seed: int,
        tune: bool,
        max_members: int,
    ) -> None:
        self._queue = deque(portfolio)
        self._skipped: deque[Candidate] = deque()
        self._shape, self._scheduler, self._seed = shape, scheduler, seed
        self._resumer = Resumer(shape, scheduler)
        self._tuner = Tuner(seed) if tune else None
        self._max_members, self._started = max_members, 0
        self._known: tuple[Sequence[Member], Array] = ((), np.empty(0))
        self._best_loss, self._members_at_best = np.inf, 0

    def observe(self, members: Sequence[Member], weights: Array, loss: float) -> None:
        self._known = members, weights
        # The constant keeps a table that is already near perfect from chasing decimals.
        if loss + LOSS_OFFSET < (self._best_loss + LOSS_OFFSET) * (1 - WORTHWHILE_GAIN):
            self._best_loss, self._members_at_best = loss, len(members)

    def next_leader(self) -> Job | None:
        """Only the first few members, which between them make a good model."""
        return self.next_job() if self._started < _LEADERS and self._queue else None

    def next_job(self) -> Job | None:
        members, weights = self._known
        if self._started >= self._max_members:
            return None
        if self._started > _LEADERS and (job := self._resumer.propose(_BEFORE_NEW_MEMBERS)):
            return job
        while self._queue:
            candidate = self._queue.popleft()
            if job := self._job(candidate.config, candidate.share * self._merit(candidate)):
                return job
            self._skipped.append(candidate)
        # When almost nothing fitted its share, one good model is worth most of what is left.
        while self._skipped and self._started < 3:
            if job := self._job(self._skipped.popleft().config, 0.8, needed=self._started < 2):
                return job
        if job := self._resumer.propose(WORTHWHILE_GAIN):
            return job
        is_stale = len(members) - self._members_at_best >= PATIENCE or self._best_loss < PERFECT
        if self._tuner is None or not members or is_stale:
            return None
        for _ in range(6):
            if (free := self._scheduler.free_seconds()) > 0:
                candidate = self._tuner.propose(members, weights, free)
                if job := self._job(candidate.config, candidate.share):
                    return job
        return None

    def _merit(self, candidate: Candidate) -> float:
        """More time for a family that the ensemble already leans on, less for one it ignores."""
        members, weights = self._known
        same_family = [member.config.family is candidate.config.family for member in members]
        if self._started < _FULL_SHARE_MEMBERS or len(members) < 3 or not any(same_family):
            return 1
        return float(np.clip(0.3 + 2.5 * weights[same_family].sum(), 0.3, 1.6))

    def _job(self, config: LearnerConfig, share: float, needed: bool = False) -> Job | None:
        is_first = not self._started
        needed = needed or is_first or (share < _SAMPLED_SHARE and self._started < 2)
        allowance = self._scheduler.allowance(share)
        if is_first and share < _SAMPLED_SHARE:
            allowance = min(allowance, FIRST_MODEL_SECONDS + first_predictions(self._shape.n_test))
        fitted = fit_to_time(config, self._shape, allowance, needed)
        if fitted is None or (allowance <= 0 and not is_first):
            return None
        self._started += 1
        fixed, per_round = estimate(fitted, self._shape)
        seeded = replace(fitted, seed=self._seed * 1000 + self._started)
        if is_first:
            return self._resumer.watched(Job(seeded, max(allowance, 0.01)))
        return self._resumer.watched(Job(seeded, allowance, fixed + 3 * per_round))
