"""Clicking, waiting and checking, for the self-test."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QAbstractButton

from engine.base.errors import InputError
from gui.window import MainWindow

if TYPE_CHECKING:
    from gui.wizard import Wizard

_PATIENCE_SECONDS = 180


class Driver:
    def __init__(self, window: MainWindow, folder: Path, screenshots: Path | None) -> None:
        self.window, self.folder, self.step = window, folder, ""
        self._screenshots, self._taken = screenshots, 0

    @property
    def wizard(self) -> "Wizard":
        assert self.window.wizard is not None
        return self.window.wizard

    def expect(self, holds: object, what: str) -> None:
        if not holds:
            self.look("failure")
            raise InputError(f"The self-test failed at “{self.step}”: {what}")

    def wait(self, until: Callable[[], object] = lambda: True) -> None:
        """Until the engine is idle and the condition holds. An error in the window fails."""
        end = time.perf_counter() + _PATIENCE_SECONDS
        while True:
            self._pause(20)
            self.expect(not self.window.error.text, self.window.error.text)
            if self.window.runner.is_idle and until():
                return
            self.expect(time.perf_counter() < end, "it took too long.")

    def _pause(self, milliseconds: int) -> None:
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def click(self, button: QAbstractButton) -> None:
        self.expect(
            button.isVisible() and button.isEnabled(), f"“{button.text()}” cannot be pressed."
        )
        button.click()
        self.wait()

    def visit(self, step: str) -> None:
        self.wizard.go_to(step)
        self.wait()

    def look(self, name: str) -> None:
        if self._screenshots:
            self._taken += 1
            self._pause(150)
            self.window.grab().save(str(self._screenshots / f"{self._taken:02d}-{name}.png"))
