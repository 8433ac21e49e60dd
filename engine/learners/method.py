"""What every method returns, and the base class of its scikit-learn estimator."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from engine.base import clock
from engine.base.arrays import Array
from engine.base.progress import LeaderboardRow, Monitor
from engine.base.schema import stored
from engine.evaluation.decision import decide
from engine.learners.base import Predictor
from engine.learners.data import TrainingData
from engine.parallel.threads import one_thread_per_task
from engine.tables.encoding.encoders import Features


@stored("shortfall")
@dataclass(frozen=True)
class Shortfall:
    """A part of a published method's work that was left undone, as by a time limit or Stop."""

    # Marked text: what is counted, as a plural such as “generations”.
    work: str
    done: int
    planned: int


@dataclass(frozen=True, eq=False)
class MethodResult:
    name: str
    model: Predictor
    # Shape (n_scored, n_outputs): from models that never saw those rows' labels.
    oof_predictions: Array
    members: tuple[LeaderboardRow, ...] = ()
    # What went wrong with a part that the method could do without.
    error: Exception | None = None
    # The features that the model reads, if those are fewer than it was allowed.
    features: Array | None = None
    # Other models that were made on the way, for comparison on the same folds.
    alternatives: tuple["MethodResult", ...] = ()
    # The model as the user has edited it: a contender, which joins no blend and is never advised.
    by_hand: "MethodResult | None" = None
    # False for an alternative that is only compared, and not kept for the user to choose.
    is_deliverable: bool = True
    # A stored object with all that the clock decided, which a replay gives back to the method.
    record: object | None = None
    # Stored objects that the result keeps, to be found by their class with `Result.output`.
    outputs: tuple[object, ...] = ()
    # How many labelled rows the method could not learn from.
    rows_left_out: int = 0
    # Empty unless the run was as published, and did not do all of its work.
    cut_short: tuple[Shortfall, ...] = ()


class Method(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A method implements `learn`, which the study calls with its own folds; `fit` makes some."""

    seconds: float
    seed: int

    def learn(self, data: TrainingData, monitor: Monitor, deadline: float) -> MethodResult:
        """Learn until `deadline` on `clock.now`, or until stopped."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any, monitor: Monitor | None = None) -> Self:
        deadline = clock.now() + self.seconds
        X, y = validate_data(self, X, y, ensure_all_finite="allow-nan")
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        data = TrainingData.of(X, labels, self.seed)
        with one_thread_per_task():
            self.result_ = self.learn(data, monitor or Monitor(), deadline)
        self.scores_ = data.assess_classes(self.result_.oof_predictions)
        return self

    def predict_proba(self, X: Any) -> Array:
        check_is_fitted(self)
        X = validate_data(self, X, ensure_all_finite="allow-nan", reset=False)
        found = self.result_.model.predict(Features.of(X).matrix).astype(np.float64)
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
