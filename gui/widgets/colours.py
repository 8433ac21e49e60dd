"""A summary's colours in the theme in force."""

import html
from collections.abc import Sequence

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


def legend_html(entries: Sequence[tuple[str, QColor | str]], *more: str) -> str:
    """Each name after a square of its colour. `more` is rich text that follows them."""

    def entry(name: str, colour: QColor | str) -> str:
        text = html.escape(name if len(name) <= 32 else f"{name[:31]}…").replace(" ", "&nbsp;")
        return f'<span style="color:{QColor(colour).name()}">■</span>&nbsp;{text}'

    parts = [*(entry(*pair) for pair in entries), *more]
    return f'<span style="font-size:12px">{" &nbsp; ".join(parts)}</span>'
