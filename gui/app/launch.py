"""Starting the window, or saying in a sentence why it cannot start."""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from engine.base.signals import termination_signals

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from gui.window import MainWindow

APT_LINE = (
    "sudo apt install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libgomp1 "
    "libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-image0 "
    "libxcb-render-util0 libxcb-shape0 libxcb-xkb1 fonts-dejavu-core"
)


def _cannot_start(cause: str) -> None:
    remedy = f"; on Debian or Ubuntu, run: {APT_LINE}" if sys.platform == "linux" else "."
    print(f"Discern cannot open its window because {cause}{remedy}", file=sys.stderr, flush=True)


def launch(path: Path | None) -> int:
    if (application := start_application()) is None:
        return 2
    from gui.window import MainWindow

    window = MainWindow()
    attend(application, window)
    window.show()
    if path is not None:
        window.open_path(path)
    return application.exec()


def start_application(language_choice: str | None = None) -> "QApplication | None":
    """None, once the cause has been said, if there can be no window."""
    has_screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform == "linux" and not has_screen:
        print(
            "Discern cannot open its window because there is no display; "
            "“discern --help” lists the commands that need none.",
            file=sys.stderr,
        )
        return None
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        _cannot_start(f"a system library that Qt needs is missing ({error})")
        return None

    def on_qt_message(kind: QtMsgType, _: object, __: str) -> None:
        # Qt is about to abort, which no Python code can catch.
        if kind is QtMsgType.QtFatalMsg:
            _cannot_start("Qt cannot reach the display, or lacks a system library")
            os._exit(2)

    qInstallMessageHandler(on_qt_message)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    application.setApplicationName("Discern")
    application.setOrganizationName("Discern")
    from gui.app import language, preferences

    language.install(application, language_choice or preferences.language())
    return application


def attend(application: "QApplication", window: "MainWindow") -> None:
    """Pass on to the window what happens to the process."""
    from PySide6.QtCore import QEvent, QObject, Qt, QTimer
    from PySide6.QtGui import QFileOpenEvent

    class Opener(QObject):
        def eventFilter(self, _: QObject, event: QEvent) -> bool:
            if isinstance(event, QFileOpenEvent):
                window.open_path(Path(event.file()))
            return False

    if sys.platform == "darwin":
        # There, a double-clicked file comes as an event and not as an argument.
        application.installEventFilter(Opener(window))
    sys.excepthook = lambda _, error, __: window.show_error(error)

    def terminate() -> None:
        window.close_unattended()
        application.exit()

    # A handler runs in the middle of whatever the window is doing, so it only schedules a call.
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window, window.quit))
    for number in termination_signals():
        signal.signal(number, lambda *_: QTimer.singleShot(0, window, terminate))
    application.commitDataRequest.connect(window.before_logout, Qt.ConnectionType.DirectConnection)
    # Windows ends a session with this alone, and closes no window.
    application.aboutToQuit.connect(window.close_unattended)
    # Painting calls into Python for every cell, and each call waits this long for a busy engine.
    sys.setswitchinterval(0.0005)
    # Collected on the engine thread, a Qt object would be destroyed there and crash the process.
    gc.disable()
    collector = QTimer(window, interval=1000)
    collector.timeout.connect(_collect_garbage)
    collector.start()


def _collect_garbage() -> None:
    counts, limits = gc.get_count(), gc.get_threshold()
    if due := [age for age in range(3) if counts[age] > limits[age]]:
        gc.collect(max(due))
