import random
import re
import shutil
import subprocess

import numpy as np
import pytest

from engine.report import svg
from engine.report.page import render_page
from engine.report.sections import Section
from engine.summaries.chart import bar_chart
from engine.summaries.table import TextTable
from gui.app import pdf

SECTIONS = 9


@pytest.fixture(params=range(6))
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
    html = render_page("Report", "", sections)
    pdf.save_pdf(html, path := tmp_path / "r.pdf")
    return html, path


def test_every_chart_is_in_the_pdf(report):
    html, path = report
    assert path.read_bytes().count(b"/Type /Page\n") >= 5
    assert path.read_bytes().count(b"/Subtype /Image") == html.count("<img") == SECTIONS


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_every_heading_is_in_the_pdf_on_the_page_of_its_chart(report):
    html, path = report
    text = subprocess.check_output(["pdftotext", path, "-"], text=True)
    assert re.findall(r"Heading \d", text) == re.findall("<h2>(.*)</h2>", html)
    assert re.findall(r"bar \d \d+", text) == re.findall(r"bar \d \d+(?=</td>)", html)
    images = subprocess.check_output(["pdfimages", "-list", path], text=True).splitlines()[2:]
    pages = [n for n, page in enumerate(text.split("\f"), 1) for _ in re.findall("Heading", page)]
    assert [int(line.split()[0]) for line in images] == pages
