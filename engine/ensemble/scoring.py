"""How the ensemble's saved model scores rows."""

from engine.base.language import marked
from engine.ensemble.model import Ensemble
from engine.evaluation.regression import Regression
from engine.evaluation.tasks import Classification
from engine.learners.scoring import ScoringPlugin

NAME = marked("Ensemble")


class EnsembleScoring(ScoringPlugin):
    name = NAME
    predictor_type = Ensemble
    tasks = Classification, Regression


PLUGIN = EnsembleScoring()
