"""The first page: drop a file, open one, or try a sample."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

import resources
from engine.base.catalogue import SAMPLES
from engine.base.language import tr
from gui.app import preferences
from gui.widgets.basics import Line, across, button, card, clear, down, label, panel


class StartPage(QWidget):
    def __init__(
        self,
        choose_file: Callable[[], None],
        paste: Callable[[], None],
        open_path: Callable[[Path], None],
        open_sample: Callable[[str], None],
    ) -> None:
        super().__init__()
        self._open_path = open_path
        icon = label()
        icon.setPixmap(QIcon(str(resources.FOLDER / "icon.svg")).pixmap(60, 60))
        purpose = label(tr("Open a table, pick the column to predict, and press Run."), "muted")
        brand = across(icon, (down(label("Discern", "title"), purpose, spacing=0), 1), spacing=16)

        self._prompt = label(look="headline")
        formats = label(
            tr(
                "CSV, Excel, OpenDocument, Parquet, SAS, SPSS, Stata, SQLite, JSONL, ARFF or Orange"
            ),
            "muted",
        )
        for text in (self._prompt, formats):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.open_button = button(
            tr("Open…"), choose_file, "primary", tr("Open a table or a saved project.")
        )
        paste_tip = tr("Read the cells that you copied, with their headings.")
        paste_button = button(tr("Paste from a spreadsheet"), paste, tip=paste_tip)
        buttons = across(None, self.open_button, paste_button, None)
        drop = panel(down(self._prompt, formats, buttons, spacing=12, margin=34), "drop")

        self.samples: dict[str, QPushButton] = {}
        lines = []
        for name, sample in SAMPLES.items():
            self.samples[name] = button(
                tr(sample.title), partial(open_sample, name), "link", tr("Open this sample table.")
            )
            self.samples[name].setFixedWidth(124)
            lines.append(across(self.samples[name], (Line(tr(sample.about), "muted"), 1)))
        self._recent = down(spacing=6)
        lists = across(
            (card(tr("Try a sample"), *lines, None), 6),
            (card(tr("Recent files"), self._recent, None), 5),
            spacing=16,
        )
        page = panel(down(brand, drop, lists, spacing=22))
        page.setFixedWidth(860)
        self.setLayout(down(None, across(None, page, None), None, margin=16))
        self.show_busy(False)

    def show_busy(self, is_busy: bool) -> None:
        self._prompt.setText(tr("Opening…") if is_busy else tr("Drop a table here"))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        clear(self._recent)
        paths = preferences.recent_files()
        for path in paths:
            name = self.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 320)
            self._recent.addWidget(button(name, partial(self._open_path, path), "link", str(path)))
        if not paths:
            self._recent.addWidget(label(tr("Files that you open will be listed here."), "muted"))
