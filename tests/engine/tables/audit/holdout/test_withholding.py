"""Nothing that is learned depends on the rows of the final test."""

import zipfile
from dataclasses import replace

import numpy as np
import pytest
from helpers import mixed_frame, priced_frame, problem_of, topics

from engine import study
from engine.base.settings import HoldoutSpec, Policy, TargetSpec, TrainSettings
from engine.storage.model_file import save_model
from engine.tables.audit.problem import audit
from engine.tables.notices import Topic

AFTER = HoldoutSpec(after="2024-06-28")


def with_days(frame):
    """The first 180 days are up to `AFTER`, and are spread over the table."""
    days = np.random.default_rng(0).permutation(len(frame))
    return frame.assign(day=np.datetime64("2024-01-01") + days), days >= 180


def scrambled(frame, rows, seed):
    """With other labels, wild numbers, gaps and new categories in some rows."""
    random, frame = np.random.default_rng(seed), frame.copy()
    count = len(frame.loc[rows])
    frame.loc[rows, "y"] = random.choice(frame.y.unique(), count)
    frame.loc[rows, "a"] = random.normal(50, 1000, count).round(3)
    frame.loc[rows, "noise"] = random.choice([np.nan, -7.5], count)
    frame.loc[rows, "colour"] = random.choice(["blue", "pink", "teal"], count)
    return frame


def learned(problem, path):
    policy = Policy() if problem.is_number else Policy(miss_cost=3, cheapest=True, decided=0.8)
    result = study.train(problem, TrainSettings(seconds=0.15, cores=1), policy=policy)
    save_model(result.model, path)
    with zipfile.ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}, result.final_test


@pytest.mark.parametrize(
    ("make", "holdout"), [(mixed_frame, HoldoutSpec(0.25)), (priced_frame, AFTER)]
)
def test_the_model_file_is_the_same_whatever_the_test_rows_hold(make, holdout, tmp_path):
    frame, _ = with_days(make(240))
    first = problem_of(frame, holdout=holdout)
    table = problem_of(scrambled(frame, first.held_rows.test, 1)).table
    # A share is drawn by class, so other labels would draw other rows.
    held = first.held_rows if holdout.share else None
    second = audit(table, TargetSpec("y", holdout=holdout), held_rows=held)
    (model, test), (other_model, other_test) = (learned(p, tmp_path / "m") for p in (first, second))
    assert model == other_model
    assert not np.allclose(test.predictions, other_test.predictions)


@pytest.mark.parametrize("make", [mixed_frame, priced_frame])
def test_the_audit_is_that_of_a_table_without_the_test_rows(make):
    frame, is_late = with_days(make(240))
    frame = scrambled(frame, is_late, 2).assign(late_only=np.where(is_late, frame.a, 0))
    problem, alone = problem_of(frame, holdout=AFTER), problem_of(frame[~is_late])
    assert problem.rows.tolist() == np.flatnonzero(~is_late).tolist()
    assert (problem.roles, problem.reasons) == (alone.roles, alone.reasons)
    assert "late_only" in problem.reasons
    (encoders, data), (own_encoders, own_data) = study.prepare(problem), study.prepare(alone)
    assert encoders == own_encoders
    np.testing.assert_array_equal(data.features.matrix, own_data.features.matrix)
    np.testing.assert_array_equal(data.labels, own_data.labels)


def test_odd_numbers_are_named_by_their_rows_in_the_whole_table():
    frame, is_late = with_days(priced_frame(240))
    early, late = np.flatnonzero(~is_late)[-2:], np.flatnonzero(is_late)[-2:]
    frame.loc[[early[0], late[0]], "y"], frame.loc[[early[1], late[1]], "y"] = np.nan, 1e12
    problem = problem_of(frame, holdout=AFTER)
    said = " ".join(notice.text for notice in problem.notices)
    assert all(f"row {row + 1}" in said for row in (*early, *late))
    assert (len(problem.rows), len(problem.holdout.rows)) == (178, 58)


def test_a_class_that_only_the_test_has_is_counted_unless_it_is_left_out():
    frame, is_late = with_days(mixed_frame(240))
    frame.loc[np.flatnonzero(is_late)[:7], "y"] = "maybe"
    problem = problem_of(frame, holdout=AFTER)
    assert (problem.classes, problem.holdout.design.unknown) == (("no", "yes"), 7)
    assert problem_of(frame, holdout=AFTER, leave_out=("maybe",)).holdout.design.unknown == 0


@pytest.mark.parametrize(("is_test", "words"), [(True, "Every row"), (False, "only one class")])
def test_a_side_with_one_class_is_an_obstacle(is_test, words):
    frame, is_late = with_days(mixed_frame(240))
    problem = problem_of(frame.assign(y=frame.y.mask(is_late == is_test, "no")), holdout=AFTER)
    assert words in problem.obstacle
    assert Topic.FINAL_TEST not in topics(problem)


def test_saved_rows_that_are_not_in_the_table_are_refused():
    problem = problem_of(mixed_frame(80), holdout=(holdout := HoldoutSpec(0.25)))
    held = replace(problem.held_rows, test=problem.held_rows.test + 50)
    with pytest.raises(ValueError, match="does not fit"):
        audit(problem.table, TargetSpec("y", holdout=holdout), held_rows=held)
