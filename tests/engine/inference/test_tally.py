import numpy as np
import pytest
from helpers import scored_rows

from engine.base.settings import Metric, TaskKind
from engine.evaluation.metrics import standard_error
from engine.evaluation.ranking import top_share
from engine.evaluation.scorers import SCORERS
from engine.inference.tally import LabelTally


def tallied(targets, probabilities):
    tally = LabelTally(probabilities.shape[1], targets.positive)
    for piece in np.array_split(np.argsort(targets.truth), 9):
        tally.add(probabilities[piece], probabilities[piece].argmax(axis=1), targets.truth[piece])
    return tally


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("metric", [m for m in Metric if m.task is TaskKind.CLASSES])
def test_pieces_add_up_to_the_score_and_error_of_all_the_rows(metric, classes):
    targets, probabilities = scored_rows(900, classes)
    tally, scorer = tallied(targets, probabilities), SCORERS[metric]
    given = probabilities, probabilities.argmax(axis=1), targets.truth, targets.positive
    assert tally.score(metric) == pytest.approx(scorer.score(*given))
    assert 0.8 < tally.error(metric) / standard_error(scorer.influences(*given), None) < 1.5


@pytest.mark.parametrize("label", [0, 1])
def test_the_top_share_of_either_class(label):
    targets, probabilities = scored_rows()
    expected = top_share(probabilities[:, label], targets.truth == label)
    assert tallied(targets, probabilities).top_share(label) == pytest.approx(expected)
