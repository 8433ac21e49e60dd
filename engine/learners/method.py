"""What every method is given, what it returns, and its scikit-learn face."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from engine.base.arrays import Array
from engine.base.progress import Monitor, Standing
from engine.base.settings import Metric
from engine.evaluation.decision import decide
from engine.evaluation.folds import FoldPlan, plan_folds
from engine.evaluation.scores import Answers, Scores, assess
from engine.learners.base import Predictor
from engine.learners.costs import Shape
from engine.learners.features.builder import Presenter
from engine.parallel.threads import one_thread_per_task
from engine.tables.encoding.encoders import Features
from engine.tables.encoding.rarity import People


@dataclass(frozen=True, eq=False)
class Course:
    """Encoded rows, their labels, and the folds on which they are learned and scored."""

    features: Features
    labels: Array
    classes: int
    plan: FoldPlan
    metric: Metric = Metric.LOG_LOSS
    positive: int | None = None
    # The features that each fold may use and, last, those of the delivered model. None: all.
    allowed: tuple[Array, ...] | None = None
    # None: every row is another person's.
    people: People | None = None

    @staticmethod
    def of(matrix: Array, labels: Array, seed: int = 0, levels: Any = None) -> "Course":
        classes = int(labels.max()) + 1
        if classes < 2:
            raise ValueError("There is only one class, so there is nothing to tell apart.")
        return Course(Features.of(matrix, levels), labels, classes, plan_folds(labels, seed))

    @property
    def every_feature(self) -> Array:
        return np.arange(len(self.features.levels))

    def allowed_in(self, fold: int) -> Array:
        return self.every_feature if self.allowed is None else self.allowed[fold]

    def allowed_among(self, features: Sequence[int], fold: int) -> Array:
        """Those of `features` that a fold may use or, if there are none, all that it may."""
        own = np.intersect1d(self.allowed_in(fold), np.array(features, dtype=np.int64))
        return own if len(own) else self.allowed_in(fold)

    @property
    def needs_refit(self) -> bool:
        """Whether the fold models miss some rows, or use other columns than the final model may."""
        return self.plan.scheme == "time" or self.allowed is not None

    @cached_property
    def answers(self) -> Answers:
        plan, rows = self.plan, self.plan.scored
        units = None if plan.units is None else plan.units[rows]
        return Answers(self.labels[rows], plan.fold_of_scored, units, self.positive)

    @property
    def truth(self) -> Array:
        """The labels of the rows that are scored."""
        return self.answers.truth

    def people_in(self, rows: Array) -> People:
        return People(len(rows)) if self.people is None else self.people.take(rows)

    def shape(self, features: Array) -> Shape:
        fold, levels = self.plan.folds[-1], self.features.levels[features]
        return Shape.of(len(fold.train), len(fold.test), self.classes, levels)

    def presenter(self, allowed: Array) -> Presenter:
        return Presenter(self.features, self.labels, self.classes, allowed, self.plan.units)

    def assess(self, held_out: Array) -> Scores:
        return assess(held_out, self.answers, self.metric)

    def standing(self, name: str, held_out: Array, seconds: float, weight: float = 0) -> Standing:
        scores = self.assess(held_out)
        return Standing(name, scores.score, scores.accuracy, scores.log_loss, weight, seconds)


@dataclass(frozen=True, eq=False)
class Outcome:
    name: str
    model: Predictor
    # Probabilities for the plan's scored rows, from models that never saw those rows' labels.
    held_out: Array
    members: tuple[Standing, ...] = ()
    # What went wrong with a part that the method could do without.
    error: Exception | None = None
    # The features that the model reads, if those are fewer than it was allowed.
    features: Array | None = None
    # Other models that were made on the way, for comparison on the same folds.
    rivals: tuple["Outcome", ...] = ()


class Method(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A method implements `learn`, which the study calls with its own folds; `fit` makes some."""

    seconds: float
    seed: int

    def learn(self, course: Course, monitor: Monitor, deadline: float) -> Outcome:
        """Learn until `deadline` on the `time.perf_counter` clock, or until stopped."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any, monitor: Monitor | None = None) -> Self:
        deadline = time.perf_counter() + self.seconds
        X, y = validate_data(self, X, y, ensure_all_finite="allow-nan")
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        course = Course.of(X, labels, self.seed)
        with one_thread_per_task():
            self.outcome_ = self.learn(course, monitor or Monitor(), deadline)
        self.scores_ = course.assess(self.outcome_.held_out)
        return self

    def predict_proba(self, X: Any) -> Array:
        check_is_fitted(self)
        X = validate_data(self, X, ensure_all_finite="allow-nan", reset=False)
        found = self.outcome_.model.probabilities(Features.of(X).matrix).astype(np.float64)
        result: Array = found / found.sum(axis=1, keepdims=True)
        return result

    def predict(self, X: Any) -> Array:
        probabilities = self.predict_proba(X)
        predicted: Array = self.classes_[decide(probabilities, self.scores_.class_weights)]
        return predicted

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
