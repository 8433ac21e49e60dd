"""Earlier runs keep their models, within a limit, and can be restored."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import contents, mixed_frame

from engine.base.errors import InputError
from engine.base.files import Watched
from engine.base.progress import Monitor
from engine.base.settings import Kind, MethodName, ReadOptions, Role
from engine.storage.model_file import load_model
from engine.storage.project_file import open_project, save_project
from engine.tables.table import Source
from engine.training.history import MOST_MODELS, within_limit
from engine.workspace.choices import Choices
from engine.workspace.newer_table import on_newer_table
from engine.workspace.workspace import Workspace

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def workspace(workspace):
    workspace.change_settings(method=MethodName.RULES)
    return workspace


def revise(workspace, edit, *arguments, **changes):
    workspace.revise(edit(workspace.choices, workspace.problem, *arguments, **changes)).run()


def reopened(workspace, folder):
    workspace.save_project(Watched(folder / "p.discern")).run()
    return Workspace.from_project(folder / "p.discern", Monitor())


def seen(workspace):
    problem, result = workspace.problem, workspace.runs.last.result
    return (
        contents(problem.table),
        dict(problem.roles),
        problem.labelling,
        workspace.choices.settings,
        result.model.policy,
        result.oof_predictions.tolist(),
        workspace.is_result_current,
    )


def test_runs_come_back_whole_in_memory_and_from_a_file(workspace, tmp_path):
    workspace.train().run()
    workspace.runs.decide_by(lambda policy: replace(policy, threshold=0.2)).run()
    expected = {1: seen(workspace)}
    revise(workspace, Choices.with_options, gaps=("red",))
    revise(workspace, Choices.with_kind, "noise", Kind.TEXT)
    revise(workspace, Choices.with_target, "a")
    workspace.change_settings(seed=3)
    workspace.train().run()
    expected[2] = seen(workspace)
    for number in (1, 2, 1):
        workspace.restore(number).run()
        assert seen(workspace) == expected[number]
        assert workspace.has_unsaved_work
        workspace = reopened(workspace, tmp_path)
        assert seen(workspace) == expected[number]
        assert (workspace.runs.current_number, workspace.restorable) == (number, {1, 2})
    # A change of threshold belongs to the restored run's line, and the next run is a new one.
    lines = workspace.runs.history
    workspace.runs.decide_by(lambda policy: replace(policy, threshold=0.99)).run()
    assert workspace.runs.history[0] != lines[0]
    assert workspace.runs.history[1] == lines[1]
    revise(workspace, Choices.with_role, "b", Role.IGNORED)
    workspace.restore(1).run()
    assert workspace.is_result_current
    assert workspace.runs.last.result.model.policy.threshold == 0.99
    workspace.train().run()
    assert [run.is_current for run in workspace.runs.history] == [False, False, True]


def test_the_oldest_models_go_and_their_lines_stay(workspace, trainings, monkeypatch):
    monkeypatch.setattr("engine.training.history.MOST_RUNS", MOST_MODELS + 2)
    for _ in range(MOST_MODELS + 3):
        workspace.train().run()
    assert [run.number for run in workspace.runs.history] == list(range(2, MOST_MODELS + 4))
    assert sorted(workspace.runs.earlier) == list(range(3, MOST_MODELS + 3))
    for number, why in ((1, "has no run 1"), (2, "run 2 is not kept")):
        with pytest.raises(InputError, match=why):
            workspace.restore(number)
    size = workspace.runs.records[3].n_bytes
    assert size > workspace.runs.last.result.oof_predictions.nbytes
    monkeypatch.setattr("engine.training.history.MOST_MEGABYTES", 2.5 * size / 1e6)
    workspace.restore(3).run()
    assert sorted(workspace.runs.earlier) == [MOST_MODELS + 2, MOST_MODELS + 3]


def test_the_run_that_was_just_replaced_stays_whatever_its_age_and_size():
    assert within_limit({1: 6e7, 2: 3e7, 3: 3e7}, spared=1) == {1, 3}
    assert within_limit({1: 10, 2: 1e9}, spared=2) == {2}


def test_a_run_on_other_cells_is_not_restored_but_gives_its_model(workspace, trainings, tmp_path):
    workspace.train().run()
    workspace.train().run()
    revise(workspace, Choices.with_options, header_row=2)
    assert not workspace.restorable
    revise(workspace, Choices.with_options, header_row=None)
    assert workspace.restorable == {1, 2}
    revise(workspace, Choices.with_target, "y")
    source = Source("t.csv", frame=mixed_frame(60, seed=1))
    workspace.rerun(on_newer_table(workspace.state, source, ReadOptions(), Monitor()))
    with pytest.raises(InputError, match="only in its history"):
        reopened(workspace, tmp_path)
    workspace = Workspace.from_project(tmp_path / "p.discern", Monitor())
    assert (workspace.runs.last, sorted(workspace.runs.earlier)) == (None, [1, 2])
    with pytest.raises(InputError, match="another version of the table"):
        workspace.restore(1)
    workspace.save_kept_model(1, tmp_path / "m.dmodel").run()
    assert load_model(tmp_path / "m.dmodel").classes == ("no", "yes")


def test_a_file_that_changed_on_disk_is_noticed(workspace, trainings):
    workspace.train().run()
    mixed_frame(80, seed=1).to_csv(workspace.problem.table.source.path, index=False)
    revise(workspace, Choices.with_kind, "noise", Kind.TEXT)
    with pytest.raises(InputError, match="table has changed"):
        workspace.restore(1).run()
    assert not workspace.is_result_current


def test_kept_runs_are_checked_on_opening_and_packed_once(
    workspace, trainings, tmp_path, monkeypatch
):
    workspace.train().run()
    workspace.train().run()
    state, path = workspace.state, tmp_path / "bad.discern"
    (run,) = state.kept
    result = run.record.result

    def with_result(**changes):
        return replace(run, record=replace(run.record, result=replace(result, **changes)))

    for kept in (
        [with_result(scored_rows=result.scored_rows + 1)],
        [with_result(oof_predictions=result.oof_predictions * np.nan)],
        [with_result(model=replace(result.model, encoders=result.model.encoders[:1]))],
        [replace(run, number=2)],
        [replace(run, number=7)],
        [run, run],
    ):
        save_project(replace(state, kept=tuple(kept)), path)
        with pytest.raises(InputError, match="is damaged"):
            open_project(path)
    workspace = reopened(workspace, tmp_path)
    monkeypatch.setattr("engine.storage.kept_runs.write_archive", None)
    assert reopened(workspace, tmp_path).restorable == {1, 2}


@pytest.mark.parametrize("name", ["rules-v1", "rules-v2"])
def test_an_older_projects_run_is_kept_when_another_follows(name, tmp_path):
    workspace = Workspace.from_project(FIXTURES / f"{name}.discern", Monitor())
    before, number = seen(workspace), workspace.runs.current_number
    assert list(workspace.runs.kept) == [number]
    workspace.train().run()
    workspace = reopened(workspace, tmp_path)
    workspace.restore(number).run()
    assert seen(workspace) == before


def test_a_reopened_projects_columns_are_judged_afresh_for_another_target(tmp_path):
    frame = mixed_frame(120)
    frame.assign(shade=frame.colour.str.upper() + "!", echo=frame.y + "!").to_csv(
        path := tmp_path / "t.csv", index=False
    )
    fresh = Workspace.from_table(Source.file(path), Choices(), Monitor())
    revise(fresh, Choices.with_target, "y")
    revise(fresh, Choices.with_role, "noise", Role.IGNORED)
    saved = reopened(fresh, tmp_path)
    assert [saved.problem.roles[name] for name in ("shade", "echo")] == [Role.INPUT, Role.IGNORED]
    for workspace in (fresh, saved):
        revise(workspace, Choices.with_target, "colour")
    assert saved.problem.roles == fresh.problem.roles
    assert saved.problem.roles["shade"] is saved.problem.roles["noise"] is Role.IGNORED
