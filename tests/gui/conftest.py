import gc
import threading

import pytest
from helpers import mixed_frame
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QPushButton

from gui.app import preferences
from gui.window import MainWindow
from gui.wizard import STEPS


class User:
    """Drives the window as a person would."""

    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self.monkeypatch, self.windows = qtbot, monkeypatch, []
        self.start()

    def start(self):
        self.window = MainWindow()
        self.windows.append(self.window)
        self.window.resize(1280, 720)
        self.window.show()
        self.window.activateWindow()

    @property
    def wizard(self):
        return self.window.wizard

    @property
    def session(self):
        return self.wizard.session

    @property
    def training(self):
        return self.wizard.training

    @property
    def result(self):
        return self.training.trained.result

    def wait(self, condition=None):
        idle = condition or (lambda: self.window.runner.is_idle)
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

    def visit(self, step):
        steps = self.wizard.steps
        place = steps.tabRect(STEPS.index(step)).center()
        self.qtbot.mouseClick(steps, Qt.MouseButton.LeftButton, pos=place)
        return getattr(self.wizard, step)

    def page(self, kind):
        page = self.visit("results").open_page(kind)
        self.wait()
        return page

    def save_as(self, path):
        """Answer the next save dialogs with this path."""
        for module in ("dialogs.files", "widgets.rules"):
            self.monkeypatch.setattr(f"gui.{module}.ask_to_save", lambda *_: path)
        return path

    def act(self, name):
        assert self.window.menus.actions[name].isEnabled()
        self.window.menus.actions[name].trigger()
        self.wait()

    def press(self, parent, text):
        buttons = parent.findChildren(QPushButton)
        self.click(next(each for each in buttons if each.text() == text and each.isVisible()))
        self.wait()

    def score(self, path):
        tab = self.visit("predict")
        self.wizard.drop(path)
        self.wait()
        return tab

    def open(self, path):
        self.window.open_path(path)
        self.wait()
        # Qt shows a widget that joins a visible layout only on the next turn of the event loop.
        self.qtbot.wait(1)

    def answer(self, choice):
        box = next(box for box in self.window.findChildren(QMessageBox) if box.isVisible())
        self.click(box.button(choice))
        self.wait()

    def train(self, seconds=0.5, **settings):
        self.session.change_settings(seconds=seconds, **settings)
        self.click(self.wizard.run_button)
        self.wait()


@pytest.fixture
def user(qtbot, tmp_path, monkeypatch):
    preferences.keep_in(tmp_path / "preferences")
    # As in the app, garbage is collected on the window's thread only.
    gc.disable()
    yield (user := User(qtbot, monkeypatch))
    for window in user.windows:
        window.close_for_good()
        window.deleteLater()
    qtbot.wait(1)
    gc.collect()
    # What survives was imported or cached, and the next collection need not walk it.
    gc.freeze()
    gc.enable()
    assert "engine" not in [thread.name for thread in threading.enumerate()]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.csv"
    mixed_frame().assign(key=range(300))[["key", "a", "b", "noise", "colour", "y"]].to_csv(
        path, index=False
    )
    return path


@pytest.fixture
def trained(user, table):
    user.open(table)
    user.train()
    return user


@pytest.fixture
def new_rows(tmp_path):
    mixed_frame(120, seed=1).to_csv(tmp_path / "new.csv", index=False)
    return tmp_path / "new.csv"
