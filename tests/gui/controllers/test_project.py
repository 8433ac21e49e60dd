"""Saving the project."""

import numpy as np
from PySide6.QtWidgets import (
    QMessageBox,
)

from engine.base.settings import Role
from gui.tabs.pages.columns import ColumnsPage


def test_a_project_keeps_its_model_even_when_that_is_out_of_date(trained, table, tmp_path):
    trained.page(ColumnsPage)
    before = trained.result
    trained.session.choose_role("b", Role.IGNORED)
    trained.wait()
    path = trained.save_as(tmp_path / "p.discern")
    trained.act("Save project")
    assert not trained.window.isWindowModified()
    table.unlink()
    trained.start()
    trained.open(path)
    np.testing.assert_array_equal(trained.result.oof_predictions, before.oof_predictions)
    assert trained.session.problem.roles["b"] is Role.IGNORED
    assert trained.wizard.results.stale.isVisible()
    assert (len(trained.training.history), trained.training.effects[0].column) == (1, "a")
    assert trained.visit("train").curves.lines


def test_quitting_mid_run_saves_the_best_so_far(user, table, tmp_path):
    user.open(table)
    user.session.change_settings(seconds=600)
    user.click(user.wizard.run_button)
    user.wait(lambda: user.training.live.boards)
    path = user.save_as(tmp_path / "p.discern")
    user.window.quit()
    user.answer(QMessageBox.StandardButton.Save)
    assert not user.window.isVisible()
    user.start()
    user.open(path)
    assert user.result.stopped
