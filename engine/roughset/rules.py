"""Short if-then rules that vote."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine.base.arrays import Array, softmax
from engine.base.schema import stored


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
    label: int
    # What a match adds to the log-odds of its class.
    weight: float

    def matches(self, matrix: Array) -> Array:
        matched: Array = np.all([condition.holds(matrix) for condition in self.conditions], axis=0)
        return matched


@stored("rule_book")
@dataclass(frozen=True, eq=False)
class RuleBook:
    rules: tuple[Rule, ...]
    # The classes' log-odds for a row that no rule matches.
    defaults: Array

    def predict(self, matrix: Array) -> Array:
        scores = np.tile(self.defaults.astype(np.float32), (len(matrix), 1))
        for rule in self.rules:
            scores[rule.matches(matrix), rule.label] += rule.weight
        return softmax(scores)

    def check(self, width: int, n_classes: int) -> None:
        if self.defaults.shape != (n_classes,):
            raise ValueError("the rules do not fit the classes")
