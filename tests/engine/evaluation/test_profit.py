"""Profit by a worked example, and the best cut against the truth."""

from dataclasses import replace

import numpy as np
import pytest
from campaigns import curve_of, customers, true_profits

from engine.base.settings import Campaign
from engine.evaluation.profit import campaign_fault
from engine.evaluation.scores import ScoredTargets

CALLS = Campaign(action_cost=10, success_value=200, success_rate=0.25)


def test_a_worked_example():
    chances, truth = np.linspace(0.95, 0.05, 10), np.array([1, 1, 0, 1, 0, 0, 0, 1, 0, 0])
    targets = ScoredTargets(truth, np.arange(10) % 2, None, 1)
    predictions = np.column_stack([1 - chances, chances])
    found = curve_of(predictions, targets, replace(CALLS, list_size=1000)).at(400)
    # 300 hits × 25% × 200 − 400 × 10, and at random 160 hits.
    assert (found.hits, found.profit, found.at_random) == pytest.approx((300, 11_000, 4000))
    assert curve_of(predictions, targets, CALLS, label=0).at(2).profit == 2 * 50 - 20
    amounts = ScoredTargets(np.arange(10.0) * 100, targets.folds)
    margin = Campaign(action_cost=10, success_value=0.2, success_rate=0.5)
    found = curve_of(amounts.truth[:, None], amounts, margin, label=None).at(2)
    assert found.profit == pytest.approx((900 + 800) * 0.1 - 20)


def test_true_chances_are_cut_at_break_even_or_where_the_budget_ends():
    predictions, targets, _ = customers(np.random.default_rng(0), 3000)
    gains, scores = 50 * targets.truth - 10, predictions[:, 1]
    plan, is_contacted = curve_of(predictions, targets, CALLS).fit()
    assert (plan.threshold, plan.best.contacted) == (0.2, np.sum(scores > 0.2))
    assert plan.best.profit == pytest.approx(gains[is_contacted].sum())
    plan, _ = curve_of(predictions, targets, replace(CALLS, budget=1009)).fit()
    assert plan.best.contacted == np.sum(scores > plan.threshold) == 100
    assert plan.best.profit == pytest.approx(gains[np.argsort(-scores)[:100]].sum())
    assert Campaign(0.1, 1, budget=0.3).affordable(9) == 3
    assert Campaign(0, 1, budget=0).affordable(9) == 9


@pytest.mark.parametrize("bias", [0, -2, 2])
def test_the_best_cut_earns_nearly_the_most_and_does_not_flatter(bias):
    random = np.random.default_rng(1)
    predictions, _, chances = customers(random, 100_000, bias=bias)
    truth = true_profits(predictions[:, 1], chances, CALLS, 1000)
    found = [
        curve_of(*customers(random, 1000, bias=bias)[:2], CALLS).fit()[0].best for _ in range(80)
    ]
    earned = truth[[each.contacted for each in found]]
    assert earned.mean() > 0.9 * truth.max()
    assert np.mean([each.profit for each in found]) == pytest.approx(earned.mean(), rel=0.05)
    assert np.mean([e.low < t < e.high for e, t in zip(found, earned, strict=True)]) > 0.88


def test_a_peak_is_scored_on_rows_that_did_not_choose_it():
    predictions, targets, _ = customers(np.random.default_rng(0), 1000, bias=3)
    curve = curve_of(predictions, targets, CALLS)
    plan, is_contacted = curve.fit()
    order, gains, expected = np.argsort(-predictions[:, 1]), 50 * targets.truth - 10, 0
    for fold in range(5):
        is_own = targets.folds[order] == fold
        depth = np.append(0, np.cumsum(gains[order] * ~is_own)).argmax()
        expected += (gains[order] * is_own)[:depth].sum()
    assert plan.best.profit == pytest.approx(expected) == gains[is_contacted].sum()
    profits = np.cumsum(gains[order])
    assert expected < profits[plan.best.contacted - 1] == profits.max()


@pytest.mark.parametrize(
    ("cost", "budget", "count"), [(7.5, None, 0), (4, None, 2000), (4, 80, 20)]
)
def test_on_noise_the_advice_is_nobody_or_whoever_can_be_afforded(cost, budget, count):
    random, campaign = np.random.default_rng(0), replace(CALLS, action_cost=cost, budget=budget)
    for _ in range(10):
        predictions, targets, _ = customers(random, 2000, signal=0)
        plan, _ = curve_of(predictions, targets, campaign).fit()
        at_random = count * (50 * targets.truth.mean() - cost)
        assert (plan.best.contacted, plan.best.profit) == (count, pytest.approx(at_random))
        hits = plan.expected_hits(np.full(count, 0.9))
        assert plan.profit(count, hits) == pytest.approx(at_random)


def test_unlabelled_rows_are_valued_by_what_such_scores_came_to():
    random = np.random.default_rng(0)
    targets = ScoredTargets(random.gamma(2, 50, 1000), np.arange(1000) % 5)
    plan, _ = curve_of(targets.truth[:, None] / 2, targets, Campaign(10, 0.1), label=None).fit()
    hits = plan.expected_hits(np.array([100, 100, 200]))
    assert plan.profit(3, hits) == pytest.approx(800 * 0.1 - 30)
    assert plan.fits(0)
    assert not plan.fits(2)
    assert not replace(plan, slope=np.nan).fits(0)


@pytest.mark.parametrize(
    ("entry", "value"),
    [
        ("action_cost", -1), ("action_cost", np.nan), ("success_value", 0), ("success_rate", 30),
        ("success_value", np.inf), ("success_rate", 0), ("budget", -5), ("list_size", 0),
        ("top", 0),
    ],
)  # fmt: skip
def test_a_bad_entry_is_named(entry, value):
    assert f"(--{entry.replace('_', '-')}" in campaign_fault(replace(CALLS, **{entry: value}))
