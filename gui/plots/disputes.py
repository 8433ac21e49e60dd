"""The network's opinion of each row against the forest's."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGraphicsRectItem

from engine.base.language import tr
from engine.correction.disputes import Disputes
from engine.training.result import Result
from gui.app import theme
from gui.plots.base import Plot


class DisputesPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("The network against the forest"))

    def draw(self, found: Disputes, result: Result) -> None:
        classes, positive = result.model.classes, result.targets.positive
        if positive is None:
            self.reset(tr("Network: true class against its rival"), tr("Forest: true class"))
        else:
            name = classes[positive]
            self.reset(
                tr("Network: chance of {label}", label=name),
                tr("Forest: chance of {label}", label=name),
            )
        self.left.setGrid(False)
        shade, edge = QColor(theme.colours().border), found.boundary
        for region in (QRectF(0, edge, edge, 1 - edge), QRectF(edge, 0, 1 - edge, edge)):
            patch = QGraphicsRectItem(region)
            patch.setPen(pg.mkPen(None))
            patch.setBrush(shade)
            self.item.addItem(patch, ignoreBounds=True)
        truth = result.targets.truth[found.plotted]
        for label in np.argsort(-np.bincount(truth)).tolist():
            x, y = found.places[truth == label].T
            self.dots(x, y, theme.series_colour(label), 5, 150, classes[label])
        right, top = np.maximum(found.places.max(axis=0), 1.2 * edge).clip(0, 1).tolist()
        self.item.setRange(xRange=(0, right), yRange=(0, top), padding=0.02)
        entries = [(name, theme.series_colour(at)) for at, name in enumerate(classes)]
        self.explain([(tr("Disputed region"), shade), *entries])
