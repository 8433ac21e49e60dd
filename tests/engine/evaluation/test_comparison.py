"""Standard errors and paired tests agree with independent ones."""

import numpy as np
import pytest
from helpers import scored_rows
from scipy import stats

from engine.base.arrays import softmax
from engine.base.settings import Metric
from engine.evaluation.comparison import BASELINE, Rank, compare
from engine.evaluation.metrics import standard_error
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ScoredTargets


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("metric", Metric)
def test_standard_errors_agree_with_the_bootstrap(metric, classes):
    targets, oof_predictions = scored_rows(classes=classes)
    predicted, random = oof_predictions.argmax(axis=1), np.random.default_rng(1)
    draws = [
        SCORERS[metric].score(
            oof_predictions[rows], predicted[rows], targets.truth[rows], targets.positive
        )
        for rows in random.integers(600, size=(400, 600))
    ]
    own = SCORERS[metric].influences(oof_predictions, predicted, targets.truth, targets.positive)
    assert own.mean() == pytest.approx(0, abs=1e-9)
    assert standard_error(own, None) == pytest.approx(np.std(draws), rel=0.12)


def test_the_paired_test_agrees_with_scipys():
    targets, first, second = scored_rows(noises=(0.2, 0.5))
    losses = [-np.log(each[np.arange(600), targets.truth]) for each in (first, second)]
    row = compare({"a": first, "b": second}, targets, Metric.LOG_LOSS)[1]
    assert row.p_value == pytest.approx(stats.ttest_rel(*losses).pvalue, rel=0.15)
    assert row.gap == pytest.approx(np.mean(losses[1] - losses[0]))


def test_equally_good_models_are_seldom_told_apart_and_copies_add_no_certainty():
    alarms = 0
    for seed in range(100):
        targets, first, second = scored_rows(200, seed=seed, noises=(0.5, 0.5))
        alarms += compare({"a": first, "b": second}, targets, Metric.AUC)[1].p_value < 0.05
    assert alarms <= 10
    copied = ScoredTargets(np.tile(targets.truth, 5), np.zeros(1000), np.tile(np.arange(200), 5), 1)
    once = compare({"a": first}, targets, Metric.LOG_LOSS)[0]
    again = compare({"a": np.tile(first, (5, 1))}, copied, Metric.LOG_LOSS)[0]
    assert 1 <= np.ptp(again.interval) / np.ptp(once.interval) < 1.25


def test_ranks_and_the_baseline():
    targets, *models = scored_rows(5000, noises=(0, 0.05, 1))
    noise = softmax(np.random.default_rng(3).normal(size=(5000, 2)))
    rows = compare(dict(zip("abcd", [*models, noise], strict=True)), targets, Metric.LOG_LOSS)
    assert [(row.name, row.rank, row.beats_guessing) for row in rows] == [
        ("a", Rank.RECOMMENDED, True),
        ("b", Rank.TIED, True),
        ("c", Rank.WORSE, True),
        ("d", Rank.WORSE, False),
        (BASELINE, Rank.WORSE, False),
    ]
    assert rows[-1].accuracy == np.bincount(targets.truth).max() / 5000
