"""The corrected network. Every row goes to the referee, whose word counts only in a dispute."""

from collections.abc import Sequence

import numpy as np

from engine.correction.pair import Corrected, OutputLayers, Pair, Referee
from engine.export.graph import (
    Constant,
    Node,
    Softmax,
    argmax,
    concat,
    mean,
    product,
    row_sum,
    where,
)
from engine.export.lowering.dispatch import lower, lowers
from engine.export.lowering.learners import logs_of, weighted_sum


@lowers(Corrected)
def _corrected(part: Corrected, matrix: Node) -> Node:
    return mean([_pair(pair, matrix) for pair in part.pairs])


def _pair(pair: Pair, matrix: Node) -> Node:
    members = [lower(model, matrix) for model in pair.models]
    sizes = np.log(pair.prior)
    terms = [*(logs_of(member) - sizes for member in members), Constant(sizes)]
    pooled = weighted_sum(pair.factors, [term.single() for term in terms])
    if pair.referee is None:
        return Softmax(pooled)
    is_agreed = argmax(members[0] / pair.prior).equals(argmax(members[-1] / pair.prior))
    return Softmax(where(is_agreed, pooled, lower(pair.referee, matrix, members, pooled)))


@lowers(Referee)
def _referee(part: Referee, matrix: Node, members: Sequence[Node], pooled: Node) -> Node:
    seen = lower(part.transform, matrix)
    if part.published:
        return product(seen, part.weights).single() + part.biases
    inputs = concat([*map(_log_odds, members), seen])
    return product(inputs, part.weights).single() + part.biases + pooled


def _log_odds(probabilities: Node) -> Node:
    logs = logs_of(probabilities).clip(-8, None)
    odds = logs - row_sum(logs) / logs.width
    return odds.take([1]) if odds.width == 2 else odds


@lowers(OutputLayers)
def _output_layers(part: OutputLayers, matrix: Node, members: Sequence[Node], pooled: Node) -> Node:
    scores = logs_of(mean([Softmax(lower(each, matrix, members, pooled)) for each in part.layers]))
    first, second = map(argmax, members)
    return where(first.equals(second) & ~argmax(scores).equals(first), pooled, scores)
