"""Training the network and the forest."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base.model_names import NAMES
from engine.evaluation.metrics import log_loss
from engine.learners import configs
from engine.learners.bagging import Member
from engine.learners.costs import FoldShape, estimate
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.scheduler import FoldScheduler, Job, ReplayRecord
from engine.learners.training import Family, LearnerConfig

NETWORK, FOREST = NAMES["network_alone"], NAMES["forest_alone"]
_FINE_FOREST = NAMES["forest_with_small_leaves"]
# A forest that explains this share of the labels' entropy may do better still with small leaves.
_CLEAR_SIGNAL = 0.3


def network_config(
    name: str, feature_set: FeatureSet, shape: FoldShape, published: bool
) -> LearnerConfig:
    if published:
        return LearnerConfig(name, Family.BATCH_NETWORK, feature_set, {}, 200)
    width = 64 if shape.width(feature_set) < 200 and not shape.quantities else 128
    config = configs.network(name, feature_set, shape, width=width)
    return replace(config, max_rounds=max(200, shape.rows // 25))


def forest_config(
    name: str, feature_set: FeatureSet, shape: FoldShape, published: bool
) -> LearnerConfig:
    if published:
        return replace(configs.forest(name, feature_set, extra=0, breadth=0.5), max_rounds=100)
    leaf = max(1, int((shape.rows / max(1, shape.n_classes - 1)) ** 0.5 / 4))
    return replace(
        configs.forest(name, feature_set, extra=0, breadth=0.7, leaf=leaf), max_rounds=32
    )


class PartMaker:
    def __init__(
        self, data: TrainingData, scheduler: FoldScheduler, published: bool, seed: int
    ) -> None:
        self._data, self._scheduler = data, scheduler
        self._published, self._seed = published, seed

    def make(self, config: LearnerConfig, share: float, needed: bool = True) -> Member | None:
        shape = self.shape(config.features)
        if shape.width(FeatureSet.SCALED) > max(configs.SCREENED, shape.rows):
            config = configs.changed(config, screen=configs.SCREENED)
        allowance = max(0.01, self._scheduler.allowance(share))
        fitted = configs.fit_to_time(config, shape, allowance, needed)
        if fitted is None:
            return None
        least = 0 if needed else estimate(fitted, shape)[0]
        return self._run(Job(replace(fitted, seed=self._seed), allowance, least))

    def shape(self, features: Sequence[int]) -> FoldShape:
        return self._data.shape(np.array(features or self._data.every_feature))

    def again(self, record: ReplayRecord) -> Member | None:
        return self._run(Job(record.config, rounds=record.rounds))

    def network(self, features: tuple[int, ...]) -> Member | None:
        config = network_config(NETWORK, FeatureSet.SCALED, self.shape(features), self._published)
        return self.make(replace(config, features=features), 0.6 if self._published else 0.4)

    def forest(self, features: tuple[int, ...]) -> Member | None:
        config = forest_config(FOREST, FeatureSet.FILLED, self.shape(features), self._published)
        config, truth = replace(config, features=features), self._data.truth
        coarse = self.make(config, 0.9 if self._published else 0.6)
        shares = self._data.task.baseline(truth)
        clear = (1 - _CLEAR_SIGNAL) * -(shares @ np.log(shares))
        if coarse is None or self._published or log_loss(coarse.oof_predictions, truth) > clear:
            return coarse
        leaf = config.settings["leaf"] // 6
        finer = replace(configs.changed(config, leaf=max(1, leaf)), name=_FINE_FOREST)
        fine = self.make(finer, 0.9, needed=False) if config.settings["leaf"] > 1 else None
        if fine is None or log_loss(fine.oof_predictions, truth) > log_loss(
            coarse.oof_predictions, truth
        ):
            return coarse
        return replace(fine, config=replace(fine.config, name=FOREST))

    def _run(self, job: Job) -> Member | None:
        jobs = iter([job])
        made = list(self._scheduler.run(lambda: next(jobs, None)))
        return made[0] if made else None
