"""One quick model, for questions that must be answered before the real training."""

from collections.abc import Sequence

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.progress import Monitor
from engine.evaluation.folds import Fold, FoldPlan
from engine.learners.bagging import bag_folds
from engine.learners.configs import SCREENED, changed
from engine.learners.costs import Shape, estimate
from engine.learners.features.builder import Style
from engine.learners.method import Course
from engine.learners.training import Family, FoldResult, Recipe, train_fold
from engine.parallel.threads import in_parallel

TRAINING_ROWS = 5000
SCORED_ROWS = 15_000
_MANY_CLASSES = 40
_MANY_FEATURES = 1000


class Judge:
    def __init__(self, course: Course, monitor: Monitor, effort: float = 1) -> None:
        self._course, self._monitor = course, monitor
        # A tree's time and size grow with rows × classes.
        share = effort * min(1, _MANY_CLASSES / course.classes)
        each = max(200, int(SCORED_ROWS * share) // len(course.plan.folds))
        most = max(500, int(TRAINING_ROWS * share))
        folds = tuple(Fold(f.train, f.test[spread(len(f.test), each)]) for f in course.plan.folds)
        self._plan = FoldPlan(course.plan.rows, folds, course.plan.scheme)
        self.rows = self._plan.scored
        self.fold_of_row = self._plan.fold_of_row[self.rows]
        rows = min(most, len(folds[-1].train))
        # The share of its log loss that weak columns cost this model but not the ensemble.
        self.handicap = 0.02 if course.classes <= 8 else 0.2
        if course.classes <= 8:
            settings = {
                "learning_rate": 0.25,
                "num_leaves": 8 if rows < 1000 else 16,
                "min_data_in_leaf": max(2, min(10, rows // 25)),
                "feature_fraction": 1.0,
                "lambda_l2": 1.0,
                "max_bin": 63,
                "min_data_per_group": 10,
            }
            rounds = max(12, round((65 if course.classes <= 4 else 30) * effort**0.3))
            self._recipe = Recipe("", Family.BOOSTING, Style.CODES, settings, rounds, most)
        else:
            settings = {"extra": 1, "breadth": 0.7, "leaf": 1}
            self._recipe = Recipe("", Family.FOREST, Style.FILLED, settings, 20, most)
        if len(course.every_feature) > max(_MANY_FEATURES, rows):
            self._recipe = changed(self._recipe, screen=SCREENED)

    def seconds(self, features: int) -> float:
        """Roughly what a trial of so many features costs on one core."""
        fold = self._plan.folds[-1]
        shape = Shape.of(len(fold.train), len(fold.test), self._course.classes, np.zeros(features))
        fixed, per_round = estimate(self._recipe, shape)
        return len(self._plan.folds) * (fixed + per_round * self._recipe.max_rounds * 0.7)

    def held_out(
        self,
        features_of_fold: Sequence[Sequence[int]],
        cores: int | None = 1,
        recipe: Recipe | None = None,
    ) -> Array:
        """Out-of-fold probabilities for `rows`, each fold using only its own features."""
        recipe = recipe or self._recipe

        def train(number: int) -> FoldResult:
            self._monitor.check()
            features = np.sort(np.array(features_of_fold[number], dtype=np.int64))
            return train_fold(
                recipe,
                self._course.presenter(features),
                self._plan.folds[number],
                self._course.labels,
                number,
                out_of_time=lambda *_: self._monitor.stopped,
                report=lambda rounds, loss: None,
            )

        results = in_parallel(train, range(len(self._plan.folds)), cores)
        self._monitor.check()
        return bag_folds(recipe, results, self._plan).held_out
