"""The import settings for a file that could not be read, and so has no Data tab."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from engine.base.errors import without_flags
from engine.base.language import tr
from engine.base.settings import ReadOptions
from gui.widgets.basics import down, label
from gui.widgets.import_settings import ImportSettings

_AUTOMATIC_ROW = -1


class _UnreadSettings(ImportSettings):
    """With nothing read, it is not known which settings apply, so those for text are all shown."""

    def __init__(self, change: Callable[..., None], given: ReadOptions) -> None:
        super().__init__(change)
        self.show_for(None, given)
        for name in ("delimiter", "header_row"):
            self._fields[name].show()
        for choice in (self.encoding, self.delimiter):
            choice.setPlaceholderText(tr("automatic"))
        self.header_row.setMinimum(_AUTOMATIC_ROW)
        self.header_row.setSpecialValueText(tr("automatic"))
        self.header_row.put(_AUTOMATIC_ROW if given.header_row is None else given.header_row)


class ImportRetryDialog(QDialog):
    def __init__(
        self, parent: QWidget, cause: str, given: ReadOptions, read: Callable[[ReadOptions], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import settings"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._options = given
        self.settings = _UnreadSettings(self._change, given)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: read(self._options))
        hint = label(tr("Header row 0 means that the table has no header."), "muted")
        message = label(without_flags(cause), wrap=True)
        self.setLayout(down(message, self.settings, hint, buttons, margin=16))

    def accept(self) -> None:
        # A field reports what was typed in it on losing the focus, which on macOS no button takes.
        self.setFocus()
        super().accept()

    def _change(self, **changes: Any) -> None:
        if changes.get("header_row") == _AUTOMATIC_ROW:
            changes["header_row"] = None
        self._options = replace(self._options, **changes)
