import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, problem_of, topics

from engine.base.settings import Role
from engine.tables.notices import Topic

BASE = mixed_frame(400).sort_values("y", ignore_index=True)
RANDOM = np.random.default_rng(1)
IS_YES = BASE.y == "yes"
SET_ASIDE = {
    "row number": np.arange(400),
    "row number within each class": BASE.groupby("y").cumcount(),
    "shuffled number": RANDOM.permutation(400) + 1000,
    "number in blocks by class": RANDOM.permutation(400) + 5000 * IS_YES,
    "ascending serial": np.sort(RANDOM.choice(np.arange(100_000, 999_999), 400, replace=False)),
    "text key": [f"C-{n * 37:05d}" for n in range(400)],
    "constant": 7,
    "empty": np.nan,
    "almost empty": np.where(np.arange(400) < 3, 1.5, np.nan),
    "target as numbers": IS_YES * 1,
    "target in other words": np.where(IS_YES, "left", "stayed"),
    "target with gaps": np.where(np.arange(400) % 9 == 0, np.nan, IS_YES),
    "target split finer": BASE.y + RANDOM.choice(["-a", "-b"], 400),
    "filled for one class only": np.where(IS_YES, RANDOM.normal(size=400), np.nan),
}
KEPT = {
    "measurement that never repeats": RANDOM.normal(size=400),
    "whole amounts that never repeat": RANDOM.choice(900_000, 400, replace=False),
    "hour of the day": np.arange(400) % 24,
    "age": RANDOM.integers(18, 90, 400),
    "constant where filled": np.where(RANDOM.random(400) < 0.5, 1, np.nan),
    "category with many values": RANDOM.integers(150, size=400).astype(str).astype(object) + "x",
}


@pytest.mark.parametrize("case", SET_ASIDE)
def test_set_aside_with_a_reason_and_restorable(case):
    frame = BASE.assign(extra=SET_ASIDE[case])
    problem = problem_of(frame)
    assert [column.name for column in problem.with_role(Role.IGNORED)] == ["extra"]
    assert problem.reasons["extra"] in problem.notices[0].text
    assert problem_of(frame, roles={"extra": Role.INPUT}).roles["extra"] is Role.INPUT


@pytest.mark.parametrize("case", KEPT)
def test_real_inputs_are_kept(case):
    assert problem_of(BASE.assign(extra=KEPT[case])).roles["extra"] is Role.INPUT


def test_identifier_is_found_in_a_file_whose_rows_are_repeated():
    frame = pd.concat([BASE.assign(extra=SET_ASIDE["text key"])] * 3)
    assert problem_of(frame).roles["extra"] is Role.IGNORED


@pytest.mark.parametrize("as_text", [False, True])
def test_near_perfect_column_is_pointed_out_but_kept(as_text):
    told = IS_YES ^ (np.arange(400) % 100 == 0)
    extra = np.where(told, "p", "q") if as_text else told + RANDOM.random(400) / 2
    problem = problem_of(BASE.assign(extra=extra))
    assert problem.roles["extra"] is Role.INPUT
    assert [n.column for n in problem.notices if n.topic is Topic.NEAR_PERFECT] == ["extra"]


def test_counts_of_copies_conflicts_unlabelled_rows_and_rare_classes():
    frame = pd.concat([BASE, BASE[:10], BASE[10:12].assign(y="odd"), BASE[20:23].assign(y=None)])
    problem = problem_of(frame)
    assert (problem.copies.duplicates, problem.copies.conflicting) == (12, 4)
    assert len(problem.rows) == 412
    assert "odd" in problem.classes
    assert topics(problem) == {
        Topic.DUPLICATES,
        Topic.CONFLICTS,
        Topic.UNLABELLED,
        Topic.RARE_CLASSES,
    }


@pytest.mark.parametrize("seed", range(5))
def test_copies_agree_with_pandas(seed):
    random = np.random.default_rng(seed)
    values = random.choice([-1.0, 0, -0.0, 1, np.nan], (500, 10), p=[0.05, 0.4, 0.4, 0.1, 0.05])
    frame = pd.DataFrame(values).add_prefix("x")
    problem = problem_of(frame.assign(y=random.integers(2, size=500)))
    assert problem.copies.duplicates == (frame + 0.0).duplicated().sum()


def test_repeats_among_few_categories_are_separate_cases_but_copied_rows_are_not():
    random = np.random.default_rng(0)

    def categories(rows, columns):
        frame = pd.DataFrame(random.choice(list("abc"), (rows, columns))).add_prefix("c")
        return frame.assign(y=random.integers(2, size=rows))

    assert problem_of(categories(600, 3)).groups is None
    assert len(set(problem_of(pd.concat([categories(150, 7)] * 5)).groups)) <= 150


def test_repeating_customer_number_becomes_the_group():
    problem = problem_of(BASE.assign(customer_id=np.arange(400) // 5))
    assert problem.roles["customer_id"] is Role.GROUP
    assert len(set(problem.groups)) == 80


def test_merge_and_leave_out():
    frame = BASE.assign(y=np.resize(["Fully Paid", "Charged Off", "Default", "Current"], 400))
    problem = problem_of(frame, merge={"default": "charged off"}, leave_out=("Current",))
    assert dict(zip(problem.classes, problem.class_counts, strict=True)) == {
        "Charged Off": 200,
        "Fully Paid": 100,
    }
    assert Topic.LEFT_OUT in topics(problem)


def test_continuous_target_in_ranges_but_numbered_classes_as_they_are():
    problem = problem_of(BASE.assign(y=RANDOM.permutation(400) / 4), ranges=4)
    assert problem.classes == ("under 25", "25 to under 50", "50 to under 75", "75 or more")
    assert problem.class_counts.tolist() == [100] * 4
    assert len(problem_of(BASE.assign(y=RANDOM.permutation(400) % 50)).classes) == 50


@pytest.mark.parametrize(
    ("values", "positive"),
    [(["yes", "yes", "no"], "yes"), ([1, 1, 0], "1"), (["ok", "ok", "bad"], "bad")],
)
def test_suggested_target_and_positive_class(values, positive):
    frame = BASE.rename(columns={"y": "last"}).assign(Churn=np.resize(values, 400))
    problem = problem_of(frame[["a", "Churn", "b", "last"]], target=None)
    assert problem.target.name == "Churn"
    assert problem.classes[problem.labelling.positive] == positive
