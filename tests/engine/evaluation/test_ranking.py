import itertools

import numpy as np
import pytest
from helpers import scored_rows
from sklearn.metrics import roc_auc_score

from engine.base.settings import Metric
from engine.evaluation.metrics import standard_error
from engine.evaluation.ranking import RankTally, auc_at_mix, pairwise_aucs, top_share
from engine.evaluation.scorers import SCORERS


def test_the_top_share_counts_the_positives_among_the_highest_chances():
    chances = np.arange(20) / 20
    is_positive = np.isin(np.arange(20), [19, 17, 3, 2])
    assert top_share(chances, is_positive) == 0.25
    assert top_share(chances, is_positive, 0.2) == 0.5
    assert top_share(chances, is_positive, 1) == 1


def test_tied_rows_give_the_mean_over_every_order_of_them():
    chances = np.array([0.9, 0.5, 0.5, 0.5, 0.1, 0.1])
    is_positive = np.array([0, 1, 1, 0, 1, 0], dtype=bool)
    shares = [
        is_positive[np.lexsort((order, -chances))[:3]].sum() / 3
        for order in itertools.permutations(range(6))
    ]
    assert top_share(chances, is_positive, 0.5) == pytest.approx(np.mean(shares))


def test_without_positives_there_is_no_top_share():
    assert np.isnan(top_share(np.array([0.1, 0.2]), np.array([False, False])))


def tallied(chances, is_positive, n_pieces, n_tallies=1):
    tally = RankTally(n_tallies)
    for piece in np.array_split(np.arange(len(chances)), n_pieces):
        tally.add(chances[piece], is_positive[piece])
    return tally


def test_a_tally_gives_the_exact_auc_and_delongs_variance():
    targets, probabilities = scored_rows(900)
    probabilities, truth = probabilities.round(2), targets.truth
    area, variance = tallied(probabilities[:, 1], truth == 1, 7).auc()
    influences = SCORERS[Metric.AUC].influences(probabilities, truth, truth, 1)
    assert area == pytest.approx(roc_auc_score(truth, probabilities[:, 1]), abs=1e-12)
    assert variance**0.5 == pytest.approx(standard_error(influences, None))


def test_a_full_tally_stays_small_and_close_however_the_rows_come():
    targets, probabilities = scored_rows(40_000)
    chances, is_positive = probabilities[:, 1], targets.truth == 1
    whole = tallied(chances, is_positive, 1, 500)
    pieces = tallied(chances[::-1], is_positive[::-1], 30, 500)
    assert len(pieces.rows) <= 2048
    assert pieces.auc() == whole.auc()
    assert pieces.auc()[0] == pytest.approx(roc_auc_score(is_positive, chances), abs=1e-5)


def test_pairwise_aucs_give_the_auc_of_any_mix_of_the_classes():
    targets, probabilities = scored_rows(500, classes=4)
    truth, copies = targets.truth, np.array([1, 5, 0, 2])
    pairs = pairwise_aucs(probabilities, truth)
    areas = [
        roc_auc_score(truth == label, probabilities[:, label], sample_weight=copies[truth])
        for label in (0, 1, 3)
    ]
    assert auc_at_mix(pairs, copies * np.bincount(truth)) == pytest.approx(np.mean(areas))
