import numpy as np
import pandas as pd
from members import only_members
from PySide6.QtWidgets import QLabel, QMessageBox

from gui.dialogs.export import ExportDialog

SAID = "This model holds training rows"


def is_said(widget):
    return any(each.isVisible() and SAID in each.text() for each in widget.findChildren(QLabel))


def test_the_tick_box_gives_a_model_that_says_what_it_holds(user, tmp_path, monkeypatch):
    only_members(monkeypatch, "linear_model", "gaussian_process")
    a, b = np.random.default_rng(0).uniform(-2, 2, (2, 80))
    frame = pd.DataFrame({"a": a, "b": b, "y": np.sin(2 * a) + b * b})
    frame.to_csv(table := tmp_path / "t.csv", index=False)
    user.open(table)
    user.visit("train").keeps_rows.click()
    user.train(seconds=2, folds=2)
    assert user.result.settings.keeps_rows and is_said(user.visit("results"))

    path, asked, choice = user.save_as(tmp_path / "m.dmodel"), [], QMessageBox.StandardButton
    for answer in (choice.Cancel, choice.Save):
        monkeypatch.setattr(
            QMessageBox, "exec", lambda box, to=answer: asked.append(box.text()) or to
        )
        user.press(user.visit("results"), "Save model…")
        assert SAID in asked.pop() and path.exists() == (answer == choice.Save)

    user.act("Export model…")
    dialog = user.window.findChild(ExportDialog)
    assert dialog.models.value != user.result.model.method and not is_said(dialog)
    dialog.formats.setCurrentIndex(1)
    user.wait()
    assert is_said(dialog)
    dialog.reject()

    user.start()
    user.open(path)
    assert is_said(user.window)
    tab = user.score(table)
    assert is_said(tab)
    user.press(tab, "See the full results")
    assert is_said(user.wizard.results)
