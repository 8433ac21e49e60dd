"""How evolution's saved model scores rows."""

from engine.base.arrays import Array
from engine.base.language import marked
from engine.evolution.prototypes import PrototypeEnsemble
from engine.learners.scoring import Predictions, ScoringPlugin

NAME = marked("Evolution")


class EvolutionScoring(ScoringPlugin):
    name = NAME
    predictor_type = PrototypeEnsemble

    def predict(self, predictor: PrototypeEnsemble, matrix: Array) -> Predictions:
        probabilities, nearest = predictor.nearest(matrix)
        return Predictions(probabilities, {"nearest_prototype": nearest + 1})


PLUGIN = EvolutionScoring()
