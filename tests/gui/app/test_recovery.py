"""Work that a crash left behind."""

import subprocess
import sys

from PySide6.QtWidgets import (
    QMessageBox,
)

from gui.app import preferences


def test_work_is_recovered_after_a_crash_and_gone_after_a_proper_close(user, table, tmp_path):
    user.wait(lambda: user.window.wizard)
    script = f"""
import os
from pathlib import Path
from gui.app.launch import start_application
application = start_application("en")
from gui.app import preferences
from gui.controllers import project
from gui.selftest.driver import Driver
from gui.window import MainWindow
preferences.keep_in(Path({str(tmp_path / "preferences")!r}))
project.AUTOSAVE_MS = 50
driver = Driver(MainWindow(), Path(), None)
driver.window.open_path(Path({str(table)!r}))
driver.wait(lambda: driver.window.wizard.session.problem)
driver.wizard.session.change_settings(seconds=0.4)
driver.wizard.run()
driver.wait(lambda: any(preferences.recovery_folder().glob("*.discern")))
print(driver.wizard.training.trained.result.scores.log_loss, flush=True)
os._exit(9)
"""
    crashed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert crashed.returncode == 9, crashed.stderr
    user.start()
    user.wait(user.window.recovery.isVisible)
    user.press(user.window.recovery, "Recover")
    assert user.result.scores.log_loss == float(crashed.stdout)
    recovering = user.window
    user.start()
    user.wait(lambda: user.window.wizard)
    assert not user.window.recovery.isVisible()
    user.window = recovering
    user.act("Quit")
    user.answer(QMessageBox.StandardButton.Discard)
    assert not list(preferences.recovery_folder().iterdir())
