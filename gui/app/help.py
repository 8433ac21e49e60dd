"""The help pages, one for each step. They are part of the app, and load nothing from outside."""

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

import resources
from engine.base.language import tr
from gui.app import language
from gui.widgets.basics import across

# The start page, then the steps in their order.
PAGES = {
    "start": tr("Getting started"),
    "data": tr("Data"),
    "difficulty": tr("Difficulty"),
    "reduce": tr("Reduce"),
    "train": tr("Train"),
    "results": tr("Results"),
    "predict": tr("Predict"),
}


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Discern help"))
        self.resize(860, 600)
        self.topics, self.text = QListWidget(), QTextBrowser(openLinks=False)
        self.topics.setAccessibleName(tr("Help topics"))
        self.text.setAccessibleName(tr("Discern help"))
        self.topics.addItems(list(PAGES.values()))
        self.topics.setFixedWidth(160)
        self.topics.currentRowChanged.connect(self._show)
        self.text.document().setDocumentMargin(16)
        self.setLayout(across(self.topics, (self.text, 1), margin=10))

    def open_at(self, page: int) -> None:
        self.topics.setCurrentRow(page)
        self.show()
        self.raise_()
        self.text.setFocus()

    def _show(self, page: int) -> None:
        path = resources.FOLDER / "help" / language.in_use() / f"{list(PAGES)[page]}.md"
        self.text.setSource(QUrl.fromLocalFile(str(path)))
