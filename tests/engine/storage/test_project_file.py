from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import contents, mixed_frame

from engine import study
from engine.base.errors import InputError
from engine.base.settings import MethodName, ReadOptions, Role, TargetSpec, TrainSettings
from engine.inference.scoring import score_table
from engine.storage.project import ProjectState
from engine.storage.project_file import open_project, save_project
from engine.tables.audit.problem import audit

FIXTURES = Path(__file__).parents[2] / "fixtures"
SAVED = sorted(FIXTURES.glob("*.discern"))


def test_a_project_reopens_whole_after_its_source_is_gone(read, tmp_path):
    frame = mixed_frame().assign(code=[f"{n % 7:03d}" for n in range(300)], when="03/04/2020")
    table = read("Report\n" + frame.to_csv(index=False, sep=";", decimal=","), date_order="mdy")
    target_spec, settings = (
        TargetSpec("y", roles={"noise": Role.IGNORED}),
        TrainSettings(seconds=0.6),
    )
    problem = audit(table, target_spec)
    result = study.train(problem, settings)
    table.source.path.unlink()
    work = ProjectState(problem, ReadOptions(date_order="mdy"), target_spec, settings, result)
    save_project(work, tmp_path / "p.discern")
    project = open_project(tmp_path / "p.discern")
    again = project.problem
    assert contents(again.table) == contents(table)
    assert (again.roles, project.settings) == (problem.roles, settings)
    assert (project.result.leaderboard, project.result.record) == (
        result.leaderboard,
        result.record,
    )
    np.testing.assert_array_equal(project.result.oof_predictions, result.oof_predictions)


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_a_released_project_opens_scores_and_continues(path):
    project = open_project(path)
    problem, result = project.problem, project.result
    _, data = study.prepare(problem, result.settings.seed, folds=result.folds)
    np.testing.assert_array_equal(problem.rows[data.plan.scored], result.scored_rows)
    assert len(result.oof_predictions) == len(result.scored_rows)
    # The source does not have the rows of a stacked file.
    n_labelled = np.count_nonzero(problem.rows < problem.table.raw.rows)
    source = replace(problem.table.source, related=problem.table.related)
    assert score_table(result.model, source).summary.labelled == n_labelled
    if result.settings.method is MethodName.EVOLUTION:
        further = study.train(problem, result.settings, resume=result.evolved)
        assert further.evolved.generations == 2 * result.evolved.generations


def test_a_cut_project_or_a_model_is_refused(tmp_path):
    for content in (SAVED[0].read_bytes()[:-40], (FIXTURES / "rules-v1.dmodel").read_bytes()):
        (tmp_path / "p.discern").write_bytes(content)
        with pytest.raises(InputError, match="not a Discern project"):
            open_project(tmp_path / "p.discern")
