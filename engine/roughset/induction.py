"""Learning rules: each new one covers what those before it still get wrong."""

from engine.base.arrays import Array
from engine.base.progress import Monitor
from engine.learners.data import TrainingData
from engine.roughset.class_rules import ClassRuleLearner
from engine.roughset.number_rules import NumberRuleLearner
from engine.roughset.rule_search import RuleLearner
from engine.roughset.rules import RuleBook

MAX_RULES = 30


def rule_learner(data: TrainingData, rows: Array, allowed: Array, cuts: list[Array]) -> RuleLearner:
    return (NumberRuleLearner if data.is_number else ClassRuleLearner)(data, rows, allowed, cuts)


def learn_rules(
    data: TrainingData, allowed: Array, cuts: list[Array], monitor: Monitor
) -> RuleBook:
    """From the rows that a delivered model learns from, with no score."""
    learner = rule_learner(data, data.delivered_rows, allowed, cuts)
    while len(learner.book.rules) < MAX_RULES and learner.add_rule():
        monitor.check()
    return learner.finished()
