"""The corrected model: two opinions, pooled where they agree and refereed where they do not."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, softmax
from engine.base.schema import stored
from engine.evaluation.metrics import logs_of
from engine.learners.bagging import Bag
from engine.learners.features.transforms import View
from engine.learners.products import row_product, weighted_sum


def answers(opinions: Array, prior: Array) -> Array:
    """Each model's class at class-balanced thresholds: at ½, none would ever name a rare class."""
    found: Array = (opinions / prior).argmax(axis=-1)
    return found


def in_dispute(opinions: Array, prior: Array) -> Array:
    """`opinions` is models × rows × classes. No label is read."""
    named = answers(opinions, prior)
    disputed: Array = named[0] != named[-1]
    return disputed


def pool_terms(opinions: Array, prior: Array) -> Array:
    """What each model adds to the class sizes, and the class sizes themselves, as logarithms."""
    sizes = np.broadcast_to(np.log(prior), opinions.shape[1:])
    return np.concatenate([logs_of(opinions) - sizes, sizes[None]], dtype=np.float32)


def pooled(factors: Array, terms: Array) -> Array:
    return weighted_sum(factors, terms)


def log_odds(opinions: Array) -> Array:
    """Each model's columns side by side; with two classes, one column a model."""
    logs = np.maximum(logs_of(opinions), -8)
    odds = logs - logs.mean(axis=2, keepdims=True)
    return np.hstack(list(odds[:, :, 1:] if odds.shape[2] == 2 else odds))


@stored("referee")
@dataclass(frozen=True, eq=False)
class Referee:
    """A logistic layer. As published it reads the network's last hidden layer and decides alone;
    by default it reads both models' log-odds and the columns, and amends the pooled opinion."""

    view: View
    weights: Array
    biases: Array
    published: bool = False

    def scores(self, matrix: Array, opinions: Array, pooled_scores: Array) -> Array:
        inputs = referee_inputs(self.view, self.published, matrix, opinions)
        scores: Array = row_product(inputs, self.weights) + self.biases
        return scores if self.published else scores + pooled_scores


def referee_inputs(view: View, published: bool, matrix: Array, opinions: Array) -> Array:
    seen = view.apply(matrix)
    return seen if published else np.hstack([log_odds(opinions), seen])


@stored("pair")
@dataclass(frozen=True, eq=False)
class Pair:
    # The network and the forest or, where the referee did not help, the better of them.
    models: tuple[Bag, ...]
    prior: Array
    factors: Array
    referee: Referee | None = None

    def judge(self, matrix: Array) -> tuple[Array, Array]:
        """Each row's probabilities, and whether it is in dispute."""
        opinions = np.stack([model.probabilities(matrix) for model in self.models])
        scores = pooled(self.factors, pool_terms(opinions, self.prior))
        disputed = in_dispute(opinions, self.prior)
        if self.referee is not None and disputed.any():
            scores[disputed] = self.referee.scores(
                matrix[disputed], opinions[:, disputed], scores[disputed]
            )
        return softmax(scores), disputed


@stored("corrected")
@dataclass(frozen=True, eq=False)
class Corrected:
    """One pair or, as published, a pair from each fold, since each network has its own referee."""

    pairs: tuple[Pair, ...]

    def judge(self, matrix: Array) -> tuple[Array, Array]:
        probabilities, disputes = zip(*(pair.judge(matrix) for pair in self.pairs), strict=True)
        return np.mean(probabilities, axis=0), np.mean(disputes, axis=0) >= 0.5

    def probabilities(self, matrix: Array) -> Array:
        return self.judge(matrix)[0]

    def check(self, width: int, classes: int) -> None:
        row, even = np.zeros((1, width), np.float32), np.full((2, 1, classes), 1 / classes)
        for pair in self.pairs:
            for model in pair.models:
                model.check(width, classes)
            if pair.referee and pair.referee.scores(row, even, even[0]).shape != (1, classes):
                raise ValueError("the referee does not fit the classes")
