"""A scorecard can be added up by hand, and says only what its rows bear out."""

import math
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, noise_frame, priced_frame, problem_of
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from engine import study
from engine.base import clock
from engine.base.progress import Monitor
from engine.base.settings import HandBins, Metric, ScorecardSettings, TrainSettings
from engine.learners.plugin import RunContext
from engine.scorecard.candidates import fine_bins, sources_of
from engine.scorecard.merging import MAX_BINS, Term, _segments
from engine.scorecard.method import PLUGIN, ScorecardRecord
from engine.scorecard.points import fit_bins
from engine.scorecard.sample import Sample


def context_of(frame, metric=None, positive=None, **scale):
    problem = problem_of(frame, positive=positive)
    settings = TrainSettings(cores=1, scorecard=ScorecardSettings(**scale))
    return RunContext(problem, *study.prepare(problem, metric=metric), settings)


def learn(context, **data):
    return PLUGIN.learn(replace(context, data=replace(context.data, **data)), Monitor(), math.inf)


def bins_by_hand(each, encoder, cells):
    """As a reader would: from the cells as typed, and the cuts as printed."""
    bins = each.bins
    if bins.is_category:
        return [bins.bin_of_code[encoder.terms.index(cell)] for cell in cells]
    cuts = [Decimal(str(cut)) for cut in bins.cuts]
    return [
        len(cuts) + 1 if np.isnan(cell) else sum(Decimal(str(cell)) >= cut for cut in cuts)
        for cell in cells
    ]


def totals_by_hand(card, context, frame):
    totals = np.tile(card.base_points, (len(frame), 1))
    for each in card.characteristics:
        encoder = context.encoders[each.bins.feature]
        totals += each.points[bins_by_hand(each, encoder, frame[encoder.name])]
    return totals


def rare_frame(rows=4000, seed=0):
    random = np.random.default_rng(seed)
    a, b = random.normal(size=(2, rows)).round(1)
    is_bad = random.random(rows) < expit(a - b / 2 - 3.5)
    return pd.DataFrame({"a": a, "b": b, "y": np.where(is_bad, "bad", "good")})


@pytest.mark.parametrize("positive", ["yes", "no"])
def test_the_total_by_hand_is_the_score_and_gives_the_stated_odds(positive):
    frame = mixed_frame().round(1)
    context = context_of(frame, positive=positive, base_score=500, base_odds=9, double_odds=40)
    card = learn(context).model
    totals = totals_by_hand(card, context, frame)[:, 0]
    found = PLUGIN.predict(card, context.data.features.matrix)
    assert np.isin(frame.a, card.characteristics[0].bins.cuts).any()
    assert (found.extra_columns["score"] == totals).all()
    odds_against = 9 * 2 ** ((totals - 500) / 40)
    chances = found.outputs[:, context.data.positive]
    assert chances == pytest.approx(1 / (1 + odds_against), abs=1e-6)
    assert roc_auc_score(frame.y != positive, totals) > 0.95


@pytest.mark.parametrize("unit", [1, 1e-7, 1e20])
def test_a_number_is_its_points_and_is_never_negative(unit):
    frame = priced_frame()
    frame["y"] = (frame.y - 150_000).clip(0) * unit
    context = context_of(frame)
    result = learn(context)
    totals = totals_by_hand(result.model, context, frame) * result.model.point_value
    found = PLUGIN.predict(result.model, context.data.features.matrix)
    assert totals.min() < 0
    assert found.extra_columns["score"] == pytest.approx(totals[:, 0], rel=1e-12)
    assert found.outputs == pytest.approx(totals.clip(0), rel=1e-12)
    assert (result.oof_predictions[:, 0] - frame.y).std() < 0.6 * frame.y.std()


def test_an_aim_of_mae_gives_the_median():
    random = np.random.default_rng(0)
    shop = random.integers(2, size=600)
    y = np.exp(shop + random.normal(size=600))
    context = context_of(pd.DataFrame({"shop": np.array(["a", "b"])[shop], "y": y}), Metric.MAE)
    found = learn(context).model.predict(context.data.features.matrix)[:, 0]
    assert found[shop == 1][0] == pytest.approx(np.median(y[shop == 1]), rel=0.08)


