"""Every chart in the window gives the numbers behind it."""

import io

import numpy as np
import pandas as pd
import pyqtgraph as pg
from helpers import mixed_frame, priced_frame
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QTabWidget

from engine.base.progress import Generation
from engine.base.settings import MethodName
from gui.plots.base import Plot
from gui.plots.difficulty import Scatter
from gui.plots.evolution import ErrorsPlot
from gui.tabs.pages.mistakes import MistakesPage
from gui.tabs.results import PAGES
from gui.wizard import STEPS

KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


def drawn_values(plot):
    """What pyqtgraph was given to draw, as positions along the x axis."""
    kinds = pg.PlotDataItem | pg.PlotCurveItem | pg.ScatterPlotItem
    across = [item.getData()[0] for item in plot.item.items if isinstance(item, kinds)]
    return np.concatenate([[], *(each for each in across if each is not None)])


def check(plot):
    """Whether it has anything drawn. If so, its numbers must hold it."""
    name, found, drawn = plot.accessibleName(), plot.numbers(), drawn_values(plot)
    assert {"Copy the numbers", "Export the numbers…"} <= {each.text() for each in plot.actions()}
    if not (len(drawn) or any(isinstance(item, pg.BarGraphItem) for item in plot.item.items)):
        return False
    assert found.rows, name
    assert all(found.headings), name
    assert {len(row) for row in found.rows} == {len(set(found.headings))}, name
    # A histogram's line passes through the middles of its bars, of which it gives the edges.
    if name != "Histogram" and not plot.chart.x.is_date:
        cells = [cell for row in found.rows for cell in row if isinstance(cell, int | float)]
        with np.errstate(all="ignore"):
            assert np.isin(drawn, plot.chart.x.positions(cells)).all(), name
    return True


def pasted(user, widget):
    widget.setFocus()
    user.wait(widget.hasFocus)
    user.qtbot.keyClick(widget, Qt.Key.Key_C, KEYS)
    return pd.read_csv(io.StringIO(QApplication.clipboard().text()), sep="\t")


def walk(user, frame, folder, steps, **settings):
    """Train, open these steps and all of Results, and name the kinds of plot that were drawn."""
    frame.to_csv(folder / "t.csv", index=False)
    user.open(folder / "t.csv")
    user.session.choose_target("y")
    user.train(0.1, **settings)
    for step in steps:
        tab = user.visit(step)
        user.wait()
        for pages in tab.findChildren(QTabWidget):
            for at in range(pages.count()):
                pages.setCurrentIndex(at)
    for kind in PAGES:
        user.page(kind)
    plots = user.window.findChildren(Plot)
    assert len(plots) == len(user.window.findChildren(pg.PlotWidget))
    return {type(plot).__name__ for plot in plots if check(plot)}


def histogram_of_a(user, frame):
    """Its numbers, and the target's values in each of its bars."""
    histogram, problem = user.visit("data").histogram, user.session.problem
    histogram.draw(problem, problem.table.column("a"))
    bars = pasted(user, histogram)
    edges = [*bars["a, from"], np.inf]
    return bars, frame.groupby(pd.cut(frame.a, edges, right=False), observed=False).y


def test_every_plot_in_the_window_has_its_numbers(user, tmp_path):
    frame = mixed_frame(60)
    assert walk(user, frame, tmp_path, STEPS) >= {
        *("ChartPlot", "SizePlot", "HistogramPlot", "MapPlot", "ReferenceStrip"),
        *("LearningCurves", "ScoreOverTime"),
    }
    bars, targets = histogram_of_a(user, frame)
    assert bars.Rows.tolist() == targets.size().tolist()
    assert bars["Rows of yes"].sum() == (frame.y == "yes").sum()
    matrix, path = user.page(MistakesPage).matrix, user.save_as(tmp_path / "n.xlsx")
    assert (pasted(user, matrix)[["no", "yes"]] == user.result.scores.confusion).all(axis=None)
    user.qtbot.keyClick(matrix, Qt.Key.Key_E, KEYS)
    user.wait()
    assert path.exists()


def test_so_has_every_plot_of_a_numbers_results(user, tmp_path):
    frame = priced_frame(60)
    assert "ChartPlot" in walk(user, frame, tmp_path, (), method=MethodName.RULES)
    bars, targets = histogram_of_a(user, frame)
    np.testing.assert_allclose(bars["Average y"], targets.mean())


def test_the_plots_of_evolution_and_of_the_study_have_their_numbers(qtbot):
    errors, scatter = ErrorsPlot(), Scatter("Overlap")
    for plot in (errors, scatter):
        qtbot.addWidget(plot)
        assert not plot.numbers().rows
    errors.draw([Generation(3, (), 0.25, 0.5)])
    scatter.restart("Overlap")
    scatter.points.addPoints([0.1, 0.2], [0.9, 0.8])
    assert check(errors)
    assert check(scatter)
    assert errors.numbers().rows == [(3, 25, 50)]
    assert scatter.numbers().rows == [[0.1, 0.9], [0.2, 0.8]]
