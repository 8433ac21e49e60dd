"""Any chart on paper."""

from xml.etree import ElementTree

import numpy as np
import pytest

from engine.inference.explanation import Effect
from engine.report import svg
from engine.summaries.chart import Axis, Chart, Mark, Series, bar_chart
from engine.summaries.drivers import effect_chart, front_chart


def drawn(chart):
    return ElementTree.fromstring(svg.draw(chart).svg)


def label_at(picture, text, coordinate):
    return next(float(t.get(coordinate)) for t in picture.findall("{*}text") if t.text == text)


def test_a_bar_ends_at_its_value_beside_its_name():
    picture = drawn(bar_chart("title", "size", ["first", "<second>"], np.array([10.0, 4.0])))
    first, second = picture.findall("{*}rect")
    for bar, name, value in ((first, "first", "10"), (second, "<second>", "4")):
        x, y, width, height = (float(bar.get(key)) for key in ("x", "y", "width", "height"))
        assert x + width == pytest.approx(label_at(picture, value, "x"), abs=0.1)
        assert y < label_at(picture, name, "y") < y + height
    assert float(first.get("y")) < float(second.get("y"))


def test_a_logarithmic_axis_spaces_powers_of_ten_evenly():
    picture = drawn(front_chart([(1, 0.4), (100, 0.3), (10_000, 0.25)], None, published=False))
    places = [float(dot.get("cx")) for dot in picture.findall("{*}circle")]
    assert places == [label_at(picture, text, "x") for text in ("1", "100", "10,000")]
    assert places[1] - places[0] == pytest.approx(places[2] - places[1], abs=0.2)


def test_an_effect_shows_what_a_missing_value_does():
    chances = np.array([0.1, 0.2, 0.3, 0.5])
    values = np.array([1, 2, 3, np.nan])
    effect = Effect(
        "age", 0.1, ("1", "2", "3", ""), np.column_stack([1 - chances, chances]), values
    )
    picture = drawn(effect_chart(effect, 1, ("no", "yes")))
    (dashed,) = picture.findall("{*}polyline[@stroke-dasharray]")
    assert float(dashed.get("points").rpartition(",")[2]) == label_at(picture, "50", "y") - 4
    assert "When it is missing" in picture.itertext()


@pytest.mark.parametrize("mark", [mark for mark in Mark if mark is not Mark.BARS])
@pytest.mark.parametrize("scale", [0, 1e-9, 1, 1e12])
def test_every_mark_stays_inside_the_picture(mark, scale):
    x, y = scale * np.random.default_rng(0).normal(size=(2, 20))
    picture = drawn(Chart("title", Axis("x"), Axis("y"), [Series(mark, x, y, dot_size=4)]))
    places = [(float(c.get("cx")), float(c.get("cy"))) for c in picture.findall("{*}circle")]
    size = float(picture.get("width")), float(picture.get("height"))
    assert len(set(places)) == (20 if scale else 1)
    assert ((np.array(places) > 0) & (np.array(places) < size)).all()


def test_long_tick_labels_do_not_run_together():
    chart = Chart("title", Axis("income"), Axis(), [Series(Mark.LINE, [0, 250_000], [0, 1])])
    picture = ElementTree.fromstring(svg.draw(chart, svg.HALF_WIDTH).svg)
    places = [float(t.get("x")) for t in picture.findall("{*}text") if ",000" in (t.text or "")]
    assert len(places) > 1
    assert np.diff(places).min() > 7 * len("250,000")
