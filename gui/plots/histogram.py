"""A column's values by class or against a numeric target, and the cuts between its intervals."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.settings import Kind
from engine.summaries.chart import Axis
from engine.summaries.columns import Histogram, histogram, well_filled
from engine.summaries.numbers import Numbers, values_on
from engine.tables.amount_text import amount
from engine.tables.audit.problem import Problem
from engine.tables.column import Column, Format
from gui.app import theme
from gui.plots.base import Plot

_COLOURED_CLASSES = 36
# Under a number's means, the share of the height that the counts of rows take.
_COUNTS_HEIGHT = 0.25


def _round_values(low: float, high: float) -> list[float]:
    """From two to five of them, evenly spaced."""
    least = (high - low) / 5
    power = 10 ** np.floor(np.log10(least))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= least)
    return [float(at * step) for at in np.arange(np.ceil(low / step), high // step + 1)]


class HistogramPlot(Plot):
    # Every cut, after the user has dragged, added or removed one.
    cuts_changed = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Histogram"))
        self.cut_lines: list[Any] = []
        self._has_cuts = False
        self._digits = 0
        # While means are shown: the bars' edges, and what to say of each.
        self._readouts: tuple[Array, list[str]] | None = None
        self._drawn: tuple[Histogram, Column, Sequence[str]] | None = None
        self.canvas.scene().sigMouseClicked.connect(self._on_click)

    def numbers(self) -> Numbers:
        if self._drawn is None:
            return Numbers()
        (bars, column, classes), x = self._drawn, self.chart.x
        columns: list[tuple[str, Sequence[object] | Array]] = [(x.label, bars.names)]
        if not bars.names:
            # Far outliers are counted in the end bars.
            edges = bars.edges.astype(np.float64)
            edges[0] = min(edges[0], column.present.min())
            edges[-1] = max(edges[-1], column.present.max())
            columns = [
                (tr("{column}, from", column=x.label), values_on(x, edges[:-1])),
                (tr("{column}, to", column=x.label), values_on(x, edges[1:])),
            ]
        columns.append((tr("Rows"), bars.counts.sum(axis=1)))
        for name, counts in zip(classes, bars.counts.T, strict=False):
            columns.append((tr("Rows of {label}", label=name), counts))
        if bars.means is not None:
            columns.append((self.chart.y.label, bars.means))
        return Numbers.of_columns(columns)

    def draw(self, problem: Problem, column: Column, cuts: Sequence[float] | None = None) -> None:
        self.cut_lines, self._has_cuts, self._readouts = [], cuts is not None, None
        bars = histogram(problem, column)
        x = Axis(column.name, names=bars.names, is_date=column.kind is Kind.DATE)
        average = tr("Average {name}", name=problem.target.name)
        self.reset(x, Axis(tr("Rows") if bars.means is None else average))
        self._drawn = (bars, column, problem.classes) if len(bars.counts) else None
        if self._drawn is None:
            return
        if bars.means is None:
            self._draw_counts(bars, problem)
        else:
            self._draw_means(bars, bars.means, problem.target.format, 0 if bars.names else None)
        low, high = bars.edges[0], bars.edges[-1]
        self.item.setXRange(low, high, padding=0.01)
        if bars.names:
            self._name_bars(bars.names)
        elif x.is_date:
            self.set_x_ticks(np.linspace(low, high, 7)[1::2].round().tolist())
        elif 1e5 <= max(-low, high) < 1e15:
            self.set_x_ticks(_round_values(low, high))
        self._digits = 2 - int(np.floor(np.log10(max(high - low, 1e-300))))
        for cut in cuts or ():
            line = self.rule(cut, theme.colours().text, is_vertical=True)
            line.setMovable(True)
            line.setHoverPen(pg.mkPen(theme.colours().accent, width=3))
            line.setCursor(Qt.CursorShape.SizeHorCursor)
            line.sigPositionChangeFinished.connect(self._on_dragged)
            self.cut_lines.append(line)

    def _name_bars(self, names: Sequence[str]) -> None:
        room = max(3, self.width() // 8 // len(names))
        short = (name if len(name) <= room else f"{name[: room - 1]}…" for name in names)
        self.bottom.setTicks([list(enumerate(short))])

    def _draw_counts(self, bars: Histogram, problem: Problem) -> None:
        is_coloured = 0 < len(problem.classes) <= _COLOURED_CLASSES
        plain = theme.colours().fill if problem.is_number else theme.colours().faint
        counts = bars.counts if is_coloured else bars.counts.sum(axis=1, keepdims=True)
        tops = counts.cumsum(axis=1)
        for index in range(counts.shape[1]):
            colour = theme.series_colour(index) if is_coloured else plain
            name = problem.classes[index] if is_coloured else ""
            self._add_bars(bars.edges, tops[:, index], counts[:, index], colour, name)
        self.item.setYRange(0, tops.max() * 1.04, padding=0.01)
        self.explain_classes(problem.classes if is_coloured else ())

    def _draw_means(self, bars: Histogram, means: Array, how: Format, n_joined: int | None) -> None:
        """A line joins the first `n_joined` means, or all of them."""
        shades, counts = theme.colours(), bars.counts[:, 0]
        middles = bars.edges[:-1] / 2 + bars.edges[1:] / 2
        is_shown = well_filled(counts)
        low, high = means[is_shown].min(), means[is_shown].max()
        span = (high - low) or abs(high) or 1.0
        room = span * _COUNTS_HEIGHT / (1 - _COUNTS_HEIGHT)
        floor, heights = low - 0.1 * span - room, room * counts / counts.max()
        self._add_bars(bars.edges, floor + heights, heights, shades.faint)
        if len(joined := np.flatnonzero(is_shown[:n_joined])):
            self.line(shades.accent).setData(middles[joined], means[joined])
        self.dots(middles[is_shown], means[is_shown], shades.accent, 9 if bars.names else 6)
        self.item.setYRange(floor, low + 1.08 * span, padding=0)
        ticks = _round_values(low - 0.1 * span, low + 1.05 * span)
        # As many digits as tell one tick from the next.
        digits = 2 + max(1, int(np.log10(max(-low, high, span) / span)) + 1)
        texts = [amount(at, how, digits, is_exact=True) for at in ticks]
        self.left.setTicks([list(zip(ticks, texts, strict=True))])
        x, y = self.chart.x, self.chart.y
        self.explain([(y.label, shades.accent), (tr("Rows"), shades.faint)])
        readouts = [
            f"{x.label}: {x.text_at(at)}\n{y.label}: {amount(mean, how, digits)}\n"
            f"{tr('Rows')}: {count:,.0f}"
            if count
            else ""
            for at, mean, count in zip(middles, means, counts, strict=True)
        ]
        self._readouts = bars.edges, readouts

    def _add_bars(
        self, edges: Array, tops: Array, heights: Array, colour: QColor | str, name: str = ""
    ) -> None:
        inset = np.diff(edges) * 0.06
        self.item.addItem(
            pg.BarGraphItem(
                x0=edges[:-1] + inset,
                x1=edges[1:] - inset,
                y1=tops,
                height=heights,
                brush=colour,
                name=name,
                pen=pg.mkPen(None),
            )
        )

    def describe(self, x: float, y: float) -> str:
        if self._readouts is None:
            return super().describe(x, y)
        edges, readouts = self._readouts
        return readouts[int(edges.searchsorted(x)) - 1] if edges[0] < x <= edges[-1] else ""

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
