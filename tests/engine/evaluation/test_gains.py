"""Deciles and the Gini of an amount, against worked examples and brute force."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from engine.evaluation.gains import Gains, Ranking, gini_and_influences


def gains_of(scores, outcomes):
    return Gains.of(Ranking.of(np.asarray(scores, float)), np.asarray(outcomes))


def test_deciles_are_those_of_pandas():
    random = np.random.default_rng(0)
    scores = random.random(1000)
    frame = pd.DataFrame({"score": scores, "hit": random.random(1000) < scores})
    groups = frame.groupby(pd.qcut(-scores, 10, labels=False))
    gains = gains_of(scores, frame.hit)
    np.testing.assert_allclose(gains.deciles.actual, groups.hit.sum())
    np.testing.assert_allclose(gains.deciles.mean_score, groups.score.mean())
    np.testing.assert_allclose(gains.deciles.lowest_score, groups.score.min())
    np.testing.assert_allclose(gains.deciles.highest_score, groups.score.max())
    np.testing.assert_allclose(gains.captured, groups.hit.sum().cumsum() / frame.hit.sum())
    np.testing.assert_allclose(gains.lift, groups.hit.mean() / frame.hit.mean())


def test_tied_rows_count_pro_rata_whatever_their_order():
    scores, hits = np.repeat([0.9, 0.5, 0.1], [1, 4, 15]), np.zeros(20, bool)
    hits[[0, 1, 5, 6, 7]] = True
    for order in (np.arange(20), np.arange(20)[::-1]):
        found = gains_of(scores[order], hits[order]).deciles.actual
        np.testing.assert_allclose(found, [1.25, 0.5, 0.45, *[0.4] * 7])


@pytest.mark.parametrize("n_rows", [1, 7, 10, 11, 15, 99])
def test_every_row_is_in_one_decile_and_none_is_empty(n_rows):
    parts = gains_of(np.arange(n_rows) // 3, np.ones(n_rows)).deciles
    assert (len(parts.rows), parts.rows.sum()) == (min(10, n_rows), n_rows)
    assert np.ptp(parts.rows) <= 1
    np.testing.assert_allclose(parts.mean_actual, 1)


def test_amounts_that_cancel_have_no_shares():
    gains = gains_of([3, 2, 1], [10.0, 1, -10])
    assert (gains.captured, gains.lift) == (None, None)


def test_the_gini_of_an_amount_is_the_usual_one_and_its_influences_are_the_jackknifes():
    random = np.random.default_rng(0)
    scores = random.normal(size=300)
    amounts = np.exp(scores / 2 + random.normal(0, 0.5, 300))

    def area(by):
        return (np.cumsum(amounts[np.argsort(-by)]) / amounts.sum()).sum() - 301 / 2

    gini, influences = gini_and_influences(Ranking.of(scores), amounts)
    assert gini == pytest.approx(area(scores) / area(amounts))
    without = [
        gini_and_influences(Ranking.of(np.delete(scores, at)), np.delete(amounts, at))[0]
        for at in range(20)
    ]
    np.testing.assert_allclose(influences[:20], 299 * (gini - np.array(without)), atol=0.05)
    tied, hits = scores.round(), (amounts > 1).astype(float)
    expected = 2 * roc_auc_score(hits, tied) - 1
    assert gini_and_influences(Ranking.of(tied), hits)[0] == pytest.approx(expected)
