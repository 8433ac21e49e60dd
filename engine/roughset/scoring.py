"""How saved rules score rows."""

from engine.base.language import marked
from engine.evaluation.regression import Regression
from engine.evaluation.tasks import Classification
from engine.learners.scoring import ScoringPlugin
from engine.roughset.rules import RuleBook

NAME = marked("Rules")


class RulesScoring(ScoringPlugin):
    name = NAME
    predictor_type = RuleBook
    tasks = (Classification, Regression)


PLUGIN = RulesScoring()
