"""Training the network and the forest."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from engine.base.arrays import Array
from engine.base.model_names import NAMES
from engine.correction.feature_split import FeatureSplit
from engine.learners import configs, workload
from engine.learners.bagging import Member, best_member, least_loss
from engine.learners.costs import FoldShape, estimate
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.scheduler import FoldScheduler, Job, ReplayRecord
from engine.learners.training import Family, LearnerConfig

NETWORK, FOREST = NAMES["network_alone"], NAMES["forest_alone"]
_FINE_FOREST = NAMES["forest_with_small_leaves"]
# A forest that explains this share of the labels' entropy may do better still with small leaves.
_CLEAR_SIGNAL = 0.3
# The article gives no count for its network. The other folds choose the best of these.
_PUBLISHED_ITERATIONS = 50
_PUBLISHED_TREES = 100
# The share of its rounds that a default learner typically runs before its loss stalls.
_TYPICAL_SHARE = {Family.NETWORK: 0.3, Family.LOGISTIC: 0.6}


def network_config(
    name: str, feature_set: FeatureSet, shape: FoldShape, published: bool
) -> LearnerConfig:
    if published:
        return LearnerConfig(name, Family.BATCH_NETWORK, feature_set, {}, _PUBLISHED_ITERATIONS)
    width = 64 if shape.width(feature_set) < 200 and not shape.quantities else 128
    config = configs.network(name, feature_set, shape, width=width)
    return replace(config, max_rounds=max(200, shape.rows // 25))


def forest_config(
    name: str, feature_set: FeatureSet, shape: FoldShape, published: bool
) -> LearnerConfig:
    if published:
        config = configs.forest(name, feature_set, extra=0, breadth=0.5)
        return replace(config, max_rounds=_PUBLISHED_TREES)
    leaf = max(1, int((shape.rows / max(1, shape.n_classes - 1)) ** 0.5 / 4))
    return replace(
        configs.forest(name, feature_set, extra=0, breadth=0.7, leaf=leaf), max_rounds=32
    )


def shape_of(data: TrainingData, features: Sequence[int] = ()) -> FoldShape:
    return data.shape(np.array(features or data.every_feature))


def part_configs(
    data: TrainingData, split: FeatureSplit, published: bool
) -> tuple[LearnerConfig, LearnerConfig]:
    network = network_config(NETWORK, FeatureSet.SCALED, shape_of(data, split.network), published)
    forest = forest_config(FOREST, FeatureSet.FILLED, shape_of(data, split.forest), published)
    return replace(network, features=split.network), replace(forest, features=split.forest)


def core_seconds(data: TrainingData, config: LearnerConfig, published: bool) -> float:
    """What all folds of a model take on one core, with no time limit."""
    shape = shape_of(data, config.features)
    share = 1 if published else _TYPICAL_SHARE.get(config.family, 1)
    return share * len(data.plan.folds) * workload.fold_seconds(_screened(config, shape), shape)


def _screened(config: LearnerConfig, shape: FoldShape) -> LearnerConfig:
    if shape.width(FeatureSet.SCALED) > max(configs.SCREENED, shape.rows):
        return configs.changed(config, screen=configs.SCREENED)
    return config


def _is_clear(data: TrainingData, forest: Member, rows: Array | slice) -> bool:
    truth = data.truth[rows]
    shares = data.task.baseline(truth)
    entropy = -(shares @ np.log(shares))
    return bool(
        data.task.loss(forest.oof_predictions[rows], truth) <= (1 - _CLEAR_SIGNAL) * entropy
    )


def choose_forest(data: TrainingData, forests: Sequence[Member]) -> Member:
    """Of the coarse forest and any fine one, the better. Each fold takes the others' choice."""
    if len(forests) == 1:
        return forests[0]

    def best(rows: Array | slice) -> int:
        is_clear = _is_clear(data, forests[0], rows)
        return least_loss(forests, data.task, data.truth, rows) if is_clear else 0

    chosen = best_member(forests, data.plan, best)
    return replace(chosen, config=replace(chosen.config, name=FOREST))


class PartMaker:
    def __init__(
        self, data: TrainingData, scheduler: FoldScheduler, published: bool, seed: int
    ) -> None:
        self._data, self._scheduler = data, scheduler
        self._published, self._seed = published, seed

    def make(self, config: LearnerConfig, share: float, needed: bool = True) -> Member | None:
        shape = shape_of(self._data, config.features)
        config = replace(_screened(config, shape), seed=self._seed)
        allowance = max(0.01, self._scheduler.allowance(share))
        if self._published:
            return self._run(workload.full_job(config, shape, allowance))
        fitted = configs.fit_to_time(config, shape, allowance, needed)
        if fitted is None:
            return None
        least = 0 if needed else estimate(fitted, shape)[0]
        is_scaled_down = fitted != workload.full_size(config, shape)
        return self._run(Job(fitted, allowance, least, is_scaled_down=is_scaled_down))

    def again(self, record: ReplayRecord) -> Member | None:
        return self._run(Job(record.config, rounds=record.rounds))

    def forests(self, config: LearnerConfig) -> list[Member]:
        """The forest and, if any fold may want it, one with smaller leaves."""
        coarse = self.make(config, 0.9 if self._published else 0.6)
        if coarse is None:
            return []
        if self._published or config.settings["leaf"] <= 1:
            return [coarse]
        is_clear = partial(_is_clear, self._data, coarse)
        if not (is_clear(slice(None)) or any(self._data.plan.cross_fit.fit(is_clear, False))):
            return [coarse]
        finer = configs.changed(config, leaf=max(1, config.settings["leaf"] // 6))
        fine = self.make(replace(finer, name=_FINE_FOREST), 0.9, needed=False)
        return [coarse, fine] if fine else [coarse]

    def _run(self, job: Job) -> Member | None:
        jobs = iter([job])
        made = list(self._scheduler.run(lambda: next(jobs, None)))
        return made[0] if made else None
