"""Saving what a command trained, and saying how good it is."""

from argparse import Namespace
from pathlib import Path

from engine.base.errors import InputError
from engine.base.files import ChangedElsewhere, Watched, check_output
from engine.base.manifest import saved_kind
from engine.base.progress import Monitor
from engine.base.settings import TABLE_SUFFIXES, MethodName
from engine.cli.console import Answer, Console, printable, tabulate
from engine.cli.model_text import model_text
from engine.cli.related_options import related_files
from engine.cli.report import check_report, report_options
from engine.cli.result_facts import result_facts
from engine.cli.shared import announce, watched_project
from engine.cli.split import split_facts
from engine.cli.step_options import stacked_files
from engine.cli.steps import step_facts
from engine.inference.held_out import HeldOut
from engine.inference.weak_segments import weak_segments
from engine.report.options import save_report
from engine.report.page import report_html
from engine.report.run import Run
from engine.roughset.scoring import NAME as RULES
from engine.roughset.wording import rule_headings, save_rules
from engine.storage.model_file import save_model
from engine.storage.project import ProjectState
from engine.storage.shared_project import beside, save_watched
from engine.summaries import verdict
from engine.summaries.models import comparison_note, comparison_table
from engine.summaries.readable import readable_models, scorecards, standing
from engine.summaries.rules import rules_table
from engine.summaries.segments import weak_facts, weak_sentence
from engine.summaries.verdict import VerdictPart
from engine.tables.notices import quoted
from engine.tables.writing.writer import check_table_output
from engine.training.result import Result

_NAMED_COLUMNS = 12


def check_outputs(given: Namespace, method: MethodName, *sources: Path) -> None:
    """Before any work is done. A project may be saved over itself."""
    sources = (*sources, *stacked_files(given), *related_files(given))
    if test := getattr(given, "test", None):
        sources = (*sources, test)
    if given.out:
        check_output(given.out, sources)
        if given.out.suffix.lower() in (*TABLE_SUFFIXES, ".discern", ".html"):
            raise InputError(f"“{given.out.name}” is no name for a model; end it in .dmodel.")
        if saved_kind(given.out) == "project":
            raise InputError(f"“{given.out.name}” is a project; give the model another name.")
    if watched_project(given):
        check_output(
            given.project, [each for each in sources if each != getattr(given, "saved", None)]
        )
        if given.project.suffix.lower() != ".discern" and saved_kind(given.project) != "project":
            raise InputError(
                f"“{given.project.name}” is no name for a project; end it in .discern."
            )
    check_report(given, sources, "by")
    for flag, needed in (("rules", MethodName.RULES), ("prototypes", MethodName.EVOLUTION)):
        if path := getattr(given, flag):
            if method is not needed:
                raise InputError(f"Only --method {needed} has {flag} to save.")
            check_table_output(path, sources)


def save_and_answer(
    given: Namespace, console: Console, work: ProjectState, result: Result
) -> Answer:
    """What is saved here is finished even after a Stop, which ended only the training."""
    if given.out:
        save_model(result.model, given.out)
    watched = watched_project(given)
    elsewhere = _save_or_keep_both(work, watched) if watched else None
    if given.rules:
        save_rules(result.rules, given.rules, result.model.is_number)
    if given.prototypes and result.cases:
        result.cases.save(given.prototypes)
    if given.report:
        run = Run(work.as_trained.problem, result, work.effects, work.history)
        page = report_html(run, None, report_options(given))
        save_report(page, given.report, given.author, given.save_pdf)
    if elsewhere:
        raise InputError(
            f"Another window or command has saved “{given.project.name}” in the meantime, so it "
            f"was left alone and this project was saved as “{elsewhere.name}”."
        )
    facts = result_facts(result) | {"notices": announce(work.problem.notices, console)}
    facts["steps"] = step_facts(result.model.steps)
    facts["split"] = split_facts(work.as_trained.problem)
    weak = weak_segments(HeldOut.of_run(work.as_trained.problem, result))
    facts["weak_segments"] = weak_facts(weak)
    # Whoever gave --use needs no reminder of it.
    said = [part for part in VerdictPart if part is not VerdictPart.CHOICE]
    headline, *rest = (text for _, text in verdict.paragraphs(result, said))
    lines = f"{headline}.", *rest, *map(weak_sentence, weak), *_on_columns(result)
    saved = ", ".join(str(path) for path in (given.out, given.project, given.report) if path)
    closing = f"Trained in {result.seconds:.1f} s" + (f" and saved as {saved}." if saved else ".")
    parts = "\n".join(map(printable, lines)), _listing(result), closing
    return Answer(facts, "\n\n".join(filter(None, parts)))


def _on_columns(result: Result) -> list[str]:
    used, count = result.model.columns_used, len(result.model.encoders)
    names = ", ".join(used[:_NAMED_COLUMNS]) + (", …" if len(used) > _NAMED_COLUMNS else ".")
    return [f"Columns used: {names}"] if 0 < len(used) < count else []


def _save_or_keep_both(work: ProjectState, wanted: Watched) -> Path | None:
    """Where the project went, if not where it was wanted."""
    file = wanted
    while True:
        try:
            save_watched(work, file, Monitor())
        except ChangedElsewhere:
            file = beside(wanted)
        else:
            return None if file is wanted else file.path


def _listing(result: Result) -> str:
    if result.model.method in scorecards(result):
        return f"{model_text(result.model)}\n{standing(result, result.model.method)}"
    if result.rules and result.model.method == RULES:
        if not result.model.is_number:
            return tabulate(rule_headings(False), (rule.cells for rule in result.rules))
        rules = rules_table(result.rules, (), result.model.target_format)
        return tabulate(rules.headings, rules.texts)
    if result.cases:
        return tabulate(result.cases.headings[:8], (row[:8] for row in result.cases.rows[:10]))
    table = comparison_table(result)
    note = comparison_note(result)
    if names := readable_models(result):
        note += f"\nFrom a project, “discern show” prints {quoted(names, len(names))} whole."
    return f"{tabulate(table.headings, table.texts)}\n{note}"
