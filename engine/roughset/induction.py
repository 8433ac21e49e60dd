"""Learning rules: each new one covers what those before it still get wrong."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from engine.base.arrays import Array, cross_count, first_positions, spread
from engine.base.progress import Monitor
from engine.evaluation.tasks import Classification, Task
from engine.learners.data import TrainingData
from engine.roughset.decision_table import renumber
from engine.roughset.rules import Condition, Rule, RuleBook, Test
from engine.roughset.thinning import Thinning

MAX_RULES = 30
MAX_CONDITIONS = 4
_BEAM = 4
_CLASSES_TRIED = 2
MAX_CANDIDATES = 600
_MAX_LEVELS = 30
SEARCH_ROWS = 8000
WEIGHING_ROWS = 100_000
# So many bits fit a float32 exactly.
_RULES_A_KEY = 24


def _candidates(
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


class _Inducer:
    def __init__(
        self, conditions: list[Condition], matrix: Array, labels: Array, task: Task, rates: Array
    ) -> None:
        self._labels, self._truth = labels, task.encode(labels)
        # How many rows of the table each of these stands for, and the classes' shares there.
        self._weights = (1 / rates[labels]).astype(np.float32)
        drawn = task.baseline(labels)
        self._shares = drawn / rates / (drawn / rates).sum()
        holds = np.array([c.holds(matrix) for c in conditions]).reshape(-1, len(labels))
        if len(conditions) > MAX_CANDIDATES:
            centred = self._truth - drawn.astype(np.float32)
            parts = np.array_split(holds, 1 + holds.size // 2_000_000)
            excess = np.concatenate([part.astype(np.float32) @ centred for part in parts])
            sizes = holds.sum(axis=1)
            merit = (excess**2 / drawn).sum(axis=1) / (1 + sizes * (1 - sizes / len(labels)))
            best = np.sort(np.argsort(-merit, kind="stable")[:MAX_CANDIDATES])
            conditions, holds = [conditions[index] for index in best], holds[best]
        self._conditions, self._holds = conditions, holds.astype(np.float32)

    def next_rule(self, probabilities: Array) -> Rule | None:
        """The rule that would lower the log loss most, if by more than searching could by luck."""
        if not self._conditions:
            return None
        errors = self._truth - probabilities
        neediest = np.argsort(-(np.maximum(errors, 0) ** 2).sum(axis=0))[:_CLASSES_TRIED]
        found = [
            (*self._search(label, errors[:, label], probabilities[:, label]), int(label))
            for label in neediest
        ]
        gain, chosen, label = max(found)
        if gain <= 0:
            return None
        # Of two bounds in one direction on a column, the tighter says it all.
        conditions = [self._conditions[index] for index in chosen]
        tightest = {}
        for c in sorted(conditions, key=lambda c: -c.value if c.test is Test.BELOW else c.value):
            tightest[c.feature, c.test, c.value if c.test is Test.IS_NOT else 0] = c
        return Rule(tuple(sorted(tightest.values(), key=lambda c: (c.feature, c.value))), label, 0)

    def _search(self, label: int, errors: Array, current: Array) -> tuple[float, tuple[int, ...]]:
        weights = self._weights
        sums = np.stack([errors, current * (1 - current), self._truth[:, label] * weights, weights])
        price = 0.35 * np.log(len(self._conditions) + 1)
        # A rule must hold by itself: mostly right, or well above a rare class's rate.
        share = self._shares[label]
        least_confidence = max(min(0.5, 1.5 * share), share)
        beam: list[tuple[int, ...]] = [()]
        best: tuple[float, tuple[int, ...]] = (0.0, ())
        for length in range(1, MAX_CONDITIONS + 1):
            masks = np.stack([self._holds[list(chosen)].prod(axis=0) for chosen in beam])
            inside = (masks[:, None] * sums).reshape(-1, len(errors)) @ self._holds.T
            pull, inertia, hits, sizes = inside.reshape(len(beam), 4, -1).transpose(1, 0, 2)
            gains = np.maximum(pull, 0) ** 2 / (inertia + 1 + pull.clip(0) / 4) / 2
            # A condition that excludes no row adds nothing.
            gains[sizes >= (masks @ weights)[:, None] * (1 - 1e-5)] = 0
            worth = np.where(
                hits > least_confidence * sizes, gains * 0.97**length - price * length, 0
            )
            parent, added = np.unravel_index(worth.argmax(), worth.shape)
            best = max(best, (float(worth[parent, added]), (*beam[parent], int(added))))
            leaders = np.unravel_index(np.argsort(-gains, axis=None)[: 3 * _BEAM], gains.shape)
            grown = (tuple(sorted((*beam[p], int(a)))) for p, a in zip(*leaders, strict=True))
            beam = list(dict.fromkeys(grown))[:_BEAM]
        return best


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


class RuleLearner:
    """Learns from some rows one rule at a time, so that several folds can keep in step."""

    def __init__(self, data: TrainingData, rows: Array, allowed: Array, cuts: list[Array]) -> None:
        self._data, self._rows = data, rows
        most = min(SEARCH_ROWS, 400_000 // data.n_classes)
        thinning = Thinning(data, rows, most)
        drawn, self._rates = thinning.apply(rows), thinning.rates
        some = drawn[spread(len(drawn), most)]
        # Conditions read one column at a time.
        self._matrix = np.asfortranarray(data.features.matrix[some])
        self._labels = data.labels[some]
        conditions = _candidates(data, self._matrix, cuts, allowed)
        self._inducer = _Inducer(conditions, self._matrix, self._labels, data.task, self._rates)
        self._matches = np.empty((0, len(some)), dtype=bool)
        self._book = RuleBook((), data.task.link.apply(data.task.baseline(self._labels)))

    @property
    def book(self) -> RuleBook:
        """The rules so far, for the classes' shares in the table rather than among the drawn."""
        return RuleBook(self._book.rules, self._book.defaults - np.log(self._rates))

    def add_rule(self) -> bool:
        """False if no further rule beats chance."""
        book = self._book
        if rule := self._inducer.next_rule(book.predict(self._matrix)):
            self._matches = np.vstack([self._matches, rule.matches(self._matrix)])
            self._book = _weighed(
                [*book.rules, rule], book.defaults, self._matches, self._labels, 8
            )
        return rule is not None

    def finished(self) -> RuleBook:
        """The rules, weighted again on more rows than the search could afford."""
        book, data, rows = self.book, self._data, self._rows
        if book.rules:
            many = rows[spread(len(rows), min(WEIGHING_ROWS, 800_000 // data.n_classes))]
            matrix = np.asfortranarray(data.features.matrix[many])
            matches = np.array([rule.matches(matrix) for rule in book.rules])
            book = _weighed(book.rules, book.defaults, matches, data.labels[many], 12)
        return RuleBook(tuple(rule for rule in book.rules if rule.weight > 0), book.defaults)


def learn_rules(
    data: TrainingData, allowed: Array, cuts: list[Array], monitor: Monitor
) -> RuleBook:
    """From the rows that a delivered model learns from, with no score."""
    learner = RuleLearner(data, data.delivered_rows, allowed, cuts)
    while len(learner.book.rules) < MAX_RULES and learner.add_rule():
        monitor.check()
    return learner.finished()