def test_each_of_many_classes_has_points_and_the_highest_total_wins():
    frame = mixed_frame()
    frame["y"] = pd.cut(frame.a + (frame.colour == "red"), [-9, -0.3, 0.8, 9], labels=list("lmh"))
    context = context_of(frame.astype({"y": str}))
    result, matrix = learn(context), context.data.features.matrix
    odds = 2 ** (totals_by_hand(result.model, context, frame) / 20)
    chances = odds / odds.sum(axis=1, keepdims=True)
    assert result.model.predict(matrix) == pytest.approx(chances, abs=1e-6)
    assert np.mean(result.oof_predictions.argmax(axis=1) == context.data.truth) > 0.85
    pushes = result.model.pushes(matrix, 1)
    assert pushes.base + pushes.values.sum(axis=1) == pytest.approx(logit(chances[:, 1]))


def test_reasons_are_the_points_lost():
    context = context_of(frame := mixed_frame())
    card, matrix = learn(context).model, context.data.features.matrix
    most = card.base_points[0] + sum(each.points.max() for each in card.characteristics)
    for output in (0, 1):
        pushes = card.pushes(matrix, output)
        points = pushes.values * pushes.points_per_push
        assert (points <= 0).all()
        assert most + points.sum(axis=1) == pytest.approx(
            totals_by_hand(card, context, frame)[:, 0]
        )
        chances = expit(pushes.base + pushes.values.sum(axis=1))
        assert chances == pytest.approx(card.predict(matrix)[:, output], abs=1e-6)


def test_counts_rates_and_information_values_are_the_textbook_ones():
    context = context_of(frame := rare_frame(), positive="bad")
    for each in learn(context).model.characteristics:
        encoder = context.encoders[each.bins.feature]
        table = pd.crosstab(np.array(bins_by_hand(each, encoder, frame[encoder.name])), frame.y)
        shares = (table + 0.5 * (table.bad.to_numpy()[:, None] == 0)) / table.sum()
        evidence = np.log(shares.good / shares.bad)
        assert each.counts.tolist() == [*table.sum(axis=1), 0]
        assert each.rates[:-1, 0] == pytest.approx(table.bad / table.sum(axis=1))
        assert each.weights_of_evidence[:-1, 0] == pytest.approx(evidence)
        assert each.information_value == pytest.approx((shares.good - shares.bad) @ evidence)


def test_a_lone_gap_shows_neither_its_label_nor_by_subtraction():
    frame = mixed_frame()
    frame.loc[0, "a"] = np.nan
    first = learn(context_of(frame)).model.characteristics[0]
    assert first.bins.feature == 0 and first.counts[-1] == 0 and np.isnan(first.rates[-1])
    assert first.counts.sum() == len(frame)
    average = np.average(first.points[:, 0], weights=first.counts)
    assert first.points[-1, 0] == pytest.approx(average, abs=2)


def test_the_points_are_those_of_logistic_regression():
    context = context_of(frame := rare_frame())
    data, sources = context.data, sources_of(context.encoders)
    sample = Sample.of(data, np.arange(len(frame)), len(frame))
    terms = [Term(each.intervals(np.array([-0.5, 0.5])), np.zeros(2), 1e3) for each in sources]
    codes = [term.bins.assign(sample.values(term.bins.feature)) for term in terms]
    values, intercept = fit_bins(sample, terms, codes, Monitor())
    one_hot = np.hstack([np.eye(3)[each] for each in codes])
    peer = LogisticRegression(C=1e8, tol=1e-9).fit(one_hot, data.labels).decision_function(one_hot)
    assert (intercept + values[0][codes[0]] + values[1][codes[1]])[:, 0] == pytest.approx(
        peer, abs=0.01
    )


def test_thinning_the_common_class_leaves_the_probabilities_right():
    context = context_of(frame := rare_frame(), positive="bad")
    found = learn(replace(context, replay=ScorecardRecord(800))).oof_predictions
    assert found[:, context.data.positive].mean() == pytest.approx(
        (frame.y == "bad").mean(), rel=0.1
    )


def test_a_card_learns_from_fewer_rows_when_time_is_short():
    context = context_of(frame := rare_frame())
    short, long = (PLUGIN.learn(context, Monitor(), clock.now() + each) for each in (0, 30))
    assert short.record.max_rows < len(frame) < long.record.max_rows
    assert short.model.characteristics[0].counts.sum() == len(frame)


@pytest.mark.parametrize("seed", range(5))
def test_the_merged_bins_are_the_best_of_all(seed):
    random = np.random.default_rng(seed)
    values, counts = random.normal(size=9), random.integers(1, 9, 9)

    def merit(starts):
        runs = [slice(*ends) for ends in pairwise([*starts, 9])]
        if min(counts[run].sum() for run in runs) < 6:
            return -np.inf
        return sum((values @ np.diag(counts))[r].sum() ** 2 / counts[r].sum() / 2 - 1 for r in runs)

    every = ([0, *cuts] for n in range(MAX_BINS) for cuts in combinations(range(1, 9), n))
    found = _segments(values[:, None], counts[:, None] * 1.0, counts, 6, 1)
    assert found.tolist() == max(every, key=merit)


