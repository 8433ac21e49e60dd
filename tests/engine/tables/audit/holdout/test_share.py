"""A share is even over the classes, keeps related rows together, and in time order is latest."""

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, noise_frame, priced_frame, problem_of
from related_rows import subjects

from engine.base.settings import HoldoutSpec, Role

FIFTH = HoldoutSpec(0.2)


@pytest.mark.parametrize("seed", range(3))
def test_each_class_gives_its_share_and_keeps_a_row(seed):
    counts = np.array([150, 61, 12, 2, 1])
    labels = np.random.default_rng(seed).permutation(np.repeat(list("abcde"), counts))
    problem = problem_of(noise_frame(len(labels), 2, seed).assign(y=labels), holdout=FIFTH)
    tested = np.bincount(problem.holdout.labels, minlength=5)
    assert np.abs(tested - counts / 5).max() < 1
    assert problem.class_counts.tolist() == (counts - tested).tolist()


def test_a_number_gives_its_share_of_each_tenth_and_other_roles_keep_the_rows():
    frame = priced_frame(200)
    rows = problem_of(frame, holdout=FIFTH).holdout.rows
    assert pd.qcut(frame.y, 10)[rows].value_counts().tolist() == [4] * 10
    again = problem_of(frame, holdout=FIFTH, roles={"noise": Role.IGNORED})
    assert again.holdout.rows.tolist() == rows.tolist()


@pytest.mark.parametrize("kind", [{"code": "text"}, {"noise": 0}, {"noise": 0.02}], ids=str)
def test_codes_copies_and_near_copies_stay_on_one_side(kind):
    frame, who = subjects(0, 60, 5, **kind)
    problem = problem_of(frame, holdout=FIFTH)
    test = problem.holdout
    assert len(test.rows) == 60
    assert not set(who[test.rows]) & set(who[problem.rows])
    assert len(set(test.groups)) == 12


def test_a_giant_group_stays_in_training():
    shops = np.append(np.zeros(180, int), 1 + np.arange(120) // 20)
    frame = mixed_frame().assign(shop=shops)
    problem = problem_of(frame, holdout=FIFTH, roles={"shop": Role.GROUP})
    assert len(problem.holdout.rows) == 60


@pytest.mark.parametrize("people", [None, 20, 250])
def test_in_time_order_it_is_the_latest_rows_and_no_group_is_on_both_sides(people):
    random = np.random.default_rng(0)
    days, who = random.permutation(300) // 3, random.integers(people or 2, size=300)
    roles = {"day": Role.TIME, "who": Role.GROUP if people else Role.IGNORED}
    frame = mixed_frame().assign(day=days, who=who)
    problem = problem_of(frame, holdout=FIFTH, roles=roles, finds_time_order=False)
    test, unused = problem.holdout.rows, problem.held_rows.unused
    assert days[problem.rows].max() < 80 <= days[test].min()
    assert sorted([*problem.rows, *test, *unused]) == list(range(300))
    if people:
        assert not set(who[test]) & set(who[problem.rows])
        assert any(f"Not used: {len(unused)} rows" in notice.text for notice in problem.notices)
    else:
        assert len(test) == 60
