"""Links, networks and linear models, and the bags and blends that join models."""

from collections.abc import Sequence

import numpy as np

from engine.base.arrays import Array
from engine.ensemble.model import Blend, Ensemble, WeightedMean
from engine.evaluation import links
from engine.evaluation.links import _LOG_REACH
from engine.evaluation.metrics import SMALLEST_PROBABILITY
from engine.export.graph import (
    Gather,
    Node,
    Op,
    Softmax,
    apply,
    argmax,
    mean,
    product,
    row_sum,
    total,
)
from engine.export.lowering.dispatch import lower, lowers
from engine.learners.predictors.bag import Bag, FoldModel
from engine.learners.predictors.gaussian_process import SOFTENING, GaussianProcess
from engine.learners.predictors.network import MeanNetwork, Network


@lowers(links.Softmax)
def _softmax(link: links.Softmax, raw: Node) -> Node:
    return Softmax(raw)


@lowers(links.AffineLink)
def _affine_link(link: links.AffineLink, raw: Node) -> Node:
    return (raw.double() * link.deviation + link.mean).clip(link.low, link.high)


@lowers(links.LogLink)
def _log_link(link: links.LogLink, raw: Node) -> Node:
    ratios = apply(Op.EXP, raw.double().clip(-_LOG_REACH, _LOG_REACH))
    return (ratios * link.mean).clip(link.low, link.high)


def _raw_scores(link: links.Link, predictions: Node) -> Node:
    """A number's `link.apply`."""
    if isinstance(link, links.AffineLink):
        return ((predictions - link.mean) / link.deviation).single()
    assert isinstance(link, links.LogLink)
    return apply(Op.LOG, (predictions / link.mean).clip(np.exp(-_LOG_REACH), None)).single()


@lowers(Network)
def _network(part: Network, values: Node) -> Node:
    for depth, (weights, bias) in enumerate(zip(part.weights, part.biases, strict=True)):
        if depth and part.is_smooth:
            values = values * ((apply(Op.TANH, values) + 1) * 0.5)
        elif depth:
            values = values.clip(0, None)
        values = (product(values, weights).single() + bias).single()
    return lower(part.link, values)


@lowers(MeanNetwork)
def _mean_network(part: MeanNetwork, values: Node) -> Node:
    return mean([lower(member, values) for member in part.members])


@lowers(GaussianProcess)
def _gaussian_process(part: GaussianProcess, inputs: Node) -> Node:
    """Every point is visited, and has a coefficient of 0 outside its regions."""
    places, points = inputs.double() * part.scales, part.points.astype(np.float64)
    region = argmax(product(places, part.centres.T) - (part.centres**2).sum(axis=1) / 2)
    raw: Node = Gather(region, part.levels[:, None])
    if len(points):
        squares = (
            product(places, -2 * points.T) + row_sum(places * places) + (points**2).sum(axis=1)
        )
        distances = apply(Op.SQRT, apply(Op.ABS, squares) + SOFTENING)
        kernel = apply(Op.EXP, distances * -1)
        duals = np.zeros((len(part.levels), len(points)))
        for row, members, own in zip(duals, part.members, part.duals, strict=True):
            row[members] = own
        kernel = kernel * (distances + 1) if part.order else kernel
        raw += row_sum(kernel * Gather(region, duals))
    return lower(part.link, raw.single())


@lowers(FoldModel)
def _fold_model(part: FoldModel, matrix: Node) -> Node:
    return lower(part.predictor, lower(part.transform, matrix))


@lowers(Bag)
def _bag(part: Bag, matrix: Node) -> Node:
    return mean([lower(model, matrix) for model in part.models])


@lowers(Ensemble)
def _ensemble(part: Ensemble, matrix: Node) -> Node:
    return lower(part.blend, [lower(bag, matrix) for bag in part.bags])


@lowers(Blend)
def _blend(part: Blend, members: Sequence[Node]) -> Node:
    blended = Softmax(logs_of(weighted_sum(part.weights, members)) * part.sharpness)
    if not part.stack_share:
        return blended
    stacked = Softmax(weighted_sum(part.stack, [logs_of(member) for member in members]))
    return blended + (stacked - blended) * part.stack_share


@lowers(WeightedMean)
def _weighted_mean(part: WeightedMean, members: Sequence[Node]) -> Node:
    raw = _raw_scores(part.link, weighted_sum(part.weights, members))
    return lower(part.link, raw.double() * part.slope + part.offset)


def logs_of(probabilities: Node) -> Node:
    return apply(Op.LOG, probabilities + SMALLEST_PROBABILITY)


def weighted_sum(weights: Array, terms: Sequence[Node]) -> Node:
    return total(term * weight for weight, term in zip(weights.tolist(), terms, strict=True))
