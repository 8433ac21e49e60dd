"""The report for a manager."""

import base64
import re
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
from helpers import mixed_frame, problem_of
from number_results import dollar_frame, priced_run

from engine import study
from engine.base.settings import Policy, TrainSettings
from engine.inference.explanation import column_effects
from engine.inference.held_out import HeldOut
from engine.report.page import render_page, report_html
from engine.report.sections import errors_section
from engine.summaries import verdict

BRIEF = TrainSettings(seconds=0.7)
SHAPES = {"text", "polygon", "polyline", "circle", "rect"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_the_report_leads_with_the_verdict_loads_nothing_and_keeps_text_as_text():
    markup = '<script>x</script>"\x01&'
    frame = mixed_frame().rename(columns={"a": markup}).replace({"yes": "<b>yes", "red": "</text>"})
    problem = problem_of(frame.assign(key=range(300)))
    result = study.train(problem, replace(BRIEF, seed=41), policy=Policy(0.4, decided=0.8))
    page = Page(report_html(problem, result))
    order = (
        verdict.headline(result),
        "Set aside “key”",
        "How hard",
        "Which columns",
        "compared",
        "seed\n41",
    )
    places = [page.text.index(part) for part in order]
    assert places == sorted(places)
    assert markup in page.text
    assert re.search(r"lightgbm \d", page.text)
    assert not page.tags & {"script", "b", "link"}
    assert len(page.addresses) >= 8
    for address in page.addresses:
        chart = ElementTree.fromstring(
            base64.b64decode(address.removeprefix("data:image/svg+xml;base64,"))
        )
        assert {each.tag.rpartition("}")[2] for each in chart} <= SHAPES


def test_a_report_on_a_number_shows_single_rows_only_if_asked():
    problem, result = priced_run()
    effects = column_effects(result.model, problem.table)
    plain = Page(report_html(problem, result, effects=effects))
    held_out = HeldOut.of_run(problem, result)
    full = Page(render_page("", "", [errors_section(held_out, result, effects, True)]))
    worst = np.abs(result.oof_predictions[:, 0] - result.targets.truth).argmax()
    row = dollar_frame().iloc[result.scored_rows[worst]]

    def most_dots(page):
        return max(base64.b64decode(a.partition(",")[2]).count(b"<circle") for a in page.addresses)

    assert verdict.headline(result) in plain.text
    for cell in (row.y, str(row.a)):
        assert cell in full.text.split("\n")
        assert cell not in plain.text.split("\n")
    assert most_dots(plain) < 30 < 300 <= most_dots(full)
