"""Any chart in the window."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series, axis_over
from engine.summaries.drivers import front_chart
from engine.summaries.palette import Ink, paper_hex
from gui.app import theme
from gui.plots.chart import ChartPlot

FRONT = [(1, 0.4), (10, 0.2), (1000, 0.1)]


@pytest.fixture
def plot(qtbot):
    qtbot.addWidget(plot := ChartPlot("plot"))
    plot.resize(500, 300)
    plot.show()
    return plot


def pixel_at(plot, x, y):
    plot.grab()
    return plot.canvas.mapFromScene(plot.item.getViewBox().mapViewToScene(QPointF(x, y)))


@pytest.mark.parametrize("mark", [Mark.BARS, Mark.AREA, Mark.POINTS, Mark.LINE])
def test_a_series_is_painted_where_its_values_are_in_its_colour(plot, mark):
    x, y = ([1, 4, 1], [-1, -1, 2]) if mark is Mark.AREA else ([1, 2, 3], [1, 0, 0.2])
    plot.show_chart(Chart("title", series=[Series(mark, x, y, 2, dot_size=12)]))
    inside, outside = pixel_at(plot, 2, 0), pixel_at(plot, 3, 0.9)
    image = plot.canvas.grab().toImage()
    assert image.pixelColor(inside).name() == "#009e73" != image.pixelColor(outside).name()


@pytest.mark.parametrize(("chosen", "expected"), [(None, []), (0, [1])])
def test_a_point_on_a_logarithmic_axis_is_read_and_picked(plot, qtbot, chosen, expected):
    picked = []
    plot.picked.connect(picked.append)
    plot.show_chart(front_chart((), None, published=False))
    plot.move_points(front_chart(FRONT, chosen, published=False))
    place = pixel_at(plot, 1, 20)
    assert plot.describe(3, 10) == "Prototypes: 1,000\nHeld-out error (%): 10"
    qtbot.mouseClick(plot.canvas.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert picked == expected


def test_a_reference_line_moves_and_the_heading_follows_the_title(plot):
    heading, line = plot.heading(), ReferenceLine(20, Ink.TEXT, is_vertical=True)
    plot.show_chart(Chart("Costs", Axis(limits=(0, 100)), references=[line]))
    plot.move_reference(70)
    assert (heading.text(), plot.reference_items[0].pos().x()) == ("Costs", 70)


def test_paper_has_the_colours_of_the_light_theme():
    assert [paper_hex(ink) for ink in Ink] == [getattr(theme.LIGHT, ink) for ink in Ink]


def test_large_and_log_like_axes_are_labelled_in_plain_figures(plot):
    values = [0, 30, 2_000_000]
    plot.show_chart(
        Chart("", y=axis_over("y", values, 10), series=[Series(Mark.POINTS, values, values)])
    )
    plot.grab()
    assert plot.bottom.tickStrings([1.5e6, -1e-11], 1, 5e5) == ["1,500,000", "0"]
    assert plot.describe(2e6, np.arcsinh(2e5)) == "2,000,000\ny: 2,000,000"
    assert (np.arcsinh(100), "1,000") in plot.left._tickLevels[0]


@pytest.mark.parametrize("width", [170, 240, 500])
def test_long_numbers_on_a_narrow_axis_do_not_overlap(plot, width):
    plot.resize(width, 300)
    plot.show_chart(Chart("title", series=[Series(Mark.POINTS, [3.2e7, 1.15e8], [0, 1])]))
    picture = plot.grab()
    with QPainter(picture) as painter:
        places = [place for place, *_ in plot.bottom.generateDrawSpecs(painter)[2]]
    assert places
    assert not any(one.intersects(other) for one, other in combinations(places, 2))
