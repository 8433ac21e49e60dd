import gc
import threading

import pytest
from helpers import mixed_frame
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QMessageBox

from gui.window import MainWindow


class User:
    """Drives the window as a person would."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def wizard(self):
        return self.window.wizard

    @property
    def session(self):
        return self.wizard.session

    def wait(self, condition=None):
        idle = condition or (lambda: not self.window.runner.topics)
        self.qtbot.waitUntil(lambda: bool(idle()), timeout=60_000)

    def click(self, widget):
        assert widget.isVisible()
        assert widget.isEnabled()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)

    def choose(self, choice, text):
        choice.setCurrentText(text)
        assert choice.currentText() == text
        choice.activated.emit(choice.currentIndex())
        self.wait()

    def visit(self, tab):
        steps = self.wizard.steps
        place = steps.tabRect(self.wizard.tabs.index(tab)).center()
        self.qtbot.mouseClick(steps, Qt.MouseButton.LeftButton, pos=place)
        return tab

    def open(self, path):
        self.window.open_path(path)
        self.wait()

    def answer(self, choice):
        box = next(box for box in self.window.findChildren(QMessageBox) if box.isVisible())
        self.click(box.button(choice))
        self.wait()

    def train(self, seconds=0.5):
        self.session.change_settings(seconds=seconds)
        self.click(self.wizard.run_button)
        self.wait()


@pytest.fixture
def user(qtbot, tmp_path):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    # As in the app, garbage is collected on the window's thread only.
    gc.disable()
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    yield User(qtbot, window)
    window.close()
    window.deleteLater()
    qtbot.wait(1)
    gc.collect()
    gc.enable()
    assert "engine" not in [thread.name for thread in threading.enumerate()]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.csv"
    mixed_frame().assign(key=range(300))[["key", "a", "b", "noise", "colour", "y"]].to_csv(
        path, index=False
    )
    return path
