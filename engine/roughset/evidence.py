"""What a choice of columns is worth on held-out rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Array, spread
from engine.evaluation.folds import Fold, FoldPlan
from engine.evaluation.metrics import truth_probabilities
from engine.learners.bagging import bag_folds
from engine.learners.costs import Shape, estimate
from engine.learners.method import Course
from engine.learners.presentation import Style
from engine.learners.training import Family, Recipe, train_fold
from engine.progress import Monitor

TRAINING_ROWS = 5000
SCORED_ROWS = 15_000
# Differences smaller than these are not worth a column, however sure they are.
_TRIFLING_ACCURACY = 0.001
_TRIFLING_LOSS = 0.002


@dataclass(frozen=True, eq=False)
class Trial:
    """Per scored row: whether the judge was right, and its log loss."""

    correct: Array
    losses: Array

    @property
    def accuracy(self) -> float:
        return float(self.correct.mean())

    @property
    def margin(self) -> float:
        return _standard_error(self.correct)

    def take(self, rows: Array) -> "Trial":
        return Trial(self.correct[rows], self.losses[rows])


def _standard_error(values: Array) -> float:
    return float(values.std() / np.sqrt(len(values)))


class Judge:
    """One quick model, trained the same way on each choice of features."""

    def __init__(self, course: Course, monitor: Monitor) -> None:
        self._course, self._monitor = course, monitor
        each = SCORED_ROWS // len(course.plan.folds)
        folds = tuple(Fold(f.train, f.test[spread(len(f.test), each)]) for f in course.plan.folds)
        self._plan = FoldPlan(course.plan.rows, folds, course.plan.scheme)
        self.fold_of_row = self._plan.fold_of_row[self._plan.scored]
        rows = len(folds[-1].train)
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
            rounds = 65 if course.classes <= 4 else 30
            self._recipe = Recipe("", Family.BOOSTING, Style.CODES, settings, rounds, TRAINING_ROWS)
        else:
            settings = {"extra": 1, "breadth": 0.7, "leaf": 1}
            self._recipe = Recipe("", Family.FOREST, Style.FILLED, settings, 20, TRAINING_ROWS)

    def seconds(self, features: int) -> float:
        """Roughly what a trial of so many features costs on one core."""
        fold = self._plan.folds[-1]
        shape = Shape.of(len(fold.train), len(fold.test), self._course.classes, np.zeros(features))
        fixed, per_round = estimate(self._recipe, shape)
        return len(self._plan.folds) * (fixed + per_round * self._recipe.max_rounds * 0.7)

    def trial(self, features_of_fold: Sequence[Sequence[int]]) -> Trial:
        course, results = self._course, []
        for number, (fold, features) in enumerate(
            zip(self._plan.folds, features_of_fold, strict=True)
        ):
            self._monitor.check()
            results.append(
                train_fold(
                    self._recipe,
                    course.presenter(np.sort(np.array(features, dtype=np.int64))),
                    fold,
                    course.labels,
                    number,
                    out_of_time=lambda _: self._monitor.stopped,
                    report=lambda rounds, loss: None,
                )
            )
        held_out = bag_folds(self._recipe, results, self._plan).held_out
        labels = course.labels[self._plan.scored]
        return Trial(
            held_out.argmax(axis=1) == labels, -np.log(truth_probabilities(held_out, labels))
        )


def sizes_to_try(fewest: int, most: int) -> list[int]:
    """Every size while they are small, then steps that grow."""
    sizes = [max(1, fewest)]
    while sizes[-1] < most:
        growth = 1.25 if sizes[-1] < 30 else 1.7
        sizes.append(min(most, max(sizes[-1] + 1, int(sizes[-1] * growth))))
    return sizes


def smallest_within_noise(trials: Sequence[Trial]) -> int:
    """The first trial within one standard error of the best, row for row.

    Log loss must hold too: where one class is rare, accuracy cannot tell any columns apart.
    """
    most_accurate = max(trials, key=lambda trial: trial.accuracy)
    surest = min(trials, key=lambda trial: float(trial.losses.mean()))

    def shortfall(trial: Trial) -> float:
        missed = most_accurate.correct.astype(np.float64) - trial.correct
        lost = trial.losses - surest.losses
        return max(
            float(missed.mean()) / max(_standard_error(missed), _TRIFLING_ACCURACY),
            float(lost.mean()) / max(_standard_error(lost), _TRIFLING_LOSS),
        )

    shortfalls = np.array([shortfall(trial) for trial in trials])
    return int(np.argmax(shortfalls <= max(1, shortfalls.min())))


def costs_nothing(reduct: Trial, everything: Trial) -> bool:
    """Whether the reduct's log loss is no higher, beyond reasonable doubt."""
    lost = reduct.losses - everything.losses
    return bool(lost.mean() + 2.5 * _standard_error(lost) <= 1e-4)
