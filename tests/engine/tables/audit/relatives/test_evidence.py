"""Relatives and copies, where the target is a number."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from engine.base.settings import Role
from engine.tables.audit.relatives.evidence import Evidence, Sample
from engine.tables.notices import Topic
from tests.helpers import priced_frame, problem_of
from tests.related_rows import KINDS, share_parted, subjects


def test_the_kappa_of_a_number_is_cohens_with_linear_weights():
    random = np.random.default_rng(0)
    ranks = np.argsort(np.argsort(random.normal(size=(2, 60)) + random.normal(size=60), axis=None))
    pairs = np.arange(120).reshape(2, 60)
    evidence = Evidence(Sample(np.arange(120), np.exp(ranks / 9), []), pairs, None)
    both_ways = ranks[pairs].ravel(), ranks[pairs[::-1]].ravel()
    assert evidence.kappa == pytest.approx(cohen_kappa_score(*both_ways, weights="linear"))


@pytest.mark.parametrize("kind", ["repeated measurements", "text code", "number code"])
def test_a_patients_visits_stay_together(kind):
    frame, who = subjects(0, **KINDS[kind], effect=1.5, is_number=True)
    assert share_parted(problem_of(frame).groups, who) < 0.05


@pytest.mark.parametrize("noise", [0, 0.5])
def test_a_product_that_all_but_sets_the_price_stays_an_input(noise):
    random = np.random.default_rng(0)
    which, x = random.integers(60, size=600), random.normal(size=600).round(2)
    y = (random.uniform(10, 200, 60)[which] + noise * x).round(2)
    problem = problem_of(pd.DataFrame({"product": [f"B{n}" for n in which], "x": x, "y": y}))
    assert problem.roles["product"] is Role.INPUT


def test_houses_of_one_estate_are_not_relatives():
    random = np.random.default_rng(0)
    estate = random.integers(100, size=600)
    places = random.random((100, 2))[estate] + random.normal(0, 0.002, (600, 2))
    frame = pd.DataFrame(places.round(5), columns=["lat", "lon"])
    y = random.normal(300, 50, 100)[estate] + random.normal(0, 10, 600)
    assert problem_of(frame.assign(y=y.round(1))).groups is None


def test_copies_with_other_values_stay_together_and_their_scatter_is_given():
    frame = priced_frame(100)
    problem = problem_of(pd.concat([frame, frame.assign(y=frame.y + 1000)]))
    assert (problem.groups[:100] == problem.groups[100:]).all()
    (notice,) = (each for each in problem.notices if each.topic is Topic.CONFLICTS)
    assert f"about {np.std([0, 1000], ddof=1):.0f} " in notice.text
