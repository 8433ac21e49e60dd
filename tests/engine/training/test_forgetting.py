"""Where the pattern changed and old rows are forgotten, nothing that is shown rests on them."""

import numpy as np
import pandas as pd
import pytest
from helpers import noise_frame, problem_of

from engine import study
from engine.base.settings import MethodName, TrainSettings
from engine.learners.data import delivered_rows_of


@pytest.fixture(scope="module")
def problem():
    """At first a high x0 means True, and most rows are; later it means False, and most are."""
    frame, days = noise_frame(1500, 2), np.arange(1500)
    logits = np.where(days < 900, 1, -1) * (4 * frame.x0 + 2)
    frame["y"] = logits + np.random.default_rng(1).logistic(size=1500) > 0
    found = problem_of(frame.assign(day=pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D")))
    assert delivered_rows_of(found).min() > 800
    return found


def check_rules(rules):
    assert rules[0].lift > 1.2
    assert all(rule.rows.min() > 800 for rule in rules)


def test_the_rules_of_a_reduct(problem):
    reduced = study.reduce(problem)
    check_rules(reduced.rules)
    assert sum(each.upper for each in reduced.reduction.approximations) <= 2 * 700


def test_the_rules_of_a_run_and_its_base_rate(problem):
    result = study.train(problem, TrainSettings(MethodName.RULES))
    check_rules(result.rules)
    counts = dict(zip(problem.classes, result.model.expectation.class_counts, strict=True))
    assert max(counts.values()) / sum(counts.values()) > 0.62


def test_prototypes(problem):
    commonest = study.train(problem, TrainSettings(MethodName.EVOLUTION, 1)).cases.rows[0]
    assert int(commonest[3].rstrip("%")) > 75
