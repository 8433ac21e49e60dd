from dataclasses import replace

import numpy as np
import pytest
from helpers import contents, problem_of
from loan_steps import STEPS, loans

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import HoldoutSpec, MethodName, Role, TargetSpec, TrainSettings
from engine.storage.project import ProjectState
from engine.storage.project_file import open_project, save_project
from engine.summaries.changes import changes
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import Derive, Filter
from engine.tables.table import Source
from engine.workspace.workspace import Workspace


@pytest.fixture
def workspace():
    spec, settings = TargetSpec("late", steps=STEPS), TrainSettings(MethodName.SCORECARD, 0.2)
    problem = problem_of(loans(), "late", steps=STEPS)
    return Workspace(ProjectState(problem, target_spec=spec, settings=settings))


def add(workspace, step, at=None):
    workspace.revise(workspace.choices.with_step(workspace.problem, step, at)).run()


def reopened(workspace, tmp_path):
    save_project(workspace.state, tmp_path / "p.discern")
    return Workspace(open_project(tmp_path / "p.discern"))


@pytest.mark.parametrize(
    "step", [Filter("income > 1000000"), Derive("x", "wage * 2"), Derive("x", "debt / /")]
)
def test_a_bad_step_leaves_the_project_untouched(workspace, step):
    choices, problem = workspace.choices, workspace.problem
    with pytest.raises(InputError):
        add(workspace, step)
    assert workspace.choices == choices and workspace.problem is problem
    assert not workspace.can_undo


def test_a_step_can_be_undone_but_not_removed_from_under_another(workspace):
    before = contents(workspace.problem.table)
    add(workspace, Derive("spare", "income - debt"))
    workspace.undo().run()
    assert contents(workspace.problem.table) == before
    with pytest.raises(InputError, match="burden"):
        workspace.revise(workspace.choices.without_step(workspace.problem, 3)).run()


def test_runs_with_other_steps_are_reopened_told_apart_and_restored(workspace, tmp_path):
    first = workspace.train().run()
    more = Source("more", frame=loans(60, seed=1))
    add(workspace, Stack.of(more, workspace.problem.table, Monitor()))
    add(workspace, Filter("debt > 5000"))
    workspace.train().run()
    again = reopened(workspace, tmp_path)
    assert contents(again.problem.table) == contents(workspace.problem.table)
    assert np.array_equal(again.problem.rows, workspace.problem.rows)
    earlier = again.state.kept[0].record
    said = changes(earlier, replace(earlier, result=again.state.result))
    assert "with the step “Keep rows where debt > 5000”" in said
    again.restore(1).run()
    assert again.choices.steps == STEPS and again.problem.table.rows == 300
    replayed = again.runs.replay(1).run()
    assert np.array_equal(replayed.oof_predictions, first.oof_predictions)


def test_an_edited_formula_cannot_carry_the_answer_into_a_saved_input(workspace, tmp_path):
    workspace = reopened(workspace, tmp_path)
    add(workspace, Derive("burden", "debt / income + days / 1000"), at=3)
    assert {workspace.problem.roles[name] for name in ("burden", "strain")} == {Role.IGNORED}


@pytest.mark.parametrize("holdout", [HoldoutSpec(0.3), HoldoutSpec(after="40", column="age")])
def test_a_final_test_has_no_row_from_outside_the_filter(holdout):
    frame = loans()
    problem = problem_of(frame, "late", steps=STEPS, holdout=holdout)
    rows = np.append(problem.rows, problem.holdout.rows)
    assert sorted(rows) == np.flatnonzero(frame.income > 0).tolist()
