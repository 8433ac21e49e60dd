"""Choosing the values of a numeric target whose rows are not used."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from engine.base.language import tr
from engine.base.settings import TaskKind
from engine.tables.column import Column
from gui.widgets.basics import down, field, label


class LeaveOutDialog(QDialog):
    def __init__(
        self, parent: QWidget, target: Column, values: Sequence[str], change: Callable[..., None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Leave out"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.values = QLineEdit("; ".join(values))
        self.values.setPlaceholderText(tr("such as -1; 0"))
        advice = tr(
            "Rows whose “{name}” is one of these values are not learned from or scored. Use this "
            "for mistakes, and for codes that mean “unknown”.",
            name=target.name,
        )
        values_field = field(tr("Values"), self.values, tr("With semicolons between them."))
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: change(task=TaskKind.NUMBER, leave_out=self._typed()))
        self.setLayout(down(label(advice, wrap=True), values_field, buttons, margin=16))
        self.resize(480, self.heightForWidth(480))

    def _typed(self) -> tuple[str, ...]:
        # A comma with no space after it belongs to a number.
        parts = re.split(r"[;；，]|,\s", self.values.text())
        return tuple(filter(None, map(str.strip, parts)))
