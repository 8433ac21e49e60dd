"""A themed plot with a legend, values under the mouse, and export."""

import html
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QCursor
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QSizePolicy, QToolTip, QWidget

from engine.base.files import write_bytes
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.summaries.chart import Axis, Chart
from engine.summaries.numbers import Numbers, numbers_of
from gui.app import theme
from gui.dialogs import files as file_dialogs
from gui.plots.hover import spot_near
from gui.plots.numbers import offer_numbers
from gui.plots.pictures import image_of, picture_of
from gui.widgets.basics import button, down, give_menu, tooltip
from gui.widgets.colours import legend_html

_LEGEND_ENTRIES = 12
_NAME_PIXELS = 170
_GRID_ALPHA = 110
_LABEL_GAP = 3


class _PlainAxis(pg.AxisItem):  # type: ignore[misc]
    """Writes 1,500,000 where pyqtgraph would write 1.5e+06, and no label over another."""

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return [Axis().tick_text(spacing * round(value / spacing)) for value in values]

    def generateDrawSpecs(self, painter: Any) -> Any:
        specs = super().generateDrawSpecs(painter)
        if specs is None or self.orientation != "bottom":
            return specs
        # pyqtgraph draws every major tick's label, however crowded they are.
        line, ticks, labels = specs
        kept: list[Any] = []
        for label in labels:
            room = label[0].adjusted(-_LABEL_GAP, 0, _LABEL_GAP, 0)
            if not any(room.intersects(other[0]) for other in kept):
                kept.append(label)
        return line, ticks, kept


def _set_ticks(item: Any, axis: Axis, values: Sequence[float]) -> None:
    ticks = list(zip(axis.positions(values).tolist(), map(axis.tick_text, values), strict=True))
    item.setTicks([ticks] if ticks else None)


