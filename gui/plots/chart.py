"""Any `Chart`, drawn with pyqtgraph."""

from dataclasses import replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPolygonF
from PySide6.QtWidgets import QGraphicsPolygonItem

from engine.summaries.chart import Chart, Mark, Series
from gui.plots.base import Plot
from gui.widgets.basics import Line
from gui.widgets.colours import themed


class ChartPlot(Plot):
    # The position in its series of a point that was clicked.
    picked = Signal(int)
    title_changed = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        # One for each of the chart's series, and one for each of its reference lines.
        self.series_items: list[Any] = []
        self.reference_items: list[Any] = []

    def heading(self) -> Line:
        """A label that keeps to the chart's title."""
        line = Line(look="heading")
        self.title_changed.connect(line.setText)
        return line

    def show_chart(self, chart: Chart) -> None:
        self.reset(chart.x, chart.y)
        self.chart = chart
        if not chart.has_grid:
            self.left.setGrid(False)
        self.reference_items = []
        for line in chart.references:
            position = float((chart.x if line.is_vertical else chart.y).positions(line.value))
            self.reference_items.append(self.rule(position, themed(line.colour), line.is_vertical))
        self.series_items = [self._add(series) for series in chart.series]
        self.explain([(name, themed(colour)) for name, colour in chart.legend])
        self.title_changed.emit(chart.title)

    def move_points(self, chart: Chart) -> None:
        """Quicker than `show_chart`, for a chart of lines and points whose data alone changed."""
        self.chart = chart
        self.set_x_ticks(chart.x.ticks)
        for item, series in zip(self.series_items, chart.series, strict=True):
            self._set_points(item, series)

    def move_reference(self, position: float) -> None:
        """Move the first reference line, as a slider is dragged."""
        self.reference_items[0].setValue(position)
        first, *others = self.chart.references
        self.chart = replace(self.chart, references=[replace(first, value=position), *others])

    def _add(self, series: Series) -> Any:
        colour, no_pen = themed(series.colour, series.opacity), pg.mkPen(None)
        x, y = self.chart.x.positions(series.x), self.chart.y.positions(series.y)
        item: Any
        if series.mark is Mark.BARS:
            item = pg.BarGraphItem(x0=0, x1=x, y=y, height=0.62, brush=colour, pen=no_pen)
        elif series.mark is Mark.AREA:
            item = QGraphicsPolygonItem(QPolygonF(list(map(QPointF, x, y))))
            item.setPen(no_pen)
            item.setBrush(colour)
        else:
            pens = {
                Mark.LINE: pg.mkPen(colour, width=2),
                Mark.DASHES: pg.mkPen(colour, width=1.4, style=Qt.PenStyle.DashLine),
            }
            item = pg.PlotDataItem(
                pen=pens.get(series.mark),
                symbol="o" if series.dot_size else None,
                symbolSize=series.dot_size,
                symbolBrush=colour,
                symbolPen=None,
                antialias=True,
                name=series.name,
            )
            item.sigPointsClicked.connect(self._on_click)
            self._set_points(item, series)
        self.item.addItem(item)
        return item

    def _set_points(self, item: Any, series: Series) -> None:
        item.setData(self.chart.x.positions(series.x), self.chart.y.positions(series.y))
        if series.is_clickable:
            item.scatter.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            item.scatter.unsetCursor()

    def _on_click(self, item: Any, points: Any) -> None:
        if self.chart.series[self.series_items.index(item)].is_clickable:
            self.picked.emit(int(points[0].index()))
