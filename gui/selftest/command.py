"""Running the self-test's steps in a window of its own, with preferences of its own."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from engine.base.errors import InputError
from gui.app.launch import attend, start_application


def selftest(screenshots: Path | None, say: Callable[[list[str]], None]) -> dict[str, object]:
    """Qt's platform and each step's seconds. A step that fails raises an InputError."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if (application := start_application("en")) is None:
        raise InputError("The self-test failed: the window cannot open.")
    from gui.app import preferences
    from gui.selftest.driver import Driver
    from gui.selftest.steps import STEPS
    from gui.window import MainWindow

    if screenshots:
        screenshots.mkdir(parents=True, exist_ok=True)
    seconds: dict[str, float] = {}
    with tempfile.TemporaryDirectory(prefix="Discern 自检 ", ignore_cleanup_errors=True) as folder:
        preferences.keep_in(Path(folder))
        window = MainWindow()
        attend(application, window)
        window.resize(1280, 720)
        window.show()
        driver = Driver(window, Path(folder), screenshots)
        try:
            for step in STEPS:
                name, started = step.__name__.replace("_", " "), time.perf_counter()
                driver.step = name
                step(driver)
                seconds[name] = time.perf_counter() - started
                say([f"ok  {name} ({seconds[name]:.1f} s)"])
        finally:
            window.close_for_good()
    return {"platform": application.platformName(), "steps": seconds}
