"""A summary's colours in the theme in force."""

from PySide6.QtGui import QColor

from engine.summaries.palette import Colour, Ink
from gui.app import theme


def themed(colour: Colour, opacity: float = 1) -> QColor:
    if isinstance(colour, Ink):
        found = QColor(getattr(theme.colours(), colour))
    else:
        found = theme.series_colour(colour)
    found.setAlphaF(opacity)
    return found
