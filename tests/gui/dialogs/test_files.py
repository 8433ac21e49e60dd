import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QWidget

from gui.app import preferences
from gui.dialogs import files as file_dialogs

Answer = QMessageBox.StandardButton


def ask(qtbot, kinds, *replies):
    """Reply to each dialog in turn: with a name to type, a button, or None to cancel."""
    qtbot.addWidget(parent := QWidget())
    left, asked, timer = list(replies), [], QTimer(interval=5)

    def reply():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QMessageBox):
            asked.append(dialog.text())
            dialog.button(left.pop(0)).click()
        elif isinstance(dialog, QFileDialog) and (name := left.pop(0)):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(name))
            dialog.accept()
        elif dialog:
            dialog.reject()

    timer.timeout.connect(reply)
    timer.start()
    path = file_dialogs.ask_to_save(parent, "Save", "table", kinds)
    timer.stop()
    assert not left
    return path, asked


@pytest.mark.parametrize("has_default", [True, False])
@pytest.mark.parametrize(
    ("kinds", "typed", "written"),
    [
        (file_dialogs.PROJECTS, "churn v1.2", "churn v1.2.discern"),
        (file_dialogs.PROJECTS, "churn", "churn.discern"),
        (file_dialogs.MODELS, "churn.csv", "churn.csv.dmodel"),
        (file_dialogs.REPORTS, "q1.PDF", "q1.PDF"),
        (file_dialogs.EXPORTS, "rows.tsv", "rows.tsv"),
        (file_dialogs.PICTURES, "fig. 1", "fig. 1.png"),
    ],
)
def test_a_save_dialog_adds_the_suffix(
    qtbot, tmp_path, monkeypatch, kinds, typed, written, has_default
):
    preferences.keep_in(tmp_path)
    if not has_default:
        monkeypatch.setattr(QFileDialog, "setDefaultSuffix", lambda *_: None)
    assert ask(qtbot, kinds, tmp_path / typed) == (tmp_path / written, [])


def test_a_save_dialog_asks_about_the_file_that_it_will_write(qtbot, tmp_path):
    preferences.keep_in(tmp_path)
    typed, real = tmp_path / "v1.2", tmp_path / "v1.2.discern"
    real.touch()
    question = "“v1.2.discern” already exists. Replace it?"
    assert ask(qtbot, file_dialogs.PROJECTS, typed, Answer.No, None) == (None, [question])
    assert ask(qtbot, file_dialogs.PROJECTS, typed, Answer.Yes) == (real, [question])
    real.chmod(0o444)
    path, (refusal,) = ask(qtbot, file_dialogs.PROJECTS, typed, Answer.Ok, None)
    assert path is None
    assert "read-only" in refusal
