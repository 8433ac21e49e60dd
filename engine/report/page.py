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
from engine.report import sections
from engine.tables.audit.problem import Problem
from engine.training.result import Result


def report_html(
    problem: Problem,
    result: Result,
    monitor: Monitor | None = None,
    effects: Sequence[Effect] | None = None,
) -> str:
    monitor, settings = monitor or Monitor(), result.settings
    diagnosis = study.diagnose(problem, monitor, seed=settings.seed, cores=settings.cores)
    if effects is None:
        effects = column_effects(result.model, problem.table, monitor)
    monitor.begin(tr("Writing the report"))
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string((resources.FOLDER / "report.html").read_text("utf-8"))
    return template.render(
        title=tr("Predicting “{target}”", target=problem.target.name),
        subtitle=f"{problem.table.source.name} · {date.today()} · Discern",
        sections=(
            sections.the_verdict(result),
            sections.the_data(problem, result),
            sections.the_difficulty(diagnosis),
            sections.the_columns(result, effects),
            sections.the_comparison(result),
            sections.the_mistakes(result),
            sections.the_settings(result),
        ),
    )


def check_report_output(path: Path, inputs: Sequence[Path | None] = ()) -> None:
    check_output(path, inputs)
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(tr("“{name}” is no name for a report; end it in .html.", name=path.name))


def save_report(html: str, path: Path) -> None:
    check_report_output(path)
    write_bytes(path, html.encode(errors="replace"))
