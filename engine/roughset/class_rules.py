"""Learning rules that vote for classes."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from engine.base.arrays import Array, cross_count, first_positions, spread
from engine.evaluation.tasks import Classification
from engine.learners.data import TrainingData
from engine.roughset.decision_table import renumber
from engine.roughset.rule_search import (
    SEARCH_ROWS,
    WEIGHING_ROWS,
    Chosen,
    RuleSearch,
    candidate_conditions,
)
from engine.roughset.rules import Rule, RuleBook
from engine.roughset.thinning import Thinning

_CLASSES_TRIED = 2
# So many bits fit a float32 exactly.
_RULES_A_KEY = 24


def _weighed(
    rules: Sequence[Rule], defaults: Array, matches: Array, labels: Array, steps: int
) -> RuleBook:
    """The weights, none negative, under which the rules' votes have the least log loss.

    `matches` is (n_rules, n_rows).
    """
    count, n_classes = len(rules), len(defaults)
    task = Classification(n_classes)
    votes_for = task.encode(np.array([rule.label for rule in rules]))
    # Steps are scaled by each rule's reach, or a rule with few rows would hardly move.
    reach = np.append(matches.sum(axis=1), np.bincount(labels, minlength=n_classes))
    scale = 1 / np.sqrt(reach + 4)
    # Rows that match the same rules get the same scores, so they are counted together.
    patterns = np.zeros(len(labels), dtype=np.int64)
    for start in range(0, count, _RULES_A_KEY):
        bits = matches[start : start + _RULES_A_KEY]
        keys = (2 ** np.arange(len(bits), dtype=np.float32)) @ bits.astype(np.float32)
        patterns = renumber(patterns << _RULES_A_KEY | keys.astype(np.int64))
    firsts = first_positions(patterns, patterns.max() + 1)
    # (n_patterns, n_classes), (n_patterns, 1) and (n_rules, n_patterns)
    truth = cross_count(patterns, len(firsts), labels, n_classes).astype(np.float32)
    sizes, matches = truth.sum(axis=1, keepdims=True), matches[:, firsts].astype(np.float32)
    occurring = np.nonzero(truth)

    def objective(scaled: Array) -> tuple[float, Array]:
        values = scaled * scale
        weights = values[:count].astype(np.float32)
        scores = matches.T @ (votes_for * weights[:, None]) + values[count:].astype(np.float32)
        shares = task.link.inverse(scores)
        loss = -(truth[occurring] * np.log(shares[occurring] + 1e-12)).sum(dtype=np.float64)
        errors = sizes * shares - truth
        slopes = np.append(((matches @ errors) * votes_for).sum(axis=1), errors.sum(axis=0))
        pull = np.append(0.3 * values[:count], 0.01 * values[count:])
        return float(loss + pull @ values / 2), (slopes + pull) * scale

    start = np.append([rule.weight for rule in rules], defaults) / scale
    bounds = [(0, None)] * count + [(None, None)] * n_classes
    found = (
        minimize(
            objective, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": steps}
        ).x
        * scale
    )
    weighed = (Rule(r.conditions, r.label, float(w)) for r, w in zip(rules, found, strict=False))
    return RuleBook(tuple(weighed), found[count:])


class ClassRuleLearner:
    def __init__(self, data: TrainingData, rows: Array, allowed: Array, cuts: list[Array]) -> None:
        self._data, self._rows = data, rows
        most = min(SEARCH_ROWS, 400_000 // data.n_classes)
        thinning = Thinning(data, rows, most)
        drawn, self._rates = thinning.apply(rows), thinning.rates
        some = drawn[spread(len(drawn), most)]
        # Conditions read one column at a time.
        self._matrix = np.asfortranarray(data.features.matrix[some])
        self._labels = labels = data.labels[some]
        self._truth, shares = data.task.encode(labels), data.task.baseline(labels)
        # How many rows of the table each of these stands for, and the classes' shares there.
        self._weights = (1 / self._rates[labels]).astype(np.float32)
        self._shares = shares / self._rates / (shares / self._rates).sum()
        conditions = candidate_conditions(data, self._matrix, cuts, allowed)
        centred = self._truth - shares.astype(np.float32)
        self._search = RuleSearch(conditions, self._matrix, centred, shares)
        self._matches = np.empty((0, len(some)), dtype=bool)
        self._book = RuleBook((), data.task.link.apply(shares))

    @property
    def book(self) -> RuleBook:
        """For the classes' shares in the table, rather than among the drawn rows."""
        return RuleBook(self._book.rules, self._book.defaults - np.log(self._rates))

    def add_rule(self) -> bool:
        """The one that would lower the log loss most, if by more than searching could by luck."""
        book = self._book
        probabilities = book.predict(self._matrix)
        errors = self._truth - probabilities
        neediest = np.argsort(-(np.maximum(errors, 0) ** 2).sum(axis=0))[:_CLASSES_TRIED]
        worth, chosen, label = max(
            (*self._best_for(label, errors[:, label], probabilities[:, label]), int(label))
            for label in neediest
        )
        if worth <= 0:
            return False
        rule = Rule(self._search.conditions(chosen), label, 0)
        self._matches = np.vstack([self._matches, rule.matches(self._matrix)])
        self._book = _weighed([*book.rules, rule], book.defaults, self._matches, self._labels, 8)
        return True

    def _best_for(self, label: int, errors: Array, current: Array) -> tuple[float, Chosen]:
        weights, share = self._weights, self._shares[label]
        price = 0.35 * np.log(self._search.n_conditions + 1)
        # A rule must hold by itself: mostly right, or well above a rare class's rate.
        least_confidence = max(min(0.5, 1.5 * share), share)

        def rate(sums: Array, length: int) -> tuple[Array, Array]:
            pull, inertia, hits, sizes = sums
            gains = np.maximum(pull, 0) ** 2 / (inertia + 1 + pull.clip(0) / 4) / 2
            worth = gains * 0.97**length - price * length
            return gains, np.where(hits > least_confidence * sizes, worth, 0)

        terms = [errors, current * (1 - current), self._truth[:, label] * weights, weights]
        return max(self._search.run(np.stack(terms), rate), default=(0.0, ()))

    def finished(self) -> RuleBook:
        book, data, rows = self.book, self._data, self._rows
        if book.rules:
            many = rows[spread(len(rows), min(WEIGHING_ROWS, 800_000 // data.n_classes))]
            matrix = np.asfortranarray(data.features.matrix[many])
            matches = np.array([rule.matches(matrix) for rule in book.rules])
            book = _weighed(book.rules, book.defaults, matches, data.labels[many], 12)
        return RuleBook(tuple(rule for rule in book.rules if rule.weight > 0), book.defaults)
