"""Rules find what is planted, and nothing in noise."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, noise_frame, problem_of

from engine import study
from engine.base import clock
from engine.base.progress import Monitor
from engine.base.settings import (
    ColumnChoice,
    Kind,
    MethodName,
    TrainSettings,
)
from engine.roughset.classifier import RuleClassifier


def test_rules_recover_a_planted_rule_and_count_its_rows():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "age": random.integers(1, 7, 800) * 10,
            "plan": random.choice(["Basic", "Gold", "Max"], 800),
            "noise": random.normal(size=800),
        }
    )
    planted = (frame.age >= 40) & (frame.plan == "Gold")
    problem = problem_of(
        frame.assign(y=np.where(planted, "leaves", "stays")), kinds={"age": Kind.NUMBER}
    )
    result = study.train(problem, TrainSettings(MethodName.RULES, columns=ColumnChoice.ALL))
    rule = next(rule for rule in result.rules if rule.label == "leaves")
    assert rule.conditions == "age ≥ 40 and plan is Gold"
    assert (rule.kind, rule.support, rule.confidence, rule.coverage) == (
        "certain",
        planted.sum(),
        1,
        1,
    )
    assert rule.rows.tolist() == np.flatnonzero(planted).tolist()
    assert result.scores.accuracy == 1


def test_noise_yields_next_to_no_rules():
    settings = TrainSettings(MethodName.RULES, columns=ColumnChoice.ALL)
    assert len(study.train(problem_of(noise_frame(500, 6)), settings).rules) <= 2


def test_stop_keeps_the_rules_so_far():
    monitor = Monitor(lambda event: getattr(event, "rounds", 0) == 2 and monitor.stop())
    settings = TrainSettings(MethodName.RULES, columns=ColumnChoice.ALL)
    result = study.train(problem_of(mixed_frame(1000)), settings, monitor)
    assert result.stopped
    assert len(result.rules) == 2


def test_rules_use_only_the_cuts_that_intervals_shows():
    problem = problem_of(mixed_frame(600))
    reduced = study.reduce(problem)
    shown = {cut for column in reduced.reduction.columns for cut in column.cuts or ()}
    trained = study.train(problem, TrainSettings(MethodName.RULES, columns=ColumnChoice.ALL))
    for rules in (reduced.rules, trained.rules):
        used = {float(n) for rule in rules for n in re.findall(r"-?[\d.]+", rule.conditions)}
        assert used
        assert used <= shown


def test_a_rare_class_leads_the_rules_and_keeps_its_rate():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.choice(list("pqrs"), (30_000, 3)), columns=["shop", "card", "day"])
    planted = (frame.shop == "p") & (frame.card == "q")
    is_fraud = random.random(len(frame)) < np.where(planted, 0.05, 0.004)
    problem = problem_of(frame.assign(y=np.where(is_fraud, "fraud", "fine")))
    result = study.train(problem, TrainSettings(MethodName.RULES, columns=ColumnChoice.ALL))
    first = result.rules[0]
    assert (first.conditions, first.label) == ("shop is p and card is q", "fraud")
    assert first.lift == pytest.approx(is_fraud[planted].mean() / is_fraud.mean())
    chances = result.oof_predictions[:, problem.classes.index("fraud")]
    assert chances.mean() == pytest.approx(is_fraud.mean(), rel=0.05)


def test_the_clock_does_not_cut_the_rules_below_their_least_number():
    data = study.prepare(problem_of(mixed_frame(600)))[1]
    for least in (1, 4):
        estimator = RuleClassifier(cores=1, min_rules=least)
        estimator.learn(data, Monitor(), clock.now() - 1)
        assert estimator.record_ == least