@pytest.mark.parametrize(
    ("values", "cuts"),
    [
        ([0.1, 0.2, 0.3, 0.7], [0.2, 0.3, 0.5]),
        ([-3.7, 1.2, 114, 23_456], [0, 100, 20_000]),
        ([1_700_000_001, 1_700_000_002, 1_700_000_013], [1_700_000_002, 1_700_000_010]),
        ([1e-20, 2e-20, 3e-20], [2e-20, 3e-20]),
        (["2019-05-03", "2020-02-11", "2020-03-09", "2020-03-10"], [18262, 18322, 18331]),
    ],
)
def test_cuts_are_round_in_the_columns_units_and_part_its_values(values, cuts):
    context = context_of(mixed_frame(120).assign(a=np.resize(values, 120)))
    encoded = context.data.features.matrix[:, 0]
    bins = fine_bins(sources_of(context.encoders)[0], encoded)
    assert bins.cuts.tolist() == cuts
    assert bins.assign(encoded[: len(values)]).tolist() == list(range(len(values)))


def turns(each):
    steps = np.sign(np.diff(each.points[:-1, 0]))
    return np.count_nonzero(np.diff(steps[steps != 0]))


def test_points_turn_only_where_the_truth_does_and_never_against_a_direction():
    random = np.random.default_rng(0)
    slope, valley = random.normal(size=(2, 2000))
    is_bad = random.random(2000) < expit(slope / 2 + valley**2 - 1.5)
    frame = pd.DataFrame({"slope": slope, "valley": valley, "y": np.where(is_bad, "bad", "good")})
    by_hand = (HandBins("y", "valley", cuts=(-1, 0, 1)), HandBins("y", "slope", cuts=(-1, 0, 1)))
    for positive in ("bad", "good"):
        context = context_of(frame, positive=positive, by_hand=by_hand)
        card = learn(context).model
        assert {each.bins.feature: turns(each) for each in card.characteristics} == {0: 0, 1: 1}
        for directions in ([1, -1], [-1, 1]):
            bound = learn(context, directions=np.array(directions))
            for each in (*bound.model.characteristics, *bound.by_hand.model.characteristics):
                assert (directions[each.bins.feature] * np.diff(each.points[:-1, 0]) <= 0).all()


def test_the_learning_curve_falls_to_the_cards_held_out_loss():
    context, points = context_of(mixed_frame()), []
    result = PLUGIN.learn(context, Monitor(points.append), math.inf)
    loss = context.data.task.loss(result.oof_predictions, context.data.truth)
    assert points[0].loss > 1.2 * loss and points[-1].loss == pytest.approx(loss, rel=0.01)


def test_shuffled_labels_score_as_chance():
    contexts = [context_of(noise_frame(200, 100, seed)) for seed in range(4)]
    scores = [
        roc_auc_score(each.data.truth, learn(each).oof_predictions[:, 1]) for each in contexts
    ]
    assert np.mean(scores) < 0.55


def test_a_folds_predictions_owe_nothing_to_its_labels():
    context = context_of(mixed_frame(), by_hand=(HandBins("y", "a", cuts=(0,)),))
    labels, rows = context.data.labels.copy(), context.data.plan.folds[0].test
    labels[rows] = 1 - labels[rows]
    first, second = learn(context), learn(context, labels=labels)
    for one, other in ((first, second), (first.by_hand, second.by_hand)):
        assert (one.oof_predictions[rows] == other.oof_predictions[rows]).all()
        assert (one.oof_predictions != other.oof_predictions).any()


def test_the_few_columns_that_matter_are_found_among_many():
    frame = noise_frame(400, 300)
    frame["y"] = (frame.x7 - frame.x250 > 0).astype(int)
    assert set(learn(context_of(frame, card_columns=2)).features) == {7, 250}


def test_a_damaged_card_is_refused():
    card = learn(context_of(mixed_frame())).model
    first = card.characteristics[0]
    card.check(4, 2)
    for damaged in (
        replace(first, points=first.points[:-1]),
        replace(first, bins=replace(first.bins, feature=4)),
        replace(first, bins=replace(first.bins, encoded_cuts=first.bins.encoded_cuts[::-1])),
        replace(first, bins=replace(first.bins, bin_of_code=np.array([-1, 0]))),
    ):
        with pytest.raises(ValueError, match="scorecard"):
            replace(card, characteristics=(damaged,)).check(4, 2)
