import numpy as np
from exports import run_check_script, run_python, text
from helpers import mixed_frame

from engine.base.settings import ColumnChoice
from gui.dialogs.export import ExportDialog


def opened(user):
    user.wait()
    return next(each for each in user.window.findChildren(ExportDialog) if each.isVisible())


def test_sql_takes_the_best_model_that_fits_and_leaves_the_delivered_one(user, table, tmp_path):
    user.open(table)
    user.train(seconds=1.5)
    user.training.decide_by(threshold=0.2)
    user.wait()
    result, revision = user.result, user.session.workspace.revision
    user.press(user.visit("results"), "Export…")
    dialog = opened(user)
    assert dialog.obstacle.isVisible() and "95% interval" in dialog.cost.text()
    assert (dialog.models.currentIndex(), dialog.key.value) == (0, "key")

    user.save_as(tmp_path / "q.sql")
    (mine := tmp_path / "q-sql-guide.html").write_text("mine")
    user.press(dialog, "Export…")
    assert mine.name in dialog.error.text and not (tmp_path / "q.sql").exists()
    mine.unlink()
    user.press(dialog, "Export…")
    assert dialog.guide.isVisible() and not dialog.error.isVisible()
    assert run_check_script(text(dialog.saved[-1]))[1] == 0
    assert dialog.models.value in text(mine) and "above 0.2." in text(mine)
    assert user.result is result and user.session.workspace.revision == revision

    dialog.reject()
    user.wizard.project_controller.save_model(tmp_path / "m.dmodel")
    user.wait()
    user.start()
    user.open(tmp_path / "m.dmodel")
    user.act("Export model…")
    dialog = opened(user)
    assert "open its project" in dialog.obstacle.text and not dialog.save.isEnabled()
    dialog.formats.setCurrentIndex(1)
    user.wait()
    user.save_as(tmp_path / "m.onnx")
    user.press(dialog, "Export…")
    assert not dialog.obstacle.isVisible()
    assert run_python(dialog.saved[1])[0]["probabilities"].shape == (1, 2)


def test_one_button_trains_without_the_free_text(user, tmp_path):
    words = np.random.default_rng(0).choice(list("abcdefghij"), (2, 300, 6))
    notes, remarks = ([" ".join(f"word{each}" for each in row) for row in own] for own in words)
    frame = mixed_frame()
    frame.insert(0, "notes", notes)
    frame.insert(0, "remarks", remarks)
    frame.to_csv(path := tmp_path / "t.csv", index=False)
    user.open(path)
    user.train(seconds=0.3, columns=ColumnChoice.ALL)
    user.act("Export model…")
    dialog = opened(user)
    assert "“remarks”, “notes”" in dialog.obstacle.text and not dialog.save.isEnabled()
    user.press(dialog, "Train without it")
    assert user.result.model.columns_used == ("a", "b", "noise", "colour")
