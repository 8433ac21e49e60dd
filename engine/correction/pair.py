"""The corrected model: two predictions, pooled where they agree and refereed where they do not."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, softmax
from engine.base.schema import stored
from engine.evaluation.metrics import logs_of
from engine.learners.features.transforms import Transform
from engine.learners.predictors.bag import Bag
from engine.learners.products import row_product, weighted_sum


def balanced_classes(member_predictions: Array, prior: Array) -> Array:
    """Each model's class at class-balanced thresholds: at ½, none would ever name a rare class."""
    found: Array = (member_predictions / prior).argmax(axis=-1)
    return found


def in_dispute(member_predictions: Array, prior: Array) -> Array:
    """`member_predictions` is (n_members, n_rows, n_classes). No label is read."""
    named = balanced_classes(member_predictions, prior)
    disputed: Array = named[0] != named[-1]
    return disputed


def pool_terms(member_predictions: Array, prior: Array) -> Array:
    """(n_members + 1, n_rows, n_classes): each model's log lift, then the log prior."""
    sizes = np.broadcast_to(np.log(prior), member_predictions.shape[1:])
    return np.concatenate([logs_of(member_predictions) - sizes, sizes[None]], dtype=np.float32)


def pooled(factors: Array, terms: Array) -> Array:
    return weighted_sum(factors, terms)


def log_odds(member_predictions: Array) -> Array:
    """Each model's columns side by side; with two classes, one column a model."""
    logs = np.maximum(logs_of(member_predictions), -8)
    odds = logs - logs.mean(axis=2, keepdims=True)
    return np.hstack(list(odds[:, :, 1:] if odds.shape[2] == 2 else odds))


@stored("referee", transform="view")
@dataclass(frozen=True, eq=False)
class Referee:
    """A logistic layer. As published it reads the network's last hidden layer and decides alone;
    by default it reads both models' log-odds and the columns, and amends the pooled prediction."""

    transform: Transform
    weights: Array
    biases: Array
    published: bool = False

    def scores(self, matrix: Array, member_predictions: Array, pooled_scores: Array) -> Array:
        inputs = referee_inputs(self.transform, self.published, matrix, member_predictions)
        scores: Array = row_product(inputs, self.weights) + self.biases
        return scores if self.published else scores + pooled_scores


def referee_inputs(
    transform: Transform, published: bool, matrix: Array, member_predictions: Array
) -> Array:
    seen = transform.apply(matrix)
    return seen if published else np.hstack([log_odds(member_predictions), seen])


@stored("output_layers")
@dataclass(frozen=True, eq=False)
class OutputLayers:
    """The published referee: the mean of each fold network's retrained output layer."""

    layers: tuple[Referee, ...]

    def scores(self, matrix: Array, member_predictions: Array, pooled_scores: Array) -> Array:
        each = [layer.scores(matrix, member_predictions, pooled_scores) for layer in self.layers]
        scores = logs_of(np.mean([softmax(own) for own in each], axis=0))
        # With a rare class, two models that dispute a row may still agree on its likeliest class.
        first, second = member_predictions.argmax(axis=2)
        overruled = (first == second) & (scores.argmax(axis=1) != first)
        return np.where(overruled[:, None], pooled_scores, scores)


@stored("pair")
@dataclass(frozen=True, eq=False)
class Pair:
    # The network and the forest, or one of them alone.
    models: tuple[Bag, ...]
    prior: Array
    factors: Array
    referee: Referee | OutputLayers | None = None

    def predict_with_disputes(self, matrix: Array) -> tuple[Array, Array]:
        """Each row's probabilities, and whether it is in dispute."""
        member_predictions = np.stack([model.predict(matrix) for model in self.models])
        scores, disputed = self.decide(matrix, member_predictions)
        return softmax(scores), disputed

    def decide(self, matrix: Array, member_predictions: Array) -> tuple[Array, Array]:
        """Each row's raw scores, and whether it is in dispute."""
        scores = pooled(self.factors, pool_terms(member_predictions, self.prior))
        disputed = in_dispute(member_predictions, self.prior)
        if self.referee is not None and disputed.any():
            scores[disputed] = self.referee.scores(
                matrix[disputed], member_predictions[:, disputed], scores[disputed]
            )
        return scores, disputed


@stored("corrected")
@dataclass(frozen=True, eq=False)
class Corrected:
    """One pair. A published model from Discern 0.2 is the mean of a pair from each fold."""

    pairs: tuple[Pair, ...]

    def predict_with_disputes(self, matrix: Array) -> tuple[Array, Array]:
        probabilities, disputes = zip(
            *(pair.predict_with_disputes(matrix) for pair in self.pairs), strict=True
        )
        return np.mean(probabilities, axis=0), np.mean(disputes, axis=0) >= 0.5

    def predict(self, matrix: Array) -> Array:
        return self.predict_with_disputes(matrix)[0]

    def check(self, width: int, n_classes: int) -> None:
        row, even = np.zeros((1, width), np.float32), np.full((2, 1, n_classes), 1 / n_classes)
        for pair in self.pairs:
            for model in pair.models:
                model.check(width, n_classes)
            if isinstance(pair.referee, OutputLayers) and not (
                pair.referee.layers and len(pair.models) == 2
            ):
                raise ValueError("the referee has no layer, or no two models")
            if pair.referee and pair.referee.scores(row, even, even[0]).shape != (1, n_classes):
                raise ValueError("the referee does not fit the classes")
