"""The options of the commands that write a report."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.base.errors import InputError
from engine.report.options import ReportOptions, check_report_output, is_pdf


def add_report(group: Any) -> None:
    add = group.add_argument
    add("--report", type=Path, metavar="R.html", help="for a manager and a validator; or R.pdf")
    add("--title", default="", help="the report's (default: it names the target)")
    add("--author", default="", help="the report's")
    add("--report-rows", action="store_true", help="for a number, show single rows in the report")


def report_options(given: Namespace) -> ReportOptions:
    return ReportOptions(given.title, given.author, tuple(given.by), given.report_rows)


def check_report(given: Namespace, sources: Sequence[Path | None], *others: str) -> None:
    """Before any work is done. `others` are further options that serve only the report."""
    if given.report:
        check_report_output(given.report, sources)
        report_options(given)
        if is_pdf(given.report) and given.save_pdf is None:
            raise InputError("A PDF cannot be made here; end the report's name in .html.")
        return
    for name in ("title", "author", "report_rows", *others):
        if getattr(given, name):
            raise InputError(f"--{name.replace('_', '-')} needs a report; name one with --report.")
