"""Putting the report together. The template escapes whatever it is given."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import jinja2

import resources
from engine import study
from engine.base.errors import InputError
from engine.base.files import check_output, write_bytes
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.inference.explanation import Effect, column_effects
from engine.inference.held_out import HeldOut
from engine.report import sections
from engine.summaries.palette import paper_hex
from engine.tables.audit.problem import Problem
from engine.training.result import Result


def report_html(
    problem: Problem,
    result: Result,
    monitor: Monitor | None = None,
    effects: Sequence[Effect] | None = None,
    with_rows: bool = False,
) -> str:
    """Only `with_rows` shows single rows, since a report goes to people who lack the table."""
    monitor, settings = monitor or Monitor(), result.settings
    diagnosis = study.diagnose(
        problem, monitor, metric=result.lead_metric, seed=settings.seed, cores=settings.cores
    )
    if effects is None:
        effects = column_effects(result.model, problem.table, monitor)
    monitor.begin(tr("Writing the report"))
    held_out = HeldOut.of_run(problem, result)
    return render_page(
        title=tr("Predicting “{target}”", target=problem.target.name),
        subtitle=f"{problem.table.source.name} · {date.today()} · Discern",
        sections=(
            sections.verdict_section(result),
            sections.data_section(problem, result),
            sections.difficulty_section(diagnosis, problem.classes),
            sections.columns_section(result, effects),
            sections.comparison_section(result),
            sections.errors_section(held_out, result, effects, with_rows)
            if problem.is_number
            else sections.mistakes_section(held_out, result),
            sections.settings_section(result),
        ),
    )


def render_page(title: str, subtitle: str, sections: Sequence[sections.Section]) -> str:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string((resources.FOLDER / "report.html").read_text("utf-8"))
    return template.render(title=title, subtitle=subtitle, sections=sections, hex=paper_hex)


def check_report_output(path: Path, inputs: Sequence[Path | None] = ()) -> None:
    check_output(path, inputs)
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(tr("“{name}” is no name for a report; end it in .html.", name=path.name))


def save_report(html: str, path: Path) -> None:
    check_report_output(path)
    write_bytes(path, html.encode(errors="replace"))
