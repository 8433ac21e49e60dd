"""Bags of linear models whose every input is a function of one feature."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias, cast

import numpy as np

from engine.base.arrays import Array
from engine.learners.base import Predictor
from engine.learners.features.transforms import (
    Indicators,
    Joined,
    PiecewiseLinear,
    Scaled,
    Standardised,
    TargetEncoding,
    Transform,
)
from engine.learners.predictors.bag import Bag, FoldModel
from engine.learners.predictors.network import Network

Basis: TypeAlias = Scaled | Standardised | PiecewiseLinear | Indicators | TargetEncoding


def _parts(transform: Transform) -> Iterator[Transform]:
    if isinstance(transform, Joined):
        for part in transform.parts:
            yield from _parts(part)
    else:
        yield transform


def weighted_bases(model: FoldModel) -> list[tuple[Basis, Array]] | None:
    """Each basis with its weights, (n_columns, n_outputs). None if the model is not additive."""
    network = model.predictor
    if not isinstance(network, Network) or len(network.weights) > 1:
        return None
    found, start = [], 0
    for part in _parts(model.transform):
        is_rates = isinstance(part, TargetEncoding)
        if not isinstance(part, Basis) or (is_rates and len(part.features) > 1):
            return None
        width = part.table.shape[1] if isinstance(part, TargetEncoding) else len(part.features)
        found.append((part, network.weights[0][start : start + width]))
        start += width
    return found


def is_additive(predictor: Predictor) -> bool:
    return isinstance(predictor, Bag) and all(map(weighted_bases, predictor.models))


def mean_model(predictor: Predictor) -> FoldModel | None:
    """One model whose raw scores are the mean of an additive bag's. None for any other model."""
    if not isinstance(predictor, Bag) or not is_additive(predictor):
        return None
    # By identity: folds share most of their bases.
    sums: dict[Basis, Array] = {}
    for model in predictor.models:
        for basis, weights in weighted_bases(model) or ():
            sums[basis] = sums.get(basis, 0) + weights.astype(np.float64)
    networks = [cast(Network, model.predictor) for model in predictor.models]
    weights = (np.vstack(list(sums.values())) / len(networks)).astype(np.float32)
    bias = np.mean([network.biases[0] for network in networks], axis=0)
    mean = replace(networks[0], weights=(weights,), biases=(bias,))
    return FoldModel(Joined(tuple(sums)), mean)


def collapsed(predictor: Predictor) -> Predictor:
    """An additive bag as its `mean_model`, since a mean of probabilities is not a sum of terms."""
    mean = mean_model(predictor)
    return Bag(predictor.name, (mean,)) if mean and isinstance(predictor, Bag) else predictor
