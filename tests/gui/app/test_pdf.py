import random
import re
import shutil
import subprocess
import unicodedata

import numpy as np
import pytest
from reports import Page, loan_run, price_run

from engine.report import svg
from engine.report.blocks import Part, Section
from engine.report.options import ReportOptions
from engine.report.page import render_page, report_html
from engine.summaries.chart import bar_chart
from engine.summaries.table import TextTable
from gui.app import pdf

SECTIONS = 9
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")


@pytest.fixture(params=range(4))
def report(request, qapp, tmp_path, monkeypatch):
    """Sections of random lengths, so that the page breaks fall anywhere."""
    monkeypatch.setattr(pdf, "_CHART_SCALE", 1)
    draw, sections = random.Random(request.param), []
    for number in range(SECTIONS):
        names = [f"bar {number} {at}" for at in range(draw.randrange(4, 16))]
        chart = bar_chart(f"Chart {number}", "size", names, np.arange(1.0, len(names) + 1))
        grid = TextTable.of(("name", "value"), [(name, "1") for name in names])
        lines = ["Some words."] * draw.randrange(12)
        sections.append(Section(f"Heading {number}", [(svg.draw(chart),), grid, *lines]))
    html = render_page("Report", "", [], [Part("Part", sections)])
    pdf.save_pdf(html, path := tmp_path / "r.pdf")
    return html, path


def test_every_chart_is_in_the_pdf(report):
    html, path = report
    assert path.read_bytes().count(b"/Type /Page\n") >= 5
    assert path.read_bytes().count(b"/Subtype /Image") == html.count("<img") == SECTIONS


@needs_poppler
def test_every_heading_is_in_the_pdf_on_the_page_of_its_chart(report):
    html, path = report
    text = subprocess.check_output(["pdftotext", path, "-"], text=True)
    assert re.findall(r"Heading \d", text) == re.findall("<h3>(.*)</h3>", html)
    assert re.findall(r"bar \d \d+", text) == re.findall(r"bar \d \d+(?=</td>)", html)
    images = subprocess.check_output(["pdfimages", "-list", path], text=True).splitlines()[2:]
    pages = [n for n, page in enumerate(text.split("\f"), 1) for _ in re.findall("Heading", page)]
    assert [int(line.split()[0]) for line in images] == pages
    for number in range(SECTIONS):
        assert sum(f"bar {number} " in page for page in text.split("\f")) == 1


def pages_of(html, path, author=""):
    pdf.save_pdf(html, path, author)
    return subprocess.check_output(["pdftotext", "-raw", path, "-"], text=True).split("\f")[:-1]


def letters(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


@needs_poppler
@pytest.mark.parametrize("run", [loan_run, price_run])
def test_the_pdf_holds_what_the_web_page_does(run, qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "_CHART_SCALE", 1)
    html = report_html(run(), None, ReportOptions("Q3 <review>", "Risk & Co"))
    pages = pages_of(html, path := tmp_path / "r.pdf", "Risk & Co")
    body, rest = "", ""
    for number, page in enumerate(map(letters, pages), 1):
        footer = f"Q3<review>·Risk&Co{number}/{len(pages)}"
        assert page.endswith(footer)
        body += page.removesuffix(footer)
    assert letters(pages[1]).startswith("Validation")
    for text in map(letters, Page(html).texts):
        before, found, body = body.partition(text)
        assert found, text
        rest += before
    # All else is the headings of a table that runs over a page.
    headings = "|".join(re.escape(letters(each)) for each in re.findall("<th .*?>(.*?)</th>", html))
    assert not re.sub(headings + "|•", "", rest + body)
    assert path.read_bytes().count(b"/Subtype /Image") == html.count("<img")
    facts = subprocess.check_output(["pdfinfo", path], text=True)
    assert re.search(r"Title: +Q3 <review>\n", facts)
    assert re.search(r"Author: +Risk & Co\n", facts)


@needs_poppler
def test_a_first_page_that_is_too_long_is_shrunk_and_not_cut(qapp, tmp_path):
    points = [f"Point {at}: " + "words " * 30 for at in range(45)]
    last = Part("Next", [Section("Heading", ["Text"])])
    html = render_page("W" * 150, "", [Section("Risks", [points])], [last])
    first, second = pages_of(html, tmp_path / "r.pdf")
    assert first.count("words") == 45 * 30
    assert second.startswith("Next")
