"""One theme, in light and dark."""

from string import Template
from typing import NamedTuple

from PySide6.QtCore import QDir, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

import resources
from engine.summaries.palette import series_hex


class Colours(NamedTuple):
    window: str
    surface: str
    hover: str
    border: str
    faint: str
    muted: str
    text: str
    accent: str
    fill: str
    selection: str
    warning: str
    error: str


LIGHT = Colours(
    "#f3f5f8", "#ffffff", "#eef1f5", "#dfe3ea", "#b9c1cd", "#5b6676", "#1b2330",
    "#1f5fbf", "#1f5fbf", "#dbe8fb", "#fdf1d3", "#fbdedb",
)  # fmt: skip
DARK = Colours(
    "#15181e", "#1e222a", "#282d37", "#313743", "#505a6a", "#9da8b8", "#e6eaf0",
    "#7ab2ff", "#2f6fd0", "#27405f", "#4a3c17", "#592825",
)  # fmt: skip
# Okabe and Ito's colours, which people with any common colour blindness can tell apart, then Tol's.


def colours() -> Colours:
    is_dark = QApplication.palette().window().color().lightness() < 128
    return DARK if is_dark else LIGHT


def shade() -> QColor:
    """Behind the line of a table that stands out."""
    return QColor(colours().selection)


def wash() -> QColor:
    """Behind a line that does not count."""
    return QColor(colours().window)


def series_colour(index: int) -> QColor:
    """The colour of a class or a model. It is the same everywhere, in both themes."""
    return QColor(series_hex(index))


def apply_theme(choice: str, window: QWidget) -> None:
    """`choice` is "light", "dark" or "system"."""
    system_is_dark = QApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
    shades = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    palette = QPalette(QColor(shades.surface), QColor(shades.window))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), shades.text),
        ((role.Base,), shades.surface),
        ((role.Highlight,), shades.selection),
        ((role.PlaceholderText,), shades.muted),
        ((role.Link,), shades.accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    if QApplication.style().name() != "fusion":
        QApplication.setStyle("fusion")
    QApplication.setPalette(palette)
    QDir.setSearchPaths("resources", [str(resources.FOLDER)])
    sheet = Template((resources.FOLDER / "theme.qss").read_text(encoding="utf-8"))
    window.setStyleSheet(sheet.substitute(shades._asdict()))
