"""The window, the report and the commands show the same figures."""

import base64
import html
import re
from xml.etree import ElementTree

import numpy as np

from engine.base.settings import Metric
from engine.cli.run import run
from engine.report.page import report_html
from engine.report.run import Run
from gui.tabs.pages.columns import ColumnsPage
from gui.tabs.pages.compare import ComparePage
from gui.tabs.pages.curves import CurvesPage
from gui.tabs.pages.mistakes import MistakesPage
from gui.tabs.pages.threshold import ThresholdPage


def rows_in(page):
    return [
        [html.unescape(re.sub("<span.*&nbsp;", "", c)) for c in re.findall("<td.*?>(.*)</td>", row)]
        for row in page.split("<tr>")
    ]


def charts_in(page):
    found = re.findall(r'base64,([^"]*)"[^>]* alt="([^"]*)"', page)
    return {html.unescape(alt): ElementTree.fromstring(base64.b64decode(svg)) for svg, alt in found}


def scaled(values):
    return (values - values.min(axis=0)) / np.ptp(values, axis=0)


def assert_same_line(plot, charts):
    """The last line of the plot has the same shape and colour on paper, where y points down."""
    item, svg = plot.series_items[-1], charts[plot.chart.title]
    line = svg.findall("{*}polyline[@stroke-width='2']")[-1]
    pixels = np.array([point.split(",") for point in line.get("points").split()], dtype=float)
    points = np.column_stack(item.getData())
    np.testing.assert_allclose(scaled(pixels * (1, -1)), scaled(points), atol=0.01)
    assert line.get("stroke") == item.opts["pen"].color().name()


def test_the_window_the_report_and_the_command_agree(trained, tmp_path, capsys):
    trained.choose(trained.page(ComparePage).delivered, "Linear model")
    trained.training.decide_by(miss_cost=3, cheapest=True, decided=0.8)
    trained.wait()
    columns, tab = trained.page(ColumnsPage), trained.wizard.results
    problem, effects = trained.training.trained.problem, trained.training.effects
    page = report_html(Run(problem, trained.result, effects))
    rows, charts = rows_in(page), charts_in(page)
    path = trained.save_as(tmp_path / "p.discern")
    trained.act("Save project")
    assert run(["export", str(path), "--out", str(tmp_path / "m.dmodel")]) == 0
    printed = capsys.readouterr().out

    compare, decision = trained.page(ComparePage), trained.page(ThresholdPage)
    advice, choice, _ = compare.advice.text().partition(" Linear model was chosen instead.")
    labels = tab.headline, tab.detail, decision.band_text
    # Only the window has the curve.
    threshold = decision.threshold_text.text().partition(" The curve shows")[0]
    for text in (advice, threshold, *(label.text() for label in labels)):
        assert text in html.unescape(page)
        assert text in printed
    assert choice
    assert choice.strip() in page

    printed_rows = [re.split("  +", line) for line in printed.splitlines()]
    for row in compare.listing.whole_rows():
        assert row in rows
        assert list(filter(None, row)) in printed_rows
    mistakes = trained.page(MistakesPage)
    for row in mistakes.per_class.whole_rows() + mistakes.matrix.whole_rows():
        assert row in rows

    for plot in (*trained.page(CurvesPage).plots.values(), columns.effect):
        assert_same_line(plot, charts)
    lengths = columns.importance.series_items[0].opts["x1"]
    bars = charts[columns.importance.chart.title].findall("{*}rect")
    widths = np.array([float(bar.get("width")) for bar in bars])
    np.testing.assert_allclose(widths / widths.max(), lengths / lengths.max(), atol=0.001)
    dots = charts[compare.plot.chart.title].findall("{*}circle")
    accented = [dot.get("fill") == "#1f5fbf" for dot in dots]
    assert accented == [name == "Linear model" for name in compare.plot.chart.y.names]


def test_a_model_that_is_judged_by_its_ranking_opens_on_its_gains(user, table):
    user.open(table)
    for metric, title in ((Metric.ACCURACY, "Mistakes"), (Metric.AUC, "Gains")):
        user.train(metric=metric)
        switch = user.visit("results").switch
        assert switch.tabText(switch.currentIndex()) == title
