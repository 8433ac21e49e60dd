"""The Pareto front, and the errors generation by generation."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal

from engine.base.language import tr
from engine.base.progress import Generation
from gui.app import theme
from gui.plots.base import Plot


class FrontPlot(Plot):
    # The position along the front of a point that was clicked.
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Pareto front"))
        self.restart(published=False)

    def restart(self, published: bool) -> None:
        self._is_published = published
        if published:
            self.reset(tr("Summed distance to the centres"), tr("Training error (%)"))
        else:
            self.reset(tr("Prototypes"), tr("Held-out error (%)"))
        self._chosen = self.line(theme.series_colour(1), dots=True)
        self._chosen.setSymbolSize(19)
        self.points = self.line(theme.colours().accent, dots=True)
        self.points.setSymbolSize(10)
        self.points.sigPointsClicked.connect(self._on_click)

    def draw(self, front: Sequence[Sequence[float]], chosen: int | None = None) -> None:
        costs, errors = np.array(front).reshape(-1, 2).T
        if not self._is_published:
            names, costs = [f"{cost:,.0f}" for cost in costs], np.log10(costs)
            self.bottom.setTicks([list(zip(costs, names, strict=True))[:: 1 + len(names) // 8]])
            self.spell_x = lambda x: f"{10**x:,.0f}"
        self.points.setData(costs, 100 * errors)
        ringed = slice(0) if chosen is None else slice(chosen, chosen + 1)
        self._chosen.setData(costs[ringed], 100 * errors[ringed])
        self.points.scatter.setCursor(
            Qt.CursorShape.ArrowCursor if chosen is None else Qt.CursorShape.PointingHandCursor
        )

    def _on_click(self, _: Any, points: Any) -> None:
        self.picked.emit(int(points[0].index()))


class ErrorsPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Errors by generation"))
        self.restart()

    def restart(self) -> None:
        self.reset(tr("Generation"), tr("Error (%)"))
        entries = [
            (tr("Training rows"), theme.series_colour(7)),
            (tr("Held-out rows"), theme.series_colour(0)),
        ]
        self.lines = [self.line(colour, 1.8, name=name) for name, colour in entries]
        self.explain(entries)

    def draw(self, generations: Sequence[Generation]) -> None:
        points = [(g.number, 100 * g.training_error, 100 * g.validation_error) for g in generations]
        numbers, *errors = np.array(points).reshape(-1, 3).T
        for line, each in zip(self.lines, errors, strict=True):
            line.setData(numbers, each)
