"""Banners and empty states."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from engine.base.errors import without_flags
from gui.widgets.basics import across, down, label, styled


class Banner(QFrame):
    """A message above a page. It is hidden while it has nothing to say."""

    def __init__(self, look: str, *buttons: QWidget) -> None:
        super().__init__()
        styled(self, look)
        self._label = label(wrap=True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = across((self._label, 1), *buttons)
        layout.setContentsMargins(10 if look == "warning" else 16, 6, 10, 6)
        self.setLayout(layout)
        self.hide()

    @property
    def text(self) -> str:
        return self._label.text()

    def say(self, text: str | None) -> None:
        self._label.setText(without_flags(text or ""))
        self.setVisible(bool(text))


class EmptyState(QWidget):
    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        self._title, self._advice = label(look="headline"), label(look="muted", wrap=True)
        self._advice.setFixedWidth(520)
        for text in (self._title, self._advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        centred = across(None, self._advice, None), across(None, *buttons, None)
        self.setLayout(down(None, self._title, *centred, None, spacing=14))

    def say(self, title: str, advice: str) -> None:
        self._title.setText(title)
        self._advice.setText(without_flags(advice))
