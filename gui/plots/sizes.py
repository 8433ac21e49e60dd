"""The score by number of columns, on which a click picks a number."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal

from gui.plots.chart import ChartPlot

_DOT_PIXELS = 7


class SizePlot(ChartPlot):
    size_picked = Signal(int)

    def _on_press(self, event: Any) -> None:
        view, place = self.item.getViewBox(), event.scenePos()
        is_inside = view.sceneBoundingRect().contains(place)
        if not (self.chart.series and is_inside and event.button() is Qt.MouseButton.LeftButton):
            return
        x = view.mapSceneToView(place).x()
        sizes = np.asarray(next(each.x for each in self.chart.series if each.is_clickable))
        # A dot is easier to hit than the whole number that it stands for.
        distances = abs(self.chart.x.positions(sizes) - x)
        if distances.min() <= _DOT_PIXELS * view.viewPixelSize()[0]:
            self.size_picked.emit(int(sizes[distances.argmin()]))
        else:
            size = 10**x if self.chart.x.is_log else x
            self.size_picked.emit(round(np.clip(size, sizes.min(), sizes.max())))
