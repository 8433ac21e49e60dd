"""The article's correction: a shared answer stands, and a retrained layer decides the disputes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base.arrays import Array, softmax
from engine.base.settings import Metric
from engine.correction.pair import Corrected, OutputLayers, Pair, Referee, in_dispute
from engine.correction.refereeing import Attempt, fit_referee
from engine.evaluation.folds import Fold, assign_folds
from engine.evaluation.lead import lead_metric
from engine.learners.bagging import Member
from engine.learners.data import TrainingData
from engine.learners.features.transforms import Projected, Rectified, Transform
from engine.learners.predictors.bag import Bag, FoldModel
from engine.learners.predictors.network import Network
from engine.parallel.threads import in_parallel

# One part in this many of a fold's training rows is kept for its referee.
_PARTS = 5
# With fewer training rows, that part would hold too few disputes to learn from.
_FEWEST_ROWS = 100
# The geometric mean of the two predictions. A class that both favour stays ahead at any threshold.
_EVEN_FACTORS = np.array([0.5, 0.5, 1.0])


def without_referee_rows(data: TrainingData, seed: int) -> TrainingData:
    """The same folds, each with some training rows kept from the network and the forest.

    A forest agrees with its own training labels, so only such rows show real disputes.
    """
    groups = data.plan.groups

    def reduced(fold: Fold) -> Fold:
        if len(fold.train) < _FEWEST_ROWS:
            return fold
        strata = data.task.strata(data.labels[fold.train])
        parts = assign_folds(strata, _PARTS, seed, None if groups is None else groups[fold.train])
        # Where a few large groups make the parts uneven, the referee takes a middling one.
        own = np.argsort(np.bincount(parts, minlength=_PARTS), kind="stable")[_PARTS // 2]
        return Fold(fold.train[parts != own], fold.test)

    return replace(data, plan=replace(data.plan, folds=tuple(map(reduced, data.plan.folds))))


def dispute_prior(data: TrainingData, rows: Array) -> Array:
    """Even shares, which give the article's threshold of one half, unless a class is rare."""
    labels = data.labels[rows]
    if lead_metric(None, labels) is Metric.AUC:
        return data.task.baseline(labels).astype(np.float32)
    return np.full(data.n_classes, 1 / data.n_classes, dtype=np.float32)


def delivered_bag(data: TrainingData, member: Member) -> Bag:
    """In time order, the earlier folds have seen few rows, and the last has seen the most."""
    models = member.bag.models
    return Bag(member.bag.name, models[-1:] if data.plan.in_time_order else models)


def correct_as_published(
    data: TrainingData, seen: Sequence[Fold], members: Sequence[Member], cores: int | None
) -> tuple[Attempt, Array]:
    """The corrected model, and the prior by which each fold's disputes are judged.

    `seen` are the folds that the members learned from. Hidden units of different networks are not
    comparable, so each fold's network gets its own layer.
    """
    plan, matrix = data.plan, data.features.matrix
    priors = [dispute_prior(data, fold.train) for fold in plan.folds]
    oof_members = np.stack([member.oof_predictions for member in members])

    def correct_fold(number: int) -> tuple[Array, Referee | None]:
        fold, prior = plan.folds[number], priors[number]
        models = [member.bag.models[number] for member in members]
        transform = _last_hidden(models[0])

        def disputes_among(rows: Array, predictions: Array) -> Array:
            disputed: Array = rows[in_dispute(predictions, prior)]
            return disputed

        kept = np.setdiff1d(fold.train, seen[number].train, assume_unique=True)
        if len(kept):
            kept = disputes_among(kept, np.stack([m.predict(matrix[kept]) for m in models]))
        tested = oof_members[:, plan.fold_of_scored == number]
        scoring = _pair((), prior, [fit_referee(data, transform, kept)])
        probabilities = softmax(scoring.decide(matrix[fold.test], tested)[0])
        # The delivered layer also learns from the disputes that were scored.
        unseen = np.union1d(kept, disputes_among(fold.test, tested))
        return probabilities, fit_referee(data, transform, unseen)

    of_folds, layers = zip(*in_parallel(correct_fold, range(len(plan.folds)), cores), strict=True)
    oof_predictions = plan.cross_fit.predict(of_folds, lambda probabilities, _: probabilities)
    bags = tuple(delivered_bag(data, member) for member in members)
    prior = dispute_prior(data, data.delivered_rows)
    pair = _pair(bags, prior, layers[-len(bags[0].models) :])
    return Attempt(Corrected((pair,)), oof_predictions), np.array(priors)


def _pair(bags: tuple[Bag, ...], prior: Array, layers: Sequence[Referee | None]) -> Pair:
    fitted = tuple(layer for layer in layers if layer)
    return Pair(bags, prior, _EVEN_FACTORS, OutputLayers(fitted) if fitted else None)


def _last_hidden(model: FoldModel) -> Transform:
    transform, network = model.transform, model.predictor
    assert isinstance(network, Network)
    for weights, biases in zip(network.weights[:-1], network.biases, strict=False):
        transform = Rectified(Projected(transform, weights, biases))
    return transform
