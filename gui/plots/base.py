"""A themed plot, and a legend for it."""

import html
import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from gui import theme
from gui.widgets.basics import down

_LEGEND_ENTRIES = 12


class Plot(QWidget):
    """Axes, with a legend beneath. The axes are not dragged or zoomed: they fit the data."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.canvas = pg.PlotWidget(enableMenu=False)
        self.canvas.setAntialiasing(True)
        self.canvas.setMinimumSize(120, 90)
        self.canvas.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.item = self.canvas.getPlotItem()
        self.item.setMouseEnabled(False, False)
        self.item.hideButtons()
        self.item.layout.setContentsMargins(0, 6, 10, 0)
        self.bottom, self.left = self.item.getAxis("bottom"), self.item.getAxis("left")
        for axis in (self.bottom, self.left):
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=1, maxTextLevel=1, tickLength=0, tickTextOffset=5)
            axis.setTickDensity(0.7)
        self.left.setGrid(110)
        self.left.setZValue(-1000)
        self._legend = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._legend.hide()
        self.setLayout(down((self.canvas, 1), self._legend, spacing=2))

    def reset(self, across: str, up: str) -> None:
        """Clear the plot, label its axes, and take on the theme in force."""
        shades = theme.colours()
        self.item.clear()
        self.item.enableAutoRange()
        self.canvas.setBackground(shades.surface)
        for axis, text in ((self.bottom, across), (self.left, up)):
            axis.setTicks(None)
            axis.setPen(shades.faint if axis is self.bottom else shades.surface)
            axis.setTickPen(shades.faint)
            axis.setTextPen(shades.muted)
            axis.setLabel(html.escape(text[:60]), color=shades.muted)
        self.explain([])

    def explain(self, entries: Sequence[tuple[str, QColor | str]]) -> None:
        def entry(name: str, colour: QColor | str) -> str:
            text = html.escape(name if len(name) <= 32 else f"{name[:31]}…").replace(" ", "&nbsp;")
            return f'<span style="color:{QColor(colour).name()}">■</span>&nbsp;{text}'

        parts = [entry(*pair) for pair in entries[:_LEGEND_ENTRIES]]
        if len(entries) > _LEGEND_ENTRIES:
            parts.append(f"and {len(entries) - _LEGEND_ENTRIES} more")
        self._legend.setText(f'<span style="font-size:12px">{" &nbsp; ".join(parts)}</span>')
        self._legend.setVisible(bool(parts))

    def explain_classes(self, classes: Sequence[str]) -> None:
        self.explain([(name, theme.series_colour(index)) for index, name in enumerate(classes)])

    def line(self, colour: QColor | str, width: float = 1.6, dots: bool = False) -> Any:
        marks = {"symbol": "o", "symbolSize": 6, "symbolBrush": colour, "symbolPen": None}
        pen = pg.mkPen(colour, width=width)
        return self.item.plot([], [], pen=pen, antialias=True, **(marks if dots else {}))

    def rule(self, position: float, colour: QColor | str, upright: bool = False) -> Any:
        pen = pg.mkPen(colour, width=1.4, style=Qt.PenStyle.DashLine)
        line = pg.InfiniteLine(position, 90 if upright else 0, pen)
        self.item.addItem(line)
        return line

    def use_log_steps(self, most: float) -> None:
        """Label an x axis whose values are logarithms, so that the first few steps have room."""
        steps = [
            digit * 10**power for power in range(7) for digit in ((1, 2, 5) if most < 600 else (1,))
        ]
        self.bottom.setTicks([[(math.log10(step), f"{step:,}") for step in steps]])
