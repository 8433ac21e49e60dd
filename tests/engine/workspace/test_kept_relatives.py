"""Relatives and their switch through saving, reopening and a newer table."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import topics
from related_rows import share_parted, subjects

from engine.base.progress import Monitor
from engine.base.settings import ReadOptions, Role, TargetSpec
from engine.storage.project import pack, unpack
from engine.storage.project_file import open_project, save_project
from engine.tables.audit.relatives.finder import Relatives
from engine.tables.notices import Topic
from engine.tables.table import Source
from engine.workspace.choices import Choices
from engine.workspace.newer_table import on_newer_table
from engine.workspace.workspace import Workspace


def opened(code="text", **choices):
    source = Source("t", frame=subjects(0, 40, 4, code=code)[0])
    return Workspace.from_table(source, Choices(target_spec=TargetSpec("y", **choices)), Monitor())


def reopened(workspace, folder):
    save_project(workspace.state, folder / "p.discern")
    return Workspace(open_project(folder / "p.discern"))


def switched(workspace, is_on):
    choices = workspace.choices.with_switch(workspace.problem, Topic.RELATIVES, is_on)
    workspace.revise(choices).run(Monitor())
    return workspace


@pytest.mark.parametrize("code", ["text", None])
def test_a_project_reopens_with_its_groups_whatever_a_search_would_find(
    code, tmp_path, monkeypatch
):
    before = opened(code)
    monkeypatch.setattr("engine.tables.audit.problem.find_relatives", lambda *_: Relatives())
    after = reopened(before, tmp_path).problem
    assert after.groups.tolist() == before.problem.groups.tolist()
    assert (after.roles, after.notices) == (before.problem.roles, before.problem.notices)


def test_undo_and_redo_survive_reopening(tmp_path):
    workspace = opened()
    for is_on in (False, True):
        workspace = reopened(switched(reopened(workspace, tmp_path), is_on), tmp_path)
        problem = workspace.problem
        assert workspace.choices.is_on(problem, Topic.RELATIVES) == is_on
        assert (problem.groups is not None) == is_on
        assert problem.roles["代码"] is (Role.GROUP if is_on else Role.INPUT)
        assert Topic.RELATIVES in topics(problem)


@pytest.mark.parametrize(
    "sets", [np.arange(3), np.full(160, -1), np.full(160, 2**40), np.zeros(160)]
)
def test_saved_relatives_that_do_not_fit_are_refused(sets):
    project = replace(pack(opened().state, Monitor()), relatives=Relatives(sets))
    with pytest.raises(ValueError, match="do not fit"):
        unpack(project, Monitor())


@pytest.mark.parametrize(
    ("choices", "is_grouped"),
    [
        ({}, True),
        ({"finds_relatives": None, "roles": {"代码": Role.INPUT}}, True),
        ({"finds_relatives": False}, False),
        ({"roles": {"代码": Role.INPUT}}, False),
    ],
)
def test_a_newer_table_is_grouped_unless_the_user_declined(choices, is_grouped, tmp_path):
    frame, who = subjects(1, 60, 4, code="text")
    state = reopened(opened(**choices), tmp_path).state
    problem = on_newer_table(state, Source("t", frame=frame), ReadOptions(), Monitor()).problem
    assert share_parted(problem.groups, who) == (not is_grouped)
    assert (problem.roles["代码"] is Role.GROUP) == is_grouped


def test_a_code_stays_the_group_in_a_newer_table_that_shows_less_of_it():
    frame, _ = subjects(1, 100, 1, code="text")
    newer = on_newer_table(opened().state, Source("t", frame=frame), ReadOptions(), Monitor())
    assert newer.problem.roles["代码"] is Role.GROUP
