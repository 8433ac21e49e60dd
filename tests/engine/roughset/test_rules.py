"""Rules find what is planted, and nothing in noise."""

import numpy as np
import pandas as pd
from helpers import mixed_frame, noise_frame, problem_of

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import (
    ColumnChoice,
    Kind,
    MethodName,
    TrainSettings,
)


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
