"""Difficulty, Results and Predict put the lead measure in the same words."""

import re

import numpy as np
import pytest
from helpers import noise_frame, problem_of

from engine import study
from engine.base.settings import MethodName, Policy, TrainSettings
from engine.inference.scoring import score_table
from engine.summaries import difficulty, verdict
from engine.tables.table import Source
from engine.training.delivery import decide_by


def loans(seed):
    random = np.random.default_rng(seed)
    frame = noise_frame(400, 2).assign(x0=random.normal(size=400), x1=random.normal(size=400))
    risk = 3 * frame.x0 + random.logistic(size=400)
    return frame.assign(y=np.where(risk.rank() > 340, "late", "paid"))


@pytest.fixture(scope="module")
def trained():
    problem = problem_of(loans(0))
    return problem, study.train(problem, TrainSettings(MethodName.RULES, seconds=0.2))


def said(result):
    scored = score_table(result.model, Source("new", frame=loans(1)))
    return [verdict.headline(result), scored.summary.score]


def test_a_rare_class_is_told_by_its_top_tenth(trained):
    problem, result = trained
    for text in (difficulty.headline(study.diagnose(problem), problem.classes), *said(result)):
        assert re.search(r"the top-ranked tenth holds (about )?\d+% of all “late” rows", text)


def test_a_threshold_is_told_by_what_it_finds(trained):
    _, result = trained
    for text in said(decide_by(result, Policy(miss_cost=5, cheapest=True))):
        assert re.search(r"finds \d+% of “late”, and \d+% of its picks are right", text)
