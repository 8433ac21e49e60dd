import subprocess
import sys
from pathlib import Path

from helpers import mixed_frame
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from engine.base.catalogue import SAMPLES
from gui.app import preferences

ROOT = Path(__file__).parents[2]


def test_the_window_appears_before_the_heavy_imports():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "import main, gui.app.launch, engine.cli.parser, gui.window;"
        "window = gui.window.MainWindow(); window.show();"
        "print(sorted({'numpy', 'pandas', 'sklearn', 'lightgbm'} & set(sys.modules)));"
        "window.runner.close()"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "[]"
    )


def test_every_sample_opens_ready_to_run(user):
    for name, sample in SAMPLES.items():
        user.window.open_sample(name)
        user.wait()
        assert user.session.problem.target.name == sample.target
        assert user.wizard.run_button.isEnabled()


def test_drop_paste_and_recent_files(user, table):
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(table))])
    plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *plain))
    user.wait()
    assert user.wizard.data.headline.text() == "300 rows, 6 columns"
    assert preferences.recent_files() == [table]
    QApplication.clipboard().setText(mixed_frame(40).to_csv(sep="\t", index=False))
    user.window.menus.actions["Paste table"].trigger()
    user.wait()
    assert user.wizard.data.headline.text() == "40 rows, 5 columns"


def test_closing_mid_run_ends_the_engine_thread(user, table):
    user.open(table)
    user.session.change_settings(seconds=600)
    user.click(user.wizard.run_button)
    user.wait(lambda: user.training.live.curves)
    assert not user.window.close()
    user.answer(QMessageBox.StandardButton.Discard)
    assert not user.window.isVisible()
    assert not user.window.runner.topics


def test_errors_are_sentences_and_leave_the_work_untouched(
    user, table, tmp_path, monkeypatch, private_log
):
    user.open(table)
    user.train()
    problem, trained = user.session.problem, user.training.trained
    (tmp_path / "empty.csv").touch()
    user.open(tmp_path / "empty.csv")
    user.answer(QMessageBox.StandardButton.Discard)
    assert user.window.error.text == "The file is empty."
    monkeypatch.setattr("engine.study.train", lambda *_, **__: 1 / 0)
    user.train()
    assert str(private_log) in user.window.error.text
    assert "ZeroDivisionError" in private_log.read_text()
    assert (user.session.problem, user.training.trained) == (problem, trained)
    assert user.training.is_current


def test_quitting_asks_before_a_model_is_lost(user, table, tmp_path, monkeypatch):
    user.open(table)
    user.train()
    user.window.menus.actions["Quit"].trigger()
    user.answer(QMessageBox.StandardButton.Cancel)
    assert user.window.isVisible()
    user.save_as(tmp_path / "p.discern")
    user.window.menus.actions["Quit"].trigger()
    user.answer(QMessageBox.StandardButton.Save)
    assert (tmp_path / "p.discern").exists()
    assert not user.window.isVisible()
