"""Relatives are found from the data, and categories and measurements are left alone."""

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, problem_of, topics
from related_rows import KINDS, categories, share_parted, subjects

from engine.base.settings import Role
from engine.tables.notices import Topic


@pytest.mark.parametrize("kind", KINDS)
def test_relatives_share_a_group(kind):
    frame, who = subjects(3, **KINDS[kind])
    problem = problem_of(frame)
    assert share_parted(problem.groups, who) < (0.2 if "noisier" in kind else 0.05)
    assert len(set(problem.groups)) > 0.4 * len(set(who))
    assert Topic.RELATIVES in topics(problem)
    codes = [column.name for column in problem.with_role(Role.GROUP)]
    assert codes == (["代码"] if "code" in KINDS[kind] else [])


@pytest.mark.parametrize(
    "kind",
    [
        {"measured": 12},
        {"measured": 0, "static": 4, "varying": 4},
        {"measured": 0, "varying": 2, "code": "number"},
    ],
)
def test_a_sample_of_a_large_table_does_not_hide_its_pairs(kind):
    frame, who = subjects(0, 25_000, 2, **kind)
    groups = problem_of(frame).groups
    assert share_parted(groups, who) < 0.02
    assert groups.max() > 22_000


def test_two_exports_are_paired_and_the_notice_counts_them():
    frame, _ = subjects(0, 300, 1)
    exports = pd.concat([frame.assign(day="2024-01-01"), frame.assign(day="2024-02-01")])
    problem = problem_of(exports)
    assert problem.groups.tolist() == [*range(300)] * 2
    assert problem.notices[-1].text.startswith("600 rows fall into 300 sets")


def test_a_code_that_seldom_repeats_is_the_group_and_no_longer_set_aside():
    frame, who = subjects(0, 900, 3, single=0.96, code="text", noise=3)
    assert problem_of(frame, finds_relatives=False).roles["代码"] is Role.IGNORED
    problem = problem_of(frame)
    assert problem.roles["代码"] is Role.GROUP
    assert share_parted(problem.groups, who) == 0
    assert topics(problem) == {Topic.RELATIVES}


@pytest.mark.parametrize("filler", [None, "guest"])
def test_rows_without_a_code_belong_with_no_other(filler):
    frame, who = subjects(0, 200, 4, code="text", noise=3)
    problem = problem_of(frame.assign(代码=frame.代码.where(who >= 60, filler)))
    assert len(set(problem.groups)) == 140 + 60 * 4


def test_a_subjects_income_stays_an_input():
    frame, who = subjects(0, 200, 4, static=1, measured=0, varying=3)
    problem = problem_of(frame.assign(x0=(5e4 + 9e3 * frame.x0).round()))
    assert problem.roles["x0"] is Role.INPUT
    assert share_parted(problem.groups, who) == 0


def test_of_two_crossed_codes_one_is_the_group_and_nested_ones_both_are():
    frame, who = subjects(0, 200, 4, code="text", noise=3)
    # As related to the label as the subject is, but across the subjects.
    other = frame.groupby("y").cumcount() // 5
    problem = problem_of(frame.assign(batch=frame.y + other.astype(str)))
    assert problem.relatives.codes == ("代码",)
    assert len(set(problem.groups)) == 200
    visits = frame.代码 + "/" + (frame.groupby(who).cumcount() // 2).astype(str)
    problem = problem_of(frame.assign(visit=visits))
    assert set(problem.relatives.codes) == {"代码", "visit"}
    assert len(set(problem.groups)) == 200


def unrelated_tables():
    random = np.random.default_rng(0)
    points = pd.DataFrame(random.random((900, 2)).round(3), columns=["a", "b"])
    days, kinds = random.integers(365, size=900), np.arange(800) % 100
    blobs = random.normal(size=(100, 6))[kinds] + random.normal(0, 0.1, (800, 6))
    return {
        "branch": categories(0),
        "ledger account": categories(0, as_number=True),
        "product with attributes": categories(0, 2400, 100, attributes=3),
        "products with a long tail": categories(0, 3000, 300, skew=1),
        "day of the year": points.assign(day=days, y=(days + random.normal(0, 9, 900)) > 180),
        "chequerboard": points.assign(y=(points * 10).astype(int).sum(axis=1) % 2),
        "a tight cluster for each class": pd.DataFrame(blobs).add_prefix("x").assign(y=kinds),
        **{f"separate cases {seed}": mixed_frame(200 * seed, seed) for seed in range(1, 6)},
    }


@pytest.mark.parametrize(("name", "frame"), unrelated_tables().items(), ids=unrelated_tables())
def test_unrelated_rows_are_left_alone(name, frame):
    problem = problem_of(frame)
    assert problem.groups is None
    assert len(problem.inputs) == frame.shape[1] - 1


@pytest.mark.parametrize("choice", [{"finds_relatives": False}, {"roles": {"代码": Role.INPUT}}])
def test_the_user_can_decline_and_is_warned(choice):
    problem = problem_of(subjects(0, code="text")[0], **choice)
    assert problem.groups is None
    assert problem.roles["代码"] is Role.INPUT
    assert "may be too high" in next(n.text for n in problem.notices if n.topic is Topic.RELATIVES)


def test_subjects_that_recur_through_time_leave_later_rows_to_score():
    frame, who = subjects(0, code="text")
    problem = problem_of(
        frame.assign(month=frame.groupby(who).cumcount()), roles={"month": Role.TIME}
    )
    assert problem.groups is None
    assert any("later rows of known cases" in notice.text for notice in problem.notices)
    problem = problem_of(frame.assign(month=who // 10), roles={"month": Role.TIME})
    assert share_parted(problem.groups, who) == 0


@pytest.mark.parametrize("name", ["product", "StoreID", "gl_account", "产品编号"])
@pytest.mark.parametrize("attributes", [0, 3])
def test_a_heading_keeps_hundreds_of_products_with_a_few_rows_each_an_input(name, attributes):
    frame = categories(0, values=150, attributes=attributes)
    assert problem_of(frame).keeps_relatives
    problem = problem_of(frame.rename(columns={"customer_id": name}))
    assert problem.roles[name] is Role.INPUT
    assert problem.groups is None
    assert not problem.notices


def test_a_heading_does_not_outweigh_one_label_for_each_value():
    frame, _ = subjects(0, code="text", noise=3)
    assert problem_of(frame.rename(columns={"代码": "store"})).roles["store"] is Role.GROUP


def test_dozens_of_rows_with_varying_labels_are_a_subjects_by_design_or_by_name():
    kind = {"count": 40, "measured": 0, "varying": 3, "effect": 1.5, "code": "text"}
    even, uneven = subjects(0, size=25, **kind)[0], subjects(0, size=(15, 40), **kind)[0]
    assert problem_of(even).roles["代码"] is Role.GROUP
    assert problem_of(uneven.rename(columns={"代码": "patient"})).roles["patient"] is Role.GROUP
    panel = even.assign(year=2000 + even.groupby("代码").cumcount())
    for undecided in (problem_of(uneven), problem_of(panel)):
        assert undecided.roles["代码"] is Role.INPUT
        assert any("“代码” is taken for a category" in each.text for each in undecided.notices)


def test_equally_many_rows_with_the_same_attributes_are_relatives_without_a_code():
    frame, who = subjects(0, 50, 25, static=4, measured=0, varying=3, effect=1.5)
    assert share_parted(problem_of(frame).groups, who) < 0.05
