"""Rules as an estimator."""

from itertools import compress

import numpy as np

from engine.base import clock
from engine.base.arrays import spread
from engine.base.progress import CurvePoint, Monitor
from engine.learners import costs
from engine.learners.data import TrainingData
from engine.learners.method import Method, MethodResult
from engine.parallel.threads import in_parallel, usable_cores
from engine.roughset.decision_table import Discretisation
from engine.roughset.induction import MAX_RULES, rule_learner
from engine.roughset.rule_search import MAX_CANDIDATES, SEARCH_ROWS, WEIGHING_ROWS, RuleLearner
from engine.roughset.scoring import NAME

_WATCHED_ROWS = 2000
_FEWEST_RULES = 8


def fewest_rules(data: TrainingData) -> int:
    """In a comparison, fewer rules cut short by the clock would misrepresent the method."""
    return min(MAX_RULES, max(_FEWEST_RULES, data.n_classes))


def expected_seconds(data: TrainingData, cores: int) -> float:
    """The time that the fewest rules take."""
    rows, features = min(len(data.labels), SEARCH_ROWS), len(data.features.levels)
    n_conditions = min(MAX_CANDIDATES, (26 if data.is_number else 16) * features)
    per_fold = costs.rule_search(fewest_rules(data), rows, features, n_conditions, data.n_classes)
    return (len(data.plan.folds) + 1) * per_fold / cores


class RuleClassifier(Method):
    """At most `max_rules` rules of up to four conditions; the matching ones' weights are added.

    The time does not end the search before `min_rules`, though Stop does.
    After fitting, `record_` is the `max_rules` that gives the same rules without a clock.
    """

    def __init__(
        self,
        seconds: float = 30.0,
        cores: int | None = None,
        seed: int = 0,
        max_rules: int = MAX_RULES,
        discretisation: Discretisation | None = None,
        min_rules: int = 1,
    ) -> None:
        self.seconds = seconds
        self.cores = cores
        self.seed = seed
        self.max_rules = max_rules
        self.discretisation = discretisation
        self.min_rules = min_rules

    def learn(self, data: TrainingData, monitor: Monitor, deadline: float) -> MethodResult:
        plan, matrix, started = data.plan, data.features.matrix, clock.now()
        # The last learner has every row, and its rules are the ones delivered.
        row_sets = [fold.train for fold in plan.with_whole]

        def start(number: int) -> RuleLearner:
            rows, discretisation = row_sets[number], self.discretisation or Discretisation()
            cuts = discretisation.cuts(data, rows, monitor)
            return rule_learner(data, rows, data.allowed_in(number), cuts)

        learners = going = in_parallel(start, range(len(row_sets)), self.cores)
        per_fold = _WATCHED_ROWS // len(plan.folds)
        watched = [fold.test[spread(len(fold.test), per_fold)] for fold in plan.folds]
        each = costs.rule_weighing(min(plan.rows, WEIGHING_ROWS), data.n_classes)
        weighing = len(learners) * each / usable_cores(self.cores)
        # All keep in step, so that the folds score what is delivered whenever time runs out.
        for count in range(1, self.max_rules + 1):
            before = clock.now()
            added = in_parallel(lambda learner: learner.add_rule(), going, self.cores)
            going = list(compress(going, added))
            losses = [
                data.task.loss(learner.book.predict(matrix[rows]), data.labels[rows])
                for learner, rows in zip(learners[:-1], watched, strict=True)
            ]
            monitor.report(CurvePoint(NAME, 0, count, data.task.in_units(float(np.mean(losses)))))
            now = clock.now()
            is_late = count >= self.min_rules and now + 2 * (now - before) + weighing > deadline
            if not going or monitor.stopped or is_late:
                break
        self.record_, self.was_cut_short_ = count, bool(going) and count < self.max_rules
        *books, delivered = in_parallel(lambda learner: learner.finished(), learners, self.cores)
        oof_predictions = plan.cross_fit.predict(
            books, lambda book, rows: book.predict(matrix[plan.scored[rows]])
        )
        leaderboard_row = data.leaderboard_row(NAME, oof_predictions, clock.now() - started)
        tested = [condition.feature for rule in delivered.rules for condition in rule.conditions]
        read = np.unique(tested) if tested else None
        return MethodResult(NAME, delivered, oof_predictions, (leaderboard_row,), features=read)
