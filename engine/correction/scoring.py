"""How the corrected network's saved model scores rows."""

from engine.base.arrays import Array
from engine.base.language import marked
from engine.correction.pair import Corrected
from engine.learners.scoring import Predictions, ScoringPlugin

_DISPUTED = marked("disputed: the network and the forest disagree")

NAME = marked("Corrected network")


class CorrectionScoring(ScoringPlugin):
    name = NAME
    predictor_type = Corrected

    def predict(self, predictor: Corrected, matrix: Array) -> Predictions:
        probabilities, is_disputed = predictor.predict_with_disputes(matrix)
        return Predictions(probabilities, review_masks={_DISPUTED: is_disputed})


PLUGIN = CorrectionScoring()
