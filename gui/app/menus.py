"""The menus and their shortcuts."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from engine import __version__
from engine.base.catalogue import SAMPLES
from engine.base.errors import log_path
from engine.base.language import marked, tr
from engine.experiments.articles import ARTICLES
from gui.app import preferences
from gui.app.help import PAGES
from gui.app.language import LANGUAGES
from gui.widgets.basics import without_mnemonics

if TYPE_CHECKING:
    from gui.wizard import Wizard

Step = Callable[["Wizard"], object]
_THEMES = {"system": marked("Same as the system"), "light": marked("Light"), "dark": marked("Dark")}


class Host(Protocol):
    """What the menus ask of the window that has them."""

    wizard: "Wizard | None"

    @property
    def shows_wizard(self) -> bool: ...
    def with_wizard(self, action: Step) -> None: ...
    def choose_file(self) -> None: ...
    def open_path(self, path: Path) -> None: ...
    def open_sample(self, name: str) -> None: ...
    def paste(self) -> None: ...
    def set_theme(self, choice: str) -> None: ...
    def show_help(self) -> None: ...
    def quit(self) -> None: ...


def _can_save(wizard: "Wizard") -> object:
    return wizard.session.problem and not wizard.session.is_doing("train", "open")


def _has_result(wizard: "Wizard") -> object:
    return wizard.training.trained


def _is_ready(wizard: "Wizard") -> object:
    return wizard.session.can_run and not wizard.session.is_doing("revise")


class Menus:
    """`actions` has each action under its English text."""

    def __init__(self, window: Host, parent: QWidget, menus: Sequence[QMenu]) -> None:
        self._window, self._parent = window, parent
        self._needs: list[tuple[QAction, Step]] = []
        self.actions: dict[str, QAction] = {}
        file, run, view, experiments, guidance = menus
        self._fill_file(file)
        self._fill_run(run)
        self._fill_view(view)
        self._fill_experiments(experiments)
        self._add(guidance, marked("&Help on this step"), window.show_help, "F1")
        self._add(guidance, marked("&About Discern"), self._about)
        self.refresh()

    def _fill_file(self, menu: QMenu) -> None:
        window, step = self._window, partial(self._step, menu)
        self._add(menu, marked("&Open table or project…"), window.choose_file, "Ctrl+O")
        self._recent = menu.addMenu(tr("Open &recent"))
        self._recent.aboutToShow.connect(self._list_recent)
        samples = menu.addMenu(tr("Open s&ample"))
        for name, sample in SAMPLES.items():
            self._add(samples, sample.title, partial(window.open_sample, name))
        self._add(menu, marked("&Paste table"), window.paste, "Ctrl+Shift+V")
        step(marked("Open &model…"), lambda w: w.files.choose_model(), "Ctrl+Shift+O")
        menu.addSeparator()
        step(marked("&Save project"), lambda w: w.files.save_project(), "Ctrl+S", _can_save)
        step(
            marked("Save pro&ject as…"),
            lambda w: w.files.save_project(anew=True),
            "Ctrl+Shift+S",
            _can_save,
        )
        step(marked("Save mo&del…"), lambda w: w.files.save_model(), "Ctrl+M", _has_result)
        step(
            marked("Save repor&t…"),
            lambda w: w.reporting.ask(),
            "Ctrl+P",
            lambda w: w.training.held_out,
        )
        step(
            marked("&Export model…"),
            lambda w: w.export_model(),
            "Ctrl+Shift+M",
            lambda w: w.exporting.is_possible,
        )
        menu.addSeparator()
        step(
            marked("Score &new rows…"),
            lambda w: w.score_file(),
            "Ctrl+N",
            lambda w: w.predicting.model,
        )
        menu.addSeparator()
        self._add(menu, marked("&Quit"), window.quit, "Ctrl+Q")

    def _fill_run(self, menu: QMenu) -> None:
        step = partial(self._step, menu)
        step(marked("&Run"), lambda w: w.run(), "Ctrl+R", lambda w: w.session.can_run)
        step(marked("Run on a &newer table…"), lambda w: w.run_on_newer_table(), "", _is_ready)
        step(
            marked("&Continue evolving"),
            lambda w: w.continue_evolving(),
            "Ctrl+Shift+R",
            lambda w: w.training.can_continue,
        )
        step(marked("&Stop"), lambda w: w.session.stop(), "Esc", lambda w: w.session.runner.topics)

    def _fill_view(self, menu: QMenu) -> None:
        def step(text: str, action: Step, keys: str) -> None:
            self._step(menu, text, action, keys, lambda _: self._window.shows_wizard)

        def go_to(name: str, wizard: "Wizard") -> None:
            wizard.go_to(name)

        step(marked("&Back"), lambda w: w.step(-1), "Alt+Left")
        step(marked("&Next"), lambda w: w.step(1), "Alt+Right")
        for number, (name, title) in enumerate(list(PAGES.items())[1:], 1):
            step(f"&{number} {title}", partial(go_to, name), f"Ctrl+{number}")
        menu.addSeparator()
        self._one_of(
            menu.addMenu(tr("&Theme")), _THEMES, preferences.theme(), self._window.set_theme
        )
        self._one_of(
            menu.addMenu(tr("&Language")), LANGUAGES, preferences.language(), self._set_language
        )

    def _fill_experiments(self, menu: QMenu) -> None:
        def open_window(name: str, wizard: "Wizard") -> None:
            wizard.experiment(name)

        for number, (name, article) in enumerate(ARTICLES.items(), 1):
            # The study of measures makes its own tables.
            needs = None if name == "uncertainty" else _is_ready
            item = self._step(menu, article.subject, partial(open_window, name), "", needs)
            item.setText(f"&{number} {article.title}…")

    def _add(self, menu: QMenu, text: str, action: Callable[[], object], keys: str = "") -> QAction:
        item = self.actions[text.replace("&", "")] = menu.addAction(tr(text))
        item.setShortcut(QKeySequence(keys))
        item.triggered.connect(lambda: action())
        return item

    def _step(
        self, menu: QMenu, text: str, action: Step, keys: str = "", needs: Step | None = None
    ) -> QAction:
        item = self._add(menu, text, partial(self._window.with_wizard, action), keys)
        if needs:
            self._needs.append((item, needs))
        return item

    def _one_of(
        self, menu: QMenu, options: Mapping[str, str], chosen: str, choose: Callable[[str], None]
    ) -> None:
        group = QActionGroup(menu)
        for choice, text in options.items():
            action = group.addAction(self._add(menu, text, partial(choose, choice)))
            action.setCheckable(True)
            action.setChecked(choice == chosen)

    def refresh(self) -> None:
        wizard = self._window.wizard
        for action, needs in self._needs:
            action.setEnabled(bool(wizard and needs(wizard)))

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in preferences.recent_files():
            self._recent.addAction(
                without_mnemonics(str(path)), partial(self._window.open_path, path)
            )
        if self._recent.isEmpty():
            self._recent.addAction(tr("No recent files")).setEnabled(False)

    def _set_language(self, choice: str) -> None:
        preferences.set_language(choice)
        # not translated: it is read in the language that is left, or in the one that is wanted
        text = "The language changes when Discern next starts.\n下次启动 Discern 时将切换语言。"
        QMessageBox(QMessageBox.Icon.NoIcon, "Discern", text, parent=self._parent).open()

    def _about(self) -> None:
        text = tr(
            "Discern {version}\n\nPredicts a column of your table, entirely on this computer."
            "\n\nUnexpected errors are logged in {path}",
            version=__version__,
            path=log_path(),
        )
        QMessageBox.about(self._parent, tr("About Discern"), text)
