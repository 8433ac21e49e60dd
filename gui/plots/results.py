"""The plots that judge a trained model."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.settings import Metric
from engine.evaluation.comparison import Compared
from engine.evaluation.curves import Curve
from engine.evaluation.decision import THRESHOLDS
from engine.inference.explanation import Effect
from engine.summaries import verdict
from gui.app import theme
from gui.plots.base import Plot


class ComparisonPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Scores with their intervals"))

    def draw(self, rows: Sequence[Compared], metric: Metric, delivered: str) -> None:
        shades = theme.colours()
        self.reset(metric.caption, "")
        self.name_rows([verdict.title(row.name) for row in rows])
        self.rule(rows[0].score, shades.faint, upright=True)
        for place, row in enumerate(rows):
            colour = shades.accent if row.name == delivered else shades.muted
            self.line(colour, 2).setData(row.interval, [place] * 2)
            self.line(colour, dots=True).setData([row.score], [place])


class CurvePlot(Plot):
    def draw(self, curve: Curve | None, colour: QColor) -> None:
        if curve is None:
            self.reset("", "")
            return
        self.reset(curve.across, curve.up)
        dashes = pg.mkPen(theme.colours().faint, width=1.4, style=Qt.PenStyle.DashLine)
        self.item.plot(*map(list, curve.reference), pen=dashes, name=curve.reference_name)
        self.line(colour, 2, dots=curve.dotted).setData(curve.x, curve.y)


class CostPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Cost by threshold"))

    def draw(self, costs: Array, cheapest: float) -> None:
        """`costs` has the cost per 1,000 rows at each threshold."""
        shades, mark = theme.colours(), theme.series_colour(1)
        self.reset(tr("Threshold (%)"), tr("Cost per 1,000 rows"))
        self.line(shades.accent, 2).setData(100 * THRESHOLDS, costs)
        best = self.line(mark, dots=True, name=tr("Cheapest"))
        best.setData([100 * cheapest], [costs[THRESHOLDS.searchsorted(cheapest)]], symbolSize=12)
        self.marker = self.rule(50, shades.text, upright=True)
        self.explain([(tr("Cheapest"), mark), (tr("In use"), shades.text)])


class BandPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Accuracy of the surest rows"))

    def draw(self, shares: Array, accuracies: Array) -> None:
        self.reset(tr("Rows decided automatically (%)"), tr("Their accuracy (%)"))
        self.line(theme.colours().accent, 2).setData(100 * shares, 100 * accuracies)
        self.marker = self.rule(100, theme.colours().text, upright=True)
        self.item.setXRange(0, 100, padding=0.02)


class BarsPlot(Plot):
    def draw_bars(
        self, names: Sequence[str], values: Array, across: str, colour: QColor | str
    ) -> None:
        self.reset(across, "")
        self.name_rows(names)
        if len(names):
            places = np.arange(len(names))
            self.item.addItem(
                pg.BarGraphItem(
                    x0=0, x1=values, y=places, height=0.62, brush=colour, pen=pg.mkPen(None)
                )
            )
            self.item.setXRange(0, max(float(values.max()), 0.1) * 1.03, padding=0)


class EffectPlot(BarsPlot):
    def __init__(self) -> None:
        super().__init__(tr("How the prediction moves"))

    def draw(self, effect: Effect, label: int, name: str) -> None:
        chances, known = 100 * effect.probabilities[:, label], ~np.isnan(effect.values)
        axis, colour = tr("Chance of {label} (%)", label=name), theme.series_colour(label)
        if known.sum() <= 2:
            self.draw_bars(effect.captions, chances, axis, colour)
            return
        self.reset(effect.column, axis)
        self.line(colour, 2, dots=True).setData(effect.values[known], chances[known])
        if not known.all():
            self.rule(float(chances[~known][0]), theme.colours().muted)
            self.explain([(tr("When it is missing"), theme.colours().muted)])
