"""A beam search for the conditions of one rule."""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeAlias

import numpy as np

from engine.base.arrays import Array
from engine.learners.data import TrainingData
from engine.roughset.rules import Condition, RuleBook, Test

MAX_CONDITIONS = 4
MAX_CANDIDATES = 600
SEARCH_ROWS = 8000
WEIGHING_ROWS = 100_000
_BEAM = 4
_MAX_LEVELS = 30

# Positions among a search's conditions.
Chosen: TypeAlias = tuple[int, ...]


class RuleLearner(Protocol):
    """Learns from some rows one rule at a time, so that several folds can keep in step."""

    @property
    def book(self) -> RuleBook:
        """The rules so far."""

    def add_rule(self) -> bool:
        """False if no further rule beats chance."""

    def finished(self) -> RuleBook:
        """The rules, weighted again on more rows than the search could afford."""


def candidate_conditions(
    data: TrainingData, matrix: Array, cuts: list[Array], allowed: Array
) -> list[Condition]:
    conditions = []
    has_gaps = np.isnan(matrix).sum(axis=0) > 0
    for feature in allowed.tolist():
        levels = int(data.features.levels[feature])
        for cut in cuts[feature].tolist():
            conditions += [Condition(feature, test, cut) for test in (Test.BELOW, Test.AT_LEAST)]
        tests = (Test.IS, Test.IS_NOT) if levels > 2 else (Test.IS,)
        conditions += [
            Condition(feature, t, code) for code in range(min(levels, _MAX_LEVELS)) for t in tests
        ]
        if has_gaps[feature]:
            conditions.append(Condition(feature, Test.MISSING))
    return conditions


class RuleSearch:
    def __init__(
        self, conditions: list[Condition], matrix: Array, centred: Array, variances: Array
    ) -> None:
        """Of too many conditions, those are kept that say most about `centred`, the target as
        (n_rows, n_outputs), in proportion to its `variances`, (n_outputs,)."""
        holds = np.array([c.holds(matrix) for c in conditions]).reshape(-1, len(matrix))
        if len(conditions) > MAX_CANDIDATES:
            parts = np.array_split(holds, 1 + holds.size // 2_000_000)
            excess = np.concatenate([part.astype(np.float32) @ centred for part in parts])
            sizes = holds.sum(axis=1)
            merit = (excess**2 / variances).sum(axis=1) / (1 + sizes * (1 - sizes / len(matrix)))
            best = np.sort(np.argsort(-merit, kind="stable")[:MAX_CANDIDATES])
            conditions, holds = [conditions[index] for index in best], holds[best]
        self._conditions, self._holds = conditions, holds.astype(np.float32)

    @property
    def n_conditions(self) -> int:
        return len(self._conditions)

    def matches(self, chosen: Chosen) -> Array:
        """(n_rows,), float32: 1 where all hold."""
        matched: Array = self._holds[list(chosen)].prod(axis=0)
        return matched

    def conditions(self, chosen: Chosen) -> tuple[Condition, ...]:
        """Of two bounds in one direction on a column, the tighter says it all."""
        conditions = [self._conditions[index] for index in chosen]
        tightest = {}
        for c in sorted(conditions, key=lambda c: -c.value if c.test is Test.BELOW else c.value):
            tightest[c.feature, c.test, c.value if c.test is Test.IS_NOT else 0] = c
        return tuple(sorted(tightest.values(), key=lambda c: (c.feature, c.value)))

    def run(
        self, terms: Array, rate: Callable[[Array, int], tuple[Array, Array]], n_each: int = 1
    ) -> Iterator[tuple[float, Chosen]]:
        """The `n_each` rules of each length that are worth most, if they are worth anything.

        `terms` is (n_terms, n_rows), and its last is each row's weight. `rate` is given their sums
        within each rule, (n_terms, n_parents, n_conditions), and the length. It returns each
        rule's gain, by which the search goes on, and its worth as it stands.
        """
        beam: list[Chosen] = [()]
        for length in range(1, MAX_CONDITIONS + 1 if self._conditions else 0):
            masks = np.stack([self.matches(chosen) for chosen in beam])
            inside = (masks[:, None] * terms).reshape(-1, terms.shape[1]) @ self._holds.T
            sums = inside.reshape(len(beam), len(terms), -1).transpose(1, 0, 2)
            gains, worth = rate(sums, length)
            # A condition that excludes no row adds nothing.
            is_idle = sums[-1] >= (masks @ terms[-1])[:, None] * (1 - 1e-5)
            gains[is_idle] = worth[is_idle] = 0
            best = np.argsort(-worth, axis=None, kind="stable")[:n_each]
            for parent, added in zip(*np.unravel_index(best, worth.shape), strict=True):
                if worth[parent, added] > 0:
                    yield float(worth[parent, added]), (*beam[parent], int(added))
            leaders = np.unravel_index(np.argsort(-gains, axis=None)[: 3 * _BEAM], gains.shape)
            grown = (tuple(sorted((*beam[p], int(a)))) for p, a in zip(*leaders, strict=True))
            beam = list(dict.fromkeys(grown))[:_BEAM]
