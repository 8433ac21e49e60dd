"""Plots that grow while models train. They keep their lines, which is quicker than redrawing."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor

from engine.base.language import tr
from engine.base.model_names import lineage
from engine.base.progress import Leaderboard
from engine.base.settings import Metric
from engine.evaluation.lead import training_loss
from engine.evaluation.scorers import SCORERS
from engine.summaries import models
from engine.summaries.chart import Axis, Mark, ReferenceLine, Series, log_ticks
from engine.summaries.lead import plot_scale
from engine.summaries.names import title
from engine.summaries.numbers import Numbers, numbers_of
from engine.summaries.palette import Ink
from engine.summaries.units import score_heading
from engine.tables.column import Format
from gui.app import theme
from gui.plots.base import Plot

# A small table gets through hundreds of tuning trials, and every line slows each redraw.
_PLOTTED_TRIALS = 10
Curves = Mapping[str, Sequence[tuple[int, float]]]


def model_colours(names: Sequence[str]) -> dict[str, QColor]:
    return {kind: theme.series_colour(at) for kind, at in models.model_colours(names).items()}


class LivePlot(Plot):
    """It can have a dashed line at what guessing scores."""

    def reset(self, x: Axis, y: Axis) -> None:
        super().reset(x, y)
        self.guessing: Any = None

    def mark_guessing(self, score: float) -> None:
        self.guessing = self.rule(score, theme.colours().muted)
        line, legend = ReferenceLine(score, Ink.MUTED), [(tr("Guessing"), Ink.MUTED)]
        self.chart = replace(self.chart, references=[line], legend=legend)


class LearningCurves(LivePlot):
    def __init__(self) -> None:
        super().__init__(tr("Learning curves"))
        self.restart()

    def restart(self, lead: Metric = Metric.LOG_LOSS, target_format: Format | None = None) -> None:
        x = Axis(tr("Rounds of learning"), ticks=log_ticks(100), is_log=True)
        loss = training_loss(lead)
        self._has_units = SCORERS[loss].has_units
        label = tr("Held-out log loss")
        if self._has_units:
            label = tr("Held-out {metric}", metric=score_heading(loss, target_format))
        self.reset(x, Axis(label))
        self.lines: dict[str, Any] = {}
        self._drawn: dict[str, Sequence[tuple[int, float]]] = {}
        # A dot ends each line, and is all that shows of a model whose first round is its best.
        self.ends = pg.ScatterPlotItem(size=6, pen=None)
        self.item.addItem(self.ends, ignoreBounds=True)
        self.item.setRange(xRange=(0, 2), yRange=(0, 1))

    def numbers(self) -> Numbers:
        points = {name: np.array(self._drawn[name]).reshape(-1, 2).T for name in self.lines}
        series = [Series(Mark.POINTS, x, y, name=title(name)) for name, (x, y) in points.items()]
        return numbers_of(replace(self.chart, series=series))

    def draw(self, curves: Curves) -> None:
        trials = [name for name in curves if lineage(name) != name]
        for name in trials[:-_PLOTTED_TRIALS]:
            if name in self.lines:
                self.item.removeItem(self.lines.pop(name))
        plotted = curves.keys() - trials[:-_PLOTTED_TRIALS]
        grown = [n for n, points in curves.items() if n in plotted and self._drawn.get(n) != points]
        colours = model_colours(list(curves)) if grown else {}
        for name in grown:
            if name not in self.lines:
                is_tuned, colour = lineage(name) != name, QColor(colours[lineage(name)])
                colour.setAlpha(110 if is_tuned else 255)
                pen = pg.mkPen(colour, width=1 if is_tuned else 1.8)
                self.lines[name] = pg.PlotCurveItem(pen=pen, antialias=True, name=title(name))
                self.item.addItem(self.lines[name], ignoreBounds=True)
            rounds, losses = np.array(curves[name]).reshape(-1, 2).T
            self.lines[name].setData(np.log10(rounds), losses)
            self._drawn[name] = list(curves[name])
        shown = {name: curves[name] for name in self.lines if curves.get(name)}
        if grown and shown:
            rounds, losses = np.array([points[-1] for points in shown.values()]).T
            brushes = [colours[lineage(name)] for name in shown]
            self.ends.setData(np.log10(rounds), losses, brush=brushes)
            self._fit(list(shown.values()))

    def _fit(self, curves: Sequence[Sequence[tuple[int, float]]]) -> None:
        bests = [min(loss for _, loss in points) for points in curves]
        first, last = min(points[0][0] for points in curves), max(each[-1][0] for each in curves)
        # The first rounds are far worse than the last, and would squash what matters.
        low, worst = min(bests), max(loss for points in curves for _, loss in points)
        # The least spans are in nats or, for an error in the target's units, shares of the worst.
        unit = worst if self._has_units else 1
        most = min(1.2 * max(bests), 2.5 * float(np.median(bests)) + 0.05 * unit)
        high = max(1.5 * low + 0.02 * unit, most)
        self.item.setRange(
            xRange=np.log10([first, max(last, 2 * first)]),
            yRange=(low, min(high, worst + 0.002 * unit)),
            padding=0.04,
        )
        self.set_x_ticks(log_ticks(last))


class ScoreOverTime(LivePlot):
    def __init__(self) -> None:
        super().__init__(tr("Score against time"))
        self.restart(Metric.LOG_LOSS, 30)

    def restart(self, metric: Metric, seconds: float, target_format: Format | None = None) -> None:
        label, self._scale = plot_scale(metric, target_format)
        self._has_units = SCORERS[metric].has_units
        self.reset(Axis(tr("Seconds")), Axis(label))
        self.curve = self.line(theme.colours().accent, 2, dots=True)
        self._is_open_ended = math.isinf(seconds)
        right = 1 if self._is_open_ended else seconds
        self.item.setRange(xRange=(0, right), yRange=(0, 1), padding=0.02)

    def name_guessing(self, score: str) -> None:
        self.explain([(tr("Guessing: {score}", score=score), theme.colours().muted)])

    def draw(self, boards: Sequence[Leaderboard]) -> None:
        scores = [self._scale * board.ensemble.score for board in boards]
        seconds = [board.elapsed for board in boards]
        self.curve.setData(seconds, scores)
        self.chart = replace(self.chart, series=[Series(Mark.POINTS, seconds, scores)])
        if scores:
            shown = scores if self.guessing is None else [*scores, self.guessing.value()]
            margin = 0.002 * (max(shown) if self._has_units else self._scale)
            self.item.setYRange(min(shown) - margin, max(shown) + margin, padding=0.1)
            if self._is_open_ended:
                self.item.setXRange(0, boards[-1].elapsed, padding=0.02)
