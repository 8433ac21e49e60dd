"""The Pareto front, and the errors generation by generation."""

from collections.abc import Sequence

import numpy as np

from engine.base.language import tr
from engine.base.progress import Generation
from engine.summaries.chart import Axis
from engine.summaries.drivers import front_chart
from engine.summaries.numbers import Numbers
from gui.app import theme
from gui.plots.base import Plot
from gui.plots.chart import ChartPlot


class FrontPlot(ChartPlot):
    """The front as it evolves."""

    def __init__(self) -> None:
        super().__init__(tr("Pareto front"))
        self.restart(published=False)

    def restart(self, published: bool) -> None:
        self._is_published = published
        self.show_chart(front_chart((), None, published))

    def draw(self, front: Sequence[Sequence[float]], chosen: int | None = None) -> None:
        self.move_points(front_chart(front, chosen, self._is_published))


class ErrorsPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Errors by generation"))
        self.restart()

    def restart(self) -> None:
        self.reset(Axis(tr("Generation")), Axis(tr("Error (%)")))
        entries = [
            (tr("Training rows"), theme.series_colour(7)),
            (tr("Held-out rows"), theme.series_colour(0)),
        ]
        self.lines = [self.line(colour, 1.8, name=name) for name, colour in entries]
        self.explain(entries)
        self._points: list[tuple[int, float, float]] = []

    def numbers(self) -> Numbers:
        headings = tr("Generation"), tr("Training error (%)"), tr("Held-out error (%)")
        return Numbers(headings, self._points)

    def draw(self, generations: Sequence[Generation]) -> None:
        points = [(g.number, 100 * g.training_error, 100 * g.validation_error) for g in generations]
        self._points = points
        numbers, *errors = np.array(points).reshape(-1, 3).T
        for line, each in zip(self.lines, errors, strict=True):
            line.setData(numbers, each)
