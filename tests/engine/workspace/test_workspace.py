from dataclasses import replace

import pytest
from helpers import mixed_frame

from engine.base.errors import InputError
from engine.base.files import Watched
from engine.base.progress import Monitor, Stopped
from engine.base.settings import MethodName, Metric, Policy, ReadOptions, Role
from engine.storage.project_file import save_project
from engine.tables.table import Source
from engine.workspace import analyses
from engine.workspace.choices import Choices
from engine.workspace.newer_table import on_newer_table
from engine.workspace.prediction import PredictionState
from engine.workspace.workspace import Workspace

COSTS = Policy(miss_cost=5.0, cheapest=True)


def revise(workspace, edit, *arguments, **changes):
    return workspace.revise(edit(workspace.choices, workspace.problem, *arguments, **changes))


def test_a_result_is_current_again_when_a_setting_is_put_back(workspace, trainings):
    workspace.train().run()
    workspace.change_settings(seed=1)
    assert not workspace.is_result_current
    workspace.change_settings(seed=0)
    assert workspace.is_result_current


def test_a_failed_revision_leaves_everything_but_newer_settings(workspace, trainings):
    workspace.change_settings(metric=Metric.F1)
    workspace.train().run()
    before = workspace.choices
    job = revise(workspace, Choices.with_options, header_row=5000)
    assert not workspace.is_result_current
    workspace.change_settings(seed=4)
    with pytest.raises(InputError):
        job.run()
    assert workspace.choices == before.with_settings(seed=4)
    workspace.change_settings(seed=0)
    assert workspace.is_result_current


def test_costs_last_as_long_as_the_classes_and_every_run_is_in_the_history(workspace, trainings):
    workspace.train(COSTS).run()
    revise(workspace, Choices.with_role, "b", Role.IGNORED).run()
    assert workspace.train().run().model.policy == COSTS
    revise(workspace, Choices.with_target_spec, positive="no").run()
    assert workspace.train().run().model.policy == Policy()
    workspace.runs.decide_by(lambda policy: replace(policy, decided=0.5)).run()
    assert len(workspace.runs.history) == 3
    assert workspace.is_result_current


@pytest.mark.parametrize(("target", "policy"), [("y", COSTS), ("colour", None)])
def test_a_rerun_keeps_costs_only_for_the_target_that_had_them(
    workspace, trainings, target, policy
):
    workspace.train(COSTS).run()
    if job := revise(workspace, Choices.with_target, target):
        job.run()
    source = Source("newer", frame=mixed_frame(100, seed=1))
    workspace.rerun(on_newer_table(workspace.state, source, ReadOptions(), Monitor())).run()
    problem, options = trainings[-1]
    assert (problem.table.rows, problem.target.name) == (100, target)
    assert options == {"policy": policy, "deliver": None}
    assert workspace.is_result_current
    assert len(workspace.state.history) == 2


def test_an_analysis_depends_only_on_its_own_settings(workspace):
    def diagnosis(with_reduct=False):
        return analyses.diagnosis(workspace.choices.settings, with_reduct)

    found = workspace.analyses.job(diagnosis(), workspace.problem).run()
    workspace.change_settings(seconds=1, cores=1)
    assert workspace.current(diagnosis()) is found
    assert workspace.current(diagnosis(with_reduct=True)) is None
    workspace.change_settings(seed=1)
    assert workspace.current(diagnosis()) is None


def test_a_stopped_analysis_is_not_started_again_unasked(workspace):
    analysis, cache = analyses.reduction(workspace.choices.settings), workspace.analyses
    (monitor := Monitor()).stop()
    with pytest.raises(Stopped):
        cache.job(analysis, workspace.problem).run(monitor)
    assert cache.job(analysis, workspace.problem) is None
    cache.forget_failures()
    assert cache.job(analysis, workspace.problem).run() is workspace.current(analysis)


def test_what_is_unsaved_and_a_stale_result_stays_stale_in_a_file(workspace, tmp_path):
    workspace.change_settings(method=MethodName.RULES)
    assert not workspace.has_unsaved_work
    workspace.train().run()
    assert workspace.has_unsaved_work
    workspace.save_model(tmp_path / "m.dmodel").run()
    assert not workspace.has_unsaved_work
    workspace.save_project(Watched(path := tmp_path / "p.discern")).run()
    assert Workspace.from_project(path, Monitor()).is_result_current
    assert Workspace.from_autosave(path, Monitor()).has_unsaved_work

    revise(workspace, Choices.with_role, "b", Role.IGNORED).run()
    assert workspace.has_unsaved_work
    workspace.save_project(workspace.file).run()
    reopened = Workspace.from_project(path, Monitor())
    assert not (workspace.has_unsaved_work or reopened.has_unsaved_work)
    assert not reopened.is_result_current
    assert reopened.runs.last.problem.roles["b"] is Role.INPUT


def test_a_run_on_other_cells_is_left_out_of_a_project_but_is_autosaved(workspace, tmp_path):
    workspace.change_settings(method=MethodName.RULES)
    workspace.train().run()
    revise(workspace, Choices.with_options, header_row=2).run()
    with pytest.raises(InputError, match="only in its history"):
        workspace.save_project(Watched(tmp_path / "p.discern")).run()
    assert workspace.has_unsaved_work
    save_project(workspace.autosave_state, path := tmp_path / "autosave.discern")
    assert Workspace.from_autosave(path, Monitor()).is_result_current


def test_scored_rows_go_with_their_model(workspace, trainings):
    workspace.train().run()
    prediction = PredictionState()
    prediction.use_trained(workspace.runs.last)
    prediction.choose_file(path := workspace.problem.table.source.path)
    assert prediction.score().run().scored is prediction.scored
    assert prediction.score() is None
    workspace.change_settings(seed=1)
    assert prediction.is_stale(workspace)
    prediction.use_saved(replace(prediction.model), path)
    assert (prediction.path, prediction.scored) == (path, None)
    assert not prediction.is_stale(workspace)
