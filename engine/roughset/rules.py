"""Short if-then rules that vote for a class, or add up to a number."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine.base.arrays import Array
from engine.base.schema import stored
from engine.evaluation.links import SOFTMAX, Link


# not translated: model files hold these values
class Test(StrEnum):
    BELOW = "<"
    AT_LEAST = "≥"
    IS = "is"
    IS_NOT = "is not"
    MISSING = "is missing"


@stored("condition")
@dataclass(frozen=True)
class Condition:
    """A gap passes no test but MISSING."""

    feature: int
    test: Test
    value: float = 0.0

    def holds(self, matrix: Array) -> Array:
        values, value = matrix[:, self.feature], np.float32(self.value)
        passed: Array
        match self.test:
            case Test.BELOW:
                passed = values < value
            case Test.AT_LEAST:
                passed = values >= value
            case Test.IS:
                passed = values == value
            case Test.IS_NOT:
                passed = (values != value) & ~np.isnan(values)
            case Test.MISSING:
                passed = np.isnan(values)
        return passed


@stored("rule")
@dataclass(frozen=True)
class Rule:
    conditions: tuple[Condition, ...]
    # Its class, or 0 for a number.
    label: int
    # What a match adds to that raw score. Only for a number may it be negative.
    weight: float

    def matches(self, matrix: Array) -> Array:
        matched: Array = np.all([condition.holds(matrix) for condition in self.conditions], axis=0)
        return matched


@stored("rule_book")
@dataclass(frozen=True, eq=False)
class RuleBook:
    rules: tuple[Rule, ...]
    # (n_outputs,): the raw scores of a row that no rule matches.
    defaults: Array
    link: Link = SOFTMAX

    def predict(self, matrix: Array) -> Array:
        scores = np.tile(self.defaults.astype(np.float32), (len(matrix), 1))
        for rule in self.rules:
            scores[rule.matches(matrix), rule.label] += rule.weight
        return self.link.inverse(scores)

    def check(self, width: int, n_outputs: int) -> None:
        if self.defaults.shape != (n_outputs,) or (self.link == SOFTMAX) != (n_outputs > 1):
            raise ValueError("the rules do not fit the target")
