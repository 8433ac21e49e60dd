"""Putting the report together. The template escapes whatever it is given."""

from collections.abc import Sequence
from datetime import date
from functools import cache

import jinja2

import resources
from engine.base.errors import without_flags
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.inference.labelled_file import LabelledFile
from engine.report import first_page, method, validation
from engine.report.blocks import Part, Section
from engine.report.findings import Findings
from engine.report.options import ReportOptions
from engine.report.run import Run
from engine.summaries.palette import paper_hex
from engine.training.model import Model

# In the template, where the first page ends.
PAGE_BREAK = "<!-- end of the first page -->"


def usual_title(model: Model) -> str:
    return tr("Predicting “{target}”", target=model.labelling.target)


def report_html(
    run: Run | None,
    file: LabelledFile | None = None,
    options: ReportOptions | None = None,
    monitor: Monitor | None = None,
) -> str:
    """Of a run, of a saved model on a labelled file, or of a run's model on one."""
    monitor, options = monitor or Monitor(), options or ReportOptions()
    found = Findings.of(run, file, options, monitor)
    last = Part(tr("Method"), method.sections(found, monitor))
    monitor.begin(tr("Writing the report"))
    return render_page(
        options.title.strip() or usual_title(found.model),
        options.author.strip(),
        first_page.sections(found),
        [Part(tr("Validation"), validation.sections(found)), last],
    )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["prose"] = without_flags
    return environment.from_string((resources.FOLDER / "report.html").read_text("utf-8"))


def render_page(title: str, author: str, first: Sequence[Section], parts: Sequence[Part]) -> str:
    byline = " · ".join(filter(None, [author, str(date.today()), "Discern"]))
    return _template().render(
        title=title, author=author, byline=byline, first=first, parts=parts, hex=paper_hex
    )
