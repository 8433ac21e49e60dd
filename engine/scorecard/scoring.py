"""How a saved scorecard scores rows."""

from engine.base.arrays import Array
from engine.base.language import marked
from engine.base.model_names import NAMES
from engine.evaluation.regression import Regression
from engine.evaluation.tasks import Classification
from engine.learners.scoring import Predictions, ScoringPlugin
from engine.scorecard.card import Scorecard

NAME = marked("Scorecard")
BY_HAND = NAMES["scorecard_by_hand"]


class ScorecardScoring(ScoringPlugin):
    name = NAME
    predictor_type = Scorecard
    tasks = (Classification, Regression)

    def predict(self, predictor: Scorecard, matrix: Array) -> Predictions:
        totals = predictor.totals(matrix)
        score = predictor.in_units(totals.max(axis=1))
        return Predictions(predictor.predict_totals(totals), {"score": score})


PLUGIN = ScorecardScoring()
