"""The article's ensemble as a fixed amount of work: three kinds of model, tried several ways."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base.model_names import NAMES, tuned_name
from engine.ensemble.tuning import varied
from engine.learners import workload
from engine.learners.configs import boosting, network
from engine.learners.costs import FoldShape
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.network import STEPS_PER_ROUND
from engine.learners.scheduler import FoldScheduler, Job
from engine.learners.training import Family, LearnerConfig

KINDS = NAMES["lightgbm"], NAMES["wide_network"], NAMES["deep_network"]
# The variations of each kind that tuning adds to its usual settings.
TUNING_TRIES = 3
_EPOCHS = 30
_NETWORK_ROUNDS = 30, 1500
# Boosting's rounds times its learning rate.
_BOOSTING_LENGTH = 12


def published_configs(data: TrainingData, seed: int, tune: bool = True) -> list[LearnerConfig]:
    """Two different networks and LightGBM with GOSS, then as many again for each try.

    The tries are a random search that is drawn beforehand, so no held-out label steers it.
    """
    shape, random = data.shape(data.allowed_in(-1)), np.random.default_rng(seed)
    lightgbm_defaults = {"num_leaves": 31, "feature_fraction": 1, "lambda_l2": 0, "max_bin": 255}
    usual = [
        boosting(KINDS[0], FeatureSet.CODES, shape, goss=1, **lightgbm_defaults),
        network(KINDS[1], FeatureSet.WHITENED, shape, width=200, decay=0.1),
        network(KINDS[2], FeatureSet.SCALED, shape, depth=4, decay=0.01, dropout=0.1, gain=2),
    ]
    tries = [
        replace(config, name=tuned_name(config.name, trial), settings=varied(config, random, 1))
        for trial in range(1, 1 + TUNING_TRIES * tune)
        for config in usual
    ]
    return [
        replace(config, max_rounds=_rounds(config, shape), seed=seed * 1000 + number)
        for number, config in enumerate([*usual, *tries], 1)
    ]


def _rounds(config: LearnerConfig, shape: FoldShape) -> int:
    if config.family is Family.BOOSTING:
        return round(_BOOSTING_LENGTH / config.settings["learning_rate"])
    steps = _EPOCHS * shape.rows / config.settings["batch"]
    return int(np.clip(steps / STEPS_PER_ROUND, *_NETWORK_ROUNDS))


def seconds_for(configs: Sequence[LearnerConfig], data: TrainingData, cores: int) -> float:
    shape = data.shape(data.allowed_in(-1))
    tasks = len(data.plan.folds) + data.needs_refit
    return tasks * sum(workload.fold_seconds(config, shape) for config in configs) / cores


class PublishedPlanner:
    """Proposes the models in order. Short of time, it scales down the usual three, and leaves out
    the tries that would not finish."""

    def __init__(
        self, configs: Sequence[LearnerConfig], data: TrainingData, scheduler: FoldScheduler
    ) -> None:
        self._queue, self._scheduler = deque(enumerate(configs)), scheduler
        self._shape = data.shape(data.allowed_in(-1))

    def next_job(self) -> Job | None:
        while self._queue:
            number, config = self._queue.popleft()
            allowance = self._scheduler.allowance(1 / max(1, len(KINDS) - number))
            is_needed = number == 0 or (number < len(KINDS) and allowance > 0)
            if is_needed or workload.fold_seconds(config, self._shape) <= allowance:
                return workload.full_job(config, self._shape, allowance)
        return None
