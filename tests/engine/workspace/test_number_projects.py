"""A project that predicts a number is saved, opened, replayed and rerun as one of classes is."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import priced_frame

from engine.base.files import Watched
from engine.base.progress import Monitor
from engine.base.settings import MethodName, Metric, Policy, ReadOptions, Role, TargetSpec, TaskKind
from engine.inference.scoring import score_table
from engine.storage.project_file import save_project
from engine.tables.table import Source
from engine.training import delivery
from engine.workspace.choices import Choices
from engine.workspace.newer_table import on_newer_table
from engine.workspace.workspace import Workspace

FIXTURES = Path(__file__).parents[2] / "fixtures"


def opened(path):
    return Workspace.from_project(FIXTURES / path, Monitor())


def on_frame(frame, **target_spec):
    choices = Choices(target_spec=TargetSpec("y", **target_spec)).with_settings(seconds=0.3)
    return Workspace.from_table(Source("t", frame=frame), choices, Monitor())


def reopened(workspace, folder):
    workspace.save_project(Watched(folder / "p.discern")).run()
    return opened(folder / "p.discern")


def change_target(workspace, **changes):
    workspace.revise(workspace.choices.with_target_spec(workspace.problem, **changes)).run()


def scored(model, frame):
    """(n_rows, 3): the prediction, low and high."""
    found = score_table(model, Source("new", frame=frame))
    return np.column_stack([found.predicted, found.bounds])


def test_the_saved_project_is_current_and_scores_as_it_did():
    workspace, then = opened("number-v3.discern"), pd.read_csv(FIXTURES / "number-v3.csv")
    model, (run,) = workspace.runs.last.result.model, workspace.runs.history
    assert workspace.is_result_current
    assert (run.metric, run.unit, run.accuracy) == (Metric.RMSE, "$", None)
    assert run.mae < run.rmse == run.score
    assert model.policy.coverage == 0.8
    np.testing.assert_allclose(scored(model, then), then[["prediction", "low", "high"]], rtol=1e-3)


@pytest.mark.parametrize(
    ("roles", "scheme", "settings"),
    [
        ({}, "stratified", {"published": True}),
        ({"shop": Role.GROUP}, "grouped", {"metric": Metric.MAE}),
        ({"day": Role.TIME}, "time", {"metric": Metric.R2}),
    ],
)
def test_a_reopened_project_replays_exactly_on_one_core(tmp_path, roles, scheme, settings):
    frame = priced_frame(150).assign(shop=np.arange(150) % 30, day=np.arange(150) // 2)
    workspace = on_frame(frame, roles=roles)
    workspace.change_settings(**settings)
    first = workspace.train(Policy(coverage=0.8)).run()
    again = reopened(workspace, tmp_path).runs.replay(cores=1).run()
    assert (first.scheme, again.scheme) == (scheme, scheme)
    assert first.scores.r2 > 0.3
    assert delivery.are_identical(again, first)
    np.testing.assert_array_equal(again.oof_intervals, first.oof_intervals)
    np.testing.assert_array_equal(scored(again.model, frame), scored(first.model, frame))
    folds = pd.Series(first.targets.folds)
    if scheme == "grouped":
        assert (folds.groupby(frame.shop.to_numpy()[first.scored_rows]).nunique() == 1).all()
    if scheme == "time":
        assert folds.is_monotonic_increasing
        assert first.scored_rows.min() > 0


def test_other_classes_outdate_the_run_and_drop_its_aim_but_keep_it_on_file(tmp_path):
    workspace = opened("number-v3.discern")
    workspace.change_settings(metric=Metric.MAE)
    change_target(workspace, task=None, ranges=3)
    assert workspace.choices.settings.metric is None
    save_project(workspace.autosave_state, tmp_path / "autosave.discern")
    workspace = Workspace.from_autosave(tmp_path / "autosave.discern", Monitor())
    assert (workspace.problem.is_number, workspace.runs.last.problem.is_number) == (False, True)
    assert not workspace.is_result_current
    workspace.change_settings(method=MethodName.RULES)
    workspace.train().run()
    runs = [(run.metric.task, run.unit) for run in reopened(workspace, tmp_path).runs.history]
    assert runs == [(TaskKind.NUMBER, "$"), (TaskKind.CLASSES, None)]


def test_a_method_for_classes_is_dropped_when_the_target_becomes_a_number():
    workspace = on_frame(priced_frame(80), ranges=3)
    workspace.change_settings(method=MethodName.EVOLUTION, metric=Metric.F1, seed=3)
    change_target(workspace, ranges=None)
    settings = workspace.choices.settings
    assert (settings.method, settings.metric, settings.seed) == (MethodName.AUTO, None, 3)


def test_a_rerun_keeps_the_task_and_the_coverage_though_the_new_values_are_few(tmp_path):
    workspace = on_frame(priced_frame(80))
    workspace.train(Policy(coverage=0.7)).run()
    workspace, newer = reopened(workspace, tmp_path), priced_frame(90, seed=1)
    newer["y"] = newer.y.round(-5)
    assert not on_frame(newer).problem.is_number
    state = on_newer_table(workspace.state, Source("new", frame=newer), ReadOptions(), Monitor())
    result = workspace.rerun(state).run()
    assert (result.model.is_number, result.model.policy.coverage) == (True, 0.7)
    assert len(result.scored_rows) == 90


def test_a_measurement_that_version_2_refused_is_audited_and_can_be_trained():
    workspace = opened("untrained/measurement-v2.discern")
    roles = workspace.problem.roles
    assert roles["floor"] is roles["with_tax"] is Role.IGNORED
    workspace.change_settings(seconds=0.3)
    assert workspace.train().run().scores.r2 > 0.7


def test_the_ranges_of_version_2_stay_classes():
    workspace = opened("ranges-v2.discern")
    assert workspace.problem.classes == ("under 5254", "5254 to under 12087", "12087 or more")
    assert workspace.is_result_current
    assert workspace.runs.last.result.scores.accuracy == pytest.approx(75 / 90)
