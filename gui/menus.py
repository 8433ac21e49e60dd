"""The menus and their shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from engine import __version__
from engine.errors import log_path
from engine.settings import SAMPLES
from gui import preferences
from gui.widgets.basics import without_mnemonics
from gui.widgets.dialogs import MODELS, ask_to_open

if TYPE_CHECKING:
    from gui.session import Session
    from gui.window import MainWindow
    from gui.wizard import Wizard

Needs = Callable[["Session"], object]


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._needs: list[tuple[QAction, Needs]] = []
        self.actions: dict[str, QAction] = {}
        bar = window.menuBar()

        file = bar.addMenu("&File")
        self._add(file, "&Open table or project…", window.choose_file, "Ctrl+O")
        self._recent = file.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        samples = file.addMenu("Open s&ample")
        for name, sample in SAMPLES.items():
            self._add(samples, sample.title, partial(window.open_sample, name))
        self._add(file, "&Paste table", window.paste, "Ctrl+Shift+V")
        file.addSeparator()
        self._add(file, "Open &model…", self._choose_model, "Ctrl+Shift+O")
        self._step(
            file, "&Save model…", lambda w: w.results.save_model(), "Ctrl+S", lambda s: s.trained
        )
        self._step(
            file,
            "Save pro&ject…",
            lambda w: w.save_project(),
            "Ctrl+Shift+S",
            lambda s: s.problem and not s.is_doing("train"),
        )
        self._step(file, "Score &new rows…", lambda w: w.score_file(), "Ctrl+N", lambda s: s.model)
        file.addSeparator()
        self._add(file, "&Quit", window.quit, "Ctrl+Q")

        run = bar.addMenu("&Run")
        self._step(run, "&Run", lambda w: w.run(), "Ctrl+R", lambda s: s.can_run)
        self._step(
            run,
            "&Continue evolving",
            lambda w: w.continue_evolving(),
            "Ctrl+Shift+R",
            lambda s: s.can_continue,
        )
        self._step(run, "&Stop", lambda w: w.session.stop(), "Esc", lambda s: s.runner.topics)

        view = bar.addMenu("&View")
        self._step(view, "&Back", lambda w: w.step(-1), "Alt+Left", lambda s: True)
        self._step(view, "&Next", lambda w: w.step(1), "Alt+Right", lambda s: True)
        view.addSeparator()
        themes = QActionGroup(window)
        for choice in ("system", "light", "dark"):
            action = self._add(
                view, f"&{choice.capitalize()} theme", partial(window.set_theme, choice)
            )
            action.setCheckable(True)
            action.setChecked(choice == preferences.theme())
            themes.addAction(action)

        experiments = bar.addMenu("&Experiments")
        self._step(
            experiments,
            "&Untuned, tuned, and tuned on the reduct",
            lambda w: w.compare_conditions(),
            "",
            lambda s: s.can_run and not s.is_doing("revise"),
        )
        correlate = partial(window.with_wizard, lambda wizard: wizard.correlate_measures())
        self._add(experiments, "&Measures against accuracy…", correlate)
        self._add(bar.addMenu("&Help"), "&About Discern", self._about)
        self.refresh()

    def _add(self, menu: QMenu, text: str, action: Callable[[], object], keys: str = "") -> QAction:
        item = self.actions[text.replace("&", "")] = menu.addAction(text)
        item.setShortcut(QKeySequence(keys))
        item.triggered.connect(lambda: action())
        return item

    def _step(
        self, menu: QMenu, text: str, action: Callable[["Wizard"], object], keys: str, needs: Needs
    ) -> None:
        item = self._add(menu, text, partial(self._window.with_wizard, action), keys)
        self._needs.append((item, needs))

    def refresh(self) -> None:
        wizard = self._window.wizard
        for action, needs in self._needs:
            action.setEnabled(bool(wizard and needs(wizard.session)))

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            self._recent.addAction(
                without_mnemonics(str(path)), partial(self._window.open_path, path)
            )
        if self._recent.isEmpty():
            self._recent.addAction("No recent files").setEnabled(False)

    def _choose_model(self) -> None:
        if path := ask_to_open(self._window, "Open a saved model", MODELS):
            self._window.with_wizard(lambda wizard: wizard.session.load_model(path))

    def _about(self) -> None:
        QMessageBox.about(
            self._window,
            "About Discern",
            f"Discern {__version__}\n\nPredicts a column of your table, entirely on this computer."
            f"\n\nUnexpected errors are logged in {log_path()}",
        )
