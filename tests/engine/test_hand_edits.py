"""A card's bins can be set by hand, and stay so."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import mixed_frame, priced_frame, problem_of

from engine import study
from engine.base.errors import InputError
from engine.base.settings import HandBins, MethodName, TrainSettings
from engine.hand_edits import edit_card
from engine.scorecard.edits import hand_bins_of, merged, with_edit
from engine.scorecard.scoring import BY_HAND, NAME
from engine.training.delivery import are_identical

EDITS = (
    HandBins("y", "a", cuts=(0.5, -0.25)),
    HandBins("y", "colour", groups=(("Green", "red"),)),
    HandBins("y", "b"),
    HandBins("y", "noise", cuts=(0,)),
)


@pytest.fixture(scope="module")
def run():
    problem = problem_of(mixed_frame())
    return problem, study.train(problem, TrainSettings(MethodName.SCORECARD))


def columns_of(result):
    model = result.model
    return {model.encoders[c.bins.feature].name: c for c in model.predictor.characteristics}


def test_cuts_are_moved_categories_regrouped_and_columns_added_and_dropped(run):
    problem, result = run
    edited = edit_card(problem, result, EDITS)
    columns = columns_of(edited)
    assert edited.model.method == BY_HAND and edited.model.columns_used == ("a", "noise", "colour")
    assert columns["a"].bins.cuts.tolist() == [-0.25, 0.5]
    assert columns["colour"].counts[1] == (mixed_frame().colour == "blue").sum()
    assert all(each.bins.is_by_hand for each in columns.values())
    assert [row.name for row in edited.comparison[:2]] == [NAME, BY_HAND]
    assert edited.comparison[1].gap > 0.03
    assert are_identical(edit_card(problem, edited, ()), result)


def test_an_edit_that_changes_no_cut_costs_next_to_nothing(run):
    problem, result = run
    same = hand_bins_of(columns_of(result)["a"].bins, result.model.encoders, "y")
    edited = edit_card(problem, result, [same], deliver=NAME)
    assert edited.model.method == NAME
    assert edited.comparison[1].gap < 0.01


def test_bins_are_merged(run):
    _, result = run
    bins, encoders = columns_of(result)["a"].bins, result.model.encoders
    edit = merged(bins, encoders, "y", 2, 0)
    assert edit.cuts == tuple(bins.cuts[2:])
    assert with_edit(EDITS, edit) == (*EDITS[1:], edit)
    groups = merged(columns_of(result)["colour"].bins, encoders, "y", 0, 1).groups
    assert any("red" in group and len(group) > 1 for group in groups)
    with pytest.raises(InputError, match="gaps"):
        merged(bins, encoders, "y", 0, bins.gap_bin)


@pytest.mark.parametrize(
    ("make", "method"), [(mixed_frame, MethodName.AUTO), (priced_frame, MethodName.SCORECARD)]
)
def test_edits_survive_a_replay_and_a_newer_table(make, method):
    problem = problem_of(make())
    edited = edit_card(problem, study.train(problem, TrainSettings(method, 3)), EDITS)
    again = study.replay(problem, edited)
    assert are_identical(again, edited) and again.comparisons == edited.comparisons
    newer = problem_of(make(seed=1).drop(columns="noise"))
    settings = replace(edited.settings, method=MethodName.SCORECARD)
    columns = columns_of(study.train(newer, settings, deliver=BY_HAND))
    assert columns.keys() == {"a", "colour"} and columns["a"].bins.cuts.tolist() == [-0.25, 0.5]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (HandBins("y", "nothing", cuts=(1,)), "no input column"),
        (HandBins("y", "a", cuts=(np.nan,)), "must be numbers"),
        (HandBins("y", "a", cuts=tuple(range(99))), "at most"),
        (HandBins("y", "a", cuts=(0, 50)), "too few rows"),
        (HandBins("y", "a", cuts=(0, 1e300)), "too few rows"),
        (HandBins("y", "colour", cuts=(1,)), "groups for categories"),
        (HandBins("y", "colour", groups=(("pink",),)), "no category “pink”"),
        (HandBins("y", "colour", groups=(("red",), ("Red",))), "only one group"),
    ],
)
def test_a_bad_edit_is_refused(run, edit, words):
    with pytest.raises(InputError, match=words):
        edit_card(*run, [edit])
