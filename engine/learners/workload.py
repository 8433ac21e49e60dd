"""A fixed amount of work: what it takes, and what becomes of it under a time limit."""

import math
from collections.abc import Iterable

from engine.base.language import marked
from engine.learners.bagging import Member
from engine.learners.configs import fit_to_time
from engine.learners.costs import FoldShape, estimate
from engine.learners.method import Shortfall
from engine.learners.scheduler import Job
from engine.learners.training import LearnerConfig

FULLY_TRAINED = marked("fully trained models")


def full_size(config: LearnerConfig, shape: FoldShape) -> LearnerConfig:
    """As it is trained with no time limit: only memory and a prompt Stop cap its rows."""
    return fit_to_time(config, shape, math.inf, needed=True) or config


def fold_seconds(config: LearnerConfig, shape: FoldShape) -> float:
    """What one fold takes on one core if it runs every round."""
    config = full_size(config, shape)
    fixed, per_round = estimate(config, shape)
    return fixed + per_round * config.max_rounds


def full_job(config: LearnerConfig, shape: FoldShape, allowance: float) -> Job:
    """Every round of `config`, scaled down only if `allowance` seconds a fold are too few."""
    fitted = whole = full_size(config, shape)
    if fold_seconds(config, shape) > allowance:
        fitted = fit_to_time(config, shape, allowance, needed=True) or config
    return Job(fitted, max(allowance, 0.01), stops_early=False, is_scaled_down=fitted != whole)


def shortfalls(members: Iterable[Member], planned: int) -> tuple[Shortfall, ...]:
    done = sum(not member.is_cut_short for member in members)
    return (Shortfall(FULLY_TRAINED, done, planned),) if done < planned else ()
