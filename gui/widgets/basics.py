"""Labels, buttons, fields and layouts. Whatever text they are given stays text."""

import html
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from engine.base.language import tr
from gui.app import preferences

Widget = TypeVar("Widget", bound=QWidget)
# A widget or layout, the same with a stretch factor, or None for stretchy space.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def styled(widget: Widget, look: str) -> Widget:
    widget.setProperty("look", look)
    return widget


def tooltip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def without_mnemonics(text: str) -> str:
    return text.replace("&", "&&")


def label(text: str = "", look: str = "", wrap: bool = False) -> QLabel:
    return styled(QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap), look)


class Line(QLabel):
    """One line that shortens its text rather than widen the window."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        styled(self, look)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, _: QPaintEvent) -> None:
        elided = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width()
        )
        self.setToolTip("" if elided == self.text() else tooltip(self.text()))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, elided)


def button(text: str, action: Callable[[], object], look: str = "", tip: str = "") -> QPushButton:
    result = styled(QPushButton(without_mnemonics(text)), look)
    result.setToolTip(tooltip(tip))
    result.setAutoDefault(False)
    result.clicked.connect(lambda: action())
    return result


def tick(text: str, changed: Callable[[bool], object], tip: str = "") -> QCheckBox:
    result = QCheckBox(text)
    result.setToolTip(tooltip(tip))
    result.clicked.connect(lambda: changed(result.isChecked()))
    return result


def _filled(layout: QBoxLayout, items: Iterable[Item], spacing: int, margin: int) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        else:
            layout.addLayout(part, stretch)


def across(*items: Item, spacing: int = 10, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _filled(layout, items, spacing, margin)
    return layout


def down(*items: Item, spacing: int = 10, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _filled(layout, items, spacing, margin)
    return layout


def panel(layout: QLayout, look: str = "") -> QFrame:
    frame = styled(QFrame(), look)
    frame.setLayout(layout)
    return frame


def card(heading: str | Item, *items: Item) -> QFrame:
    top = Line(heading, "heading") if isinstance(heading, str) else heading
    return panel(down(top, *items, spacing=6, margin=10), "card")


def field(name: str, editor: QWidget, tip: str = "") -> QFrame:
    caption = label(name, "muted")
    caption.setBuddy(editor)
    editor.setAccessibleName(name)
    frame = panel(across(caption, (editor, 1), spacing=6))
    frame.setToolTip(tooltip(tip))
    return frame


def disclosure(text: str, content: QWidget, remembered_as: str = "") -> QPushButton:
    """A button that shows and hides `content`."""
    toggle = QPushButton(text)
    toggle.setCheckable(True)
    toggle.setToolTip(tooltip(tr("Show or hide these settings.")))
    toggle.setChecked(bool(remembered_as) and preferences.is_open(remembered_as))
    toggle.toggled.connect(content.setVisible)
    if remembered_as:
        toggle.toggled.connect(partial(preferences.set_open, remembered_as))
    if not toggle.isChecked():
        content.hide()
    return toggle


def give_menu(widget: QWidget, *entries: tuple[str, str, Callable[[], object]]) -> None:
    """A context menu, whose keys work while the widget has the focus."""
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    for text, keys, act in entries:
        action = QAction(text, widget, shortcut=QKeySequence(keys))
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        action.triggered.connect(lambda _=False, act=act: act())
        widget.addAction(action)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
