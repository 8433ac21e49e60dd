"""What each number of columns is worth."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor

from engine.base.language import tr
from engine.roughset.reduction import Reduction
from gui.app import theme
from gui.plots.base import Plot

_LINEAR_COLUMNS = 40


class EvidencePlot(Plot):
    def draw_accuracy(self, found: Reduction) -> None:
        shades = theme.colours()
        self.reset(tr("Number of columns"), tr("Held-out accuracy (%)"))
        places = self._places(found)
        accuracy, margin = 100 * np.array([(p.accuracy, p.margin) for p in found.curve]).T
        tint = QColor(shades.accent)
        tint.setAlpha(45)
        edges = (pg.PlotDataItem(places, accuracy + sign * margin) for sign in (-1, 1))
        self.item.addItem(pg.FillBetweenItem(*edges, brush=tint))
        self.rule(100 * found.full_accuracy, shades.muted)
        self.line(shades.accent, 2, dots=True).setData(places, accuracy)
        self.explain(
            [
                (tr("Best columns ± standard error"), shades.accent),
                (tr("All columns"), shades.muted),
                (tr("The reduct"), theme.series_colour(1)),
            ]
        )

    def draw_dependency(self, found: Reduction) -> None:
        shades = theme.colours()
        self.reset(tr("Number of columns"), tr("Dependency"))
        self.rule(found.full_dependency, shades.muted)
        curve = self.line(shades.accent, 2, dots=True)
        curve.setData(self._places(found), [point.dependency for point in found.curve])
        self.item.setYRange(0, 1, padding=0.05)

    def _places(self, found: Reduction) -> list[float]:
        """Where the curve's points stand along the axis; the reduct's size is marked on it."""
        sizes = np.array([len(found.reduct), *(point.columns for point in found.curve)])
        most = int(sizes.max())
        if most > _LINEAR_COLUMNS:
            self.use_log_steps(most)
            sizes = np.log10(sizes)
        else:
            self.bottom.setTicks([[(n, str(n)) for n in range(1, most + 1, 1 + most // 20)]])
        self.rule(float(sizes[0]), theme.series_colour(1), upright=True)
        return [float(size) for size in sizes[1:]]
