"""One quick model, for questions that must be answered before the real training."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.progress import Monitor
from engine.evaluation.folds import Fold
from engine.learners.bagging import bag_folds
from engine.learners.configs import SCREENED, changed
from engine.learners.costs import FoldShape, estimate
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.training import Family, FoldResult, LearnerConfig, train_fold
from engine.parallel.threads import in_parallel

TRAINING_ROWS = 5000
SCORED_ROWS = 15_000
MANY_CLASSES = 40
_MANY_FEATURES = 1000


class ProxyModel:
    def __init__(self, data: TrainingData, monitor: Monitor, effort: float = 1) -> None:
        self._data, self._monitor = data, monitor
        # A tree's time and size grow with rows × classes.
        share = effort * min(1, MANY_CLASSES / data.n_classes)
        each = max(200, int(SCORED_ROWS * share) // len(data.plan.folds))
        most = max(500, int(TRAINING_ROWS * share))
        folds = tuple(Fold(f.train, f.test[spread(len(f.test), each)]) for f in data.plan.folds)
        self._plan = replace(data.plan, folds=folds)
        self.folds, self.rows = folds, self._plan.scored
        self.targets = replace(data, plan=self._plan).targets
        rows = min(most, len(folds[-1].train))
        if data.n_classes <= 8:
            settings = {
                "learning_rate": 0.25,
                "num_leaves": 8 if rows < 1000 else 16,
                "min_data_in_leaf": max(2, min(10, rows // 25)),
                "feature_fraction": 1.0,
                "lambda_l2": 1.0,
                "max_bin": 63,
                "min_data_per_group": 10,
            }
            rounds = max(12, round((65 if data.n_classes <= 4 else 30) * effort**0.3))
            self._config = LearnerConfig(
                "", Family.BOOSTING, FeatureSet.CODES, settings, rounds, most
            )
        else:
            settings = {"extra": 1, "breadth": 0.7, "leaf": 1}
            self._config = LearnerConfig("", Family.FOREST, FeatureSet.FILLED, settings, 20, most)
        if len(data.every_feature) > max(_MANY_FEATURES, rows):
            self._config = changed(self._config, screen=SCREENED)

    def seconds(self, features: int, config: LearnerConfig | None = None) -> float:
        """Roughly what a trial of so many features costs on one core."""
        fold, config = self._plan.folds[-1], config or self._config
        shape = FoldShape.of(
            len(fold.train), len(fold.test), self._data.n_classes, np.zeros(features)
        )
        fixed, per_round = estimate(config, shape)
        return len(self._plan.folds) * (fixed + per_round * config.max_rounds * 0.7)

    def predict_oof(
        self,
        features_of_fold: Sequence[Sequence[int]],
        cores: int | None = 1,
        config: LearnerConfig | None = None,
        stops_early: bool = True,
    ) -> Array:
        """Out-of-fold probabilities for `rows`, each fold using only its own features."""
        config = config or self._config

        def train(number: int) -> FoldResult:
            self._monitor.check()
            features = np.sort(np.array(features_of_fold[number], dtype=np.int64))
            return train_fold(
                config,
                self._data.feature_builder(features),
                self._plan.folds[number],
                self._data.labels,
                number,
                out_of_time=lambda *_: self._monitor.stopped,
                report=lambda rounds, loss: None,
                rounds=None if stops_early else config.max_rounds,
            )

        results = in_parallel(train, range(len(self._plan.folds)), cores)
        self._monitor.check()
        return bag_folds(config, results, self._plan).oof_predictions
