"""Rules."""

from functools import reduce
from operator import and_

import numpy as np

from engine.export.graph import Constant, Node, concat, product
from engine.export.lowering.dispatch import lower, lowers
from engine.roughset.rules import Condition, RuleBook, Test


@lowers(RuleBook)
def _rule_book(part: RuleBook, matrix: Node) -> Node:
    if not part.rules:
        return lower(part.link, Constant(part.defaults.astype(np.float32)))
    weights, matches = np.zeros((len(part.rules), len(part.defaults))), []
    for row, rule in zip(weights, part.rules, strict=True):
        row[rule.label] = rule.weight
        matches.append(reduce(and_, (_holds(each, matrix) for each in rule.conditions)).double())
    return lower(part.link, (product(concat(matches), weights) + part.defaults).single())


def _holds(condition: Condition, matrix: Node) -> Node:
    values = matrix.take([condition.feature])
    match condition.test:
        case Test.BELOW:
            return values < condition.value
        case Test.AT_LEAST:
            return values >= condition.value
        case Test.IS:
            return values.equals(condition.value)
        case Test.IS_NOT:
            return ~(values.equals(condition.value) | values.is_nan())
        case Test.MISSING:
            return values.is_nan()
