"""Learning rules whose weights add up to a number."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import nnls
from scipy.stats import rankdata

from engine.base.arrays import Array, spread
from engine.evaluation.links import AffineLink
from engine.evaluation.regression import Regression
from engine.learners.data import TrainingData
from engine.roughset.pooling import count_people, pooled_median, pooled_quantiles
from engine.roughset.rule_search import (
    SEARCH_ROWS,
    WEIGHING_ROWS,
    Chosen,
    RuleSearch,
    candidate_conditions,
)
from engine.roughset.rules import Rule, RuleBook
from engine.tables.audit.groups import design_effect
from engine.tables.encoding.rarity import min_people

_TRIED_OF_A_LENGTH = 4
# The first rule claims that there is something to find. Later ones need this share of its proof.
_LATER_PROOF = 0.5
# The ridge on the weights, in rows, while the rules explain nothing. It falls with their errors.
_CAUTION = 8.0
# In raw scores: a smaller error counts as none, and a larger one does not set the scale.
_NO_ERROR, _WILD = 1e-4, 10.0
_REWEIGHTINGS = 4
# Medians take several times as long to fit as means, and settle on fewer rows.
_ROWS_FOR_MEDIANS = WEIGHING_ROWS // 4
_CENTRING_STEPS = 30


def _least_squares(signed: Array, truth: Array, row_weights: Array, ridge: float) -> Array:
    """The factors, none negative, of `signed`, (n_rules, n_rows), beside a free intercept."""
    centred = signed - (signed @ row_weights / row_weights.sum())[:, None]
    weighted = centred * row_weights
    root = cholesky(weighted @ centred.T + ridge * np.eye(len(signed)), lower=True)
    aims = solve_triangular(root, weighted @ truth, lower=True)
    factors: Array = nnls(root.T, aims, maxiter=100 * len(signed))[0]
    return factors


def _least_absolute(signed: Array, truth: Array, start: Array, ridge: float) -> Array:
    """As `_least_squares`, by reweighting. That only nears a median that many rows share, so each
    factor is then moved to the median of its own rows."""
    factors = start
    for _ in range(_REWEIGHTINGS):
        errors = truth - factors @ signed
        sizes = np.abs(errors - np.median(errors))
        typical = np.minimum(sizes, _WILD).mean() + _NO_ERROR
        factors = _least_squares(signed, truth, typical / (sizes + typical / 10), ridge)
    errors = truth - factors @ signed
    for at in [*range(len(signed))] * 2:
        errors -= pooled_median(errors)
        step = max(-factors[at], pooled_median((errors * signed[at])[signed[at] != 0]))
        factors[at] += step
        errors -= step * signed[at]
    return factors


class NumberRuleLearner:
    """Each rule raises or lowers the number, and its rows lie on that side of the overall one."""

    def __init__(self, data: TrainingData, rows: Array, allowed: Array, cuts: list[Array]) -> None:
        self._data, self._rows, self._task = data, rows, cast(Regression, data.task)
        some = rows[spread(len(rows), SEARCH_ROWS)]
        # Conditions read one column at a time.
        self._matrix = np.asfortranarray(data.features.matrix[some])
        self._people = data.people_in(some)
        self._groups = None if data.plan.groups is None else data.plan.groups[some]
        self._link = self._bounded(self._scale(data.labels[some]), some)
        self._truth = self._link.apply(data.labels[some]).astype(np.float64)
        views = np.column_stack([self._truth, rankdata(self._truth)])
        centred = (views - views.mean(axis=0)).astype(np.float32)
        conditions = candidate_conditions(data, self._matrix, cuts, allowed)
        self._search = RuleSearch(conditions, self._matrix, centred, views.var(axis=0) + 1e-12)
        # The rules with weights of 1 or -1, what they add to each row, and the factors on them.
        self._rules: list[Rule] = []
        self._signed, self._factors = np.empty((0, len(some))), np.empty(0)
        self._default = self._centre(self._truth)
        self._first_errors = self._errors = self._truth - self._default

    @property
    def book(self) -> RuleBook:
        return RuleBook(self._weighted(self._factors), np.array([self._default]), self._link)

    def add_rule(self) -> bool:
        found = [(*each, sign) for sign in (1, -1) for each in self._proposals(sign)]
        for _, chosen, sign in sorted(found, reverse=True):
            rule = Rule(self._search.conditions(chosen), 0, sign)
            if rule not in self._rules and self._is_sound(rule) and self._needs_each(rule):
                self._rules.append(rule)
                self._signed = np.vstack([self._signed, sign * self._search.matches(chosen)])
                self._factors = self._weigh(self._signed, self._truth, np.append(self._factors, 0))
                errors = self._truth - self._factors @ self._signed
                self._default = self._centre(errors)
                self._errors = errors - self._default
                return True
        return False

    def finished(self) -> RuleBook:
        most = _ROWS_FOR_MEDIANS if self._task.is_absolute else WEIGHING_ROWS
        data, many = self._data, self._rows[spread(len(self._rows), most)]
        link, factors, raw = self._bounded(self._link, many), self._factors, np.zeros(len(many))
        truth = link.apply(data.labels[many]).astype(np.float64)
        if self._rules:
            matrix = np.asfortranarray(data.features.matrix[many])
            signed = np.array([rule.weight * rule.matches(matrix) for rule in self._rules], float)
            factors = self._weigh(signed, truth, factors)
            raw = factors @ signed
        default = self._centre(truth - raw)
        if not self._task.is_absolute:
            # The link's bounds would otherwise shift the total.
            mean = data.labels[self._rows].mean()
            for _ in range(_CENTRING_STEPS):
                default += (mean - link.inverse(raw + default).mean()) / link.deviation
        rules = tuple(rule for rule in self._weighted(factors) if abs(rule.weight) > _NO_ERROR)
        return RuleBook(rules, np.array([default]), link)

    def _scale(self, values: Array) -> AffineLink:
        """For medians, one that a wild value cannot stretch."""
        if not self._task.is_absolute:
            return AffineLink(self._task.mean, self._task.deviation)
        median = pooled_median(values)
        distances = np.abs(values - median)[values != median]
        return AffineLink(median, pooled_median(distances) if len(distances) else 1.0)

    def _bounded(self, link: AffineLink, rows: Array) -> AffineLink:
        """Many rules together could add up to a value far beyond any that was seen."""
        low, high = pooled_quantiles(self._data.labels[rows], [0, 1], self._data.people_in(rows))
        return replace(link, low=low, high=high)

    def _centre(self, values: Array) -> float:
        return pooled_median(values) if self._task.is_absolute else float(values.mean())

    def _weighted(self, factors: Array) -> tuple[Rule, ...]:
        pairs = zip(self._rules, factors.tolist(), strict=True)
        return tuple(replace(rule, weight=rule.weight * factor) for rule, factor in pairs)

    def _weigh(self, signed: Array, truth: Array, start: Array) -> Array:
        ridge = _CAUTION * min(1, float(self._errors.var())) + 1e-6
        if self._task.is_absolute:
            return _least_absolute(signed, truth, start, ridge)
        return _least_squares(signed, truth, np.ones(len(truth)), ridge)

    def _pulls(self, errors: Array, sign: float) -> Array:
        """How fast each row's loss falls as its prediction moves that way, of about unit size."""
        if self._task.is_absolute:
            pulls: Array = np.where(sign * errors > _NO_ERROR, 1.0, -1.0)
            # What moving every row would gain is no rule's doing.
            return pulls - max(float(pulls.mean()), 0)
        return sign * errors / max(float(errors.std()), 10 * _NO_ERROR)

    def _proof(self, sums: Array, length: int) -> tuple[Array, Array]:
        """The log-likelihood that rules would add, and what the search could find by luck.

        `sums` has their rows' pulls, squared pulls and number. Their own variance counts where it
        is above the usual, so that a few huge values prove nothing.
        """
        pull, squares, sizes = sums[0], sums[1], np.maximum(sums[-1], 1)
        inertia = sizes * np.maximum(1 - sizes / len(self._truth), 0.5)
        variances = np.maximum(squares / sizes - (pull / sizes) ** 2, 1)
        luck = 2 + (0.4 + 0.6 * length) * np.log(self._search.n_conditions + 1)
        proof = np.maximum(pull, 0) ** 2 / (2 * inertia * variances)
        return proof, luck * (_LATER_PROOF if self._rules else 1)

    def _proposals(self, sign: int) -> Iterator[tuple[float, Chosen]]:
        """Rules that beat chance, each with what it would save."""
        pulls, fewest = self._pulls(self._errors, sign), min_people(len(self._truth))
        terms = [pulls, pulls**2, self._pulls(self._first_errors, sign), np.ones(len(pulls))]

        def rate(sums: Array, length: int) -> tuple[Array, Array]:
            proof, luck = self._proof(sums, length)
            sides, sizes = sums[2:]
            proof *= sizes >= fewest
            return proof, np.where(sides > 0, proof * 0.97**length - luck, 0)

        return self._search.run(np.stack(terms, dtype=np.float32), rate, _TRIED_OF_A_LENGTH)

    def _is_sound(self, rule: Rule) -> bool:
        """Enough people match it, and it beats chance even if a group's rows share their luck."""
        matches = rule.matches(self._matrix)
        if not count_people(self._people, np.flatnonzero(matches))[1]:
            return False
        if self._groups is None:
            return True
        pulls = self._pulls(self._errors, rule.weight)
        sums = np.array([matches @ pulls, matches @ pulls**2, matches.sum()])
        proof, luck = self._proof(sums, len(rule.conditions))
        shared = design_effect((pulls * (matches - matches.mean()))[:, None], self._groups)
        return bool(proof > shared * luck)

    def _needs_each(self, rule: Rule) -> bool:
        """Whether the rows that each condition alone shuts out differ from the matching ones: in
        their errors or, if they would put the rule on the wrong side of the overall number, in
        their values. A strong rule would otherwise carry a condition on a column of noise."""
        if len(rule.conditions) == 1:
            return True
        pulls, sides = (self._pulls(e, rule.weight) for e in (self._errors, self._first_errors))
        fails = ~np.array([condition.holds(self._matrix) for condition in rule.conditions])
        n_failed, luck = fails.sum(axis=0), np.log(self._search.n_conditions)
        matches = n_failed == 0

        def differs(values: Array, shut_out: Array) -> bool:
            inside, outside = values[matches], values[shut_out]
            variance = max(inside.var(), 1) / len(inside) + max(outside.var(), 1) / len(outside)
            return bool(inside.mean() - outside.mean() > np.sqrt(2 * luck * variance))

        def is_needed(shut_out: Array) -> bool:
            turns_it = sides[matches | shut_out].sum() <= 0
            return differs(pulls, shut_out) or (turns_it and differs(sides, shut_out))

        return all(each.any() and is_needed(each) for each in fails & (n_failed == 1))
