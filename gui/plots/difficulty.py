"""A measure among the reference tables, the map of the rows, and the study's scatter plots."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtGui import QColor

from engine.base.arrays import Array
from engine.base.language import tr
from engine.difficulty.row_map import RowMap
from engine.summaries.chart import Axis
from engine.summaries.numbers import Numbers
from gui.app import theme
from gui.plots.base import Plot

_LAYERS = 8


def _axis_title(columns: Sequence[str]) -> str:
    if len(columns) > 1:
        return tr("Mostly {first} and {second}", first=columns[0], second=columns[1])
    return tr("Mostly {column}", column=columns[0]) if columns else ""


class ReferenceStrip(Plot):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.canvas.setMinimumHeight(56)
        self.item.hideAxis("left")
        self._points: list[tuple[str, float]] = []

    def numbers(self) -> Numbers:
        return Numbers((tr("Series"), self.accessibleName()), self._points)

    def draw(self, references: Array, value: float, on_reduct: float | None) -> None:
        shades = theme.colours()
        self._points = [
            (tr("This table"), float(value)),
            *([] if on_reduct is None else [(tr("The reduct"), float(on_reduct))]),
            *((tr("Reference table"), each) for each in references.tolist()),
        ]
        self.reset(Axis(), Axis())
        self.bottom.showLabel(False)
        self.bottom.setHeight(26)
        self.bottom.setTicks([[(0, "0"), (0.5, "0.5"), (1, "1")]])
        heights = np.arange(len(references)) * 0.618 % 1
        self.dots(references, heights, shades.faint, 4, 170)
        if on_reduct is not None:
            self.dots([on_reduct], [0.5], theme.series_colour(1), 15)
        self.dots([value], [0.5], shades.accent, 11)
        self.item.setRange(xRange=(-0.04, 1.02), yRange=(-0.15, 1.15), padding=0)


class MapPlot(Plot):
    # The position in the table of a row that was clicked.
    dot_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Map of the rows"))
        self._drawn: tuple[RowMap, list[str]] | None = None

    def numbers(self) -> Numbers:
        if self._drawn is None:
            return Numbers()
        found, names = self._drawn
        return Numbers.of_columns(
            [
                (tr("Row"), found.rows + 1),
                (tr("Range") if found.is_ordered else tr("Class"), np.take(names, found.labels)),
                (tr("Across: {axis}", axis=self.chart.x.label), found.places[:, 0]),
                (tr("Up: {axis}", axis=self.chart.y.label), found.places[:, 1]),
                (tr("On the boundary"), found.on_boundary),
                (tr("Inconsistent"), found.inconsistent),
            ]
        )

    def draw(self, found: RowMap, legend: Sequence[tuple[str, QColor]], marked: bool) -> None:
        """`legend` has the name and colour of each class, or of each range of a number."""
        self.reset(*(Axis(_axis_title(columns)) for columns in found.axis_columns))
        self._drawn = found, [name for name, _ in legend]
        self.left.setGrid(False)
        x, y = found.places.T
        # A mark takes the place of a dot, in its colour, and so hides no class.
        is_cross = found.inconsistent & marked
        is_ringed = found.on_boundary & ~found.inconsistent & marked
        pens = pg.mkPen(None), pg.mkPen(theme.colours().muted)
        # A rare class lies on top. Ranges are as large as each other, so they take turns.
        n_layers = _LAYERS if found.is_ordered else 1
        layers = np.arange(len(x)) % n_layers
        for layer, label in product(range(n_layers), np.argsort(-np.bincount(found.labels))):
            own, (name, colour) = (found.labels == label) & (layers == layer), legend[label]
            dots = self.dots([], [], colour, 6, 190, name)
            dots.setData(
                x[own],
                y[own],
                data=found.rows[own],
                symbol=np.where(is_cross[own], "x", "o").tolist(),
                size=np.where(is_cross[own], 9, 6),
                pen=[pens[ringed] for ringed in is_ringed[own].tolist()],
            )
            dots.sigClicked.connect(self._on_click)
        self.explain(legend)

    def _on_click(self, _: Any, points: Any) -> None:
        self.dot_clicked.emit(int(points[0].data()))


class Scatter(Plot):
    points: Any = None

    def numbers(self) -> Numbers:
        if self.points is None:
            return Numbers()
        headings = self.chart.x.label, self.chart.y.label
        return Numbers.of_columns(zip(headings, self.points.getData(), strict=True))

    def restart(self, measure: str) -> None:
        self.reset(Axis(measure), Axis(tr("Accuracy")))
        self.points = self.dots([], [], theme.colours().accent, 5, 150)