class Plot(QWidget):
    """Axes, with a legend beneath. The axes are not dragged or zoomed: they fit the data."""

    # The position of a row, in a plot whose rows have names.
    row_clicked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        axes = {side: _PlainAxis(side) for side in ("bottom", "left")}
        self.canvas = pg.PlotWidget(enableMenu=False, axisItems=axes)
        self.canvas.setAntialiasing(True)
        self.canvas.setMinimumSize(120, 90)
        self.canvas.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.item = self.canvas.getPlotItem()
        self.item.setMouseEnabled(False, False)
        self.item.hideButtons()
        self.item.layout.setContentsMargins(0, 6, 10, 3)
        self.bottom, self.left = self.item.getAxis("bottom"), self.item.getAxis("left")
        for axis in (self.bottom, self.left):
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=1, maxTextLevel=1, tickLength=0, tickTextOffset=5)
            axis.setTickDensity(0.7)
        self.left.setZValue(-1000)
        self.bottom.setZValue(-1000)
        self._legend = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._legend.hide()
        self.setLayout(down((self.canvas, 1), self._legend, spacing=2))
        self.chart = Chart(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.canvas.setFocusProxy(self)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        give_menu(
            self,
            (tr("Copy the picture"), "Ctrl+C", self._copy),
            (tr("Export the picture…"), "Ctrl+E", self.export),
        )
        offer_numbers(self, self.numbers)
        self._export = button(
            tr("Export…"), self._open_menu, "corner", tr("Copy or save the picture or its numbers")
        )
        self._export.setParent(self)
        self._export.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._export.hide()
        self.canvas.scene().sigMouseMoved.connect(self._on_hover)
        self.canvas.scene().sigMouseClicked.connect(self._on_press)

    def event(self, event: QEvent) -> bool:
        kind = QEvent.Type
        if event.type() in (kind.Enter, kind.Leave, kind.FocusIn, kind.FocusOut):
            self._export.adjustSize()
            self._export.move(self.width() - self._export.width(), 0)
            self._export.setVisible(event.type() in (kind.Enter, kind.FocusIn))
        return super().event(event)

    def numbers(self) -> Numbers:
        """What is drawn. A plot that draws anything but its `chart` must override this."""
        return numbers_of(self.chart)

    def _open_menu(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.actions())
        menu.popup(self._export.mapToGlobal(self._export.rect().bottomLeft()))

    def describe(self, x: float, y: float) -> str:
        """The values of the point or bar nearest to a place, if one is near."""
        spot = spot_near(self.item.items, x, y, self.item.getViewBox().viewPixelSize())
        return self.chart.readout(spot.name, spot.x, spot.y) if spot else ""

    def _on_hover(self, place: QPointF) -> None:
        at = self.item.getViewBox().mapSceneToView(place)
        text = tooltip(self.describe(at.x(), at.y())).replace("\n", "<br>")
        QToolTip.showText(
            QCursor.pos(), text.replace("<qt>", '<qt><p style="white-space:pre">'), self
        )

    def _on_press(self, event: Any) -> None:
        row = round(self.item.getViewBox().mapSceneToView(event.scenePos()).y())
        if 0 <= row < len(self.chart.y.names) and event.button() is Qt.MouseButton.LeftButton:
            self.row_clicked.emit(row)

    def _copy(self) -> None:
        self._export.hide()
        QApplication.clipboard().setImage(image_of(self))

    def export(self) -> None:
        def prepare(path: Path) -> Callable[[Monitor], object]:
            self._export.hide()
            picture = picture_of(self, path)
            return lambda _: write_bytes(path, picture)

        file_dialogs.export(self, file_dialogs.PICTURES, prepare)

    def reset(self, x: Axis, y: Axis) -> None:
        """Clear the plot, set up its axes, and take on the theme in force."""
        shades = theme.colours()
        self.chart = Chart(self.accessibleName(), x, y)
        self.item.clear()
        self.item.enableAutoRange()
        self.item.invertY(bool(y.names))
        self.left.setWidth(None)
        self.left.setGrid(False if y.names else _GRID_ALPHA)
        self.bottom.setGrid(_GRID_ALPHA if y.names else False)
        self.canvas.setBackground(shades.surface)
        for axis, text in ((self.bottom, x.label), (self.left, y.label)):
            axis.setPen(shades.faint if axis is self.bottom else shades.surface)
            axis.setTickPen(shades.faint)
            axis.setTextPen(shades.muted)
            axis.setLabel(html.escape(text[:60]), color=shades.muted)
        if x.limits:
            self.item.setXRange(*x.positions(x.limits), padding=0.02)
        if y.limits:
            self.item.setYRange(*y.positions(y.limits), padding=0.04)
        _set_ticks(self.left, y, y.ticks)
        if y.names:
            self._name_rows(y.names)
        self.set_x_ticks(x.ticks)
        self.explain([])

    def set_x_ticks(self, values: Sequence[float]) -> None:
        _set_ticks(self.bottom, self.chart.x, values)

    def _name_rows(self, names: Sequence[str]) -> None:
        measure = self.fontMetrics()
        short = [
            measure.elidedText(name, Qt.TextElideMode.ElideRight, _NAME_PIXELS) for name in names
        ]
        self.left.setTicks([list(enumerate(short))])
        self.left.setWidth(12 + max(map(measure.horizontalAdvance, short), default=0))
        self.left.showLabel(False)
        self.item.setYRange(-0.6, max(len(names), 4) - 0.4, padding=0)

    def explain(self, entries: Sequence[tuple[str, QColor | str]]) -> None:
        hidden = len(entries) - _LEGEND_ENTRIES
        more = [tr("and {count} more", count=hidden)] if hidden > 0 else []
        self._legend.setText(legend_html(entries[:_LEGEND_ENTRIES], *more))
        self._legend.setVisible(bool(entries))

    def explain_classes(self, classes: Sequence[str]) -> None:
        self.explain([(name, theme.series_colour(index)) for index, name in enumerate(classes)])

    def line(
        self, colour: QColor | str, width: float = 1.6, dots: bool = False, name: str = ""
    ) -> Any:
        marks = {"symbol": "o", "symbolSize": 6, "symbolBrush": colour, "symbolPen": None}
        pen = pg.mkPen(colour, width=width)
        return self.item.plot([], [], pen=pen, antialias=True, name=name, **(marks if dots else {}))

    def dots(
        self, x: Any, y: Any, colour: QColor | str, size: float, alpha: int = 255, name: str = ""
    ) -> Any:
        brush = QColor(colour)
        brush.setAlpha(alpha)
        dots = pg.ScatterPlotItem(x, y, size=size, brush=brush, pen=pg.mkPen(None), name=name)
        self.item.addItem(dots)
        return dots

    def rule(self, position: float, colour: QColor | str, is_vertical: bool = False) -> Any:
        pen = pg.mkPen(colour, width=1.4, style=Qt.PenStyle.DashLine)
        line = pg.InfiniteLine(position, 90 if is_vertical else 0, pen)
        self.item.addItem(line)
        return line
