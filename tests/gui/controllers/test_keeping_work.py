"""Quitting, logging out, and two windows on one project."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from engine.storage.project_file import open_project
from gui.app import preferences

Answer = QMessageBox.StandardButton


def test_two_windows_keep_both_their_runs_whatever_the_project_is_called(user, table, tmp_path):
    user.open(table)
    path = user.save_as(tmp_path / "churn v1.2")
    user.act("Save project")
    first = user.window
    user.start()
    user.open(preferences.recent_files()[0])
    assert user.wizard.project_controller.project == path
    user.train(0.2, seed=1)
    user.act("Save project")
    user.act("Save project")
    theirs = path.read_bytes()
    user.window = first
    user.train(0.2, seed=2)
    user.act("Save project")
    user.answer(Answer.Cancel)
    assert user.window.isWindowModified()
    user.act("Quit")
    user.answer(Answer.Save)
    user.answer(Answer.Save)
    assert not user.window.isVisible()
    assert path.read_bytes() == theirs
    assert open_project(tmp_path / "churn v1.2 (2).discern").result.settings.seed == 2


@pytest.fixture
def training(user, table):
    user.open(table)
    user.session.change_settings(seconds=600)
    user.click(user.wizard.run_button)
    user.wait(lambda: user.training.live.boards)
    return user


def questions(window):
    return [box for box in window.findChildren(QMessageBox) if box.isVisible()]


def autosaved():
    (path,) = preferences.recovery_folder().glob("*.discern")
    return open_project(path)


def test_a_quit_event_asks_once_and_training_goes_on(training, qapp):
    for _ in range(2):
        QApplication.sendEvent(qapp, event := QEvent(QEvent.Type.Quit))
        assert not event.isAccepted()
        assert len(questions(training.window)) == 1
    assert training.window.isVisible()
    assert training.session.is_doing("train")


@pytest.mark.parametrize("may_ask", [True, False])
def test_logging_out_keeps_the_best_so_far_and_asks_if_it_may(training, may_ask):
    manager = Mock(allowsInteraction=lambda: may_ask)
    training.window.before_logout(manager)
    assert autosaved().result.stopped
    assert manager.cancel.called == bool(questions(training.window)) == may_ask
    training.window.close_unattended()
    assert autosaved().result.stopped


@pytest.mark.skipif(os.name != "posix", reason="needs Unix's signals")
def test_a_signal_in_mid_run_leaves_the_best_so_far_in_the_autosave(table, tmp_path):
    script = f"""
import os, signal
from pathlib import Path
from gui.app.launch import attend, start_application
application = start_application("en")
from gui.app import preferences
from gui.selftest.driver import Driver
from gui.window import MainWindow
preferences.keep_in(Path({str(tmp_path)!r}))
driver = Driver(window := MainWindow(), Path(), None)
attend(application, window)
window.show()
window.open_path(Path({str(table)!r}))
driver.wait(lambda: window.wizard.session.problem)
window.wizard.session.change_settings(seconds=600)
window.wizard.run()
training = window.wizard.training
training.progressed.connect(lambda: training.live.boards and os.kill(os.getpid(), {signal.SIGTERM}))
raise SystemExit(application.exec())
"""
    root = Path(__file__).parents[3]
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120, cwd=root)
    preferences.keep_in(tmp_path)
    assert autosaved().result.stopped
