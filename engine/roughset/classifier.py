"""Rules as an estimator."""

import time

import numpy as np

from engine.evaluation.metrics import log_loss
from engine.learners.method import Course, Method, Outcome
from engine.progress import CurvePoint, Monitor
from engine.roughset.decision_table import Cutting
from engine.roughset.induction import MAX_CANDIDATES, MAX_RULES, SEARCH_ROWS, learn_rules
from engine.roughset.rules import RuleBook
from engine.threads import in_parallel, usable_cores


def expected_seconds(course: Course, cores: int) -> float:
    rows, features = min(len(course.labels), SEARCH_ROWS), len(course.features.levels)
    per_rule = 2e-3 + rows * (min(MAX_CANDIDATES, 25 * features) * 6e-9 + course.classes * 3e-7)
    return (len(course.plan.folds) + 1) * (features * 1e-3 + MAX_RULES * per_rule) / cores


class RuleClassifier(Method):
    """At most `max_rules` rules of up to four conditions; the matching ones vote by weight."""

    def __init__(
        self,
        seconds: float = 30.0,
        cores: int | None = None,
        seed: int = 0,
        max_rules: int = MAX_RULES,
        cutting: Cutting | None = None,
    ) -> None:
        self.seconds = seconds
        self.cores = cores
        self.seed = seed
        self.max_rules = max_rules
        self.cutting = cutting

    def learn(self, course: Course, monitor: Monitor, deadline: float) -> Outcome:
        plan, matrix, started = course.plan, course.features.matrix, time.perf_counter()
        cores = usable_cores(self.cores)
        # Number -1 stands for the delivered rules, which learn from every row.
        numbers = [-1, *range(len(plan.folds))]

        def learn_in(number: int) -> RuleBook:
            rows = np.arange(plan.rows) if number < 0 else plan.folds[number].train
            waves = -(-(len(plan.folds) - number) // cores)
            now = time.perf_counter()
            limit = now + 0.8 * (deadline - now) / waves
            test = plan.folds[number].test[:2000]

            def carry_on(book: RuleBook) -> bool:
                monitor.check()
                if number >= 0:
                    loss = log_loss(book.probabilities(matrix[test]), course.labels[test])
                    monitor.report(CurvePoint("Rules", number, len(book.rules), loss))
                return time.perf_counter() < limit

            allowed, cutting = course.allowed_in(number), self.cutting or Cutting()
            return learn_rules(course, rows, allowed, cutting, monitor, self.max_rules, carry_on)

        delivered, *books = in_parallel(learn_in, numbers, cores)
        held_out = np.empty((plan.rows, course.classes), dtype=np.float32)
        for fold, book in zip(plan.folds, books, strict=True):
            held_out[fold.test] = book.probabilities(matrix[fold.test])
        held_out = held_out[plan.scored]
        standing = course.standing("Rules", held_out, time.perf_counter() - started)
        return Outcome("Rules", delivered, held_out, (standing,))
