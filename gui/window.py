"""The main window. Whatever its first frame does not need is imported after that has appeared."""

import gc
import sys
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QIcon,
    QPaintEvent,
    QSessionManager,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

import resources
from engine.base.errors import InputError, explain
from engine.base.language import tr
from gui.app import preferences, theme
from gui.start import StartPage
from gui.widgets.basics import button, down, panel
from gui.widgets.messages import Banner

if TYPE_CHECKING:
    from engine.base.progress import Monitor
    from gui.app.help import HelpWindow
    from gui.app.menus import Menus
    from gui.app.recovery import Recovery
    from gui.runner import Runner
    from gui.wizard import Wizard

# None of these makes a widget when it is imported, so all can load on the engine thread.
_HEAVY = (
    "numpy",
    "pandas",
    "engine.tables.audit.problem",
    "sklearn",
    "engine.study",
    "pyqtgraph",
    "gui.wizard",
)


def _load_engine(monitor: "Monitor") -> None:
    for module in _HEAVY:
        monitor.check()
        import_module(module)
    if not gc.get_freeze_count():
        # The libraries' objects live for ever, and walking them would stall each full collection.
        gc.freeze()


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Discern")
        self.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))
        self.setAcceptDrops(True)
        self.wizard: Wizard | None = None
        self.help: HelpWindow | None = None
        self.retry_import = button(tr("Import settings…"), self._retry_import, "link")
        self.error = Banner(
            "error", self.retry_import, button(tr("Dismiss"), self._dismiss_error, "link")
        )
        self.recovery = Banner(
            "notice", button(tr("Recover"), self._recover), button(tr("Discard"), self._discard)
        )
        self._abandoned: Recovery | None = None
        self.start = StartPage(self.choose_file, self.paste, self.open_path, self.open_sample)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start)
        self.setCentralWidget(panel(down(self.error, self.recovery, (self._pages, 1), spacing=0)))
        titles = tr("&File"), tr("&Run"), tr("&View"), tr("&Experiments"), tr("&Help")
        self._empty_menus = [self.menuBar().addMenu(title) for title in titles]
        self.set_theme(preferences.theme())
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        if not self.restoreGeometry(preferences.geometry()):
            self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))
        self._has_loaded = self._is_settled = self._keeps_autosave = False

    @cached_property
    def runner(self) -> "Runner":
        from gui.runner import Runner

        runner = Runner(self)
        runner.errored.connect(self.show_error)
        runner.activity_changed.connect(self._on_activity)
        return runner

    @cached_property
    def menus(self) -> "Menus":
        from gui.app.menus import Menus

        return Menus(self, self, self._empty_menus)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._has_loaded:
            # Only once the whole frame is on the screen: loading competes for the interpreter.
            QTimer.singleShot(0, self, self._load)

    def _load(self) -> None:
        if not self._has_loaded:
            self._has_loaded = True
            self.menus.refresh()
            self._offer_recovery()
            self.runner.submit("start", _load_engine, lambda _: self._built_wizard())

    def show_error(self, error: BaseException) -> None:
        message = explain(error)
        self.error.say(message)
        self.retry_import.setVisible(
            bool(self.wizard and self.wizard.files.can_retry_import(error))
        )
        if not isinstance(error, InputError):
            print(message, file=sys.stderr)

    def _dismiss_error(self) -> None:
        self.error.say(None)

    def _retry_import(self) -> None:
        if self.wizard:
            self.wizard.files.retry_import(self._dismiss_error)

    def _offer_recovery(self) -> None:
        from gui.app.recovery import Recovery

        self._abandoned = Recovery.abandoned()
        text = tr("Discern did not close properly, and has work from then that was not saved.")
        self.recovery.say(text if self._abandoned else None)

    def _recover(self) -> None:
        if found := self._abandoned:
            self.recovery.say(None)
            self.with_wizard(
                lambda w: w.files.once_safe(lambda: w.project_controller.recover(found))
            )

    def _discard(self) -> None:
        if self._abandoned:
            self._abandoned.discard()
        self._offer_recovery()

    def with_wizard(self, action: Callable[["Wizard"], object]) -> None:
        """Do something that needs the engine, as soon as that has loaded."""
        self._dismiss_error()
        if self.wizard is not None:
            action(self.wizard)
            return
        self._load()
        self.runner.after_queued("open", lambda: action(self._built_wizard()))

    def _built_wizard(self) -> "Wizard":
        if self.wizard is None:
            from gui.wizard import Wizard

            self.wizard = wizard = Wizard(self.runner, self.run)
            self._pages.addWidget(wizard)
            wizard.session.opened.connect(self._show_wizard)
            wizard.predicting.model_opened.connect(self._show_wizard)
        return self.wizard

    @property
    def shows_wizard(self) -> bool:
        return self._pages.currentWidget() is self.wizard

    def _show_wizard(self) -> None:
        if self.wizard is not None:
            self._pages.setCurrentWidget(self.wizard)
            self.wizard.steps.setFocus()

    def _on_activity(self) -> None:
        self.start.show_busy(bool({"open", "load"} & set(self.runner.topics)))
        self.menus.refresh()
        if self.wizard and (problem := self.wizard.session.problem):
            project = self.wizard.project_controller.project
            name = project.name if project else problem.table.source.name
            self.setWindowTitle(f"{name.replace('[*]', '')}[*] – Discern")
            self.setWindowModified(self.wizard.project_controller.has_unsaved_work)

    def choose_file(self) -> None:
        from gui.dialogs.files import OPENABLE, ask_to_open

        if path := ask_to_open(self, tr("Open a table or a project"), OPENABLE):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        self.with_wizard(lambda wizard: wizard.files.open(path))

    def open_sample(self, name: str) -> None:
        self.with_wizard(lambda wizard: wizard.files.open_sample(name))

    def paste(self) -> None:
        text = QApplication.clipboard().text()
        if text.strip():
            self.with_wizard(lambda wizard: wizard.files.open_pasted(text))
        else:
            self.show_error(InputError(tr("The clipboard holds no text; copy some cells first.")))

    def run(self) -> None:
        self.with_wizard(lambda wizard: wizard.run())

    def show_help(self) -> None:
        from gui.app.help import HelpWindow

        self.help = self.help or HelpWindow(self)
        step = self.wizard.steps.currentIndex() if self.wizard and self.shows_wizard else -1
        self.help.open_at(step + 1)

    def set_theme(self, choice: str) -> None:
        preferences.set_theme(choice)
        theme.apply_theme(choice, self)
        if self.wizard:
            self.wizard.restyle()

    def _follow_system(self, _: Qt.ColorScheme) -> None:
        self.set_theme(preferences.theme())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        self.with_wizard(lambda wizard: wizard.drop(path))

    @property
    def _would_lose_work(self) -> bool:
        return bool(not self._is_settled and self.wizard and self.wizard.files.would_lose_work)

    def quit(self) -> None:
        self.close()

    def close_for_good(self) -> None:
        """With no question, and giving up whatever has not been saved."""
        self._is_settled = True
        self.close()

    def close_unattended(self) -> None:
        """With no question, and leaving whatever has not been saved in the autosave."""
        self._keeps_autosave |= self._autosave_now()
        self.close_for_good()

    def before_logout(self, manager: QSessionManager) -> None:
        """The system may end the process whatever it is told, so the work is kept first."""
        if self._autosave_now() and manager.allowsInteraction():
            manager.cancel()
            self.quit()

    def _autosave_now(self) -> bool:
        """Whether there was anything to keep."""
        if not (self.wizard and self._would_lose_work):
            return False
        self.wizard.project_controller.autosave_now()
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        # An application's Quit event comes here too, and ignoring this refuses that.
        if self.wizard and self._would_lose_work:
            event.ignore()
            self.wizard.files.once_safe(self.close_for_good)
            return
        self._is_settled = True
        preferences.set_geometry(self.saveGeometry())
        self.runner.close()
        if self.wizard:
            self.wizard.project_controller.close(self._keeps_autosave)
        if self._abandoned:
            self._abandoned.release()
        super().closeEvent(event)
