"""A column's values by class, and the cuts between its intervals."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from engine.base.language import tr
from engine.base.settings import Kind
from engine.summaries.chart import Axis
from engine.summaries.columns import histogram
from engine.tables.audit.problem import Problem
from engine.tables.column import Column
from gui.app import theme
from gui.plots.base import Plot

_COLOURED_CLASSES = 36


class HistogramPlot(Plot):
    # Every cut, after the user has dragged, added or removed one.
    cuts_changed = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Histogram by class"))
        self.cut_lines: list[Any] = []
        self._has_cuts = False
        self._digits = 0
        self.canvas.scene().sigMouseClicked.connect(self._on_click)

    def draw(self, problem: Problem, column: Column, cuts: Sequence[float] | None = None) -> None:
        self.cut_lines, self._has_cuts = [], cuts is not None
        bars = histogram(problem, column)
        x = Axis(column.name, names=bars.names, is_date=column.kind is Kind.DATE)
        self.reset(x, Axis(tr("Rows")))
        if not len(bars.counts):
            return
        is_coloured = 0 < len(problem.classes) <= _COLOURED_CLASSES
        counts = bars.counts if is_coloured else bars.counts.sum(axis=1, keepdims=True)
        tops, inset = counts.cumsum(axis=1), np.diff(bars.edges) * 0.06
        for index in range(counts.shape[1]):
            colour = theme.series_colour(index) if is_coloured else theme.colours().faint
            self.item.addItem(
                pg.BarGraphItem(
                    x0=bars.edges[:-1] + inset,
                    x1=bars.edges[1:] - inset,
                    y1=tops[:, index],
                    height=counts[:, index],
                    brush=colour,
                    name=problem.classes[index] if is_coloured else "",
                    pen=pg.mkPen(None),
                )
            )
        low, high = bars.edges[0], bars.edges[-1]
        self.item.setRange(xRange=(low, high), yRange=(0, tops.max() * 1.04), padding=0.01)
        if bars.names:
            room = max(3, self.width() // 8 // len(bars.names))
            short = (name if len(name) <= room else f"{name[: room - 1]}…" for name in bars.names)
            self.bottom.setTicks([list(enumerate(short))])
        elif x.is_date:
            self.set_x_ticks(np.linspace(low, high, 7)[1::2].round().tolist())
        self.explain_classes(problem.classes if is_coloured else ())
        self._digits = 2 - int(np.floor(np.log10(max(high - low, 1e-300))))
        for cut in cuts or ():
            line = self.rule(cut, theme.colours().text, is_vertical=True)
            line.setMovable(True)
            line.setHoverPen(pg.mkPen(theme.colours().accent, width=3))
            line.setCursor(Qt.CursorShape.SizeHorCursor)
            line.sigPositionChangeFinished.connect(self._on_dragged)
            self.cut_lines.append(line)

    def _on_dragged(self, line: Any) -> None:
        others = [other.value() for other in self.cut_lines if other is not line]
        self._announce([*others, round(line.value(), self._digits)])

    def _on_click(self, event: Any) -> None:
        if not (self._has_cuts and event.double()):
            return
        box = self.item.getViewBox()
        position, reach = box.mapSceneToView(event.scenePos()).x(), 6 * box.viewPixelSize()[0]
        cuts = [line.value() for line in self.cut_lines]
        kept = [cut for cut in cuts if abs(cut - position) > reach]
        self._announce(kept if len(kept) < len(cuts) else [*cuts, round(position, self._digits)])

    def _announce(self, cuts: list[float]) -> None:
        self.cuts_changed.emit(tuple(sorted(set(map(float, cuts)))))
