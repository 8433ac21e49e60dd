"""Standard errors and paired tests agree with independent ones."""

import itertools

import numpy as np
import pytest
from helpers import scored_rows
from scipy import stats

from engine.base.arrays import softmax
from engine.base.settings import Metric, TaskKind
from engine.evaluation.comparison import Rank, compare, compare_all
from engine.evaluation.metrics import standard_error
from engine.evaluation.scorers import SCORERS
from engine.evaluation.scores import ScoredTargets


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("metric", [each for each in Metric if each.task is TaskKind.CLASSES])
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
        ("Always the largest class", Rank.WORSE, False),
    ]
    assert rows[-1].accuracy == np.bincount(targets.truth).max() / 5000


def test_the_influences_of_auc_are_delongs_even_with_ties():
    random = np.random.default_rng(0)
    chances, is_positive = random.integers(6, size=80) / 5, random.random(80) < 0.3
    inside, outside = chances[is_positive, None], chances[~is_positive]
    wins = (inside > outside) + (inside == outside) / 2
    expected = np.empty(80)
    expected[is_positive] = (wins.mean(axis=1) - wins.mean()) / is_positive.mean()
    expected[~is_positive] = (wins.mean(axis=0) - wins.mean()) / (~is_positive).mean()
    probabilities, labels = np.column_stack([1 - chances, chances]), is_positive.astype(int)
    found = SCORERS[Metric.AUC].influences(probabilities, labels, labels, 1)
    np.testing.assert_allclose(found, expected, atol=1e-12)


@pytest.mark.parametrize(("metric", "positives"), [(Metric.AUC, 3), (Metric.F1, 40)])
def test_noise_seldom_beats_guessing(metric, positives):
    random = np.random.default_rng(0)
    targets = ScoredTargets((np.arange(200) < positives).astype(int), np.arange(200) % 5, None, 1)
    noise = {str(draw): softmax(random.normal(size=(200, 2))) for draw in range(100)}
    assert sum(row.beats_guessing for row in compare(noise, targets, metric)) <= 3


@pytest.mark.parametrize("metric", [Metric.F1, Metric.BALANCED_ACCURACY])
@pytest.mark.parametrize(("classes", "positive"), [(2, 1), (3, None)])
def test_the_error_of_chance_is_the_spread_over_every_shuffle(metric, classes, positive):
    labels, predicted = np.array([[0, 0, 0, 1, 1, 2, 0], [1, 1, 0, 1, 2, 2, 1]]) % classes
    scorer, outputs = SCORERS[metric], np.empty((7, classes))
    shuffles = set(itertools.permutations(labels))
    scores = [scorer.score(outputs, predicted, np.array(each), positive) for each in shuffles]
    assert scorer.chance_error(predicted, labels, positive) == pytest.approx(np.std(scores))


@pytest.mark.parametrize("metric", [Metric.F1, Metric.BALANCED_ACCURACY])
def test_a_few_rows_rightly_passed_over_do_not_beat_guessing(metric):
    labels = (np.arange(300) % 5 == 0).astype(int)
    targets = ScoredTargets(labels, np.arange(300) // 60, None, 1)

    def beats_guessing(passed_over):
        chances = np.full(300, 0.25)
        chances[np.flatnonzero(labels == 0)[:: 240 // passed_over]] = 0.01
        outputs = np.column_stack([1 - chances, chances])
        return compare({"model": outputs}, targets, metric)[0].beats_guessing

    # Luck alone passes over ten such rows one time in ten.
    assert not beats_guessing(10)
    assert beats_guessing(60)


def test_a_clear_winner_comes_first_unless_it_owes_its_lead_to_one_fold():
    def first(models):
        found = compare_all(models, targets, Metric.AUC, may_reorder=True)
        (name,) = {rows[0].name for rows in found.values()}
        return name

    targets, good, poor = scored_rows(3000, noises=(0, 1.5))
    assert first({"poor": poor, "good": good}) == "good"
    overconfident = softmax(20 * np.log(good))
    assert first({"poor": poor, "overconfident": overconfident}) == "poor"
    patchy = np.where(targets.folds[:, None] == 2, good, poor)
    models = {"poor": poor, "patchy": patchy}
    assert compare(models, targets, Metric.AUC)[1].rank is Rank.BETTER
    assert first(models) == "poor"
