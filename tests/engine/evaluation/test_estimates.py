"""AUC, Gini and KS, and how often their intervals hold."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from engine.base.placements import auc_and_influences
from engine.evaluation.estimates import Separation
from engine.evaluation.gains import Ranking
from engine.evaluation.scores import ScoredTargets


def estimates(scores, hits, groups=None):
    targets = ScoredTargets(hits.astype(int), np.zeros(len(hits)), groups, 1)
    return Separation.of(Ranking.of(scores), hits).estimates(targets)


@pytest.mark.parametrize(("decimals", "gap"), [(0, 1), (9, 1), (9, -1)])
def test_they_are_those_of_scikit_learn_and_scipy(decimals, gap):
    random = np.random.default_rng(0)
    hits = random.random(500) < 0.2
    scores = random.normal(gap * hits).round(decimals)
    found, auc = estimates(scores, hits), roc_auc_score(hits, scores)
    ks = stats.ks_2samp(scores[hits], scores[~hits], method="asymp").statistic
    assert [found[key].value for key in ("auc", "gini", "ks")] == pytest.approx(
        [auc, 2 * auc - 1, ks]
    )
    np.testing.assert_allclose(
        Separation.of(Ranking.of(scores), hits).auc_influences,
        auc_and_influences(np.column_stack([-scores, scores]), hits.astype(int))[1],
        atol=1e-9,
    )


@pytest.mark.parametrize("gap", [0, 1, 3])
def test_the_interval_of_ks_holds_even_on_noise(gap):
    random, hits = np.random.default_rng(0), np.arange(300) < 60
    ends = [estimates(random.normal(gap * hits), hits)["ks"].interval for _ in range(150)]
    true = 2 * stats.norm.cdf(gap / 2) - 1
    assert np.mean([low <= true <= high for low, high in ends]) > 0.92


def test_copies_of_a_row_do_not_narrow_the_intervals():
    hits = np.arange(200) < 60
    scores = np.random.default_rng(0).normal(hits * 1.0)
    copied = estimates(scores.repeat(5), hits.repeat(5), np.arange(200).repeat(5))
    for key, alone in estimates(scores, hits).items():
        assert np.ptp(copied[key].interval) > np.ptp(alone.interval)
